//! Breadth-first search over a compiled space: the method for every puzzle that no other takes.

mod disk;
mod layer;
mod outbox;
mod path;
mod sieve;
mod sweep;
#[cfg(test)]
mod tests;
mod tide;

pub use disk::{Disk, Stored};

use super::map::Map;
use super::route::moves_along;
use super::{End, Limit, Options, Outcome, Report};
use crate::compile::{self, Key, Space};
use crate::model::Model;

/// How a search ended, and after how many positions.
struct Finish {
    ending: Ending,
    /// No solution is shorter.
    depth: u32,
    searched: u64,
    method: String,
}

enum Ending {
    Path(Vec<Key>),
    /// Every position was seen that can be reached from this end.
    Exhausted(End),
    Stopped(Limit),
    OverBudget,
}

pub fn solve(model: &Model, options: &Options) -> Report {
    let space = compile::reduced_space(model, options.metric);
    solve_in(model, options, &*space, u64::MAX).0
}

/// As [`solve`], but `None` once it has seen about `positions` positions with no answer.
pub fn solve_within(model: &Model, options: &Options, positions: u64) -> Option<Report> {
    let space = compile::reduced_space(model, options.metric);
    let (report, in_budget) = solve_in(model, options, &*space, positions);
    in_budget.then_some(report)
}

fn solve_in(model: &Model, options: &Options, space: &dyn Space, budget: u64) -> (Report, bool) {
    let start = space.pack(&model.start).expect("a space holds its start");
    let traits = space.traits();
    let Finish { ending, depth, searched, method } =
        if traits.reversible || traits.unit_cost && options.disk.is_some() {
            tide::search(model, options, space, start, budget)
        } else {
            search_map(options, space, start, budget)
        };
    let method = format!("{method}; {}", space.describe());
    let in_budget = !matches!(ending, Ending::OverBudget);
    let outcome = match ending {
        Ending::Path(path) => {
            let moves = moves_along(model, options.metric, space, &path);
            return (Report::shortest(moves, depth, searched, method), true);
        }
        Ending::Exhausted(End::Forward) => Outcome::exhausted(),
        Ending::Exhausted(End::Backward) => {
            Outcome::Unsolvable("the start is none of the positions that lead to the goal".into())
        }
        Ending::Stopped(limit) => Outcome::Stopped(limit),
        Ending::OverBudget => Outcome::Stopped(Limit::Stopped),
    };
    (Report::new(outcome, depth, searched, method), in_budget)
}

fn search_map(options: &Options, space: &dyn Space, start: Key, budget: u64) -> Finish {
    let mut map = Map::new(space, [start]);
    let (mut ids, mut keys) = (Vec::new(), Vec::new());
    let ending = loop {
        match map.advance(&options.limits) {
            Err(limit) => break Ending::Stopped(limit),
            Ok([]) => break Ending::Exhausted(End::Forward),
            Ok(settled) => settled.clone_into(&mut ids),
        }
        keys.clear();
        keys.extend(ids.iter().flat_map(|&id| map.key(id)));
        let mut goal = None;
        space.find_goals(&keys, &mut |index| goal = goal.or(Some(ids[index])));
        match goal {
            Some(goal) => break Ending::Path(map.path_to(goal)),
            None if map.len() as u64 > budget => break Ending::OverBudget,
            None => {}
        }
    };
    let method = match space.traits().unit_cost {
        true => "breadth-first search that keeps every position, since a move may be for good",
        false => "cheapest-first search in memory, since the rules give moves different prices",
    };
    Finish { ending, depth: map.depth(), searched: map.len() as u64, method: method.into() }
}
