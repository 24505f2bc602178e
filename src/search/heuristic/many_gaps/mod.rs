//! A* with pattern databases, for one-cell pieces among several gaps, or on a large board.
//!
//! With several gaps, moves can be made in many orders, so positions are remembered. The search
//! starts again with larger tables whenever it has cost about as much as they would.

mod bound;
mod moves;
mod pattern;
mod search;

use self::bound::Planner;
use self::moves::{EMPTY, Mover};
use self::search::Search;
use super::tiles::{Hop, Tiles};
use super::{Effort, Ends, Halt};
use crate::search::Options;
use crate::search::arrangements::arrangements;

const MOST_ROUTES: usize = 4;
/// The work of the first tables, in moves followed, and how it grows.
const FIRST_WORK: f64 = 2e5;
const GROWTH: f64 = 5.0;
/// How many moves can be followed in a table for the price of one position.
const POSITION: f64 = 250.0;

/// Whether tables can tell much: all kinds but one must be few enough to go in one.
pub fn suits(tiles: &Tiles) -> bool {
    let crowds =
        tiles.counts().into_iter().filter(|&count| arrangements(tiles.len(), [count]) > 1e6);
    tiles.len() < usize::from(EMPTY) && tiles.routes.len() <= MOST_ROUTES && crowds.count() <= 1
}

/// A shortest way from a root to the target.
pub fn run(
    tiles: &Tiles,
    ends: &Ends,
    options: &Options,
    effort: &mut Effort,
) -> Result<Vec<Hop>, Halt> {
    let mover = Mover::new(tiles, options.metric).packing(ends.roots.iter().chain([&ends.target]));
    let mut planner = Planner::new(tiles, mover, &ends.target, options);
    let (allowance, first) = (effort.allowance, effort.searched);
    let mut work = FIRST_WORK;
    let mut plan = planner.plan(work).0;
    loop {
        let bound = planner.build(plan, options)?;
        effort.method = format!(
            "A* with {} pattern databases, since every piece is one cell and the goal's positions can be listed",
            bound.len()
        );
        let mut search = Search::new(&bound, ends, options)?;
        plan = loop {
            work *= GROWTH;
            effort.allowance = allowance.min(first.saturating_add((work / POSITION) as u64));
            let found = search.run(&mut planner.mover, options, effort);
            effort.allowance = allowance;
            if !matches!(found, Err(Halt::Spent)) || effort.searched > allowance {
                return found;
            }
            let (next, bytes) = planner.plan(work);
            if next != bound.plan && bytes <= options.limits.max_memory as f64 / 2.0 {
                break next;
            }
        };
    }
}
