//! The keeper's way to any cell, or its way of taking one box to any cell.

use foldhash::HashSet;

use crate::model::{Model, Move, PieceId, Position, Stride};
use crate::rules;

/// Bounds the positions looked at, times the pieces in each.
const MOST_WORK: usize = 1_000_000;

struct Visit {
    position: Position,
    /// The visit before, and the stride from it.
    link: Option<(usize, Stride)>,
}

/// The shortest walk that leaves `piece` on each spot, and that moves no other box.
/// A keeper in hand is also offered the pushes straight ahead of it.
pub fn offers(model: &Model, from: &Position, keeper: PieceId, piece: PieceId) -> Vec<Move> {
    let walk = |path| Move::Slide { piece: keeper, path };
    let step = |position: &Position, stride| rules::play(model, position, &walk(vec![stride])).ok();
    let disturbs = |after: &Position| {
        let mut others = (0..from.spots.len()).filter(|&other| other != keeper && other != piece);
        others.any(|other| after.spots[other] != from.spots[other])
    };
    let mut found = Vec::new();
    for first in rules::strides(model, from, keeper).into_iter().filter(|_| piece == keeper) {
        let (mut position, mut path) = (from.clone(), Vec::new());
        while let Ok(stride) = rules::stride_along(model, &position, keeper, first.way)
            && let Some(after) = step(&position, stride).filter(&disturbs)
            && path.len() < model.board.len()
        {
            path.push(stride);
            found.push(walk(path.clone()));
            position = after;
        }
    }
    let mut visits = vec![Visit { position: from.clone(), link: None }];
    let mut seen = HashSet::from_iter([(from.spots[keeper], from.spots[piece])]);
    let mut reached = HashSet::from_iter([from.spots[piece]]);
    let mut next = 0;
    while next < visits.len() && visits.len() * from.spots.len().max(10) < MOST_WORK {
        for stride in rules::strides(model, &visits[next].position, keeper) {
            let Some(position) = step(&visits[next].position, stride) else { continue };
            let spot = position.spots[piece];
            if disturbs(&position) || !seen.insert((position.spots[keeper], spot)) {
                continue;
            }
            let link = Some((next, stride));
            if reached.insert(spot) {
                let back = std::iter::successors(link, |link| visits[link.0].link);
                let mut path: Vec<Stride> = back.map(|link| link.1).collect();
                path.reverse();
                found.push(walk(path));
            }
            visits.push(Visit { position, link });
        }
        next += 1;
    }
    found
}
