//! Help for whoever writes a puzzle: starters, explanations and the language server.

pub mod explain;
pub mod lsp;
mod starter;

pub use starter::Starter;
