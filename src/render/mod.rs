//! Pictures of a puzzle: a scene in millimetres, and each file type that it is written as.

mod colour;
mod counter;
mod fonts;
pub mod railway;
mod scene;
mod style;
pub mod svg;
pub mod terminal;

pub use style::Style;
