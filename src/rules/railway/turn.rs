//! Turntables.

use super::margins::settle;
use super::train::are_joined;
use super::{Price, Refusal};
use crate::model::railway::{Railway, Shunt, Side, Yard};

/// Turns a table to `position`, and end for end as well if `round`.
pub fn turn(
    railway: &Railway,
    yard: &mut Yard,
    table: usize,
    position: u8,
    round: bool,
) -> Result<Price, Refusal> {
    let found = railway.tables.get(table).filter(|t| usize::from(position) < t.positions.len());
    let section = found.ok_or(Refusal::NoWay)?.section;
    let segments = railway.sections[section].segments.clone();
    for (segment, side) in [(segments.start, Side::Left), (segments.end - 1, Side::Right)] {
        let Some(car) = yard.outermost(segment, side) else { continue };
        let Some((next, Some(exit))) = yard.neighbour(railway, car, side) else { continue };
        let (on, off) = (yard.cars[car], yard.cars[next]);
        if are_joined(railway, &on, &off) {
            return Err(Refusal::Joined { vehicle: on.vehicle, other: off.vehicle });
        }
        yard.spans &= !railway.tie(exit.tie).bit;
    }
    yard.tables[table] = position;
    if round {
        let range = yard.section_range(railway, section);
        let cars = &mut yard.cars[range];
        cars.reverse();
        let mut parted = false;
        for car in cars {
            car.segment = segments.start + (segments.end - 1 - car.segment);
            car.facing = car.facing.map(Side::opposite);
            car.heading = car.heading.map(Side::opposite);
            car.margins.reverse();
            std::mem::swap(&mut car.parted, &mut parted);
        }
    }
    settle(railway, yard);
    Ok(Price { turns: 1, ..Price::default() })
}

/// Every legal turn, and the yard after it.
pub fn turns<'a>(railway: &'a Railway, yard: &'a Yard) -> impl Iterator<Item = (Shunt, Yard)> + 'a {
    let settings = railway.tables.iter().enumerate().flat_map(|(table, found)| {
        let positions = 0..found.positions.len() as u8;
        positions.flat_map(move |position| [(table, position, false), (table, position, true)])
    });
    let changes =
        settings.filter(|&(table, position, round)| round || position != yard.tables[table]);
    changes.filter_map(|(table, position, round)| {
        let mut after = yard.clone();
        turn(railway, &mut after, table, position, round).ok()?;
        Some((Shunt::Turn { table, position, round }, after))
    })
}
