//! Search for a railway.
//!
//! Most railways have few shapes and many orders of their wagons. For those the rules are compiled
//! to `tables`, which `sweep` searches from both ends. Long trains have too many shapes, and go to
//! `bounds`. Either way `tidy` makes runs of the steps.

mod bounds;
mod direct;
mod errands;
mod survey;
mod sweep;
mod tables;
mod tidy;
mod view;

use itertools::Itertools;
pub use survey::{Survey, survey};

use super::arrangements::arrangements;
use super::{End, Limit, Limits, Options, Outcome, Report, Solution};
use crate::model::railway::{Railway, Shunt, Yard};
use crate::model::{Metric, Model};
use crate::rules::railway::{Price, parts};
use direct::{Direct, Found, Guide};
use sweep::Sweep;
use tables::Tables;
use view::{Names, View};

/// Yards, shapes, states and shuffles are all strings of bytes.
type Store = super::store::Store<u8>;

const BY_TABLES: &str = "search from both ends, with the rules compiled to tables of shapes";
const BY_BOUNDS: &str = "best-first and beam searches, led by the reversals that each wagon needs \
                         by itself, since there are too many positions for tables";

/// Tables are made where about this many shapes are expected, or fewer.
const MOST_SHAPES: f64 = 5e5;
const MOST_GOALS: usize = 1 << 20;
/// How much longer than the tables say a solution is sought with their help.
const MOST_SLACK: u32 = 8;
/// With `--fast` the tables get only this many bytes, so that there is time left for a beam.
const FAST_MEMORY: usize = 200 << 20;
const BRIEF_MEMORY: usize = 32 << 20;

pub fn solve(model: &Model, options: &Options) -> Report {
    let (railway, start) = parts(model, &model.start);
    let search = Search { railway, start, metric: options.metric, limits: &options.limits };
    let mut known = Partial::default();
    if expected_shapes(railway, options.metric) <= MOST_SHAPES {
        let limits = &search.limited(if options.fast { FAST_MEMORY } else { usize::MAX });
        Search { limits, ..search }.by_tables(&mut known);
    }
    let (method, ended) = match known.is_settled() {
        true => (BY_TABLES, Ok(())),
        false => (BY_BOUNDS, bounds::narrow(&search, &mut known)),
    };
    let Partial { best, lower, searched } = known;
    let (outcome, lower) = match (best, ended) {
        (Some((steps, _)), _) => {
            let (moves, length) = tidy::tidy(railway, start, options.metric, steps);
            let lower = lower.min(length.into()) as u32;
            (Outcome::Solved(Solution { moves, length, optimal: lower == length }), lower)
        }
        (None, Ok(())) => (Outcome::exhausted(), 0),
        (None, Err(limit)) => (Outcome::Stopped(limit), lower as u32),
    };
    Report::new(outcome, lower, searched, method)
}

/// What is known of a puzzle so far. A length of `u64::MAX` stands for no solution.
#[derive(Default)]
struct Partial {
    /// The steps of a solution, and its length.
    best: Option<(Vec<Shunt>, u64)>,
    lower: u64,
    searched: u64,
}

impl Partial {
    fn upper(&self) -> u64 {
        self.best.as_ref().map_or(u64::MAX, |best| best.1)
    }

    fn is_settled(&self) -> bool {
        self.lower >= self.upper()
    }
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
    let kinds = sets.chain(loose).map(|vehicle| vehicle.twin).sorted().collect_vec();
    let orders = arrangements(kinds.len(), kinds.chunk_by(u8::eq).map(<[_]>::len));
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
    fn limited(&self, memory: usize) -> Limits {
        Limits { max_memory: self.limits.max_memory.min(memory), ..self.limits.clone() }
    }

    /// Learns what the tables can tell; `None` if a limit cuts that short.
    ///
    /// They forget where engines stand in their sections, so with several engines their length is
    /// only a lower bound. Nearly always their solution works as it is. If not, the true rules are
    /// tried on all their solutions of that length, then on those one longer, and so on.
    fn by_tables(&self, known: &mut Partial) -> Option<()> {
        let tables = Tables::new(self.railway, self.start, self.metric, false, self.limits).ok()?;
        let goals = tables.goals(MOST_GOALS)?;
        let mut sweep = Sweep::new(&tables, &tables.state(self.start)?, &goals);
        let ended = sweep.meet(self.limits);
        known.searched += sweep.states.len() as u64;
        known.lower = match ended {
            Ok(()) => sweep.best.map_or(u64::MAX, u64::from),
            Err(_) => sweep.lower_bound().into(),
        };
        let view = View::new(self.railway, self.metric, Names::All);
        let along = Along { tables: &tables, path: sweep.path(), metric: self.metric };
        let found = self.first(&view.clone().with_runs(), &along, u64::MAX).ok()?;
        known.best = found.map(|(steps, cost)| (steps, cost >> Along::LENGTH));
        ended.ok()?;
        if !known.is_settled() {
            // A solution in hand saves the widest corridor.
            bounds::probe(&Search { limits: &self.limited(BRIEF_MEMORY), ..*self }, known);
        }
        for _ in 0..MOST_SLACK {
            if known.is_settled() {
                break;
            }
            let length = known.lower as u32;
            sweep.fill_to(End::Forward, length.div_ceil(2), self.limits).ok()?;
            let corridor = sweep.corridor(&goals, length, self.limits).ok()?;
            known.searched += corridor.states.len() as u64;
            let guide = Within { tables: &tables, corridor, metric: self.metric };
            match self.first(&view, &guide, known.lower + 1).ok()? {
                None => known.lower += 1,
                found => known.best = found,
            }
        }
        Some(())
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
        self.corridor.cost(&self.tables.state(yard)?, End::Backward).map(|rest| (rest.into(), rest))
    }
}

#[cfg(test)]
mod tests;
