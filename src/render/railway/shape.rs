//! Where sections and roads lie once they have lanes, in units of one vehicle, `y` downwards.

use itertools::Itertools;
use kurbo::{Point, Vec2};

use super::topology::{End, Kind, Road, Spacing, Topology};
use crate::model::PlaceId;
use crate::model::railway::{Railway, Side};

const LANE: f64 = 1.7;
/// How far a road goes along the page for each lane that it crosses.
const SLANT: f64 = 2.0;
/// The straight track at each end of a curve.
const LEAD: f64 = 0.55;
const STEM_RADIUS: f64 = 1.1;
/// How far a turntable's pit reaches beyond its vehicles.
const RIM: f64 = 0.2;
pub struct Shape {
    pub beds: Vec<Bed>,
    /// The corners of each road, from its first end.
    pub roads: Vec<Vec<Point>>,
}

/// Where a section lies.
#[derive(Clone, Copy)]
pub struct Bed {
    pub centre: Point,
    /// From its left end to its right.
    pub along: Vec2,
    pub places: usize,
}

impl Bed {
    pub fn end(&self, side: Side) -> Point {
        self.centre + self.along * (outward(side) * self.places as f64 / 2.0)
    }

    /// Of the pit, if it is a turntable.
    pub fn radius(&self) -> f64 {
        self.places as f64 / 2.0 + RIM
    }
}

pub fn outward(side: Side) -> f64 {
    if side == Side::Left { -1.0 } else { 1.0 }
}

impl Shape {
    /// How a turntable lies when it meets the track over `joint`.
    pub fn bearing(&self, topology: &Topology, joint: usize, table: PlaceId) -> Vec2 {
        let (ends, corners) = (topology.roads[joint].ends, &self.roads[joint]);
        let (side, rim) = if ends[0].0 == table {
            (ends[0].1, corners[0])
        } else {
            (ends[1].1, corners[corners.len() - 1])
        };
        (rim - self.beds[table].centre).normalize() * outward(side)
    }
}

/// All that a shape is made from, apart from the lanes.
pub struct Drafter<'a> {
    pub railway: &'a Railway,
    pub topology: &'a Topology,
    /// How many are drawn for each section.
    pub places: Vec<usize>,
}

impl Drafter<'_> {
    pub fn is_table(&self, section: PlaceId) -> bool {
        self.railway.sections[section].table.is_some()
    }

    pub fn shape(&self, lanes: &[i32]) -> Shape {
        let topology = self.topology;
        let length = |section: PlaceId| match topology.feet[section] {
            Some(_) => 0.0,
            None => {
                self.places[section] as f64 + if self.is_table(section) { 2.0 * RIM } else { 0.0 }
            }
        };
        let gap = |road: &Road, crossed: f64| match road.kind {
            Kind::Stem => STEM_RADIUS + 0.15,
            _ if crossed > 0.0
                && road.ends.iter().filter(|end| self.is_table(end.0)).count() == 1 =>
            {
                2.0 * LEAD + 0.3
            }
            _ if crossed > 0.0 => 2.0 * LEAD + SLANT * crossed,
            _ if road.forks.contains(&true) => 2.0 * LEAD + SLANT / 2.0,
            _ => 0.25,
        };
        let xs = topology.spread(lanes, &Spacing { length: &length, gap: &gap, margin: 2.0 });
        let bed = |(section, &places): (PlaceId, &usize)| {
            let x = xs[section] + length(section) / 2.0;
            let Some(foot) = topology.feet[section] else {
                return Bed {
                    centre: Point::new(x, LANE * f64::from(lanes[section])),
                    along: Vec2::new(1.0, 0.0),
                    places,
                };
            };
            let up = if topology.rises(lanes, section) { -1.0 } else { 1.0 };
            let last = topology
                .legs(lanes, section)
                .map(|lane| up * f64::from(lane))
                .fold(f64::MIN, f64::max);
            let y = up * (LANE * last + STEM_RADIUS + 0.15 + places as f64 / 2.0);
            Bed { centre: Point::new(x, y), along: Vec2::new(0.0, -up * outward(foot)), places }
        };
        let beds = self.places.iter().enumerate().map(bed).collect_vec();
        let roads = topology.roads.iter().zip(&lanes[beds.len()..]);
        let roads = roads
            .map(|(road, &own)| self.corners(road, &beds, road.is_detour(lanes).then_some(own)));
        Shape { roads: roads.collect(), beds }
    }

    fn corners(&self, road: &Road, beds: &[Bed], detour: Option<i32>) -> Vec<Point> {
        let rim =
            |(section, side): End| if self.is_table(section) { RIM * outward(side) } else { 0.0 };
        let [a, b] = road.ends.map(|end| beds[end.0].end(end.1) + (rim(end), 0.0));
        let [out_a, out_b] = road.ends.map(|end| outward(end.1));
        let swing = |from: Point, y: f64| 0.3 + ((y - from.y).abs() / 2.0).min(LANE);
        if let Some(y) = detour.map(|lane| LANE * f64::from(lane)) {
            let (x, other) = (a.x + out_a * swing(a, y), b.x + out_b * swing(b, y));
            return vec![
                a,
                (x, a.y).into(),
                (x, y).into(),
                (other, y).into(),
                (other, b.y).into(),
                b,
            ];
        }
        let radial = |end: End, far: Point| {
            let bed = &beds[end.0];
            let corner = Point::new(bed.centre.x + outward(end.1) * (bed.radius() + LEAD), far.y);
            [bed.centre + (corner - bed.centre).normalize() * bed.radius(), corner, far]
        };
        match (road.kind, road.ends.map(|end| self.is_table(end.0))) {
            (Kind::Stem, _) => vec![a, (b.x, a.y).into(), b],
            (Kind::Bend, _) => {
                let x = out_a * ((out_a * a.x).max(out_a * b.x) + swing(a, b.y));
                vec![a, (x, a.y).into(), (x, b.y).into(), b]
            }
            _ if a.y == b.y => vec![a, b],
            (_, [true, false]) => radial(road.ends[0], b).into(),
            (_, [false, true]) => radial(road.ends[1], a).into_iter().rev().collect(),
            _ => {
                // The curve begins at the switch, and any straight track lies beyond it.
                let run = SLANT * (a.y - b.y).abs() / LANE;
                let (first, last) = (a.x + LEAD, b.x - LEAD - run);
                let x = match road.forks {
                    [true, false] => first,
                    [false, true] => last,
                    _ => (first + last) / 2.0,
                };
                vec![a, (x, a.y).into(), (x + run, b.y).into(), b]
            }
        }
    }
}
