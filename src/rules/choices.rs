//! Every legal move from a position.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashSet;

use super::{Tally, group, railway, slide};
use crate::model::{Metric, Model, Move, PieceId, Position, Stride};

/// A move to each position that one move reaches, by its cheapest path in `metric`.
///
/// One slide is never dearer than the same path in several, so a search needs no memory of the
/// last move. A warehouse is the exception: its moves are the keeper's single steps.
pub fn moves(model: &Model, position: &Position, metric: Metric) -> Vec<Move> {
    if model.railway.is_some() {
        return railway::moves(model, position, metric);
    }
    let fresh = Tally::new(model);
    let mut moves = Vec::new();
    for piece in 0..position.spots.len() {
        let mut ends = HashSet::default();
        let slides = slides(model, position, piece, &fresh, metric).into_iter();
        let new = slides.filter(|(_, after, _)| ends.insert((after.spots[piece], after.stage)));
        moves.extend(new.map(|(slide, _, _)| slide));
    }
    if metric == Metric::Group {
        moves.extend(group::moves(model, position));
    }
    moves
}

/// The slides of `piece` that follow on from `tally`, cheapest first, each with what it leaves.
///
/// There is one for each rest and each way of arriving there, since the next token may go on
/// along the same line.
pub fn slides(
    model: &Model,
    from: &Position,
    piece: PieceId,
    tally: &Tally,
    metric: Metric,
) -> Vec<(Move, Position, Tally)> {
    if slide::may_start(model, from, piece).is_err() {
        return Vec::new();
    }
    let mut tally = tally.clone();
    tally.begin_move(model);
    let (mut found, mut settled) = (Vec::new(), HashSet::default());
    let mut open = BinaryHeap::new();
    open.push(Reverse((tally.counts.rank(metric), 0, Vec::<Stride>::new(), from.clone(), tally)));
    while let Some(Reverse((_, length, path, position, tally))) = open.pop() {
        let last = path.last().map(|stride| stride.way);
        if !settled.insert((position.spots[piece], position.stage, last, tally.run.clone())) {
            continue;
        }
        if length == 0 || model.keeper().is_none() {
            for stride in slide::strides(model, &position, piece) {
                let (mut next, mut tally) = (position.clone(), tally.clone());
                let mut pay = |shift| tally.add(model, shift);
                if slide::advance(model, &mut next, piece, last, stride, &mut pay).is_ok() {
                    let path = [&path[..], &[stride]].concat();
                    open.push(Reverse((tally.counts.rank(metric), length + 1, path, next, tally)));
                }
            }
        }
        // A piece that ends where it began has not moved, even if that would pass the turn.
        let mut rest = position;
        if rest != *from && slide::finish(model, &mut rest, &[piece]).is_ok() {
            found.push((Move::Slide { piece, path }, rest, tally));
        }
    }
    found
}
