//! Move lists in every notation, judged by the rules.

pub mod railway;
pub mod write;
