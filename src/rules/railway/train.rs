//! The vehicles that an engine pulls.

use smallvec::{SmallVec, smallvec};

use super::Refusal;
use super::margins::engine_beyond;
use crate::model::railway::{Car, Exit, Railway, Side, Yard};

/// An engine and the vehicles coupled behind it.
pub(super) struct Train {
    engine: usize,
    /// The last car, and the way that it travels in its own segment.
    pub rear: usize,
    pub toward: Side,
    /// The ties that the train stands across, from the engine backwards.
    pub hops: SmallVec<[Hop; 6]>,
}

/// A tie, as a train crosses it.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    /// The segment that the train leaves, and the end at which it does.
    pub from: u8,
    pub toward: Side,
    pub exit: Exit,
}

impl Train {
    pub fn new(engine: usize, toward: Side) -> Self {
        Self { engine, rear: engine, toward, hops: smallvec![] }
    }

    /// The car just behind the train, and the tie between if there is one.
    pub fn behind(&self, railway: &Railway, yard: &Yard) -> Option<(usize, Option<Exit>)> {
        yard.neighbour(railway, self.rear, self.toward.opposite())
    }

    /// Couples one more vehicle.
    pub fn lengthen(&mut self, railway: &Railway, yard: &Yard) -> Result<(), Refusal> {
        let (next, exit) = self.behind(railway, yard).ok_or(Refusal::NoWay)?;
        let (front, back) = (&yard.cars[self.rear], &yard.cars[next]);
        let (rearward, toward) = (self.toward.opposite(), exit.map_or(self.toward, |e| e.side));
        if railway.traits(back).powered {
            return Err(Refusal::Towed { engine: back.vehicle });
        }
        if !are_joined(railway, front, back) {
            couples(railway, front, rearward, back)?;
            couples(railway, back, toward, front)?;
        }
        if let Some(exit) = exit {
            let is_stretched = match (self.hops.is_empty(), railway.places_matter) {
                (false, _) => yard.is_full(railway, front.segment),
                (true, true) => self.places_behind(railway, yard) == 0,
                (true, false) => true,
            };
            if !is_stretched {
                return Err(Refusal::NotTouching { vehicle: front.vehicle, other: back.vehicle });
            }
            let onward = Exit { tie: exit.tie, segment: front.segment, side: rearward };
            self.hops.push(Hop { from: exit.segment, toward, exit: onward });
        }
        (self.rear, self.toward) = (next, toward);
        Ok(())
    }

    /// Closes any gap just behind the train, by taking it that the engine on the far side had
    /// pushed its wagons right up.
    pub fn close_gap(&self, railway: &Railway, yard: &mut Yard) -> Result<(), Refusal> {
        let rearward = self.toward.opposite();
        let Some(next) = yard.beside(self.rear, rearward) else { return Ok(()) };
        if !std::mem::take(&mut yard.cars[next.max(self.rear)].parted) {
            return Ok(());
        }
        let places = self.places_behind(railway, yard);
        let closes = match engine_beyond(railway, yard, self.rear, rearward) {
            Some(other) => {
                let car = &mut yard.cars[other];
                let margin = &mut car.margins[rearward as usize];
                *margin = places.saturating_sub(other.abs_diff(self.rear) as u8).max(*margin);
                car.margins[0] + car.margins[1] < railway.segment(car.segment).capacity
            }
            None => usize::from(places) <= yard.outwards(self.rear, rearward).count(),
        };
        let (vehicle, other) = (yard.cars[self.rear].vehicle, yard.cars[next].vehicle);
        if closes { Ok(()) } else { Err(Refusal::NotTouching { vehicle, other }) }
    }

    /// How many places of its segment lie behind the last car.
    fn places_behind(&self, railway: &Railway, yard: &Yard) -> u8 {
        if self.hops.is_empty() {
            let margin = yard.cars[self.engine].margins[self.toward.opposite() as usize];
            return margin - self.engine.abs_diff(self.rear) as u8;
        }
        let ahead = yard.outwards(self.rear, self.toward).count() as u8;
        railway.segment(yard.cars[self.rear].segment).capacity - 1 - ahead
    }
}

pub(super) fn are_joined(railway: &Railway, a: &Car, b: &Car) -> bool {
    railway.traits(a).set.is_some_and(|set| railway.traits(b).set == Some(set))
}

/// Whether `car` has a coupling on the side where `other` is.
pub(super) fn couples(
    railway: &Railway,
    car: &Car,
    side: Side,
    other: &Car,
) -> Result<(), Refusal> {
    let traits = railway.traits(car);
    match if car.facing == Some(side) { traits.front_coupling } else { traits.rear_coupling } {
        true => Ok(()),
        false => Err(Refusal::NoCoupling { vehicle: car.vehicle, other: other.vehicle }),
    }
}
