//! Where vehicles are drawn within their sections.

use crate::model::railway::{Car, MOST_TABLES, Railway, Side, Yard};
use crate::model::{Model, PieceId, PlaceId, Position};
use crate::rules::railway::parts;

/// A position or a goal, as much as a picture shows of it.
pub struct Standing {
    /// For each section, from left to right.
    pub lists: Vec<Vec<Stand>>,
    pub tables: [u8; MOST_TABLES],
    /// The joints of the switches that a train stands across.
    pub fouled: Vec<usize>,
}

#[derive(Clone, Copy)]
pub struct Stand {
    /// `None` is any vehicle.
    pub vehicle: Option<PieceId>,
    pub facing: Option<Side>,
    /// From the left end of the section.
    pub place: usize,
}

impl Standing {
    /// `places` says how many places are drawn for a section; one of any length may hold more.
    pub fn of(model: &Model, position: &Position, places: impl Fn(PlaceId) -> usize) -> Self {
        let (railway, yard) = parts(model, position);
        let lists =
            (0..railway.sections.len()).map(|s| list(railway, yard, s, places(s))).collect();
        let fouled = railway.ties.iter().filter(|tie| tie.rivals != 0 && yard.spans & tie.bit != 0);
        Self {
            lists,
            tables: yard.tables,
            fouled: fouled.flat_map(|tie| tie.joints.clone()).collect(),
        }
    }

    pub fn goal(model: &Model, places: impl Fn(PlaceId) -> usize) -> Self {
        let (railway, start) = parts(model, &model.start);
        let (mut lists, mut tables) = (vec![Vec::new(); railway.sections.len()], start.tables);
        let mut spare: Vec<PieceId> = (0..railway.vehicles.len()).collect();
        for (section, wants) in &railway.aim.lists {
            let first =
                railway.resting_place(*section, places(*section).saturating_sub(wants.len()));
            for (want, place) in wants.iter().zip(first..) {
                let twin = spare.iter().position(|&v| Some(railway.vehicles[v].twin) == want.twin);
                let vehicle = twin.map(|index| spare.remove(index));
                lists[*section].push(Stand { vehicle, facing: want.facing, place });
            }
        }
        for (table, section) in &railway.aim.meetings {
            let position =
                railway.tables[*table].positions.iter().position(|met| met.contains(section));
            tables[*table] = position.unwrap_or(0) as u8;
        }
        Self { lists, tables, fouled: Vec::new() }
    }
}

fn list(railway: &Railway, yard: &Yard, section: PlaceId, places: usize) -> Vec<Stand> {
    let (cars, segments) = (yard.list(railway, section), &railway.sections[section].segments);
    let spare = places.saturating_sub(cars.len());
    let touches = |side| !cars.is_empty() && yard.span_at(railway, segments.start, side).is_some();
    let parting = cars.iter().position(|car| car.parted);
    let gap = parting.map_or(0, |_| spare.min(1));
    let (first, gap) = match Side::BOTH.map(touches) {
        [true, true] => (0, spare),
        [true, false] => (0, gap),
        [false, true] => (spare - gap, gap),
        [false, false] => (railway.resting_place(section, spare - gap), gap),
    };
    let stand = |(index, car): (usize, &Car)| Stand {
        vehicle: Some(car.vehicle.into()),
        facing: car.facing,
        place: match segments.len() {
            1 => first + index + if index >= parting.unwrap_or(1) { gap } else { 0 },
            _ => usize::from(car.segment - segments.start),
        },
    };
    cars.iter().enumerate().map(stand).collect()
}
