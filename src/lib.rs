//! A language and compiler for sliding-piece puzzles.

#[doc(hidden)]
pub mod cli;

mod check;
mod compile;
mod design;
mod diagnostic;
mod editor;
mod formats;
mod lower;
mod model;
mod play;
mod render;
mod rules;
mod search;
mod spelling;
mod syntax;
