//! Search for a railway.
//!
//! Most railways have few shapes and many orders of their wagons. For those the rules are compiled
//! to `tables`, which `sweep` searches from both ends. Long trains have too many shapes, and go to
//! `bounds`. Either way `tidy` makes runs of the steps.

mod bounds;
mod direct;
mod store;
mod survey;
mod sweep;
mod tables;
mod tidy;
mod view;

use itertools::Itertools;
pub use survey::{Survey, survey};

use super::{Limit, Limits, Options, Outcome, Report, Solution};
use crate::model::railway::{Railway, Shunt, Yard};
use crate::model::{Metric, Model};
use crate::rules::railway::{Price, parts};
use direct::{Direct, Found, Guide};
use store::Store;
use sweep::Sweep;
use tables::Tables;
use view::{Names, View};

const METHOD: &str = "search from both ends, with the rules compiled to tables of shapes";
const UNSOLVABLE: &str = "no position that can be reached meets the goal";

/// Tables are made where about this many shapes are expected, or fewer.
const MOST_SHAPES: f64 = 2e6;
const MOST_GOALS: usize = 1 << 20;
/// With `--fast` the tables get only this many bytes, so that there is time left for a beam.
const FAST_MEMORY: usize = 200 << 20;

pub fn solve(model: &Model, options: &Options) -> Report {
    let (railway, start) = parts(model, &model.start);
    let search = Search { railway, start, metric: options.metric, limits: &options.limits };
    let (mut known, mut searched) = (0, 0);
    if expected_shapes(railway, options.metric) <= MOST_SHAPES {
        let max_memory =
            options.limits.max_memory.min(if options.fast { FAST_MEMORY } else { usize::MAX });
        let limits = &Limits { max_memory, ..options.limits.clone() };
        match (Search { limits, ..search }).by_tables() {
            Some(report) if matches!(report.outcome, Outcome::Stopped(Limit::Memory)) => {
                (known, searched) = (report.lower_bound, report.searched);
            }
            Some(report) => return report,
            None => {}
        }
    }
    bounds::solve(&search, known, searched)
}

/// The ways to share out vehicles without names, times a guess at the spans and headings of each.
fn expected_shapes(railway: &Railway, metric: Metric) -> f64 {
    let count = railway.vehicles.len();
    let mut ways = vec![0.0; count + 1];
    ways[0] = 1.0;
    for segment in &railway.segments {
        let from = |total: usize| total.saturating_sub(segment.capacity.into());
        ways = (0..=count).map(|total| ways[from(total)..=total].iter().sum()).collect();
    }
    let view = View::new(railway, metric, Names::None);
    // A joined set keeps together, and so has about as many orders as one vehicle.
    let sets =
        view.railway.vehicles.iter().filter(|v| v.traits.set.is_some()).unique_by(|v| v.traits.set);
    let loose = view.railway.vehicles.iter().filter(|v| v.traits.set.is_none());
    let kinds = sets.chain(loose).map(|vehicle| vehicle.twin).collect_vec();
    let share = |(index, kind): (usize, &u8)| {
        (index + 1) as f64 / kinds[..=index].iter().filter(|other| *other == kind).count() as f64
    };
    let orders: f64 = kinds.iter().enumerate().map(share).product();
    ways[count] * orders * if railway.places_matter { 20.0 } else { 4.0 }
}

#[derive(Clone, Copy)]
struct Search<'a> {
    railway: &'a Railway,
    start: &'a Yard,
    metric: Metric,
    limits: &'a Limits,
}

impl Search<'_> {
    /// `None` if the goal can be met in too many ways to list.
    fn by_tables(&self) -> Option<Report> {
        let tables = match Tables::new(self.railway, self.start, self.metric, self.limits) {
            Ok(tables) => tables,
            Err(limit) => return Some(Report::new(Outcome::Stopped(limit), 0, 0, METHOD)),
        };
        let mut sweep = Sweep::new(&tables, &tables.state(self.start)?, &tables.goals(MOST_GOALS)?);
        let ended = sweep.meet(self.limits);
        let (lower, searched) = (sweep.lower_bound(), sweep.states.len() as u64);
        Some(match (sweep.best, ended) {
            (Some((length, middle)), _) => {
                let steps = self.steps_along(&tables, &sweep.path(middle));
                self.solved(steps, ended.map_or(lower, |()| length).into(), searched, METHOD)
            }
            (None, Ok(())) => {
                Report::new(Outcome::Unsolvable(UNSOLVABLE.into()), 0, searched, METHOD)
            }
            (None, Err(limit)) => Report::new(Outcome::Stopped(limit), lower, searched, METHOD),
        })
    }

    /// The steps of a solution that keeps to these states.
    fn steps_along(&self, tables: &Tables, path: &Store) -> Vec<Shunt> {
        let view = tables.named.clone().with_runs();
        let guide = Along { tables, path, metric: self.metric };
        match Direct::new(&view, self.start, guide, usize::MAX).advance(usize::MAX, u64::MAX) {
            Some(Found::Solution(steps, _)) => steps,
            _ => unreachable!("the tables hold only steps that the rules allow"),
        }
    }

    fn solved(&self, steps: Vec<Shunt>, lower: u64, searched: u64, method: &str) -> Report {
        let (moves, length) = tidy::tidy(self.railway, self.start, self.metric, steps);
        let lower = lower.min(length.into()) as u32;
        let solution = Solution { moves, length, optimal: lower == length };
        Report::new(Outcome::Solved(solution), lower, searched, method)
    }
}

/// Of solutions of one length, prefers few runs, and then few steps.
struct Along<'a> {
    tables: &'a Tables,
    path: &'a Store,
    metric: Metric,
}

impl Guide for Along<'_> {
    fn cost(&self, price: Price) -> u64 {
        (u64::from(price.get(self.metric)) << 40) + (u64::from(price.runs) << 20) + 1
    }

    fn rank(&self, yard: &Yard) -> Option<u32> {
        self.path.find(&self.tables.state(yard)?)
    }
}
