//! What the tests of every method share.

use super::{Limits, Options, Outcome, Report, plain};
use crate::model::{Metric, Model};

pub fn model(text: &str) -> Model {
    crate::lower::puzzle(text).models.remove(0)
}

pub fn options(metric: Metric, threads: usize) -> Options {
    Options { metric, limits: Limits { threads, ..Limits::default() }, ..Options::default() }
}

/// The proved optimum, once the rules have accepted its moves; `None` if proved unsolvable.
#[track_caller]
pub fn optimum(model: &Model, report: &Report, metric: Metric) -> Option<u32> {
    match report.clone().replayed(model, metric).outcome {
        Outcome::Solved(solution) if solution.optimal => Some(solution.length),
        Outcome::Unsolvable(_) => None,
        other => panic!("{other:?} in {metric}, by {}", report.method),
    }
}

/// The optimum by plain search over the rules.
pub fn plainly(model: &Model, metric: Metric) -> Option<u32> {
    optimum(model, &plain::solve(model, &options(metric, 1)), metric)
}
