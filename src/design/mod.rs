//! What a designer asks of a puzzle, and the search for hard ones.

mod analysis;
mod atlas;
pub mod export;
mod network;
mod pieces;
mod shortest;
#[cfg(test)]
mod tests;

pub use analysis::{Analysis, Figures, Wanted, analyze};
pub use network::Network;
pub use pieces::{Need, needs};
