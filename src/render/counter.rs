//! The fill, hatching, outline and label of a piece of any shape.

use kurbo::{Affine, BezPath, Point, Rect, Shape};

use super::colour::Colour;
use super::fonts::Face;
use super::plane::crossings;
use super::scene::{Font, Item, SMALLEST, Stroke, flattened};
use super::style::{Look, Style};

/// The width of the outline of a piece or a tray, in units.
pub const EDGE: f64 = 0.022;

/// A piece with no label. `unit` is the size of a cell, or of a vehicle.
pub fn body(outline: BezPath, look: Look, style: Style, unit: f64) -> Vec<Item> {
    let edge = match style {
        Style::Colour => look.fill.mixed(Colour(0x201810), 0.62),
        Style::Mono => Colour::BLACK,
    };
    let thin = Stroke::new(edge, EDGE * unit);
    let stroke = Stroke { width: thin.width * if look.bold { 1.8 } else { 1.0 }, ..thin };
    let lines = hatching(&outline, look.hatch, (0.11 * unit).max(1.1));
    let mut items = vec![Item::shape(outline, look.fill, stroke)];
    if !lines.is_empty() {
        items.push(Item::line(lines, Stroke::new(edge, 0.0)));
    }
    items
}

/// The size of a label where there is room.
pub fn label_size(unit: f64) -> f64 {
    (0.38 * unit).max(SMALLEST).min(0.75 * unit)
}

/// A label no wider than `room`, on a clear patch if the piece is hatched.
pub fn label(text: &str, at: Point, size: f64, room: f64, look: Look, style: Style) -> Vec<Item> {
    let font = Font::new(Face::Bold, size, look.ink(style)).fitting(text, room);
    let mut items = vec![Item::label(text, at, font)];
    if !look.hatch.is_empty() {
        let height = 1.25 * font.size;
        let width = (font.width(text) + 0.45 * font.size).min(1.1 * room).max(height);
        let patch = Rect::from_center_size(at, (width, height)).to_rounded_rect(height / 2.0);
        items.insert(0, Item::fill(patch.to_path(0.05), look.fill));
    }
    items
}

/// Parallel lines `spacing` apart at each angle, cut to the inside of `outline`.
pub fn hatching(outline: &BezPath, angles: &[f64], spacing: f64) -> BezPath {
    let mut lines = BezPath::new();
    for angle in angles {
        let turn = Affine::rotate(angle.to_radians());
        let level = turn * outline;
        let (bounds, runs) = (level.bounding_box(), flattened(&level, 0.03));
        let count = (bounds.height() / spacing).round();
        let first = bounds.center().y - (count - 1.0) * spacing / 2.0;
        for y in (0..count as usize).map(|line| first + line as f64 * spacing) {
            for pair in crossings(&runs, y).chunks_exact(2) {
                lines.move_to(turn.inverse() * Point::new(pair[0], y));
                lines.line_to(turn.inverse() * Point::new(pair[1], y));
            }
        }
    }
    lines
}
