//! The public API: text in; a puzzle, a solution, a verdict or a picture out.
//!
//! These types wrap the crate's own, so that those stay free to change.

mod check;
mod error;
mod puzzle;
mod render;
mod solve;

pub use check::{Judgement, Verdict, check};
pub use error::Error;
pub use puzzle::{KeptSolution, Puzzle, load};
pub use render::{FileType, Picture, render};
pub use solve::{Answer, Limits, Solution, solve};
