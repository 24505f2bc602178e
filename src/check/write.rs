//! Moves as text.

use crate::model::{Model, Move, Way};

/// The notations that `--notation` names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Notation {
    /// `A:D2R`
    #[default]
    Full,
}

/// One token for each of `moves`, which are legal from the model's start.
pub fn write(model: &Model, moves: &[Move], _: Notation) -> Result<Vec<String>, String> {
    if model.railway.is_some() {
        return Ok(super::railway::write(model, moves));
    }
    let letters = |way: Way| if let Way::Grid(direction) = way { direction.letters() } else { "?" };
    let token = |played: &Move| match played {
        Move::Slide { piece, path } => {
            format!(
                "{}:{}",
                model.pieces[*piece].label,
                path.iter().map(|s| letters(s.way)).collect::<String>()
            )
        }
        other => format!("{other:?}"),
    };
    Ok(moves.iter().map(token).collect())
}
