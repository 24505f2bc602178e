//! Track plans.

use kurbo::{BezPath, Point, Size};

use super::scene::Item;
use super::style::Style;
use crate::model::{Model, Move, Position};

pub struct Plan;

impl Plan {
    pub fn new(_: &Model, _unit: f64, _: Style) -> Self {
        Self
    }
    pub fn size(&self) -> Size {
        Size::new(1.0, 1.0)
    }
    pub fn track(&self) -> Vec<Item> {
        Vec::new()
    }
    pub fn vehicles(&self, _: &Position) -> Vec<Item> {
        Vec::new()
    }
    pub fn centres(&self, _: &Position) -> Vec<Point> {
        Vec::new()
    }
    pub fn finish(&self) -> Option<Vec<Item>> {
        None
    }
    pub fn route(&self, _: &Position, _: &Move) -> BezPath {
        BezPath::new()
    }
}

/// The object, then the rules.
pub fn words(_: &Model) -> Vec<String> {
    Vec::new()
}
