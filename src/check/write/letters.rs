//! Runs of direction letters, and a warehouse's pushes as the book prints them.

use itertools::Itertools;

use super::full::{has_twin, token};
use super::positions;
use super::short::legs;
use crate::check::read::{Names, quoted};
use crate::check::{Notation, warehouse};
use crate::model::{Direction, Metric, Model, Move, PieceId, Position, Stride, Way};
use crate::rules::{self, Shift};

/// The whole list as one token, or none if there are no moves.
pub fn run(model: &Model, moves: &[Move], notation: Notation) -> Result<Vec<String>, String> {
    let covered: usize =
        (0..model.pieces.len()).map(|p| model.places_of(&model.start, p).len()).sum();
    if notation != Notation::Lurd && covered + 1 != model.board.len() {
        return Err(format!("the notation `{notation}` is for puzzles with one empty cell"));
    }
    let mut letters = String::new();
    for (position, played) in positions(model, moves) {
        letters += &steps(model, &position, played, notation);
    }
    if letters.contains('?') {
        return Err(format!("the notation `{notation}` has only up, down, left and right"));
    }
    if notation == Notation::Slidy {
        let counted = |(count, letter)| {
            if count > 1 { format!("{letter}{count}") } else { format!("{letter}") }
        };
        letters = letters.chars().dedup_with_count().map(counted).collect();
    }
    Ok(if letters.is_empty() { Vec::new() } else { vec![letters] })
}

/// A letter for each step of a move, and `?` for a step that has none.
pub fn steps(model: &Model, position: &Position, played: &Move, notation: Notation) -> String {
    let (mut letters, mut pushing) = (String::new(), false);
    for shift in shifts(model, position, played) {
        let letter = |direction: Direction| match notation {
            Notation::Gap => direction.opposite().letters().to_lowercase(),
            Notation::Lurd if !pushing => direction.letters().to_lowercase(),
            _ => direction.letters().into(),
        };
        let is_pushed = model.keeper().is_some_and(|keeper| keeper != shift.piece);
        match shift.way {
            _ if is_pushed => {}
            Way::Grid(direction) if Direction::SIDES.contains(&direction) => {
                letters += &letter(direction)
            }
            _ => letters.push('?'),
        }
        pushing = is_pushed;
    }
    letters
}

/// A token for each box change, with a star for a box's last.
///
/// A walk is written out only where the shortest would not do: at the end, or where it is counted.
pub fn pushes(model: &Model, moves: &[Move], metric: Metric) -> Vec<String> {
    let keeper = model.keeper().unwrap_or_default();
    let names = Names::new(model);
    let walks_matter = metric == Metric::Walk || !model.goal.waypoints.is_empty();
    let strides = moves.iter().flat_map(|played| match played {
        Move::Slide { path, .. } => &path[..],
        _ => &[],
    });
    // Each token's box and start, with the box's strides or else the keeper's.
    let mut runs: Vec<(PieceId, Position, Vec<Stride>)> = Vec::new();
    let (mut position, mut walk) = (model.start.clone(), Vec::new());
    let mut walk_from = position.clone();
    for &stride in strides {
        let step = Move::Slide { piece: keeper, path: vec![stride] };
        let pushed =
            shifts(model, &position, &step).into_iter().find(|shift| shift.piece != keeper);
        let Ok(after) = rules::play(model, &position, &step) else { break };
        if let Some(Shift { piece, way: way @ Way::Grid(direction), to, .. }) = pushed {
            let shortest = || {
                warehouse::push(model, &walk_from, piece, direction)
                    .map(|push| (push.0.len(), push.1))
            };
            if walks_matter && !walk.is_empty() && shortest() != Ok((walk.len() + 1, after.clone()))
            {
                runs.push((keeper, walk_from, walk.clone()));
            }
            match runs.last_mut().filter(|run| run.0 == piece) {
                Some(run) => run.2.push(Stride { way, to }),
                None => runs.push((piece, position, vec![Stride { way, to }])),
            }
            walk.clear();
            walk_from = after.clone();
        } else {
            walk.push(stride);
        }
        position = after;
    }
    runs.extend((!walk.is_empty()).then_some((keeper, walk_from, walk)));
    let mut arrived = vec![!rules::is_solved(model, &position); model.pieces.len()];
    let mut word = |(piece, from, path): (PieceId, Position, Vec<Stride>)| {
        let star =
            if std::mem::replace(&mut arrived[piece], true) || piece == keeper { "" } else { "*" };
        let own = box_token(&names, piece, &path).filter(|_| piece != keeper);
        own.unwrap_or_else(|| token(model, &from, &Move::Slide { piece, path })) + star
    };
    runs.into_iter().rev().map(&mut word).collect_vec().into_iter().rev().collect()
}

/// One move of the keeper's that pushes one box.
pub fn push(model: &Model, position: &Position, played: &Move) -> Option<String> {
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
    let legs = legs(path)?.iter().map(|(way, steps)| format!("{}{steps}", way.letters())).join("");
    (names.labelled(&name)? == [piece]).then(|| format!("{} {legs}", quoted(&name)))
}

fn shifts(model: &Model, position: &Position, played: &Move) -> Vec<Shift> {
    let mut shifts = Vec::new();
    rules::trace(model, position, played, &mut |shift| shifts.push(shift)).ok();
    shifts
}
