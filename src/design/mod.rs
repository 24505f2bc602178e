//! What a designer asks of a puzzle, and the search for hard ones.
//!
//! Both stand on an `atlas` of positions. `analysis` reads its figures off one. A `hunt` makes many,
//! by `sweep` or by `anneal`, from a `stock` of pieces, and writes the best starts into a `template`.

mod analysis;
mod anneal;
mod atlas;
pub mod collection;
pub mod export;
mod hunt;
mod mirror;
mod network;
mod packing;
mod pieces;
mod shelf;
mod shortest;
mod start;
mod stock;
mod supply;
mod sweep;
mod template;
#[cfg(test)]
mod tests;

pub use analysis::{Analysis, Figures, Wanted, analyze};
pub use anneal::Schedule;
pub use hunt::{Brief, Findings, Method, Watcher, hardest, hunt};
pub use network::Network;
pub use packing::Roam;
pub use pieces::{Need, needs};
pub use shelf::Design;
pub use stock::Stock;
pub use supply::Supply;
pub use sweep::size;
pub use template::{Template, Unfit};
