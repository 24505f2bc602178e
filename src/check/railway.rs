//! Move lists for railways.

use crate::model::{Model, Move};

pub fn write(_: &Model, _: &[Move]) -> Vec<String> {
    Vec::new()
}
