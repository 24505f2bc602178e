//! A warehouse's pushes as the book prints them: `10 L1U2R4*`.

use itertools::Itertools;

use super::full::{self, has_twin};
use super::shifts;
use super::short::{counted, legs};
use crate::check::read::{Names, quoted};
use crate::check::readings::path_of;
use crate::check::warehouse;
use crate::model::{Metric, Model, Move, PieceId, Position, Stride, Way};
use crate::rules::{self, Shift};

/// What one token says: the pushes of one box in a row, or a walk of the keeper's.
struct Stretch {
    piece: PieceId,
    from: Position,
    path: Vec<Stride>,
}

/// A token for each box change, with a star for a box's last.
pub fn tokens(model: &Model, moves: &[Move], metric: Metric) -> Vec<String> {
    let (stretches, end) = stretches(model, moves, metric);
    let names = Names::new(model);
    let mut needs_star = vec![rules::is_solved(model, &end); model.pieces.len()];
    let word = |Stretch { piece, from, path }| {
        let is_box = model.keeper() != Some(piece);
        let star = if is_box && std::mem::take(&mut needs_star[piece]) { "*" } else { "" };
        let own = box_token(&names, piece, &path).filter(|_| is_box);
        own.unwrap_or_else(|| full::token(model, &from, &Move::Slide { piece, path })) + star
    };
    let mut tokens = stretches.into_iter().rev().map(word).collect_vec();
    tokens.reverse();
    tokens
}

/// Also gives the position after them all.
///
/// A walk is kept only where the shortest would not do: at the end, or where it is counted.
fn stretches(model: &Model, moves: &[Move], metric: Metric) -> (Vec<Stretch>, Position) {
    let keeper = model.keeper().unwrap_or_default();
    let walks_matter = metric == Metric::Walk || !model.goal.waypoints.is_empty();
    let walk_from =
        |from: &Position| Stretch { piece: keeper, from: from.clone(), path: Vec::new() };
    let (mut stretches, mut position) = (Vec::<Stretch>::new(), model.start.clone());
    let mut walk = walk_from(&position);
    for &stride in moves.iter().flat_map(path_of) {
        let step = Move::Slide { piece: keeper, path: vec![stride] };
        let pushed =
            shifts(model, &position, &step).into_iter().find(|shift| shift.piece != keeper);
        let Ok(after) = rules::play(model, &position, &step) else { break };
        let from = std::mem::replace(&mut position, after);
        let Some(Shift { piece, way: way @ Way::Grid(direction), to, .. }) = pushed else {
            walk.path.push(stride);
            continue;
        };
        let walked = std::mem::replace(&mut walk, walk_from(&position));
        let is_shortest = || {
            warehouse::push(model, &walked.from, piece, direction)
                .is_ok_and(|(path, end)| path.len() == walked.path.len() + 1 && end == position)
        };
        if walks_matter && !walked.path.is_empty() && !is_shortest() {
            stretches.push(walked);
        }
        match stretches.last_mut().filter(|last| last.piece == piece) {
            Some(last) => last.path.push(Stride { way, to }),
            None => stretches.push(Stretch { piece, from, path: vec![Stride { way, to }] }),
        }
    }
    stretches.extend(Some(walk).filter(|walk| !walk.path.is_empty()));
    (stretches, position)
}

/// One move of the keeper's that pushes one box.
pub fn token(model: &Model, position: &Position, played: &Move) -> Option<String> {
    let mut pushes = shifts(model, position, played);
    pushes.retain(|shift| Some(shift.piece) != model.keeper());
    let piece = pushes.iter().map(|shift| shift.piece).all_equal_value().ok()?;
    let path = pushes.iter().map(|shift| Stride { way: shift.way, to: shift.to }).collect_vec();
    box_token(&Names::new(model), piece, &path)
}

fn box_token(names: &Names, piece: PieceId, path: &[Stride]) -> Option<String> {
    let model = names.model;
    let name = match has_twin(model, piece) {
        true => (warehouse::boxes(model).iter().position(|&other| other == piece)? + 1).to_string(),
        false => model.pieces[piece].label.clone(),
    };
    let legs = counted(&legs(path)?);
    (names.labelled(&name)? == [piece]).then(|| format!("{} {legs}", quoted(&name)))
}
