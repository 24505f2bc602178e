//! Finds solutions, and proves them shortest. It sees the model and nothing of the text.

mod arrangements;
pub mod breadth;
pub mod crew;
mod end;
pub mod fast;
mod heuristic;
mod keys;
mod limits;
pub mod map;
pub mod plain;
mod prefetch;
pub mod railway;
mod report;
pub mod route;
#[cfg(test)]
pub mod samples;
mod store;
#[cfg(test)]
mod tests;
mod warehouse;

use end::End;
pub use limits::{Limit, Limits, Progress};
pub use report::{Outcome, Report, Solution};

use crate::model::{Metric, Model, Puzzle};

#[derive(Clone, Default)]
pub struct Options {
    pub metric: Metric,
    pub limits: Limits,
    /// Settle for a good solution: improve it until a limit is reached.
    pub fast: bool,
    /// Where a breadth-first search keeps its layers, if not in memory.
    pub disk: Option<breadth::Disk>,
    /// The folder where tables are kept between runs.
    pub cache: Option<std::path::PathBuf>,
}

/// Solves a puzzle, trying every piece that may be chosen.
pub fn solve_puzzle(puzzle: &Puzzle, options: &Options) -> Report {
    if options.fast && only_slides(puzzle.model()) {
        return fast::solve(&puzzle.models, options);
    }
    let reports = puzzle.models.iter().map(|model| solve(model, options));
    Report::best_of(reports)
}

/// Solves one model from its start. The metric must be one of the model's.
pub fn solve(model: &Model, options: &Options) -> Report {
    let report = if model.railway.is_some() {
        railway::solve(model, options)
    } else if model.keeper().is_some() {
        warehouse::solve(model, options)
    } else {
        heuristic::solve(model, options).unwrap_or_else(|| breadth::solve(model, options))
    };
    report.replayed(model, options.metric)
}

/// Railways and warehouses have searches of their own.
fn only_slides(model: &Model) -> bool {
    model.railway.is_none() && model.keeper().is_none()
}
