//! Search for a railway.
//!
//! Most railways have few shapes and many orders of their wagons. For those the rules are compiled
//! to `tables`, which `tabled` has `sweep` search from both ends. Long trains have too many shapes,
//! and go to `bounds`. Either way `tidy` makes runs of the steps.

mod bounds;
mod direct;
mod errands;
mod goals;
mod survey;
mod sweep;
mod tabled;
mod tables;
#[cfg(test)]
mod tests;
mod tidy;
mod view;

pub use survey::{Survey, survey};

use super::{Limits, Options, Outcome, Report, Solution};
use crate::model::railway::{Railway, Shunt, Yard};
use crate::model::{Metric, Model};
use crate::rules::railway::parts;

/// Yards, shapes, states and shuffles are all strings of bytes.
type Store = super::store::Store<u8>;

const BY_TABLES: &str = "search from both ends, with the rules compiled to tables of shapes";
const BY_BOUNDS: &str = "best-first and beam searches, led by the reversals that each wagon needs \
                         by itself, since there are too many positions for tables";

/// The most positions that meet the goal which are listed.
const MOST_GOALS: usize = 1 << 20;

pub fn solve(model: &Model, options: &Options) -> Report {
    let (railway, start) = parts(model, &model.start);
    let search = Search { railway, start, metric: options.metric, limits: &options.limits };
    let mut known = Partial::default();
    tabled::learn(&search, options.fast, &mut known);
    let (method, ended) = match known.is_settled() {
        true => (BY_TABLES, Ok(())),
        false => (BY_BOUNDS, bounds::narrow(&search, &mut known)),
    };
    let Partial { best, lower, searched } = known;
    let (outcome, lower) = match (best, ended) {
        (Some(best), _) => {
            let (moves, length) = tidy::tidy(railway, start, options.metric, best.shunts);
            let lower = lower.min(length.into()) as u32;
            (Outcome::Solved(Solution { moves, length, optimal: lower == length }), lower)
        }
        (None, Ok(())) => (Outcome::exhausted(), 0),
        (None, Err(limit)) => (Outcome::Stopped(limit), lower as u32),
    };
    Report::new(outcome, lower, searched, method)
}

/// A solution, with its steps and turns one by one.
struct Steps {
    shunts: Vec<Shunt>,
    cost: u64,
}

/// What is known of a puzzle so far. A length of `u64::MAX` stands for no solution.
#[derive(Default)]
struct Partial {
    best: Option<Steps>,
    lower: u64,
    searched: u64,
}

impl Partial {
    fn upper(&self) -> u64 {
        self.best.as_ref().map_or(u64::MAX, |best| best.cost)
    }

    fn is_settled(&self) -> bool {
        self.lower >= self.upper()
    }
}

#[derive(Clone, Copy)]
struct Search<'a> {
    railway: &'a Railway,
    start: &'a Yard,
    metric: Metric,
    limits: &'a Limits,
}
