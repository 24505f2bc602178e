//! Runs of direction letters.

use itertools::Itertools;

use super::{positions, shifts};
use crate::check::Notation;
use crate::model::{Direction, Model, Move, Position, Way};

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
