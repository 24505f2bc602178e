//! Writes tidy puzzle text.

use itertools::Itertools;

use super::Fault;
use crate::model::{About, KeptSolution, Par};
use crate::spelling::quoted;

/// A board, its rules and its goal, in the puzzle language.
pub struct Draft {
    pub text: String,
    pub warning: Option<Fault>,
}

/// A picture in braces, its cells lined up.
pub fn picture(columns: usize, cells: &[impl AsRef<str>]) -> String {
    let width = cells.iter().map(|cell| cell.as_ref().len()).max().unwrap_or(1);
    let mut text = String::from("{\n");
    for row in cells.chunks(columns) {
        text.push(' ');
        for cell in row {
            text.extend(std::iter::repeat_n(' ', 1 + width - cell.as_ref().len()));
            text.push_str(cell.as_ref());
        }
        text.push('\n');
    }
    text + "}"
}

pub fn heading(about: &About) -> String {
    let line = |keyword, text: &Option<String>| {
        text.as_ref().map(|text| format!("{keyword} {}\n", quoted(text))).unwrap_or_default()
    };
    let heading = line("puzzle", &about.title) + &line("by", &about.by);
    if heading.is_empty() { heading } else { heading + "\n" }
}

pub fn par(about: &About) -> String {
    let Some(Par::Counts(counts)) = &about.par else { return String::new() };
    let counts = counts.iter().map(|(metric, count)| format!("{count} {metric}"));
    format!("par {}\n", counts.format(", "))
}

pub fn solution(kept: &KeptSolution) -> String {
    let name = kept.name.as_ref().map(|name| quoted(name) + " ").unwrap_or_default();
    let text = kept.text.replace(['{', '}'], " ");
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    format!("\nsolution {name}{{\n  {}\n}}\n", lines.format("\n  "))
}
