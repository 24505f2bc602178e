//! Text to a tree with spans.

pub mod expected;
mod fault;
