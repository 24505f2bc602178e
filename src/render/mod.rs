//! Pictures of a puzzle: a scene in millimetres, and each file type that it is written as.

pub mod railway;
pub mod terminal;
