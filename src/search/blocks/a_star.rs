//! A* (Hart, Nilsson and Raphael, 1968) over the puzzle's own state space, with a table that is
//! replaced by better ones as the search goes on. The bound is not consistent, so a position may be
//! opened again.

use itertools::Itertools;

use super::database::Database;
use super::key_index::KeyIndex;
use super::pattern::Rest;
use super::refinement::Refinement;
use super::routes::Routes;
use crate::compile::{self, Key, StateSpace, Successors};
use crate::model::Position;
use crate::search::best_first::{Frontier, NewestFirst, OpenList, StateId};
use crate::search::{Budget, Incumbent, Stop, Task};
use crate::spelling::counted;

/// The positions that are expanded together.
const BATCH: usize = 256;
/// How many positions a new table is fitted to.
const SAMPLES: usize = 64;

/// `tables` must have a table.
pub async fn solve(mut tables: Refinement<'_>, task: &Task<'_>) -> Result<(), Stop> {
    const HAS_TABLE: &str = "A* begins with a table";
    let (space, budget) = (compile::space(task.model, task.options.metric), &task.options.budget);
    let table = tables.best().expect(HAS_TABLE);
    task.explain(method(table, &*space));
    if table.bound(&task.model.start).is_none() {
        task.refute(format!("the goal cannot be reached even {}", simplification(table)));
        return Ok(());
    }
    let mut search = AStar::new(&*space, &task.model.start, table, budget);
    let (before, first_work) = (task.searched(), tables.work());
    while let Some(bound) = search.bound() {
        let positions = search.positions.len() as u64;
        task.raise(bound);
        task.count_to(before + positions);
        task.proceed(search.bytes() + tables.bytes()).await?;
        let effort = positions_per_entry(tables.rest()) * (tables.work() - first_work);
        if tables.is_over() || effort >= positions {
            let table = tables.best().expect(HAS_TABLE);
            if let Some(path) = search.advance(table, tables.bytes(), budget)? {
                task.offer_shortest(task.moves_along(&*space, &path)?, bound);
                return Ok(());
            }
        } else if tables.advance(|| search.samples())? {
            let table = tables.best().expect(HAS_TABLE);
            task.explain(method(table, &*space));
            search.reorder(table, budget)?;
        }
    }
    task.raise(Incumbent::NO_SOLUTION);
    Ok(())
}

/// The positions that are kept for each entry that is made. An entry costs about as much as two.
fn positions_per_entry(rest: Rest) -> u64 {
    match rest {
        // The routes make up for much of what a small table lacks.
        Rest::Removed => 16,
        Rest::Dissolved => 3,
    }
}

fn method(table: &Database, space: &dyn StateSpace) -> String {
    let routes = match table.abstraction.pattern.rest {
        Rest::Removed => " and by the pieces in their way",
        Rest::Dissolved => "",
    };
    format!(
        "A*, bounded by a pattern database of the puzzle {}{routes}, since that bound is strong; {}",
        simplification(table),
        space.describe()
    )
}

fn simplification(table: &Database) -> String {
    let pattern = &table.abstraction.pattern;
    let kept = counted(pattern.kept().map(|class| class.pieces.len()).sum::<usize>(), "piece");
    match pattern.rest {
        Rest::Removed => format!("with all but {kept} taken off"),
        Rest::Dissolved => format!("with only the gaps and {kept} told apart"),
    }
}

/// By the estimate of the whole solution. Of equals, those nearest to the goal go first.
#[derive(Clone, Copy)]
struct Priority {
    estimate: u32,
    bound: u8,
}

impl Priority {
    fn of(cost: u32, bound: u8) -> u32 {
        (cost + u32::from(bound)) << u8::BITS | u32::from(bound)
    }

    fn read(priority: u32) -> Self {
        Self { estimate: priority >> u8::BITS, bound: priority as u8 }
    }
}

struct AStar<'a> {
    space: &'a dyn StateSpace,
    positions: KeyIndex,
    frontier: Frontier<NewestFirst>,
    routes: Routes,
    out: Successors,
    scratch: Position,
}

impl<'a> AStar<'a> {
    fn new(space: &'a dyn StateSpace, start: &Position, table: &Database, budget: &Budget) -> Self {
        let positions = KeyIndex::new(&space.pack(start).expect("a space holds its start"));
        let mut frontier = Frontier::default();
        table.bound(start).map(|bound| frontier.relax(0, 0, 0, || Priority::of(0, bound)));
        let out = Successors::bounded(budget.max_memory / 16, &budget.stop);
        Self { space, positions, frontier, routes: Routes::new(table), out, scratch: start.clone() }
    }

    fn least(&mut self) -> Option<Priority> {
        self.frontier.open.least().map(Priority::read)
    }

    /// No solution that is still to be found is shorter. `None` once no position is open.
    fn bound(&mut self) -> Option<u32> {
        self.least().map(|least| least.estimate)
    }

    fn bytes(&self) -> usize {
        self.positions.bytes() + self.frontier.bytes() + self.routes.bytes()
    }

    /// Expands some positions. Gives a shortest path to the goal, if that is among them.
    fn advance(
        &mut self,
        table: &Database,
        others: usize,
        budget: &Budget,
    ) -> Result<Option<Vec<Key>>, Stop> {
        let Some(first) = self.least() else { return Ok(None) };
        let mut batch = Vec::with_capacity(BATCH);
        while batch.len() < BATCH && self.bound() == Some(first.estimate) {
            batch.extend(self.frontier.take());
        }
        let keys = batch.iter().flat_map(|&(id, _)| self.positions.key(id)).copied().collect_vec();
        let mut goal = None;
        if first.bound == 0 {
            self.space.find_goals(&keys, &mut |index| goal = goal.or(Some(batch[index].0)));
        }
        if let Some(goal) = goal {
            let path = self.frontier.path_to(goal).into_iter();
            return Ok(Some(path.map(|id| Key::from_slice(self.positions.key(id))).collect()));
        }

        self.space.expand(&keys, &mut self.out);
        budget.check_successors(&self.out)?;
        let mut ids = Vec::with_capacity(self.out.keys().len());
        self.positions.insert_all(
            self.out.keys(),
            &mut ids,
            others + self.frontier.bytes() + self.routes.bytes(),
            budget,
        )?;
        // In a loop of its own, so that the waits for memory overlap.
        let known = ids.iter().map(|&id| self.frontier.cost(id)).collect_vec();
        for (index, &(parent, cost)) in batch.iter().enumerate() {
            for next in self.out.of(index) {
                let (id, cost) = (ids[next], cost + self.out.cost(next));
                if cost < known[next]
                    && cost < self.frontier.cost(id)
                    && let Some(bound) = self.judge(id, table)
                {
                    self.frontier.relax(id, cost, parent, || Priority::of(cost, bound));
                }
            }
        }
        Ok(None)
    }

    #[inline]
    fn judge(&mut self, id: StateId, table: &Database) -> Option<u8> {
        self.space.unpack_into(self.positions.key(id), &mut self.scratch);
        self.routes.bound(table, &self.scratch)
    }

    /// Gives the open positions their priorities by a new table.
    fn reorder(&mut self, table: &Database, budget: &Budget) -> Result<(), Stop> {
        self.routes = Routes::new(table);
        let mut old = std::mem::take(&mut self.frontier.open);
        while let Some(id) = old.pop() {
            if old.len().is_multiple_of(BATCH) {
                budget.check(0)?;
            }
            if let Some(bound) = self.judge(id, table) {
                self.frontier.open.push(Priority::of(self.frontier.cost(id), bound), id);
            }
        }
        Ok(())
    }

    /// Spread evenly over the positions so far, most of which are of the last few estimates.
    fn samples(&self) -> Vec<Position> {
        let ids = (0..self.positions.len() as u32).step_by(self.positions.len().div_ceil(SAMPLES));
        ids.map(|id| self.space.unpack(self.positions.key(id))).collect()
    }
}
