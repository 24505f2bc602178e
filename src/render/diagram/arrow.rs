//! The path of a move, and an arrow along it.

use itertools::Itertools;
use kurbo::{BezPath, CubicBez, ParamCurve, Point, Vec2};

use super::Diagram;
use super::geometry::RIM;
use crate::model::{Move, PieceId, PlaceId, Position, Way};
use crate::render::colour::Colour;
use crate::render::counter::label_size;
use crate::render::outline::bend;
use crate::render::plane::{self, turn};
use crate::render::scene::{Item, Stroke, flattened, polygon, polyline};
use crate::rules::{self, Shift};

impl Diagram<'_> {
    /// An arrow for each piece that `moves` shift from `before`. A keeper's is dotted.
    pub fn arrows(&self, before: &Position, moves: &[Move]) -> Vec<Item> {
        let unit = self.unit();
        let mut routes: Vec<(Option<PieceId>, Vec<Point>)> = Vec::new();
        let mut position = before.clone();
        for played in moves {
            if let Some(plan) = &self.plan {
                let runs = flattened(&plan.route(&position, played), 0.01 * unit);
                routes.extend(runs.into_iter().map(|run| (None, run)));
            }
            let mut passing = position.clone();
            let mut follow = |shift: Shift| {
                let points = self.step_points(&mut passing, shift);
                let keeper = self.model.keeper();
                // Once the keeper is pushing, the box's arrow says it all.
                if keeper == Some(shift.piece) && routes.iter().any(|route| route.0 != keeper) {
                    return;
                }
                match routes.iter_mut().find(|route| route.0 == Some(shift.piece)) {
                    Some(route) => route.1.extend(points.into_iter().skip(1)),
                    None => routes.push((Some(shift.piece), points)),
                }
            };
            let Ok(after) = rules::trace(self.model, &position, played, &mut follow) else { break };
            position = after;
        }
        let draw = |(piece, points): &(Option<PieceId>, Vec<Point>)| {
            let label = piece.map(|piece| self.model.pieces[piece].label.chars().count());
            let clear =
                label.map_or(0.0, |count| label_size(unit) * (0.45 + 0.17 * count.min(3) as f64));
            let walking = piece.is_some() && *piece == self.model.keeper();
            let mut points = points.clone();
            // Half a cell is too short for an arrow.
            if let [from, to] = &mut points[..]
                && (1e-6..0.9 * unit).contains(&from.distance(*to))
            {
                *to = *from + (*to - *from).normalize() * 0.9 * unit;
            }
            let clear = if walking { 0.5 * unit } else { clear };
            self.arrow(&trimmed(&points, clear), walking && routes.len() > 1)
        };
        routes.iter().flat_map(draw).collect()
    }

    /// The line that a piece's label follows in one step, which is then taken in `position`.
    pub fn step_points(&self, position: &mut Position, shift: Shift) -> Vec<Point> {
        let Some(from) = self.centre(position, shift.piece) else { return Vec::new() };
        position.spots[shift.piece] = shift.to;
        let unit = self.unit();
        let (old, new) = (&self.model.spots[shift.from].places, &self.model.spots[shift.to].places);
        let sampled = |curve: CubicBez| (0..=10).map(|t| curve.eval(f64::from(t) / 10.0)).collect();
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
                let arm = if from.distance(to) > 0.1 * unit {
                    from - pivot
                } else {
                    Vec2::new(0.0, -0.36 * unit)
                };
                let sweep =
                    if from.distance(to) > 0.1 * unit { 0.05 } else { 0.12 } * std::f64::consts::PI;
                let point = |t| {
                    pivot
                        + Vec2::from_angle(arm.angle() + sense * sweep * f64::from(t))
                            * arm.length()
                };
                (0..=10).map(point).collect()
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

    fn arrow(&self, points: &[Point], dotted: bool) -> Vec<Item> {
        let (unit, ink) = (self.unit(), self.palette.ink);
        let width = (0.06 * unit).max(0.45);
        let backwards: Vec<Point> = points.iter().rev().copied().collect();
        let length = plane::length(points);
        let head = (3.6 * width).min(0.8 * length);
        let mut shaft = trimmed(&backwards, if dotted { 0.0 } else { head });
        shaft.reverse();
        let (Some(&tip), Some(&neck), true) = (points.last(), shaft.last(), length > 0.01) else {
            return Vec::new();
        };
        let mut line: BezPath = polyline([shaft[0]]);
        for (&a, &b, &c) in shaft.iter().tuple_windows() {
            match turn(b - a, c - b).abs() {
                ..0.001 => {}
                ..3.0 => bend(&mut line, [a, b, c], 0.25 * unit),
                _ => line.line_to(b),
            }
        }
        line.line_to(neck);
        if dotted {
            let dots = Stroke { dash: Some([0.01, 2.2 * width]), ..Stroke::new(ink, width) };
            return vec![Item::line(line, dots)];
        }
        let aside = (tip - neck).normalize().turn_90() * 1.9 * width;
        let head = polygon([tip, neck + aside, neck - aside]);
        let halo = |width| Stroke::new(Colour::WHITE, width);
        vec![
            Item::line(line.clone(), halo(2.0 * width)),
            Item::shape(head.clone(), Colour::WHITE, halo(width)),
            Item::line(line, Stroke::new(ink, width)),
            Item::fill(head, ink),
        ]
    }
}

/// The line without its first `length`, but never less than the last two fifths of it.
fn trimmed(points: &[Point], length: f64) -> Vec<Point> {
    let points: Vec<Point> =
        points.iter().copied().dedup_by(|a, b| a.distance(*b) < 1e-6).collect();
    let mut left = length.min(0.6 * plane::length(&points));
    for (index, step) in points.windows(2).enumerate() {
        let span = step[0].distance(step[1]);
        if left < span - 1e-6 {
            return [&[step[0].lerp(step[1], left / span)], &points[index + 1..]].concat();
        }
        left -= span;
    }
    points
}
