//! Finds solutions, and proves them shortest. It sees the model and nothing of the text.

pub mod breadth;
pub mod crew;
mod end;
pub mod fast;
pub mod heuristic;
mod keys;
mod limits;
pub mod map;
pub mod plain;
pub mod railway;
mod report;
pub mod route;
#[cfg(test)]
pub mod samples;
mod store;
mod warehouse;

use end::End;
pub use limits::{Limit, Limits, Progress};
pub use report::{Outcome, Report, Solution};

use crate::model::{Metric, Model, Puzzle};
use crate::rules;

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
    let slides = |model: &Model| model.railway.is_none() && model.keeper().is_none();
    if options.fast && slides(puzzle.model()) {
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
    if let Outcome::Solved(solution) = &report.outcome {
        let replayed = rules::replay(model, &solution.moves);
        let sound = replayed.is_ok_and(|(end, counts)| {
            rules::is_solved(model, &end) && counts.get(options.metric) == Some(solution.length)
        });
        assert!(sound, "the rules refuse a solution found by {}", report.method);
    }
    report
}
