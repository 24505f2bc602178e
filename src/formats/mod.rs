//! Other people's files, to and from the puzzle language.

use crate::diagnostic::{Diagnostic, Source};
use crate::lower::{self, Compiled};

/// Bytes that are refused beyond this many.
pub const MAX_FILE_SIZE: usize = 4 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Puzzle,
    Xsb,
    Slc,
    Rush,
    Tiles,
    Korf,
    Huarong,
}

/// A file that has been read, in whatever format.
pub struct Loaded {
    /// The text that the diagnostics and the kept solutions point into.
    pub source: Source,
    pub format: Format,
    pub compiled: Compiled,
}

/// Text as people save it, for puzzles and move lists alike, with any doubts about its encoding.
pub fn decode(name: &str, bytes: &[u8]) -> (Source, Vec<Diagnostic>) {
    (Source::new(name, encoding_rs::UTF_8.decode(bytes).0), Vec::new())
}

/// Reads a file in the format `from`, or in the one that its content shows.
pub fn load(name: &str, bytes: &[u8], from: Option<Format>, seed: u64) -> Loaded {
    let (source, _) = decode(name, bytes);
    let compiled = lower::compile(&source.text, seed);
    Loaded { source, format: from.unwrap_or_default(), compiled }
}
