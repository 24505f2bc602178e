//! One board at one size, and any position on it.

mod arrange;
mod arrow;
mod curves;
pub mod geometry;
mod motion;
mod names;
mod pieces;
mod signs;
mod tray;

use std::rc::Rc;

use kurbo::{Point, Size, Vec2};

use super::railway::{Layout, Plan};
use super::scene::{self, Item, SMALLEST, Scene, Stroke, polyline};
use super::style::{Palette, Style};
use super::subject::{Finish, Subject};
use crate::model::{Model, PieceId, Position, SpotId};

use curves::Curves;
use geometry::Geometry;
pub use motion::Frame;

pub struct Diagram<'a> {
    pub model: &'a Model,
    pub style: Style,
    pub size: Size,
    pub geometry: Geometry<'a>,
    pub subject: Rc<Subject>,
    survey: Rc<Survey>,
    palette: Palette,
    /// Whether columns and rows are named.
    coordinates: bool,
    curves: Curves,
    plan: Option<Plan<'a>>,
    under: Vec<Item>,
    over: Vec<Item>,
}

/// Where tracks and railways lie. It is slow to find, and the same at every size.
struct Survey {
    circles: Vec<Point>,
    layout: Option<Rc<Layout>>,
    has_pockets: bool,
}

impl<'a> Diagram<'a> {
    /// `unit` is the side of a cell in millimetres.
    pub fn new(model: &'a Model, unit: f64, style: Style) -> Self {
        let survey = Survey {
            circles: arrange::arrange(&model.board),
            layout: Layout::new(model).map(Rc::new),
            has_pockets: model.board.has_pockets(),
        };
        Self::build(model, Rc::new(Subject::new(model, style)), Rc::new(survey), unit, style, false)
    }

    pub fn resized(&self, unit: f64) -> Self {
        self.rebuilt(unit, self.coordinates)
    }

    /// The same with or without the names of columns and rows.
    pub fn with_coordinates(&self, shown: bool) -> Self {
        self.rebuilt(self.unit(), shown)
    }

    fn rebuilt(&self, unit: f64, coordinates: bool) -> Self {
        let (subject, survey) = (Rc::clone(&self.subject), Rc::clone(&self.survey));
        Self::build(self.model, subject, survey, unit, self.style, coordinates)
    }

    fn build(
        model: &'a Model,
        subject: Rc<Subject>,
        survey: Rc<Survey>,
        unit: f64,
        style: Style,
        coordinates: bool,
    ) -> Self {
        let circles = survey.circles.clone();
        let mut diagram = Self {
            geometry: Geometry { board: &model.board, unit, origin: Vec2::ZERO, circles },
            plan: survey.layout.clone().map(|layout| Plan::new(model, layout, unit, style)),
            palette: style.palette(),
            size: Size::ZERO,
            curves: Curves::new(),
            under: Vec::new(),
            over: Vec::new(),
            model,
            style,
            subject,
            survey,
            coordinates,
        };
        if let Some(plan) = &diagram.plan {
            (diagram.size, diagram.under) = (plan.size(), plan.track());
            return diagram;
        }
        let centres: Vec<Point> =
            (0..model.board.len()).map(|p| diagram.geometry.centre(p)).collect();
        diagram.curves = curves::curves(&model.board, &centres, unit);
        let (under, over) = (diagram.under(), diagram.signs());
        let bounds = scene::bounds(under.iter().chain(&over)).inflate(0.05, 0.05);
        let shift = -bounds.origin().to_vec2();
        let moved = |items: Vec<Item>| items.into_iter().map(|item| item.moved(shift)).collect();
        (diagram.under, diagram.over) = (moved(under), moved(over));
        (diagram.size, diagram.geometry.origin) = (bounds.size(), shift);
        diagram.curves.values_mut().for_each(|c| *c = kurbo::Affine::translate(shift) * *c);
        diagram
    }

    pub fn unit(&self) -> f64 {
        self.geometry.unit
    }

    /// The largest that fits `room`, with a unit of at most `most`.
    pub fn fitted(&self, room: Size, most: f64) -> Self {
        let mut fitted = self.resized(most);
        // Names and lines do not shrink below their least, so the size is not quite in proportion.
        for _ in 0..12 {
            let share = (room.width / fitted.size.width).min(room.height / fitted.size.height);
            if share >= 1.0 || fitted.unit() <= 0.1 {
                break;
            }
            fitted = self.resized((fitted.unit() * share * 0.998).max(0.1));
        }
        fitted
    }

    /// The least unit, from `least` up to about 20 mm, at which every label can be read.
    pub fn legible_unit(&self, least: f64) -> f64 {
        let mut units = std::iter::successors(Some(least), |unit| Some(unit * 1.12));
        units.find(|unit| *unit > 20.0 || self.resized(*unit).is_legible()).unwrap_or(least)
    }

    pub fn is_legible(&self) -> bool {
        self.scene(&self.model.start).texts().all(|text| text.font.size >= SMALLEST - 1e-6)
    }

    /// The board with nothing on it.
    pub fn bare(&self) -> Scene {
        self.with(Vec::new())
    }

    pub fn scene(&self, position: &Position) -> Scene {
        let mut items = self.lifted(position);
        items.extend(self.pieces(position));
        self.with(items)
    }

    /// One [`Item::Piece`] for each piece on the board, riders last. On a railway, all else that
    /// changes with the position comes first.
    pub fn pieces(&self, position: &Position) -> Vec<Item> {
        match &self.plan {
            Some(plan) => plan.vehicles(position),
            None => self.pieces_at(&spots_of(position), &|_| true),
        }
    }

    /// Those of [`Self::pieces`] that are the bridges of turntables.
    pub fn bridges(&self, position: &Position) -> Vec<Item> {
        self.plan.as_ref().map_or_else(Vec::new, |plan| plan.bridges(position))
    }

    /// The goal, if any of it can be drawn.
    pub fn finish(&self, finish: &Finish) -> Option<Scene> {
        if let Some(plan) = &self.plan {
            return plan.finish().map(|vehicles| self.with(vehicles));
        }
        let mut items =
            self.pieces_at(&finish.spots, &|piece| !finish.is_nameless(self.model, piece));
        let arm = 0.13 * self.geometry.pitch().x;
        let empty = self.subject.must_be_empty(self.model, finish);
        for at in empty.iter().filter_map(|&place| self.place_centre(&finish.spots, place)) {
            let strokes = [arm, -arm].map(|x| polyline([at - (x, arm), at + (x, arm)]));
            items.push(Item::line(
                strokes.into_iter().flatten().collect(),
                Stroke::new(self.palette.quiet, 0.3 * arm),
            ));
        }
        (!items.is_empty()).then(|| self.with(items))
    }

    /// How far the names of rows and columns push the board from the corner.
    pub fn inset(&self) -> Vec2 {
        let shapes = self.under.iter().filter(|item| matches!(item, Item::Shape { .. }));
        if self.coordinates && self.model.board.grid.is_some() {
            // The first two are the tray's shaded side and its rim.
            scene::bounds(shapes.take(2)).origin().to_vec2()
        } else {
            Vec2::ZERO
        }
    }

    /// Where a piece's label stands; nothing if it is off the board.
    pub fn centre(&self, position: &Position, piece: PieceId) -> Option<Point> {
        match &self.plan {
            Some(plan) => plan.centres(position).get(piece).copied(),
            None => self.seats(&spots_of(position), piece).first().map(|seat| seat.at),
        }
    }

    /// Every piece where its author drew it, before any is chosen or lifted.
    pub fn as_drawn(&self) -> Scene {
        self.with(self.pieces_at(&self.homes(), &|_| true))
    }

    /// The spot where its author drew each piece.
    pub fn homes(&self) -> Vec<Option<SpotId>> {
        self.model.pieces.iter().map(|piece| Some(piece.home)).collect()
    }

    /// [`Self::centre`] for each piece.
    pub fn centres(&self, position: &Position) -> Vec<Option<Point>> {
        match &self.plan {
            Some(plan) => plan.centres(position).into_iter().map(Some).collect(),
            None => (0..position.spots.len()).map(|piece| self.centre(position, piece)).collect(),
        }
    }

    /// All that is drawn under the pieces, and all that is drawn over them.
    pub fn layers(&self) -> [&[Item]; 2] {
        [&self.under, &self.over]
    }

    fn with(&self, pieces: Vec<Item>) -> Scene {
        let aliases = self.aliases(&pieces);
        Scene::new(self.size, [self.under.clone(), pieces, self.over.clone(), aliases].concat())
    }

    fn pieces_at(&self, spots: &[Option<SpotId>], named: &dyn Fn(PieceId) -> bool) -> Vec<Item> {
        let mut order: Vec<PieceId> = (0..spots.len()).collect();
        order.sort_by_key(|&piece| spots[piece].and_then(|spot| self.model.pocket_at(spot)));
        order.into_iter().filter_map(|piece| self.piece(spots, piece, named(piece))).collect()
    }

    /// At the start, a dashed outline where a lifted piece was.
    fn lifted(&self, position: &Position) -> Vec<Item> {
        let model = self.model;
        let lifted = (0..position.spots.len())
            .filter(|&p| *position == model.start && model.places_of(position, p).is_empty());
        let ghost = |piece: PieceId| {
            let mut spots = spots_of(position);
            spots[piece] = Some(model.pieces[piece].home);
            let (shape, seat) = (
                self.shape(&spots, piece, -0.08 * self.unit())?,
                *self.seats(&spots, piece).first()?,
            );
            let (label, quiet) = (&model.pieces[piece].label, self.palette.quiet);
            let font =
                scene::Font { size: seat.size, ..self.name_font() }.fitting(label, seat.width);
            Some([
                Item::line(shape, Stroke::new(quiet, 0.0).dashed()),
                Item::label(label, seat.at, font),
            ])
        };
        lifted.filter_map(ghost).flatten().collect()
    }
}

pub fn spots_of(position: &Position) -> Vec<Option<SpotId>> {
    position.spots.iter().copied().map(Some).collect()
}
