//! Resolves names, checks a puzzle and builds its model.

use crate::diagnostic::Diagnostic;
use crate::model::Puzzle;

/// A whole file.
#[derive(Default)]
pub struct Compiled {
    pub entries: Vec<Entry>,
    /// Faults of the file that belong to no one puzzle.
    pub diagnostics: Vec<Diagnostic>,
}

/// One puzzle of a file.
pub struct Entry {
    /// Its place in the file, from 1.
    pub number: usize,
    pub title: Option<String>,
    /// `None` if any of the diagnostics is an error.
    pub puzzle: Option<Puzzle>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Compiles puzzle text. `seed` settles every `start shuffled`.
pub fn compile(_text: &str, _seed: u64) -> Compiled {
    Compiled::default()
}

/// The one puzzle of a text that has no errors.
#[cfg(test)]
pub fn puzzle(text: &str) -> Puzzle {
    let entry = compile(text, 0).entries.remove(0);
    entry.puzzle.unwrap_or_else(|| panic!("{text}\n{:#?}", entry.diagnostics))
}
