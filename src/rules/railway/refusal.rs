//! Why an engine or a turntable cannot do as it is told.

use crate::model::{Model, PlaceId};

/// Vehicles are named by their numbers, as pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NoRoom {
        vehicle: u8,
        section: PlaceId,
    },
    /// An engine stands in the way, and will not be pushed.
    Blocked {
        engine: u8,
        section: PlaceId,
    },
    /// An engine will not be pulled.
    Towed {
        engine: u8,
    },
    /// `vehicle` has no coupling on the side where `other` is.
    NoCoupling {
        vehicle: u8,
        other: u8,
    },
    NotTouching {
        vehicle: u8,
        other: u8,
    },
    /// A train stands across this tie, which shares a switch with the one wanted.
    Fouled {
        tie: u16,
    },
    NotLinedUp {
        table: PlaceId,
    },
    Barred {
        vehicle: u8,
        section: PlaceId,
    },
    Joined {
        vehicle: u8,
        other: u8,
    },
    TooHeavy {
        engine: u8,
        wagons: usize,
    },
    /// The move was made for another position.
    NoWay,
}

impl Refusal {
    /// The reason in plain words, with no capital and no full stop.
    pub fn describe(&self, model: &Model) -> String {
        let railway = model.railway.as_ref().expect("the puzzle is a railway");
        let label = |vehicle: u8| &model.pieces[usize::from(vehicle)].label;
        let traits = |vehicle: u8| railway.vehicles[usize::from(vehicle)].traits;
        let name = |section: PlaceId| &model.board.place(section).name;
        match *self {
            Self::NoRoom { vehicle, section } => {
                let capacity = model.board.place(section).capacity;
                let holds = capacity.map(|n| format!(", which holds {n}")).unwrap_or_default();
                format!("there is no room for {} in {}{holds}", label(vehicle), name(section))
            }
            Self::Blocked { engine, section } => {
                format!(
                    "{} is in the way in {}, and must move by itself",
                    label(engine),
                    name(section)
                )
            }
            Self::Towed { engine } => {
                format!("{} moves by itself, and cannot be pulled", label(engine))
            }
            Self::NoCoupling { vehicle, other } => {
                let which = match (traits(vehicle).front_coupling, traits(vehicle).rear_coupling) {
                    (false, true) => "front ",
                    (true, false) => "rear ",
                    _ => "",
                };
                format!("{} has no {which}coupling to hold {}", label(vehicle), label(other))
            }
            Self::NotTouching { vehicle, other } => {
                format!(
                    "{} is not touching {}, so they are not coupled",
                    label(vehicle),
                    label(other)
                )
            }
            Self::Fouled { tie } => {
                let [a, b] = railway.tie(tie).ends.map(|end| name(railway.segment(end.0).section));
                format!("the switch is fouled by the train that stands across it, from {a} to {b}")
            }
            Self::NotLinedUp { table } => {
                format!("the turntable {} is not lined up with that track", name(table))
            }
            Self::Barred { vehicle, section } => {
                format!("{} may not enter {}", label(vehicle), name(section))
            }
            Self::Joined { vehicle, other } => {
                format!("{} and {} are joined, and cannot be parted", label(vehicle), label(other))
            }
            Self::TooHeavy { engine, wagons } => {
                let limit = traits(engine).haul_limit.unwrap_or_default();
                format!("{} hauls at most {limit}, and would have to move {wagons}", label(engine))
            }
            Self::NoWay => "no track leads that way".into(),
        }
    }
}
