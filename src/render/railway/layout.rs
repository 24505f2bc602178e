//! The track on the page, in units of one vehicle, `y` downwards.
//!
//! Sections lie level, each in a lane. Lanes come from the author's sketch, or else from a short,
//! seeded search for the tidiest picture.

use itertools::Itertools;
use kurbo::{Line, Point, Vec2};

use super::topology::{End, Kind, Road, Spacing, Topology};
use crate::model::railway::{Railway, Side};
use crate::model::{Model, PlaceId};
use crate::render::plane::{are_within, crosses, extent};

const LANE: f64 = 1.7;
/// How far a road goes along the page for each lane that it crosses.
const SLANT: f64 = 2.0;
/// The straight track at each end of a curve.
const LEAD: f64 = 0.55;
const STEM_RADIUS: f64 = 1.1;
/// How far a turntable's pit reaches beyond its vehicles.
pub const RIM: f64 = 0.2;
/// A section of any length is drawn long enough for every vehicle, up to this many.
const ROOMY: usize = 9;

pub struct Layout {
    pub topology: Topology,
    /// For each section, and then for each road in case it is a detour.
    pub lanes: Vec<i32>,
    pub shape: Shape,
}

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

impl Layout {
    pub fn new(model: &Model) -> Option<Self> {
        let (railway, yard) = model.railway.as_ref().zip(model.start.yard.as_deref())?;
        let longest = railway.aim.lists.iter().map(|list| list.1.len());
        let longest =
            longest.chain((0..model.board.len()).map(|s| yard.list(railway, s).len())).max();
        let unlimited = (longest.unwrap_or(0) + 1).max(ROOMY).min(yard.cars.len());
        let places = |(section, place): (PlaceId, &crate::model::Place)| {
            place.capacity.unwrap_or(unlimited.max(railway.sections[section].segments.len()))
        };
        let topology = Topology::new(railway);
        let drafter = Drafter {
            railway,
            topology: &topology,
            places: model.board.places().map(places).collect(),
        };
        let lanes = drafter.lanes();
        let shape = drafter.shape(&lanes);
        Some(Self { topology, lanes, shape })
    }

    /// A turntable's bed in one of its positions.
    pub fn turned(&self, railway: &Railway, table: usize, position: u8) -> Bed {
        let section = railway.tables[table].section;
        let is_met = |&(on, set): &(usize, u32)| on == table && (set >> position) & 1 == 1;
        let joint = railway.joints.iter().position(|joint| joint.needs.iter().any(is_met));
        let along = joint.map(|joint| self.shape.bearing(&self.topology, joint, section));
        Bed { along: along.unwrap_or(Vec2::new(1.0, 0.0)), ..self.shape.beds[section] }
    }

    /// Whether a stem stands above its foot.
    pub fn rises(&self, stem: PlaceId) -> bool {
        rises(&self.topology, &self.lanes, stem)
    }
}

impl Shape {
    /// How a turntable lies when it meets the track over `joint`.
    fn bearing(&self, topology: &Topology, joint: usize, table: PlaceId) -> Vec2 {
        let (ends, corners) = (topology.roads[joint].ends, &self.roads[joint]);
        let (side, rim) = if ends[0].0 == table {
            (ends[0].1, corners[0])
        } else {
            (ends[1].1, corners[corners.len() - 1])
        };
        (rim - self.beds[table].centre).normalize() * outward(side)
    }
}

/// The lanes of the sections that lead into a stem.
pub fn legs<'a>(
    topology: &'a Topology,
    lanes: &'a [i32],
    stem: PlaceId,
) -> impl Iterator<Item = i32> + 'a {
    topology
        .roads
        .iter()
        .filter(move |road| road.ends[1].0 == stem)
        .map(|road| lanes[road.ends[0].0])
}

fn rises(topology: &Topology, lanes: &[i32], stem: PlaceId) -> bool {
    legs(topology, lanes, stem).any(|leg| lanes[stem] <= leg)
}

struct Drafter<'a> {
    railway: &'a Railway,
    topology: &'a Topology,
    places: Vec<usize>,
}

impl Drafter<'_> {
    fn lanes(&self) -> Vec<i32> {
        let (count, roads) = (self.places.len(), &self.topology.roads);
        if let Some(cells) = &self.topology.cells {
            let mut lanes = cells.iter().map(|cell| cell.0 as i32).collect_vec();
            let mut lowest = lanes.iter().copied().max().unwrap_or(0);
            for road in roads {
                lowest += i32::from(is_detour(road, &lanes));
                lanes.push(lowest);
            }
            return lanes;
        }
        // To begin with, each main line has a lane to itself.
        let mut lanes = (0..count + roads.len()).map(|index| index as i32).collect_vec();
        for road in roads.iter().filter(|road| road.is_main && road.kind == Kind::Onward) {
            let [a, b] = road.ends.map(|end| lanes[end.0]);
            lanes.iter_mut().filter(|lane| **lane == a.max(b)).for_each(|lane| *lane = a.min(b));
        }
        let free = (0..lanes.len())
            .filter(|&i| i < count || roads[i - count].kind == Kind::Detour)
            .collect_vec();
        close_up(&mut lanes, &free);

        let mut random = fastrand::Rng::with_seed(1);
        let mut cost = self.untidiness(&lanes);
        let mut best = (cost, lanes.clone());
        let rounds = (400 * free.len()).min(6_000_000 / lanes.len().pow(2));
        for round in 0..rounds {
            let (mut tried, moved) = (lanes.clone(), free[random.usize(..free.len())]);
            let (from, to) =
                (lanes[moved], lanes[free[random.usize(..free.len())]] + random.i32(-1..=1));
            let mut group = vec![moved];
            if random.bool() {
                let straight = roads.iter().map(|road| road.ends.map(|end| end.0));
                let straight =
                    straight.filter(|ends| ends.iter().all(|&s| lanes[s] == from)).collect_vec();
                while let Some(ends) =
                    straight.iter().find(|e| group.contains(&e[0]) != group.contains(&e[1]))
                {
                    group.extend(ends);
                }
            }
            // Now and then the others move up, to leave the new lane empty.
            if random.bool() {
                tried.iter_mut().filter(|lane| **lane >= to).for_each(|lane| *lane += 1);
            }
            group.into_iter().for_each(|index| tried[index] = to);
            close_up(&mut tried, &free);
            let (new, heat) = (
                self.untidiness(&tried),
                30.0 * (1.0 - (4 * round % rounds) as f64 / rounds as f64),
            );
            if new <= cost + heat * random.f64().powi(2) {
                (lanes, cost) = (tried, new);
            }
            if cost < best.0 - 1e-6 {
                best = (cost, lanes.clone());
            }
        }
        best.1
    }

    fn is_table(&self, section: PlaceId) -> bool {
        self.railway.sections[section].table.is_some()
    }

    fn shape(&self, lanes: &[i32]) -> Shape {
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
            let up = if rises(topology, lanes, section) { -1.0 } else { 1.0 };
            let last = legs(topology, lanes, section)
                .map(|lane| up * f64::from(lane))
                .fold(f64::MIN, f64::max);
            let y = up * (LANE * last + STEM_RADIUS + 0.15 + places as f64 / 2.0);
            Bed { centre: Point::new(x, y), along: Vec2::new(0.0, -up * outward(foot)), places }
        };
        let beds = self.places.iter().enumerate().map(bed).collect_vec();
        let roads = topology.roads.iter().zip(&lanes[beds.len()..]);
        let roads = roads
            .map(|(road, &own)| self.corners(road, &beds, is_detour(road, lanes).then_some(own)));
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

    /// Things in each other's way cost much; bends, size and a branch below its line cost a little.
    fn untidiness(&self, lanes: &[i32]) -> f64 {
        let (shape, roads) = (self.shape(lanes), &self.topology.roads);
        let body = |(section, bed): (PlaceId, &Bed)| match self.is_table(section) {
            true => (Line::new(bed.centre, bed.centre), bed.radius()),
            false => (Line::new(bed.end(Side::Left), bed.end(Side::Right)), 0.5),
        };
        let bodies = shape.beds.iter().enumerate().map(body).collect_vec();
        let lines =
            |road: usize| shape.roads[road].iter().tuple_windows().map(|(&a, &b)| Line::new(a, b));
        let mut cost = 0.0;
        for [(a, first), (b, second)] in bodies.iter().enumerate().array_combinations() {
            let joins = |road: &Road| {
                road.kind == Kind::Onward && road.ends.iter().all(|e| e.0 == a || e.0 == b)
            };
            if are_within(first.0, second.0, first.1 + second.1 + 0.3) && !roads.iter().any(joins) {
                cost += 1000.0;
            }
        }
        for (index, road) in roads.iter().enumerate() {
            let others = bodies
                .iter()
                .enumerate()
                .filter(|body| road.ends.iter().all(|end| end.0 != body.0));
            let struck = others.filter(|(_, body)| {
                lines(index).any(|line| are_within(line, body.0, body.1 - 0.1))
            });
            cost += 300.0 * struck.count() as f64;
            let [a, b] = road.ends.map(|end| lanes[end.0]);
            let own = lanes[bodies.len() + index];
            cost += match road.kind {
                Kind::Stem if rises(self.topology, lanes, road.ends[1].0) => 0.0,
                Kind::Stem => 0.5,
                _ if is_detour(road, lanes)
                    && (own == a || own == b || road.kind == Kind::Bend) =>
                {
                    500.0
                }
                Kind::Detour => f64::from((own - a).abs() + (own - b).abs()),
                _ => f64::from((a - b).abs()) * if road.is_main { 5.0 } else { 3.0 },
            };
            for (earlier, other) in roads[..index].iter().enumerate() {
                let shared = road.ends.iter().position(|end| other.ends.contains(end));
                let meets = |(a, b): (Line, Line)| match shared {
                    Some(_) => crosses(a, b),
                    None => are_within(a, b, 0.2),
                };
                let is_next = road
                    .ends
                    .iter()
                    .any(|e| self.places[e.0] == 0 && other.ends.iter().any(|o| o.0 == e.0));
                cost += if !is_next && lines(index).cartesian_product(lines(earlier)).any(meets) {
                    100.0
                } else {
                    0.0
                };
                cost += shared
                    .map_or(0.0, |near| self.fork_cost(lanes, [road, other], road.ends[near]));
                cost += self.table_cost(&shape, [index, earlier]);
            }
        }
        let ends = bodies.iter().flat_map(|(line, _)| [line.p0, line.p1]);
        let bounds = extent(shape.roads.iter().flatten().copied().chain(ends));
        let below: i32 =
            lanes[..bodies.len()].iter().map(|lane| (lane - lanes[0]).clamp(0, 1)).sum();
        cost + 0.3 * bounds.height() + 0.05 * bounds.width() + 0.2 * f64::from(below)
    }

    /// The legs of a switch need lanes of their own, and look best on one side of the line.
    fn fork_cost(&self, lanes: &[i32], roads: [&Road; 2], toe: End) -> f64 {
        let [a, b] =
            roads.map(|road| lanes[road.ends[usize::from(road.ends[0] == toe)].0] - lanes[toe.0]);
        match roads.map(|road| road.kind) {
            [Kind::Stem, Kind::Stem] => 3.0 * f64::from((a - b).abs()),
            [Kind::Onward, Kind::Onward] if a == b => 200.0,
            [Kind::Onward, Kind::Onward] if a * b < 0 && !self.is_table(toe.0) => 4.0,
            _ => 0.0,
        }
    }

    /// Two tracks should be in line across a turntable just if it meets both at once.
    fn table_cost(&self, shape: &Shape, joints: [usize; 2]) -> f64 {
        let [first, second] = joints.map(|joint| &self.railway.joints[joint].needs);
        let misleads = |(a, b): &(&(usize, u32), &(usize, u32))| {
            let section = self.railway.tables[a.0].section;
            let [one, other] = joints.map(|joint| shape.bearing(self.topology, joint, section));
            ((one - other).hypot() < 0.01) != (a.1 & b.1 != 0)
        };
        50.0 * first
            .iter()
            .cartesian_product(second)
            .filter(|(a, b)| a.0 == b.0)
            .filter(misleads)
            .count() as f64
    }
}

/// Numbers the lanes from 0, leaving out those that none of `users` is in.
fn close_up(lanes: &mut [i32], users: &[usize]) {
    let used = users.iter().map(|&index| lanes[index]).sorted().dedup().collect_vec();
    lanes.iter_mut().for_each(|lane| *lane = used.partition_point(|used| used < lane) as i32);
}

/// A bend within one lane has to go round, too.
pub fn is_detour(road: &Road, lanes: &[i32]) -> bool {
    road.kind == Kind::Detour
        || road.kind == Kind::Bend && lanes[road.ends[0].0] == lanes[road.ends[1].0]
}
