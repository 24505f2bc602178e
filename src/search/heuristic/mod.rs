//! Proofs without search, and search guided by lower bounds.

use super::{Options, Report};
use crate::model::Model;

/// `None` where breadth-first search is the better method.
pub fn solve(_: &Model, _: &Options) -> Option<Report> {
    None
}
