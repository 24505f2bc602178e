//! The lines that pieces follow on the page.

use kurbo::Point;
use serde::Serialize;

use crate::model::railway::Shunt;
use crate::model::{Move, PieceId, Position};
use crate::render::Diagram;
use crate::rules::{self, Shift};

/// The line that one piece's label follows in one step.
#[derive(Serialize)]
pub struct Leg {
    pub piece: PieceId,
    pub points: Vec<[f64; 2]>,
}

/// The legs that are made at the same time.
pub type Frame = Vec<Leg>;

/// One frame for each step of legal moves.
pub fn frames(diagram: &Diagram, from: &Position, moves: &[Move]) -> Vec<Frame> {
    let (mut frames, mut position) = (Vec::new(), from.clone());
    for played in moves {
        match played {
            Move::Shunt(Shunt::Run(steps)) => {
                for step in steps {
                    let step = Move::Shunt(Shunt::Run(vec![step.clone()]));
                    frames.push(roll(diagram, &mut position, &step));
                }
            }
            Move::Shunt(_) => frames.push(roll(diagram, &mut position, played)),
            _ => frames.extend(slide(diagram, &mut position, played)),
        }
    }
    frames.retain(|frame| !frame.is_empty());
    frames
}

/// The legs of one piece, in order.
pub fn legs_of(piece: PieceId, frames: Vec<Frame>) -> impl Iterator<Item = Vec<[f64; 2]>> {
    frames.into_iter().flatten().filter(move |leg| leg.piece == piece).map(|leg| leg.points)
}

pub fn rounded(point: Point) -> [f64; 2] {
    [point.x, point.y].map(|value| (value * 100.0).round() / 100.0)
}

fn roll(diagram: &Diagram, position: &mut Position, played: &Move) -> Frame {
    let Ok(after) = rules::play(diagram.model, position, played) else { return Vec::new() };
    let before = std::mem::replace(position, after);
    let ends = diagram.centres(&before).into_iter().zip(diagram.centres(position));
    let leg = |(piece, (from, to)): (PieceId, (Option<Point>, Option<Point>))| {
        let (from, to) = (rounded(from?), rounded(to?));
        (from != to).then(|| Leg { piece, points: vec![from, to] })
    };
    ends.enumerate().filter_map(leg).collect()
}

fn slide(diagram: &Diagram, position: &mut Position, played: &Move) -> Vec<Frame> {
    // A step ends with the shift of this piece: a keeper follows its box, and a group goes in order.
    let last = match played {
        Move::Group { pieces, .. } => pieces.last(),
        Move::Slide { piece, .. } => Some(piece),
        Move::Shunt(_) => None,
    };
    let (mut frames, mut frame, mut passing) = (Vec::new(), Vec::new(), position.clone());
    let mut follow = |shift: Shift| {
        let points = diagram.step_points(&mut passing, shift);
        frame.push(Leg { piece: shift.piece, points: points.into_iter().map(rounded).collect() });
        if last == Some(&shift.piece) {
            frames.push(std::mem::take(&mut frame));
        }
    };
    if let Ok(after) = rules::trace(diagram.model, position, played, &mut follow) {
        *position = after;
    }
    frames
}
