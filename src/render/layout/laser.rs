//! The parts of a puzzle for a laser cutter: a base, a frame to glue on it, and the pieces.
//!
//! The beam burns half its width on each side of a line, so each line lies that far into the waste.

use kurbo::{Affine, BezPath, Shape, Vec2};

use super::Entry;
use super::page::stacked;
use super::parts::{self, GAP, beside, loose, pieces};
use crate::diagnostic::Diagnostic;
use crate::model::Cell;
use crate::render::colour::Colour;
use crate::render::diagram::Diagram;
use crate::render::diagram::geometry::CORNER;
use crate::render::fault::{Fault, Warning};
use crate::render::options::Options;
use crate::render::outline;
use crate::render::scene::{self, Font, Item, Scene, Stroke, Text, polygon};
use crate::render::style::Style;

pub const CUT: Colour = Colour(0xff0000);
const ENGRAVE: Colour = Colour(0x0000ff);
/// The width of the frame, in units.
const FRAME: f64 = 0.5;

/// In millimetres.
#[derive(Clone, Copy, Debug)]
pub struct Laser {
    /// The width that the beam burns away.
    pub kerf: f64,
    /// The gap between two finished pieces, and between a piece and the frame.
    pub clearance: f64,
    /// The width of the lines in the file. It changes no size.
    pub stroke: f64,
}

pub fn set(
    entry: &Entry,
    laser: Laser,
    options: &Options,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Scene, Fault> {
    let (model, Laser { kerf, clearance, .. }) = (entry.puzzle.model(), laser);
    let unit = parts::unit(options, clearance, kerf)?;
    let pockets = model.board.has_pockets();
    let by_hand = [(!model.board.walls.is_empty(), "partitions"), (pockets, "pockets")];
    for (_, what) in by_hand.into_iter().filter(|part| part.0) {
        warnings.push(Warning::NotCut { name: entry.name.clone(), what }.into());
    }
    // In colour no piece is hatched, so all that is on one is worth engraving.
    let diagram = Diagram::new(model, unit, Style::Colour);
    let cut_out = |piece: Item| {
        let Item::Piece { index, items } = piece else { return piece };
        let mut items = items.into_iter();
        let edge = items.next().and_then(path_of).unwrap_or_default();
        let edge = if model.railway.is_some() { grown(edge, kerf) } else { edge };
        let items =
            std::iter::once(laser.line(edge, CUT)).chain(items.map(|item| laser.engraved(item)));
        Item::Piece { index, items: items.collect() }
    };
    let pieces = pieces(&diagram, (kerf - clearance) / 2.0).into_iter().map(cut_out).map(loose);
    let mut tray = Scene::default();
    for part in tray_parts(&diagram, laser) {
        let x = tray.size.width + if tray.items.is_empty() { 0.0 } else { GAP };
        tray.place(Scene::around(part), Vec2::new(x, 0.0));
    }
    let pieces: Vec<Scene> = pieces.collect();
    let widest = pieces.iter().fold(tray.size.width, |most, piece| most.max(piece.size.width));
    let width = options.width.unwrap_or(0.0).max(widest);
    Ok(stacked(beside(tray, pieces, width)).padded(options.margin.unwrap_or(GAP)))
}

/// The base, and the frame if the board has cells. Inner cuts come before the cut that frees a part.
fn tray_parts(diagram: &Diagram, laser: Laser) -> Vec<Vec<Item>> {
    let (unit, half) = (diagram.unit(), laser.kerf / 2.0);
    let board = &diagram.model.board;
    let mut base: Vec<Item> =
        diagram.markings().into_iter().map(|item| laser.engraved(item)).collect();
    let border = if diagram.is_walled() { 0.0 } else { FRAME * unit };
    let mut edge = outline::around(
        &diagram.cells_where(|cell| cell != Cell::Absent),
        border + half + 1e-6,
        2.0 * CORNER * unit,
    );
    let open = diagram.cells_where(|cell| matches!(cell, Cell::Open(_)));
    let opening = |outwards: f64| outline::around(&open, outwards, 0.5 * CORNER * unit);
    let mut frame = vec![laser.line(opening(laser.clearance / 2.0 - half), CUT)];
    for (at, direction) in diagram.ways_out() {
        let Some([a, b]) = diagram.geometry.side(at, at.towards(direction)) else { continue };
        let (way, along) = (
            diagram.geometry.heading(direction),
            (b - a).normalize() * (laser.clearance / 2.0 - half),
        );
        let reach = way * (diagram.blocks_beyond(at, direction) + border + 1.0);
        let (a, b) = (a - along - way, b + along - way);
        frame.push(laser.line(polygon([a, b, b + reach + way, a + reach + way]), CUT));
    }
    frame.push(laser.line(edge.clone(), CUT));
    if board.grid.is_some() {
        base.push(laser.line(opening(laser.clearance / 2.0), ENGRAVE));
    }
    if board.grid.is_none() || !board.tracks.is_empty() {
        let bounds = scene::bounds(&base);
        let reach = FRAME * unit + half + 1.0;
        edge = bounds.inflate(reach, reach).to_rounded_rect(2.0 * CORNER * unit).to_path(0.01);
    }
    base.retain(|item| !item.is_blank());
    base.push(laser.line(edge, CUT));
    // Tracks lead out of the cells, so a frame would bar them.
    if board.grid.is_some() && board.tracks.is_empty() { vec![base, frame] } else { vec![base] }
}

impl Laser {
    fn line(self, path: BezPath, colour: Colour) -> Item {
        Item::line(path, Stroke { colour, width: self.stroke, dash: None })
    }

    fn engraved(self, item: Item) -> Item {
        match item {
            Item::Text(text) => {
                Item::Text(Text { font: Font { colour: ENGRAVE, ..text.font }, ..text })
            }
            other => self.line(path_of(other).unwrap_or_default(), ENGRAVE),
        }
    }
}

fn path_of(item: Item) -> Option<BezPath> {
    match item {
        Item::Shape { path, .. } => Some(path),
        _ => None,
    }
}

/// Wider and taller by `more`.
fn grown(path: BezPath, more: f64) -> BezPath {
    let bounds = path.bounding_box();
    let scale =
        Affine::scale_non_uniform(1.0 + more / bounds.width(), 1.0 + more / bounds.height());
    Affine::translate(bounds.center().to_vec2())
        * scale
        * Affine::translate(-bounds.center().to_vec2())
        * path
}
