//! Move lists for railways.

use crate::diagnostic::{Diagnostic, Span};
use crate::model::{Model, Move, Position};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Order;

pub fn cut(_: &Model, _: &str, _: usize) -> Vec<(Span, Result<Order, Diagnostic>)> {
    Vec::new()
}

pub fn readings(_: &Model, _: &Position, _: &Order) -> Result<Vec<Vec<Move>>, String> {
    Err(String::new())
}

pub fn token(_: &Model, _: &Position, _: &Move) -> String {
    String::new()
}

pub fn write(_: &Model, _: &[Move]) -> Vec<String> {
    Vec::new()
}

pub fn unmet(_: &Model, _: &Position) -> Vec<String> {
    Vec::new()
}
