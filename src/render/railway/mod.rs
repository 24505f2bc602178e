//! Track plans, for print and for the terminal.
//!
//! Sections lie level, each in a lane. `topology` sorts the joints, `lanes` picks the lanes, and
//! `shape` turns them into points. A [`Layout`] holds all three.

mod lanes;
mod layout;
mod route;
mod shape;
mod stand;
mod terminal;
mod topology;
mod track;
mod untidiness;
mod vehicle;

use std::rc::Rc;

use kurbo::{Affine, Point, Size, Vec2};
pub use layout::Layout;
pub use terminal::{goal_text, text};

use super::scene::{self, Item};
use super::style::Style;
use crate::model::railway::Railway;
use crate::model::{Model, PlaceId, Position};
use crate::rules::railway::parts;
use shape::Bed;
use stand::Standing;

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

    /// The turntables that can stand more than one way, as they stand.
    pub fn bridges(&self, position: &Position) -> Vec<Item> {
        self.swinging(&parts(self.model, position).1.tables)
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
