//! What engines and turntables may do.

mod choices;
mod goal;
mod margins;
mod refusal;
mod step;
mod train;
mod turn;

pub use choices::{Choices, Runs};
pub use goal::{Unmet, unmet};
pub use margins::settle;
pub use refusal::Refusal;
pub use step::drive;
pub use turn::{turn, turns};

use super::Counts;
use crate::model::railway::{Railway, Shunt, Side, Yard};
use crate::model::{Metric, Model, Move, Position};

/// What one step or turn adds to each count.
#[derive(Clone, Copy, Debug, Default)]
pub struct Price {
    pub reversals: u8,
    pub runs: u8,
    pub turns: u8,
    pub transfers: u8,
}

impl Price {
    pub fn get(self, metric: Metric) -> u32 {
        u32::from(match metric {
            Metric::Reversal => self.reversals,
            Metric::Run => self.runs,
            Metric::Turn => self.turns,
            _ => self.transfers,
        })
    }
}

/// The railway and the yard of a model and a position that have them.
pub fn parts<'a>(model: &'a Model, position: &'a Position) -> (&'a Railway, &'a Yard) {
    model.railway.as_ref().zip(position.yard.as_deref()).expect("the puzzle is a railway")
}

pub fn position_of(yard: Yard) -> Position {
    Position { yard: Some(Box::new(yard)), ..Position::default() }
}

pub(super) fn play(model: &Model, from: &Position, shunt: &Shunt) -> Result<Position, Refusal> {
    let (railway, yard) = parts(model, from);
    perform(railway, yard, shunt, &mut |_| {}).map(position_of)
}

/// Adds the price of a legal move.
pub(super) fn price(model: &Model, from: &Position, shunt: &Shunt, counts: &mut Counts) {
    let (railway, yard) = parts(model, from);
    let metrics = railway.metrics();
    let mut add = |price: Price| metrics.iter().for_each(|&m| counts.add(m, price.get(m)));
    perform(railway, yard, shunt, &mut add).expect("only a legal move is priced");
}

pub fn perform(
    railway: &Railway,
    from: &Yard,
    shunt: &Shunt,
    pay: &mut dyn FnMut(Price),
) -> Result<Yard, Refusal> {
    let mut yard = from.clone();
    match *shunt {
        Shunt::Run(ref steps) => {
            for step in steps {
                pay(drive(railway, &mut yard, step)?);
            }
        }
        Shunt::Turn { table, position, round } => {
            pay(turn(railway, &mut yard, table, position, round)?);
        }
    }
    Ok(yard)
}

/// Every turn, and a run to each position that one run can reach, with the fewest transfers.
pub(super) fn moves(model: &Model, from: &Position) -> Vec<Move> {
    let (railway, yard) = parts(model, from);
    let mut found = Vec::new();
    for engine in engines(railway, yard) {
        for toward in Side::BOTH {
            let runs = Runs::new(railway, yard, engine, toward);
            let changes = runs.ends().filter(|(_, end)| *end != yard);
            found.extend(changes.map(|(index, _)| runs.shunt(index)));
        }
    }
    found.extend(turns(railway, yard).map(|(shunt, _)| shunt));
    found.into_iter().map(Move::Shunt).collect()
}

pub(super) fn is_solved(model: &Model, position: &Position) -> bool {
    let (railway, yard) = parts(model, position);
    unmet(railway, yard).next().is_none()
}

/// The indices of the cars that move themselves.
pub fn engines<'a>(railway: &'a Railway, yard: &'a Yard) -> impl Iterator<Item = usize> + 'a {
    (0..yard.cars.len()).filter(|&car| railway.traits(&yard.cars[car]).powered)
}
