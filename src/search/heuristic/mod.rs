//! Proofs without search, search guided by lower bounds, and good solutions beyond proof.

mod effort;
mod exact;
mod formula;
mod goals;
mod many_gaps;
mod one_gap;
mod tables;
#[cfg(test)]
mod tests;
mod threads;
mod tiles;
mod wilson;

use self::effort::{Effort, Halt};
use self::exact::{Ends, Exact};
use self::tiles::{Tiles, arrangements};
use super::{Options, Outcome, Report};
use crate::model::{Metric, Model};
use crate::rules;

/// Breadth-first search is through so few positions before tables would pay.
const FEW_POSITIONS: f64 = 4e6;

/// `None` where breadth-first search is the better method.
pub fn solve(model: &Model, options: &Options) -> Option<Report> {
    let tiles = Tiles::new(model);
    if let Some(report) = proof(model, tiles.as_ref(), options.metric) {
        return Some(report);
    }
    let tiles = tiles.filter(|tiles| is_large(tiles, options.metric))?;
    let ends = Ends::new(&tiles, &options.limits)?;
    Exact::new(&tiles, &ends)?.attempt(options, &mut Effort::default())
}

/// Only the proofs that need no search.
pub fn refute(model: &Model, options: &Options) -> Option<Report> {
    proof(model, Tiles::new(model).as_ref(), options.metric)
}

fn is_large(tiles: &Tiles, metric: Metric) -> bool {
    metric != Metric::Group && arrangements(tiles.len(), tiles.counts()) > FEW_POSITIONS
}

fn proof(model: &Model, tiles: Option<&Tiles>, metric: Metric) -> Option<Report> {
    let refusal = |why, method| Report::new(Outcome::Unsolvable(why), 0, 0, method);
    if let Some((clause, piece)) = rules::unreachable_goal(model) {
        let goal = &clause.quote.text;
        let why = match piece.map(|piece| &model.pieces[piece].label) {
            Some(label) => format!("piece {label} can never get to where the goal wants it"),
            None => format!("`{goal}` can never hold"),
        };
        return Some(refusal(
            why,
            "no search, since the goal is out of reach even on an empty board",
        ));
    }
    // A full ring can turn as a group, which no single piece can follow.
    let tiles = tiles.filter(|_| metric != Metric::Group || model.board.tracks.is_empty())?;
    let obstacle = wilson::obstacle(&tiles.graph, &tiles.start, &goals::picture(tiles)?)?;
    Some(refusal(obstacle.words(tiles), wilson::METHOD))
}
