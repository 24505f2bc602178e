//! Makes small tables beside a plain search, and judges whether A* with them would beat it.
//!
//! With a bound of `h` moves, A* proves depth `d` from the positions within about `d - h`. The plain
//! search has counted those and the positions within `d`, and their ratio is the *gain*. In a crowded
//! tray the layers grow ever more slowly, so there it is forecast from the latest of them.

use super::pattern::{Pattern, Rest};
use super::refinement::Refinement;
use crate::compile;
use crate::model::{Metric, Model, Properties};
use crate::search::Task;

/// A search that ends within so many positions is left alone.
const FIRST_LOOK: u64 = 1 << 18;
/// The most entries that a trial makes.
const MOST_WORK: u64 = 1 << 21;
/// Where a crowded tray's positions grow by less with each move, no table is worth making.
const LEAST_GROWTH: f64 = 1.16;
/// So many positions of a goal are listed in under a millisecond.
const FEW_GOALS: usize = 1 << 10;

pub struct Trial<'a> {
    task: &'a Task<'a>,
    /// For each lower bound, the positions that the plain search took to prove it.
    history: Vec<u64>,
    has_begun: bool,
    tables: Option<Refinement<'a>>,
}

impl<'a> Trial<'a> {
    pub fn new(task: &'a Task<'a>) -> Self {
        Self { task, history: Vec::new(), has_begun: false, tables: None }
    }

    /// Catches up with the plain search. Gives the tables once they are worth using.
    pub fn advance(&mut self) -> Option<Refinement<'a>> {
        let Task { model, options, .. } = self.task;
        let (searched, depth) = (self.task.searched(), self.task.incumbent().lower_bound());
        self.history.resize(depth as usize + 1, searched);
        if searched >= FIRST_LOOK && !std::mem::replace(&mut self.has_begun, true) {
            let pattern = Pattern::first(model).filter(|_| !has_two_ends(model, options.metric));
            self.tables = pattern.map(|pattern| Refinement::new(pattern, options));
        }
        // The plain search may soon want all of the memory. A position takes it a word at least.
        let mut tables =
            self.tables.take().filter(|_| searched < options.budget.max_memory as u64 / 32)?;
        let rest = tables.rest();
        let would_begin = tables.work() == 0 && allowance(searched, rest) > 0;
        if rest == Rest::Dissolved && would_begin && self.growth() < LEAST_GROWTH {
            return None;
        }
        loop {
            if tables.bound(&model.start).is_some_and(|bound| self.pays(bound, rest)) {
                return Some(tables);
            }
            // With a filler, the second table is many times dearer than the first.
            let is_enough = rest == Rest::Dissolved && tables.best().is_some();
            if is_enough || tables.is_over() || tables.work() >= MOST_WORK {
                return None;
            }
            if tables.work() >= allowance(searched, rest) {
                self.tables = Some(tables);
                return None;
            }
            tables.advance(|| vec![model.start.clone()]).ok()?;
        }
    }

    fn pays(&self, bound: u32, rest: Rest) -> bool {
        let mut back = self.history.iter().rev();
        match (rest, back.clone().next().zip(back.nth(bound as usize))) {
            (_, None) => true,
            (Rest::Removed, Some((&now, &then))) => now >= 8 * then,
            // The plain search is at its cheapest here, and has all the threads.
            (Rest::Dissolved, _) => self.growth().powi(bound as i32) >= 512.0,
        }
    }

    /// The factor by which each of the last four moves has raised the count of positions.
    fn growth(&self) -> f64 {
        match self.history[..] {
            [.., then, _, _, _, now] => (now as f64 / then as f64).sqrt().sqrt(),
            _ => f64::INFINITY,
        }
    }
}

/// The entries that may be made beside a plain search of so many positions.
fn allowance(searched: u64, rest: Rest) -> u64 {
    match rest {
        // Where these tables help at all, small ones show it. So their share falls, from a sixteenth.
        Rest::Removed => (searched << 10).isqrt(),
        // Even the first is large, so it waits for a search of about a second.
        Rest::Dissolved => searched.saturating_sub(1 << 22) / 4,
    }
}

/// Whether the plain search also runs from the goal. That halves its depth, which no table does.
fn has_two_ends(model: &Model, metric: Metric) -> bool {
    Properties::of(model, metric).reversible
        && compile::goal_positions(model, FEW_GOALS, 64 * FEW_GOALS, &mut |_| {})
}
