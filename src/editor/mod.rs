//! Help for whoever writes a puzzle: starters, explanations and the language server.

mod starter;

pub use starter::Starter;
