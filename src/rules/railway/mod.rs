//! What engines and turntables may do.

use super::Counts;
use crate::model::railway::Shunt;
use crate::model::{Metric, Model, Move, Position};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal;

impl Refusal {
    pub fn describe(&self, _: &Model) -> String {
        String::new()
    }
}

pub fn play(_: &Model, _: &Position, _: &Shunt) -> Result<Position, Refusal> {
    Err(Refusal)
}

pub fn moves(_: &Model, _: &Position, _: Metric) -> Vec<Move> {
    Vec::new()
}

pub fn is_solved(_: &Model, _: &Position) -> bool {
    false
}

pub fn price(_: &Model, _: &Position, _: &Shunt, _: &mut Counts) {}
