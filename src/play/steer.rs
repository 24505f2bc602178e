//! Which of the moves on offer a key stands for.

use std::str::FromStr;

use itertools::Itertools;
use kurbo::{Point, Vec2};

use super::game::Game;
use super::motion::{frames, legs_of};
use super::{offers, view};
use crate::model::railway::Shunt;
use crate::model::{Direction, Move, PieceId, Stride, Way};
use crate::render::Diagram;
use crate::rules::{self, Refusal};

/// The least cosine at which a track still leads the way of a key.
const LEAST_AGREEMENT: f64 = 0.15;

/// A direction or a quarter turn, spelt as in a move list.
#[derive(Clone, Copy)]
pub struct Key(Way);

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let direction = Direction::ALL.into_iter().find(|direction| direction.letters() == text);
        match (direction, text) {
            (Some(direction), _) => Ok(Self(Way::Grid(direction))),
            (None, "CW" | "CCW") => Ok(Self(Way::Turn { clockwise: text == "CW" })),
            _ => Err("There is no such key.".into()),
        }
    }
}

/// The shortest move that way, or with `far` the longest; or else what forbids it.
pub fn steer(game: &Game, pieces: &[PieceId], key: Key, far: bool) -> Result<Vec<Move>, String> {
    if pieces.is_empty() {
        return steer(game, &[volunteer(game, key).ok_or("Pick a piece first.")?], key, far);
    }
    let (offers, diagram) = (offers::offers(game, pieces)?, view::diagram(game));
    let piece = pieces[0];
    let score = |moves: &[Move]| {
        let (way, length) = match &moves[0] {
            Move::Slide { path, .. } if !path.iter().map(|stride| stride.way).all_equal() => {
                return None;
            }
            Move::Slide { path, .. } => (Some(path[0].way), path.len()),
            Move::Group { way, distance, .. } => (Some(*way), *distance),
            Move::Shunt(Shunt::Turn { .. }) => {
                return matches!(key.0, Way::Turn { .. }).then_some(0.0);
            }
            Move::Shunt(Shunt::Run(_)) => (None, 0),
        };
        let (length, agreement) = match way {
            Some(Way::Track { .. }) => {
                (length as f64, agreement(key, shift(&diagram, game, piece, moves, 1)?)?.powi(8))
            }
            Some(way) => (length as f64, (way == key.0).then_some(1.0)?),
            None => {
                let shift = shift(&diagram, game, piece, moves, usize::MAX)?;
                (shift.hypot(), agreement(key, shift)?.powi(8))
            }
        };
        Some(if far { -length * agreement } else { length / agreement })
    };
    let scored = offers.into_iter().filter_map(|moves| Some((score(&moves)?, moves)));
    let best = scored.min_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, moves)| moves).ok_or_else(|| {
        why(game, piece, key).unwrap_or_else(|| "Those pieces cannot go that way together.".into())
    })
}

/// With no piece in hand: the first that can step that way, or the first engine.
fn volunteer(game: &Game, key: Key) -> Option<PieceId> {
    let (model, position) = (game.model(), game.position());
    if let Some(railway) = &model.railway {
        return railway.vehicles.iter().position(|vehicle| vehicle.traits.powered);
    }
    (0..model.pieces.len()).find(|&piece| {
        let step =
            |stride| rules::play(model, position, &Move::Slide { piece, path: vec![stride] });
        rules::stride_along(model, position, piece, key.0).and_then(step).is_ok()
    })
}

/// What forbids one step of `piece` that way, if anything does.
pub fn why(game: &Game, piece: PieceId, key: Key) -> Option<String> {
    let (model, position) = (game.model(), game.position());
    let label = &model.pieces.get(piece)?.label;
    let way = match key.0 {
        Way::Grid(direction) => format!("go {}", direction.word()),
        _ => "turn".into(),
    };
    if model.railway.is_some() {
        return Some(format!("No run lets {label} {way} from here."));
    }
    let diagram = view::diagram(game);
    let heading = |stride: &Stride| {
        let mut after = position.clone();
        after.spots[piece] = stride.to;
        agreement(key, diagram.centre(&after, piece)? - diagram.centre(position, piece)?)
    };
    let tracks = rules::strides(model, position, piece).into_iter();
    let tracks = tracks.filter(|stride| matches!(stride.way, Way::Track { .. }));
    let nearest = tracks.filter_map(|s| Some((heading(&s)?, s))).max_by(|a, b| a.0.total_cmp(&b.0));
    let stride = match nearest {
        Some((_, stride)) => Ok(stride),
        None if model.board.grid.is_none() => Err(Refusal::NoWay),
        None => rules::stride_along(model, position, piece, key.0),
    };
    let play = |stride| rules::play(model, position, &Move::Slide { piece, path: vec![stride] });
    Some(match stride.and_then(play).err()? {
        Refusal::NoWay => format!("{label} cannot {way}."),
        refusal => format!("{label} cannot {way}: {}.", refusal.describe(model)),
    })
}

/// How far the first `legs` legs of the moves take the piece on the page.
fn shift(
    diagram: &Diagram,
    game: &Game,
    piece: PieceId,
    moves: &[Move],
    legs: usize,
) -> Option<Vec2> {
    let frames = frames(diagram, game.position(), moves);
    let mut points = legs_of(piece, frames).take(legs).flatten().map(|[x, y]| Point::new(x, y));
    let from = points.next()?;
    Some(points.last()? - from)
}

fn agreement(key: Key, shift: Vec2) -> Option<f64> {
    let Way::Grid(direction) = key.0 else { return None };
    let (x, y, _) = direction.offset();
    let cosine = Vec2::new(x.into(), y.into()).normalize().dot(shift.normalize());
    (cosine > LEAST_AGREEMENT).then_some(cosine)
}
