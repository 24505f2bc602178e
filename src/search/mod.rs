//! Finds solutions, and proves them shortest. It sees the model and nothing of the text.
//!
//! `table` picks a [`Solver`] for each model. A solver works on a [`Task`], within its [`Budget`],
//! and tells the task's [`Incumbent`] what it finds. With `--fast`, `anytime` runs several by turns.

mod anytime;
mod batch;
mod best_first;
pub mod bfs;
mod blocks;
mod budget;
mod canonical;
mod combinatorics;
pub mod dijkstra;
mod direction;
mod gliding;
mod graph_search;
mod hash;
mod incumbent;
mod key_set;
pub mod parallel;
mod pdb;
mod prefetch;
pub mod railway;
pub mod ranked;
pub mod reconstruct;
#[cfg(test)]
pub mod reference;
mod report;
mod solver;
pub mod state_registry;
mod table;
mod task;
#[cfg(test)]
mod tests;
mod tiles;
mod warehouse;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub use budget::{Budget, Progress, Stop};
pub use canonical::canonical;
use direction::SearchDirection::{self, Backward, Forward};
use incumbent::Incumbent;
pub use report::{Outcome, Report, Solution};
use solver::{Run, Solver, Taken};
pub use table::bar_to_layers;
use task::Task;
pub use tiles::TableCache;

use crate::model::{Metric, Model, Move, Puzzle};

#[derive(Clone, Default)]
pub struct Options {
    /// One of the model's.
    pub metric: Metric,
    pub budget: Budget,
    /// Settle for a good solution: improve it until a limit is reached.
    pub fast: bool,
    /// Where the search keeps its layers, if not in memory.
    pub disk: Option<bfs::Disk>,
    /// The processes over which it spreads its layers.
    pub ranks: bfs::Ranks,
    /// The folder where tables are kept between runs.
    pub cache: Option<std::path::PathBuf>,
    /// The tables that are kept in memory between searches.
    pub tables: TableCache,
}

impl Options {
    /// Whether they ask for what only a search in layers can do.
    fn is_layered(&self) -> bool {
        self.disk.is_some() || self.ranks.are_given()
    }
}

/// Solves a puzzle, trying every piece that may be chosen.
pub fn solve_puzzle(puzzle: &Puzzle, options: &Options) -> Report {
    Search::new(&puzzle.models, options).run()
}

/// Solves one model from its start.
pub fn solve(model: &Model, options: &Options) -> Report {
    Search::new(std::slice::from_ref(model), options).run()
}

/// A search for the best solution of any of a puzzle's models, which its caller advances.
pub struct Search<'a> {
    tasks: Arc<[Task<'a>]>,
    /// `None` once it has ended.
    run: Option<Run<'a>>,
    is_finishing: Arc<AtomicBool>,
}

impl<'a> Search<'a> {
    pub fn new(models: &'a [Model], options: &Options) -> Self {
        let is_finishing = Arc::new(AtomicBool::new(false));
        let options = Options { budget: options.budget.until(&is_finishing), ..options.clone() };
        let tasks: Arc<[_]> =
            models.iter().map(|model| Task::new(model, options.clone())).collect();
        let shared = Arc::clone(&tasks);
        Self {
            tasks,
            run: Some(Box::pin(async move { table::solve(&shared).await })),
            is_finishing,
        }
    }

    /// An anytime search that starts from `moves`, which solve the model with that index.
    pub fn shortening(
        models: &'a [Model],
        model: usize,
        moves: Vec<Move>,
        options: &Options,
    ) -> Self {
        let search = Self::new(models, &Options { fast: true, ..options.clone() });
        search.tasks[model].offer(moves);
        search.tasks[model].explain("the solution given");
        search
    }

    /// Searches `work` more positions, and on to the next point where it can pause: the end of a
    /// layer, or of a table. True once it has ended. Pauses change no proved solution.
    pub fn advance(&mut self, work: u64) -> bool {
        self.tasks.iter().for_each(|task| task.allow(work));
        self.run.take_if(|run| solver::resume(run).is_some());
        self.run.is_none()
    }

    pub fn progress(&self) -> Progress {
        let each = self.tasks.iter().map(Task::progress);
        let both = |a: Progress, b: Progress| Progress {
            depth: a.depth.min(b.depth),
            positions: a.positions + b.positions,
            memory: a.memory.max(b.memory),
            best: a.best.into_iter().chain(b.best).min(),
        };
        let all = each.reduce(both).unwrap_or_default();
        Progress { depth: if all.depth == Incumbent::NO_SOLUTION { 0 } else { all.depth }, ..all }
    }

    /// What it has found. If it has not ended, it is interrupted.
    pub fn finish(mut self) -> Report {
        self.is_finishing.store(true, Relaxed);
        while !self.advance(u64::MAX) {}
        let incumbents: Vec<_> = self.tasks.iter().map(|task| task.incumbent().clone()).collect();
        Incumbent::report(incumbents, self.progress().positions)
    }

    /// Goes on to its end.
    pub fn run(mut self) -> Report {
        while !self.advance(u64::MAX) {}
        self.finish()
    }
}
