//! Pictures of a puzzle: a scene in millimetres, and each file type that it is written as.
//!
//! `diagram` draws one position, `layout` sets diagrams and words on pages, and `file` writes them.

mod colour;
mod counter;
mod diagram;
mod fault;
mod file;
mod finish;
mod fonts;
mod layout;
mod options;
mod outline;
mod paraphrase;
mod plane;
pub mod railway;
mod scene;
mod style;
pub mod summary;
pub mod svg;
pub mod terminal;
pub mod words;

pub use diagram::Diagram;
pub use fault::Fault;
pub use file::{Document, FileType, Rendered};
pub use fonts::Fonts;
pub use layout::{Entry, Graph, Laser, Pick, Solution, Standing, View, compose};
pub use options::{Options, parse_length, parse_paper};
pub use style::Style;

use crate::model::Puzzle;

/// The start and the finish side by side, with the title, the object and the rules.
pub fn puzzle(puzzle: &Puzzle, options: &Options, file_type: FileType) -> Result<Rendered, Fault> {
    let document = compose(&[Entry::new(puzzle)], &View::Sheet, options, file_type)?;
    let bytes = document.write(options, file_type)?;
    Ok(Rendered { bytes, warnings: document.warnings(options, file_type) })
}

/// Whether the goal is no picture, so that only the end of a solution can show a finish.
pub fn lacks_finish(puzzle: &Puzzle) -> bool {
    finish::Finish::of(puzzle.model()).extent == finish::Extent::Part
}
