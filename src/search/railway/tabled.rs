//! Solves a railway by its tables, and then finds the steps of that solution under the true rules.

use itertools::Itertools;

use super::direct::{Direct, Found, Guide};
use super::sweep::Sweep;
use super::tables::Tables;
use super::view::{Names, Places, View};
use super::{MOST_GOALS, Partial, Search, Steps, Store, bounds};
use crate::model::Metric;
use crate::model::railway::{Railway, Yard};
use crate::rules::railway::Price;
use crate::search::arrangements::arrangements;
use crate::search::{End, Limit, Limits};

/// Tables are made where about this many shapes are expected, or fewer.
const MOST_SHAPES: f64 = 5e5;
/// How much longer than the tables say a solution is sought with their help.
const MOST_SLACK: u32 = 8;
/// With `--fast` the tables get only this many bytes, so that there is time left for a beam.
const FAST_MEMORY: usize = 200 << 20;
/// For the greedy search that comes before the corridors.
const BRIEF_MEMORY: usize = 32 << 20;

/// Adds what the tables can tell, unless they would be too large.
pub fn learn(search: &Search, fast: bool, known: &mut Partial) {
    if expected_shapes(search.railway, search.metric) <= MOST_SHAPES {
        let limits = &search.limited(if fast { FAST_MEMORY } else { usize::MAX });
        Search { limits, ..*search }.by_tables(known);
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
        let tables =
            Tables::new(self.railway, self.start, self.metric, Places::Forgotten, self.limits)
                .ok()?;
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
        known.best = found.map(|steps| Steps { cost: steps.cost >> Along::LENGTH, ..steps });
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

    /// The first solution that a guide leads to.
    fn first(&self, view: &View, guide: &dyn Guide, under: u64) -> Result<Option<Steps>, Limit> {
        let mut direct = Direct::new(view, self.start, guide);
        loop {
            match direct.advance(1 << 14, under) {
                Some(Found::Solution(steps)) => return Ok(Some(steps)),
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
    /// The bits of a cost that lie below the length, and below the runs.
    const LENGTH: u32 = 40;
    const RUNS: u32 = 20;
}

impl Guide for Along<'_> {
    fn cost(&self, price: Price) -> u64 {
        (u64::from(price.get(self.metric)) << Self::LENGTH)
            + (u64::from(price.runs) << Self::RUNS)
            + 1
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
