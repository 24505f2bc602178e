//! How bad a choice of lanes looks.
//!
//! Things in each other's way cost much. Bends, size and a branch below its line cost a little.

use itertools::Itertools;
use kurbo::Line;

use super::shape::{Bed, Drafter, Shape};
use super::topology::{End, Kind, Road};
use crate::model::PlaceId;
use crate::model::railway::Side;
use crate::render::plane::{are_within, crosses, extent};

const SECTIONS_OVERLAP: f64 = 1000.0;
const DETOUR_WITHOUT_LANE: f64 = 500.0;
const ROAD_THROUGH_SECTION: f64 = 300.0;
const LEGS_IN_ONE_LANE: f64 = 200.0;
const ROADS_CROSS: f64 = 100.0;
const TABLE_MISLEADS: f64 = 50.0;

/// The ground that a section takes: all within `reach` of a line.
struct Body {
    line: Line,
    reach: f64,
}

struct Draft<'a> {
    drafter: &'a Drafter<'a>,
    roads: &'a [Road],
    lanes: &'a [i32],
    shape: Shape,
    bodies: Vec<Body>,
}

pub fn untidiness(drafter: &Drafter, lanes: &[i32]) -> f64 {
    let (shape, roads) = (drafter.shape(lanes), &drafter.topology.roads);
    let body = |(section, bed): (PlaceId, &Bed)| match drafter.is_table(section) {
        true => Body { line: Line::new(bed.centre, bed.centre), reach: bed.radius() },
        false => Body { line: Line::new(bed.end(Side::Left), bed.end(Side::Right)), reach: 0.5 },
    };
    let bodies = shape.beds.iter().enumerate().map(body).collect();
    let draft = Draft { drafter, roads, lanes, shape, bodies };
    let singly: f64 = (0..roads.len()).map(|joint| draft.road_cost(joint)).sum();
    let pairs = (0..roads.len()).array_combinations();
    let in_pairs: f64 = pairs.map(|[earlier, later]| draft.pair_cost([later, earlier])).sum();

    let ends = draft.bodies.iter().flat_map(|body| [body.line.p0, body.line.p1]);
    let bounds = extent(draft.shape.roads.iter().flatten().copied().chain(ends));
    let below = lanes[..draft.bodies.len()].iter().filter(|&&lane| lane > lanes[0]).count();
    draft.overlap_cost()
        + singly
        + in_pairs
        + 0.3 * bounds.height()
        + 0.05 * bounds.width()
        + 0.2 * below as f64
}

impl Draft<'_> {
    fn lines(&self, joint: usize) -> impl Iterator<Item = Line> + Clone {
        self.shape.roads[joint].windows(2).map(|ends| Line::new(ends[0], ends[1]))
    }

    fn overlap_cost(&self) -> f64 {
        let overlap = |&[(a, first), (b, second)]: &[(PlaceId, &Body); 2]| {
            let joins = |road: &Road| {
                road.kind == Kind::Onward && road.ends.iter().all(|end| end.0 == a || end.0 == b)
            };
            are_within(first.line, second.line, first.reach + second.reach + 0.3)
                && !self.roads.iter().any(joins)
        };
        SECTIONS_OVERLAP
            * self.bodies.iter().enumerate().array_combinations().filter(overlap).count() as f64
    }

    fn road_cost(&self, joint: usize) -> f64 {
        let (road, lanes) = (&self.roads[joint], self.lanes);
        let is_struck = |&(section, body): &(PlaceId, &Body)| {
            road.ends.iter().all(|end| end.0 != section)
                && self.lines(joint).any(|line| are_within(line, body.line, body.reach - 0.1))
        };
        let struck = self.bodies.iter().enumerate().filter(is_struck).count();
        let ([a, b], own) = (road.ends.map(|end| lanes[end.0]), lanes[self.bodies.len() + joint]);
        let winding = match road.kind {
            Kind::Stem if self.drafter.topology.rises(lanes, road.ends[1].0) => 0.0,
            Kind::Stem => 0.5,
            Kind::Bend if a == b => DETOUR_WITHOUT_LANE,
            Kind::Detour if own == a || own == b => DETOUR_WITHOUT_LANE,
            Kind::Detour => f64::from((own - a).abs() + (own - b).abs()),
            _ => f64::from((a - b).abs()) * if road.is_main { 5.0 } else { 3.0 },
        };
        ROAD_THROUGH_SECTION * struck as f64 + winding
    }

    fn pair_cost(&self, joints: [usize; 2]) -> f64 {
        let [road, other] = joints.map(|joint| &self.roads[joint]);
        let toe = road.ends.into_iter().find(|end| other.ends.contains(end));
        let meet = |(a, b): (Line, Line)| match toe {
            Some(_) => crosses(a, b),
            None => are_within(a, b, 0.2),
        };
        // A section with no places has no length, so the roads at its ends touch.
        let is_next = |end: &End| {
            self.drafter.places[end.0] == 0 && other.ends.iter().any(|far| far.0 == end.0)
        };
        let cross = !road.ends.iter().any(is_next)
            && self.lines(joints[0]).cartesian_product(self.lines(joints[1])).any(meet);
        let fork = toe.map_or(0.0, |toe| self.fork_cost([road, other], toe));
        fork + self.table_cost(joints) + if cross { ROADS_CROSS } else { 0.0 }
    }

    /// The legs of a switch need lanes of their own, and look best on one side of the line.
    fn fork_cost(&self, roads: [&Road; 2], toe: End) -> f64 {
        let far = |road: &Road| road.ends[usize::from(road.ends[0] == toe)].0;
        let [a, b] = roads.map(|road| self.lanes[far(road)] - self.lanes[toe.0]);
        match roads.map(|road| road.kind) {
            [Kind::Stem, Kind::Stem] => 3.0 * f64::from((a - b).abs()),
            [Kind::Onward, Kind::Onward] if a == b => LEGS_IN_ONE_LANE,
            [Kind::Onward, Kind::Onward] if a * b < 0 && !self.drafter.is_table(toe.0) => 4.0,
            _ => 0.0,
        }
    }

    /// Two tracks should be in line across a turntable just if it meets both at once.
    fn table_cost(&self, joints: [usize; 2]) -> f64 {
        let Drafter { railway, topology, .. } = self.drafter;
        let [first, second] = joints.map(|joint| railway.joints[joint].needs.iter().copied());
        let misleads = |&((table, ours), (other, theirs)): &((usize, u32), (usize, u32))| {
            let bearing =
                |joint| self.shape.bearing(topology, joint, railway.tables[table].section);
            let in_line = || (bearing(joints[0]) - bearing(joints[1])).hypot() < 0.01;
            table == other && in_line() != (ours & theirs != 0)
        };
        TABLE_MISLEADS * first.cartesian_product(second).filter(misleads).count() as f64
    }
}
