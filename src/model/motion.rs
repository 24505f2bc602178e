//! Positions, and the moves between them.

use serde::Serialize;

use super::railway::{Shunt, Yard};
use super::{PieceId, SpotId, Way};

/// All that decides what is legal from here on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub struct Position {
    /// Where each piece lies. Empty on a railway.
    pub spots: Vec<SpotId>,
    /// Whose move it is, as an index into the turn order.
    pub turn: usize,
    /// How many waypoints have been passed.
    pub stage: usize,
    pub yard: Option<Box<Yard>>,
}

/// What happens between one rest and the next. Its price depends on the metric.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum Move {
    /// One piece along a path. In a warehouse the piece is the keeper, who pushes what it meets.
    Slide {
        piece: PieceId,
        path: Vec<Stride>,
    },
    /// Two or more pieces, in order, as one body.
    Group {
        pieces: Vec<PieceId>,
        way: Way,
        distance: usize,
    },
    Shunt(Shunt),
}

/// One step of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub struct Stride {
    pub way: Way,
    pub to: SpotId,
}
