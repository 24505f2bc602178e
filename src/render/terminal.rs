//! A position as text.

use crate::model::{Model, Position};

/// The board, ending in a line break.
pub fn board(model: &Model, position: &Position) -> String {
    format!("{:?}\n", model.occupants(position))
}
