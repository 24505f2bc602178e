//! Whether a yard is as the goal wants it.

use crate::model::PlaceId;
use crate::model::railway::{Car, Railway, Side, Want, Yard};

#[derive(Clone, Copy, Debug)]
pub enum Unmet<'a> {
    List(PlaceId, &'a [Want]),
    Heading(u8, Side),
    /// A turntable, and the section that it should meet.
    Meeting(usize, PlaceId),
    /// A train stands across this tie.
    Fouled(u16),
}

/// The parts of the goal that do not hold.
pub fn unmet<'a>(railway: &'a Railway, yard: &'a Yard) -> impl Iterator<Item = Unmet<'a>> {
    let aim = &railway.aim;
    let suits = |(car, want): (&Car, &Want)| {
        want.twin.is_none_or(|twin| twin == railway.twin(car))
            && (want.facing.is_none() || want.facing == car.facing)
    };
    let lists = aim.lists.iter().filter_map(move |(section, wants)| {
        let cars = yard.list(railway, *section);
        let holds = cars.len() == wants.len() && cars.iter().zip(wants).all(suits);
        (!holds).then_some(Unmet::List(*section, wants))
    });
    let headings = aim.headings.iter().filter_map(|&(twin, side)| {
        let is_against =
            |car: &Car| railway.twin(car) == twin && car.heading == Some(side.opposite());
        yard.cars.iter().any(is_against).then_some(Unmet::Heading(twin, side))
    });
    let meetings = aim.meetings.iter().filter_map(|&(table, section)| {
        let met = &railway.tables[table].positions[usize::from(yard.tables[table])];
        (!met.contains(&section)).then_some(Unmet::Meeting(table, section))
    });
    let fouled = std::iter::once_with(|| yard.fouled(railway).map(Unmet::Fouled)).flatten();
    lists.chain(headings).chain(meetings).chain(fouled)
}
