//! Track plans, for print and for the terminal.

mod layout;
mod stand;
mod terminal;
mod topology;
mod track;
mod vehicle;

use std::rc::Rc;

use kurbo::{Affine, BezPath, Point, Size, Vec2};
pub use layout::Layout;
pub use terminal::{goal_text, text};

use super::scene::{self, Item, polyline};
use super::style::Style;
use crate::model::railway::{Railway, Shunt};
use crate::model::{Model, Move, PlaceId, Position};
use crate::rules::railway::{drive, parts};
use layout::Bed;
use stand::Standing;

/// How far the arrow of a run keeps from the track, in vehicles.
const ARROW_OFFSET: f64 = 0.58;

/// A layout at one size, in millimetres.
pub struct Plan<'a> {
    model: &'a Model,
    railway: &'a Railway,
    layout: Rc<Layout>,
    /// The length of one vehicle.
    unit: f64,
    style: Style,
    origin: Vec2,
    size: Size,
}

impl<'a> Plan<'a> {
    pub fn new(model: &'a Model, layout: Rc<Layout>, unit: f64, style: Style) -> Self {
        let railway = parts(model, &model.start).0;
        let mut plan =
            Self { model, railway, layout, unit, style, origin: Vec2::ZERO, size: Size::ZERO };
        let mut bounds = scene::bounds(&plan.track()).inflate(0.05, 0.05);
        // Room above for arrows, and below to keep a caption clear of the names.
        (bounds.y0, bounds.y1) = (bounds.y0 - 0.35 * unit, bounds.y1 + 0.3 * unit);
        (plan.origin, plan.size) = (-bounds.origin().to_vec2(), bounds.size());
        plan
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// All that changes with the position: switches in use, turntables, and the vehicles.
    pub fn vehicles(&self, position: &Position) -> Vec<Item> {
        self.draw(&self.standing(position))
    }

    /// The vehicles that the goal places.
    pub fn finish(&self) -> Option<Vec<Item>> {
        Some(self.draw(&Standing::goal(self.model, |s| self.places(s))))
            .filter(|items| !items.is_empty())
    }

    /// The middle of each vehicle.
    pub fn centres(&self, position: &Position) -> Vec<Point> {
        let mut centres = vec![Point::ZERO; self.model.pieces.len()];
        for seat in self.seats(&self.standing(position)) {
            seat.stand
                .vehicle
                .into_iter()
                .for_each(|vehicle| centres[vehicle] = self.page() * seat.centre);
        }
        centres
    }

    /// A line beside the track that an engine takes, or round a turntable.
    pub fn route(&self, position: &Position, played: &Move) -> BezPath {
        let (railway, mut yard) = (self.railway, parts(self.model, position).1.clone());
        let steps = match played {
            Move::Shunt(Shunt::Run(steps)) => steps,
            Move::Shunt(Shunt::Turn { table, .. }) => {
                let bed = &self.layout.shape.beds[railway.tables[*table].section];
                let at = |step: i32| {
                    bed.centre
                        + Vec2::from_angle(f64::from(step) / 10.0 - 2.3) * (bed.radius() + 0.2)
                };
                return self.page() * polyline((0..15).map(at));
            }
            _ => return BezPath::new(),
        };
        let (engine, toward) = (yard.cars[usize::from(steps[0].engine)].vehicle, steps[0].toward);
        let seat = |position: &Position| {
            self.page().inverse() * self.centres(position)[usize::from(engine)]
        };
        let mut corners = vec![seat(position)];
        let first = railway.section_of(&yard.cars[usize::from(steps[0].engine)]);
        for step in steps {
            let before = yard.cars[usize::from(step.engine)].segment;
            let has_left = drive(railway, &mut yard, step).is_ok()
                && yard.cars.iter().any(|car| car.vehicle == engine && car.segment != before);
            let Some(exit) = step.route.first().filter(|_| has_left) else { continue };
            let tie = railway.tie(exit.tie);
            let mut at = (railway.segment(before).section, step.toward);
            let is_forward = tie.ends[0] == (before, step.toward);
            for index in 0..tie.joints.len() {
                let joint =
                    tie.joints[if is_forward { index } else { tie.joints.len() - 1 - index }];
                let (ends, mut road) = (
                    self.layout.topology.roads[joint].ends,
                    self.layout.shape.roads[joint].clone(),
                );
                let far = if ends[0] == at { ends[1] } else { ends[0] };
                if ends[0] != at {
                    road.reverse();
                }
                corners.extend(road);
                at = (far.0, far.1.opposite());
            }
        }
        let last = seat(&crate::rules::railway::position_of(yard));
        let along = self.layout.shape.beds[first].along * layout::outward(toward);
        match corners.len() {
            // It keeps to its section, where its exact place is not known.
            1 => corners = vec![last - along * 0.45, last + along * 0.45],
            _ => corners.push(last),
        }
        self.page() * beside(&track::rounded(&corners))
    }

    /// From the layout's units to the page.
    fn page(&self) -> Affine {
        Affine::translate(self.origin) * Affine::scale(self.unit)
    }

    fn places(&self, section: PlaceId) -> usize {
        self.layout.shape.beds[section].places
    }

    fn standing(&self, position: &Position) -> Standing {
        Standing::of(self.model, position, |section| self.places(section))
    }

    fn bed(&self, standing: &Standing, section: PlaceId) -> Bed {
        match self.railway.sections[section].table {
            Some(table) => self.layout.turned(self.railway, table, standing.tables[table]),
            None => self.layout.shape.beds[section],
        }
    }
}

/// The same line moved aside, to whichever side is mostly the upper.
fn beside(line: &BezPath) -> BezPath {
    let points = scene::flattened(line, 0.005).concat();
    let rightward = points.first().zip(points.last()).is_none_or(|(first, last)| first.x <= last.x);
    let offset = if rightward { -ARROW_OFFSET } else { ARROW_OFFSET };
    let moved = |index: usize| {
        let along = points[(index + 1).min(points.len() - 1)] - points[index.saturating_sub(1)];
        (along.hypot() > 1e-9).then(|| points[index] + along.normalize().turn_90() * offset)
    };
    polyline((0..points.len()).filter_map(moved))
}
