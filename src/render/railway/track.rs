//! Rails, places, buffer stops, turntable pits and names.

use itertools::Itertools;
use kurbo::{Affine, BezPath, Point, Rect, Shape, Vec2};

use super::Plan;
use super::shape::{Bed, outward};

use crate::model::PlaceId;
use crate::model::railway::Side;
use crate::render::fonts::Face;
use crate::render::scene::{Align, CAPITAL, Font, Item, SMALLEST, Stroke, circle, polyline};
use crate::render::subject::barred;

/// The width of the ground that shows a section's places, in vehicles.
const GROUND: f64 = 0.76;
/// The most that a curve takes from the straight on each side of its corner.
const EASING: f64 = 1.7;

impl Plan<'_> {
    /// All that is the same in every position.
    pub fn track(&self) -> Vec<Item> {
        let sections = || self.layout.shape.beds.iter().enumerate();
        let mut items =
            sections().flat_map(|(section, bed)| self.ground(section, bed)).collect_vec();
        let mut rails = BezPath::new();
        (0..self.railway.joints.len()).for_each(|joint| rails.extend(self.road(joint)));
        for (section, bed) in sections() {
            match self.railway.sections[section]
                .table
                .map(|table| (table, self.railway.tables[table].positions.len()))
            {
                None => rails.extend(self.page() * polyline(Side::BOTH.map(|side| bed.end(side)))),
                Some((table, 1)) => {
                    rails.extend(self.bridge(&self.layout.turned(self.railway, table, 0)))
                }
                Some(_) => {}
            }
            let open =
                Side::BOTH.into_iter().filter(|&side| !self.railway.is_joined(section, side));
            if self.railway.sections[section].table.is_none() {
                items.extend(open.flat_map(|side| self.terminus(section, bed, side)));
            }
        }
        items.push(Item::line(rails, self.rail()));
        items.extend(sections().flat_map(|(section, bed)| self.caption(section, bed)));
        items
    }

    pub(super) fn rail(&self) -> Stroke {
        Stroke::new(self.style.palette().ink, 0.06 * self.unit)
    }

    pub(super) fn road(&self, joint: usize) -> BezPath {
        self.page() * rounded(&self.layout.shape.roads[joint])
    }

    /// The rails of a turntable, from rim to rim.
    pub(super) fn bridge(&self, bed: &Bed) -> BezPath {
        self.page() * polyline([-1.0, 1.0].map(|way| bed.centre + bed.along * (way * bed.radius())))
    }

    fn ground(&self, section: PlaceId, bed: &Bed) -> Vec<Item> {
        let palette = self.style.palette();
        let is_barred = !barred(self.model, section).is_empty();
        let edge = match is_barred {
            true => Stroke::new(palette.quiet, 0.02 * self.unit).dashed(),
            false => Stroke::new(palette.faint.mixed(palette.quiet, 0.25), 0.02 * self.unit),
        };
        let fill = if is_barred { palette.region } else { palette.floor };
        if self.railway.sections[section].table.is_some() {
            let rim = Stroke { dash: edge.dash, ..Stroke::new(palette.edge, 0.04 * self.unit) };
            return vec![Item::shape(self.page() * circle(bed.centre, bed.radius()), fill, rim)];
        }
        if bed.places == 0 {
            return Vec::new();
        }
        let (length, frame) = (bed.places as f64, self.page() * frame(bed.centre, bed.along));
        let whole = Rect::from_center_size(Point::ZERO, (length, GROUND));
        let mut items =
            vec![Item::shape(frame * whole.to_rounded_rect(0.1).to_path(0.002), fill, edge)];
        if self.model.board.place(section).capacity.is_some() && bed.places > 1 {
            let tick =
                |place: usize| [whole.y0, whole.y1].map(|y| Point::new(whole.x0 + place as f64, y));
            let ticks: BezPath = (1..bed.places).flat_map(|place| polyline(tick(place))).collect();
            items.push(Item::line(frame * ticks, edge));
        }
        items
    }

    /// A buffer stop, or dashes where the line goes on.
    fn terminus(&self, section: PlaceId, bed: &Bed, side: Side) -> Vec<Item> {
        let frame = self.page() * frame(bed.end(side), bed.along * outward(side));
        let line = |from: (f64, f64), to: (f64, f64)| frame * polyline([from.into(), to.into()]);
        if self.model.board.place(section).capacity.is_none() {
            return vec![Item::line(line((0.0, 0.0), (0.7, 0.0)), self.rail().dashed())];
        }
        let beam = Stroke::new(self.style.palette().ink, 0.12 * self.unit);
        vec![
            Item::line(line((0.0, 0.0), (0.18, 0.0)), self.rail()),
            Item::line(line((0.18, -0.26), (0.18, 0.26)), beam),
        ]
    }

    /// The name, and who may not enter: under a level section, and beside an upright one.
    fn caption(&self, section: PlaceId, bed: &Bed) -> Vec<Item> {
        if bed.places == 0 {
            return Vec::new();
        }
        let font =
            Font::new(Face::Sans, (0.3 * self.unit).max(SMALLEST), self.style.palette().quiet);
        let (name, barred) = (&self.model.board.place(section).name, barred(self.model, section));
        let words = match barred.len() {
            1..=3 => format!("{name} (no {})", barred.join(", ")),
            _ => name.clone(),
        };
        let is_table = self.railway.sections[section].table.is_some();
        let reach = self.unit * (0.13 + if is_table { bed.radius() } else { GROUND / 2.0 });
        let (centre, height) = (self.page() * bed.centre, CAPITAL * font.size);
        vec![match self.layout.topology.feet[section] {
            Some(_) => Item::text(&words, centre + (reach, height / 2.0), Align::Left, font),
            None => Item::text(&words, centre + (0.0, reach + height), Align::Centre, font),
        }]
    }
}

/// Takes the `x` axis to the line through `origin` in the direction `along`.
pub fn frame(origin: Point, along: Vec2) -> Affine {
    Affine::new([along.x, along.y, -along.y, along.x, origin.x, origin.y])
}

/// A line through the corners with each one eased into a curve, as wide as its sides allow.
pub fn rounded(corners: &[Point]) -> BezPath {
    let mut corners = corners.iter().copied().dedup_by(|a, b| a.distance(*b) < 1e-6).collect_vec();
    let is_straight = |c: &[Point]| (c[1] - c[0]).cross(c[2] - c[1]).abs() < 1e-9;
    while let Some(index) = corners.windows(3).position(is_straight) {
        corners.remove(index + 1);
    }
    let mut path = polyline(corners.first().copied());
    for (index, (&before, &at, &after)) in corners.iter().tuple_windows().enumerate() {
        let (from, to) = ((before - at).normalize(), (after - at).normalize());
        let share =
            |other: Point, is_last: bool| at.distance(other) / if is_last { 1.0 } else { 2.0 };
        let room = share(before, index == 0).min(share(after, index + 3 == corners.len()));
        // A switch keeps its curve short, so that all the legs of one toe part at the same place.
        let ease = room.min(if from.dot(to) < -0.3 { 0.55 } else { EASING });
        let handle = 0.45 * ease;
        path.line_to(at + from * ease);
        path.curve_to(at + from * handle, at + to * handle, at + to * ease);
    }
    corners.iter().skip(1).last().into_iter().for_each(|&end| path.line_to(end));
    path
}
