//! Search for a warehouse.

use super::{Options, Report, plain};
use crate::model::Model;

pub fn solve(model: &Model, options: &Options) -> Report {
    plain::solve(model, options)
}
