//! Railways.

use serde::Serialize;

use super::Metric;

#[derive(Clone, Debug, Serialize)]
pub struct Railway {}

impl Railway {
    pub fn metrics(&self) -> Vec<Metric> {
        vec![Metric::Reversal, Metric::Run]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub struct Yard {}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Shunt {}
