//! The lines that pieces follow in a move: for arrows, animations and the page.

use std::f64::consts::PI;

use kurbo::{CubicBez, ParamCurve, Point, Vec2};

use super::Diagram;
use super::geometry::RIM;
use crate::model::railway::Shunt;
use crate::model::{Move, PieceId, PlaceId, Position, Way};
use crate::rules::{self, Shift};

/// The straight lines that stand for a curve.
const SAMPLES: i32 = 10;

/// One step of a move.
pub struct Frame {
    /// The line that each label follows, of the pieces that move. Riders go with their hosts.
    pub legs: Vec<(PieceId, Vec<Point>)>,
    pub after: Position,
}

impl Diagram<'_> {
    /// Each step of the moves, as far as they are legal.
    pub fn frames(&self, from: &Position, moves: &[Move]) -> Vec<Frame> {
        let mut frames: Vec<Frame> = Vec::new();
        for played in moves.iter().flat_map(shunted_singly) {
            let before = frames.last().map_or(from, |frame| &frame.after);
            let more = match &played {
                Move::Slide { piece, .. } => self.slide(before, &played, Some(piece)),
                Move::Group { pieces, .. } => self.slide(before, &played, pieces.last()),
                Move::Shunt(_) => self.roll(before, &played).map(|frame| vec![frame]),
            };
            let Some(more) = more else { break };
            frames.extend(more);
        }
        frames
    }

    /// A step ends with the shift of `last`: a keeper follows its box, and a group goes in order.
    fn slide(&self, from: &Position, played: &Move, last: Option<&PieceId>) -> Option<Vec<Frame>> {
        let (mut frames, mut legs, mut passing) = (Vec::new(), Vec::new(), from.clone());
        let mut follow = |shift: Shift| {
            legs.push((shift.piece, self.step_points(&mut passing, shift)));
            if last == Some(&shift.piece) {
                frames.push(Frame { legs: std::mem::take(&mut legs), after: passing.clone() });
            }
        };
        let after = rules::trace(self.model, from, played, &mut follow).ok()?;
        // Shifts say nothing of turns and waypoints.
        frames.last_mut()?.after = after;
        Some(frames)
    }

    fn roll(&self, from: &Position, played: &Move) -> Option<Frame> {
        let after = rules::play(self.model, from, played).ok()?;
        let ends = self.centres(from).into_iter().zip(self.centres(&after));
        let leg = |(vehicle, (from, to)): (PieceId, (Option<Point>, Option<Point>))| {
            (from?.distance(to?) > 1e-6).then_some((vehicle, vec![from?, to?]))
        };
        Some(Frame { legs: ends.enumerate().filter_map(leg).collect(), after })
    }

    /// The line that a piece's label follows in one step, which is then taken in `position`.
    fn step_points(&self, position: &mut Position, shift: Shift) -> Vec<Point> {
        let Some(from) = self.centre(position, shift.piece) else { return Vec::new() };
        position.spots[shift.piece] = shift.to;
        let unit = self.unit();
        let (old, new) = (&self.model.spots[shift.from].places, &self.model.spots[shift.to].places);
        let sampled = |curve: CubicBez| {
            (0..=SAMPLES).map(|t| curve.eval(f64::from(t) / f64::from(SAMPLES))).collect()
        };
        match (shift.way, self.centre(position, shift.piece)) {
            (Way::Grid(direction), None) => {
                let way = self.geometry.heading(direction);
                let ahead = old.iter().map(|&place| (self.geometry.centre(place) - from).dot(way));
                vec![from, from + way * (ahead.fold(0.0, f64::max) + (0.45 + RIM) * unit)]
            }
            (Way::Track { track, .. }, Some(to)) => {
                self.stretch(Some(track as usize), old[0], new[0]).map_or(vec![from, to], sampled)
            }
            (Way::Turn { clockwise }, Some(to)) => {
                let sense = if clockwise { 1.0 } else { -1.0 };
                // A quarter circle about the turn's centre, or a loop round a label that stays.
                let pivot = from.midpoint(to) + (to - from).turn_90() * (sense / 2.0);
                let (arm, sweep) = if from.distance(to) > 0.1 * unit {
                    (from - pivot, 0.5 * PI)
                } else {
                    (Vec2::new(0.0, -0.36 * unit), 1.2 * PI)
                };
                let step = sense * sweep / f64::from(SAMPLES);
                let point =
                    |t| pivot + Vec2::from_angle(arm.angle() + step * f64::from(t)) * arm.length();
                (0..=SAMPLES).map(point).collect()
            }
            (Way::Grid(direction), Some(to)) if direction.offset().2 != 0 => {
                let lift = Vec2::new(0.0, -0.65 * unit);
                sampled(CubicBez::new(
                    from,
                    from.lerp(to, 0.2) + lift,
                    from.lerp(to, 0.8) + lift,
                    to,
                ))
            }
            (_, to) => vec![from, to.unwrap_or(from)],
        }
    }

    /// The stretch of a track, or of any track, from one place to another.
    pub(super) fn stretch(
        &self,
        track: Option<usize>,
        from: PlaceId,
        to: PlaceId,
    ) -> Option<CubicBez> {
        let tracks = track.map_or(0..self.model.board.tracks.len(), |track| track..track + 1);
        tracks.into_iter().find_map(|track| {
            let back =
                self.curves.get(&(track, to, from)).map(|c| CubicBez::new(c.p3, c.p2, c.p1, c.p0));
            self.curves.get(&(track, from, to)).copied().or(back)
        })
    }
}

/// A run as one move for each of its steps. Any other move stays whole.
fn shunted_singly(played: &Move) -> Vec<Move> {
    match played {
        Move::Shunt(Shunt::Run(steps)) => {
            steps.iter().map(|step| Move::Shunt(Shunt::Run(vec![step.clone()]))).collect()
        }
        other => vec![other.clone()],
    }
}
