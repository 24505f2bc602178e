//! Search for a warehouse: over what the boxes do, with the keeper's walks filled in afterwards.
//!
//! One search pushes boxes from the start and another pulls them from the goal, until the two meet
//! and nothing shorter can be left. `docs/warehouses.md` draws each rule that prunes them.

mod bound;
mod corral;
mod floor;
mod frozen;
mod legs;
mod matching;
mod meeting;
mod route;
mod scene;
#[cfg(test)]
mod tests;

use super::report::length_of;
use super::{End, Limit, Limits, Options, Outcome, Report, Solution, plain};
use crate::model::{Metric, Model, Move};
use crate::rules::{self, warehouse::Plan};
use bound::Bound;
use floor::Floor;
use frozen::Frost;
use matching::Matching;
use meeting::{Pass, Search};

/// The passes that come before the proof where a good solution is wanted soon: the grain of their
/// moves if it is not the metric's, and how many times the bound outweighs the moves made.
const QUICK_PASSES: [(Option<Metric>, u32); 3] = [(Some(Metric::Piece), 8), (None, 4), (None, 2)];

pub fn solve(model: &Model, options: &Options) -> Report {
    let plan = match Plan::of(model) {
        Ok(plan) => plan,
        Err(why) => {
            let report = plain::solve(model, options);
            return Report { method: format!("{}, because {why}", report.method), ..report };
        }
    };
    if rules::is_solved(model, &model.start) {
        return Report::shortest(Vec::new(), 0, 0, "a look at the start, which meets the goal");
    }
    let floor = match Floor::new(model, &plan) {
        Ok(floor) => floor,
        Err(why) => return Report::new(Outcome::Unsolvable(why), 0, 0, "a look at the floor"),
    };
    let mut solver = Solver { model, floor: &floor, options, best: None, proved: 0, searched: 0 };
    let finished = solver.run();
    let Solver { best, proved, searched, .. } = solver;
    let method = method(&floor, options);
    match (finished, best) {
        (Ok(()), Some((length, moves))) => Report::shortest(moves, length, searched, method),
        (Ok(()), None) => {
            let why = hopeless(model, &floor, &options.limits);
            let why = why.unwrap_or_else(|| "no order of pushes reaches the goal".into());
            Report::new(Outcome::Unsolvable(why), 0, searched, method)
        }
        (Err(_), Some((length, moves))) if options.fast => {
            let solution = Solution { moves, length, optimal: false };
            Report::new(Outcome::Solved(solution), proved, searched, method)
        }
        (Err(limit), _) => Report::new(Outcome::Stopped(limit), proved, searched, method),
    }
}

struct Solver<'a> {
    model: &'a Model,
    floor: &'a Floor,
    options: &'a Options,
    best: Option<(u32, Vec<Move>)>,
    /// No solution is shorter.
    proved: u32,
    searched: u64,
}

impl Solver<'_> {
    /// Ends well when `best` is proved shortest, or its absence means that there is no solution.
    fn run(&mut self) -> Result<(), Limit> {
        let Options { metric, fast, ref limits, .. } = *self.options;
        if fast {
            let pushes = Bound::pair(self.floor, Metric::Step, limits)?;
            for (grain, greed) in QUICK_PASSES {
                let pass = Pass { metric: grain.unwrap_or(metric), greed, ceiling: u32::MAX };
                match self.pass(&pushes, pass) {
                    Ok(()) if self.best.is_none() => return Ok(()),
                    // The next pass starts afresh, and looks elsewhere.
                    Ok(()) | Err(Limit::Memory) => {}
                    Err(limit) => return Err(limit),
                }
            }
        }
        let ceiling = self.best.as_ref().map_or(u32::MAX, |best| best.0);
        self.pass(&Bound::pair(self.floor, metric, limits)?, Pass { metric, greed: 0, ceiling })
    }

    fn pass(&mut self, bounds: &[Bound; 2], pass: Pass) -> Result<(), Limit> {
        let known = self.best.as_ref().map(|best| best.0);
        let mut search = Search::new(self.floor, bounds, pass, &self.options.limits, known);
        let finished = search.run();
        self.searched += search.searched();
        self.proved = self.proved.max(search.proved());
        if let Some(keys) = search.solution() {
            let moves = route::moves(self.floor, bounds, pass.metric, &keys);
            let length = length_of(self.model, &moves, self.options.metric)
                .expect("a warehouse has the metric");
            if known.is_none_or(|known| length < known) {
                self.best = Some((length, moves));
            }
        }
        finished
    }
}

/// What can be seen at the start of a warehouse that has no solution.
fn hopeless(model: &Model, floor: &Floor, limits: &Limits) -> Option<String> {
    let [bound, _] = Bound::pair(floor, Metric::Step, limits).ok()?;
    let (boxes, scene) = (floor.boxes(), route::at_start(floor));
    let name = |cell: usize| &model.board.place(model.spots[floor.spots[cell]].places[0]).name;
    let stances: Vec<usize> = boxes.iter().map(|&cell| floor.stance(cell, floor.keeper)).collect();
    if let Some(dead) = stances.iter().position(|&stance| !bound.alive[stance]) {
        return Some(format!("the box at {} can never be pushed to a goal", name(boxes[dead])));
    }
    if Matching::new(&bound, boxes.len()).settle(&stances, limits).ok()?.is_none() {
        return Some("the boxes cannot each be pushed to a goal of their own".into());
    }
    let mut frost = Frost::new(floor.size());
    let mut astray = boxes.iter().filter(|&&cell| !bound.is_target[cell]);
    let frozen = astray.find(|&&cell| frost.is_lost(&scene, &bound, End::Forward, cell))?;
    Some(format!("the box at {} is caught in a jam that can never be cleared", name(*frozen)))
}

fn method(floor: &Floor, options: &Options) -> String {
    let grain = match options.metric {
        Metric::Piece => "whole journeys of one box",
        Metric::Straight => "straight runs of one box",
        _ => "pushes",
    };
    let ends = match floor.has_spare_goals() {
        true => "from the start alone, since some goals stay empty",
        false => "from both ends",
    };
    let quick = if options.fast { "greedy passes, then " } else { "" };
    format!(
        "{quick}best-first search over {grain} {ends}, because a keeper pushes boxes that are alike; \
         it is bounded by matching boxes to goals, and skips dead squares, frozen boxes and closed corrals"
    )
}
