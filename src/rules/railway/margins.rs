//! Where engines stand within a section, which matters once there are two.
//!
//! A move list does not say exactly where an engine stopped, so it is taken to have stopped
//! wherever suits what happens next. Its margins bound that choice. Each is the most room that has
//! been needed on that side of it since it last moved that way:
//!
//! ```text
//! [ . . E . ]    E has pushed a wagon to the right end and out: its left margin is 3 ...
//! [ . . . E ]    ... so nothing may enter from the right until E has moved left.
//! ```

use crate::model::railway::{Railway, Side, Yard};

/// Brings the margins, the gaps and the plain joints into line with the lists.
pub fn settle(railway: &Railway, yard: &mut Yard) {
    for (index, tie) in railway.ties.iter().enumerate().take_while(|(_, tie)| tie.bit != 0) {
        if tie.rivals == 0
            && tie.ends.iter().all(|end| yard.is_full(railway, end.0))
            && yard.is_open(railway, index as u16)
        {
            yard.spans |= tie.bit;
        }
    }
    if railway.places_matter {
        raise_margins(railway, yard);
        close_gaps(railway, yard);
    }
}

pub(super) fn raise_margins(railway: &Railway, yard: &mut Yard) {
    let count = yard.cars.len();
    for side in Side::BOTH {
        let (mut segment, mut taken) = (None, 0);
        for index in 0..count {
            let car = &mut yard.cars[if side == Side::Left { index } else { count - 1 - index }];
            if segment.replace(car.segment) != Some(car.segment) {
                taken = 0;
            }
            if railway.traits(car).powered {
                taken = taken.max(car.margins[side as usize]);
                car.margins[side as usize] = taken;
            }
            taken += 1;
        }
    }
}

/// A gap lasts only while an engine or a span holds the vehicles on each side of it in place.
/// Otherwise whoever let go could first have closed it.
fn close_gaps(railway: &Railway, yard: &mut Yard) {
    for car in 1..yard.cars.len() {
        if yard.cars[car].parted {
            let lasts = is_held(railway, yard, car, Side::Left)
                && is_held(railway, yard, car - 1, Side::Right)
                && !yard.is_full(railway, yard.cars[car].segment);
            yard.cars[car].parted = lasts;
        }
    }
}

/// Whether there is an engine or a span on one side of `car`, within its segment.
pub(super) fn is_held(railway: &Railway, yard: &Yard, car: usize, side: Side) -> bool {
    engine_beyond(railway, yard, car, side).is_some()
        || yard.span_at(railway, yard.cars[car].segment, side).is_some()
}

/// The nearest engine on one side of `car`, within its segment.
pub(super) fn engine_beyond(
    railway: &Railway,
    yard: &Yard,
    car: usize,
    side: Side,
) -> Option<usize> {
    yard.outwards(car, side).find(|&other| railway.traits(&yard.cars[other]).powered)
}

/// The engine nearest to one end of `segment`, and the number of wagons between.
pub(super) fn engine_from(
    railway: &Railway,
    yard: &Yard,
    segment: u8,
    side: Side,
) -> Option<(usize, usize)> {
    let first = yard.outermost(segment, side)?;
    let engine = match railway.traits(&yard.cars[first]).powered {
        true => first,
        false => engine_beyond(railway, yard, first, side.opposite())?,
    };
    Some((engine, engine.abs_diff(first)))
}

/// Whether one more vehicle can enter `segment` at `side`.
pub(super) fn has_room(railway: &Railway, yard: &Yard, segment: u8, side: Side) -> bool {
    let fits = |(engine, between): (usize, usize)| {
        let beyond = yard.cars[engine].margins[side.opposite() as usize];
        between + 2 + usize::from(beyond) <= usize::from(railway.segment(segment).capacity)
    };
    !yard.is_full(railway, segment)
        && (!railway.places_matter || engine_from(railway, yard, segment, side).is_none_or(fits))
}
