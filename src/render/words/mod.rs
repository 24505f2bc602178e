//! A puzzle's object, rules and par in plain words.

mod names;
mod object;
mod paraphrase;
mod railway;
mod rules;

use itertools::Itertools;

pub use object::{key, object};
pub use rules::rules;

use crate::model::Par;

/// "81 piece moves, 90 straight moves", or "impossible".
pub fn par(par: &Par) -> String {
    match par {
        Par::Impossible => "impossible".into(),
        Par::Counts(counts) => {
            counts.iter().map(|&(metric, count)| metric.amount(count)).join(", ")
        }
    }
}
