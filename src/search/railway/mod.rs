//! Search for a railway.
//!
//! Most railways have few shapes and many orders of their wagons. For those the rules are compiled
//! to `tables`, which `sweep` searches from both ends. Long trains have too many shapes, and go to
//! `bounds`. Either way `tidy` makes runs of the steps.

mod bounds;
mod direct;
mod errands;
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
const MOST_SHAPES: f64 = 5e5;
const MOST_GOALS: usize = 1 << 20;
/// How much longer than the tables say a solution is sought with their help.
const MOST_SLACK: u32 = 8;
/// With `--fast` the tables get only this many bytes, so that there is time left for a beam.
const FAST_MEMORY: usize = 200 << 20;

pub fn solve(model: &Model, options: &Options) -> Report {
    let (railway, start) = parts(model, &model.start);
    let search = Search { railway, start, metric: options.metric, limits: &options.limits };
    let mut partial = Partial::default();
    if expected_shapes(railway, options.metric) <= MOST_SHAPES {
        let max_memory =
            options.limits.max_memory.min(if options.fast { FAST_MEMORY } else { usize::MAX });
        let limits = &Limits { max_memory, ..options.limits.clone() };
        if let Some(report) = (Search { limits, ..search }).by_tables(&mut partial) {
            return report;
        }
    }
    bounds::solve(&search, partial)
}

/// What is known of a puzzle that is not settled yet.
#[derive(Default)]
struct Partial {
    /// The steps of a solution, and its length.
    best: Option<(Vec<Shunt>, u64)>,
    lower: u64,
    searched: u64,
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
    ways[count] * orders * 4.0
}

#[derive(Clone, Copy)]
struct Search<'a> {
    railway: &'a Railway,
    start: &'a Yard,
    metric: Metric,
    limits: &'a Limits,
}

impl Search<'_> {
    /// `None` if the tables do not settle the puzzle.
    ///
    /// They forget where engines stand in their sections, so with several engines their length is
    /// only a lower bound. Nearly always their solution works as it is. If not, the true rules are
    /// tried on all their solutions of that length, then on those one longer, and so on.
    fn by_tables(&self, partial: &mut Partial) -> Option<Report> {
        let tables = Tables::new(self.railway, self.start, self.metric, false, self.limits).ok()?;
        let goals = tables.goals(MOST_GOALS)?;
        let mut sweep = Sweep::new(&tables, &tables.state(self.start)?, &goals);
        let ended = sweep.meet(self.limits);
        (partial.lower, partial.searched) = (sweep.lower_bound().into(), sweep.states.len() as u64);
        let Some((least, _)) = sweep.best else {
            let outcome = Outcome::Unsolvable(UNSOLVABLE.into());
            return ended.ok().map(|()| Report::new(outcome, 0, partial.searched, METHOD));
        };
        let view = View::new(self.railway, self.metric, Names::All);
        let along = Along { tables: &tables, path: sweep.path(), metric: self.metric };
        let found = self.first(&view.clone().with_runs(), &along, u64::MAX).ok()?;
        partial.best = found.map(|(steps, cost)| (steps, cost >> Along::LENGTH));
        ended.ok()?;
        for length in least..=least + MOST_SLACK {
            partial.lower = length.into();
            if partial.upper() > partial.lower {
                sweep.fill_to(0, length.div_ceil(2), self.limits).ok()?;
                let corridor = sweep.corridor(&goals, length, self.limits).ok()?;
                partial.searched += corridor.states.len() as u64;
                let guide = Within { tables: &tables, corridor, metric: self.metric };
                partial.best =
                    self.first(&view, &guide, partial.lower + 1).ok()?.or(partial.best.take());
            }
            if let Some((steps, _)) = partial.best.take_if(|best| best.1 == partial.lower) {
                return Some(self.solved(steps, partial.lower, partial.searched, METHOD));
            }
        }
        None
    }

    /// The steps and the cost of the first solution that a guide leads to.
    fn first(
        &self,
        view: &View,
        guide: &dyn Guide,
        under: u64,
    ) -> Result<Option<(Vec<Shunt>, u64)>, Limit> {
        let mut direct = Direct::new(view, self.start, guide);
        loop {
            match direct.advance(1 << 14, under) {
                Some(Found::Solution(steps, cost)) => return Ok(Some((steps, cost))),
                Some(Found::Nothing) => return Ok(None),
                None => self.limits.check(direct.memory())?,
            }
        }
    }

    fn solved(&self, steps: Vec<Shunt>, lower: u64, searched: u64, method: &str) -> Report {
        let (moves, length) = tidy::tidy(self.railway, self.start, self.metric, steps);
        let lower = lower.min(length.into()) as u32;
        let solution = Solution { moves, length, optimal: lower == length };
        Report::new(Outcome::Solved(solution), lower, searched, method)
    }
}

/// Keeps to one path through the tables, and prefers few runs, and then few steps.
struct Along<'a> {
    tables: &'a Tables,
    path: Store,
    metric: Metric,
}

impl Along<'_> {
    /// The bits of a cost that lie below the length.
    const LENGTH: u32 = 40;
}

impl Guide for Along<'_> {
    fn cost(&self, price: Price) -> u64 {
        (u64::from(price.get(self.metric)) << Self::LENGTH) + (u64::from(price.runs) << 20) + 1
    }

    fn judge(&self, yard: &Yard) -> Option<(u64, u32)> {
        self.path.find(&self.tables.state(yard)?).map(|_| (0, 0))
    }
}

/// Keeps to a corridor, and presses on where it is nearest the goal.
struct Within<'a> {
    tables: &'a Tables,
    corridor: Sweep<'a>,
    metric: Metric,
}

impl Guide for Within<'_> {
    fn cost(&self, price: Price) -> u64 {
        price.get(self.metric).into()
    }

    fn judge(&self, yard: &Yard) -> Option<(u64, u32)> {
        self.corridor.cost(&self.tables.state(yard)?, 1).map(|rest| (rest.into(), rest))
    }
}

#[cfg(test)]
mod tests;
