//! Knows a file's format by its content.

use super::lines::{self, Line};
use super::{Format, huarong, rush, tiles, xsb};

/// The format of a text. What is in no other format is taken as the puzzle language.
///
/// Numbered tiles are all [`Format::Tiles`] here: their reader tells Korf's lists apart.
pub fn format(text: &str) -> Format {
    let start = text.trim_start();
    if ["<?xml", "<!", "<Soko", "<Level"].iter().any(|opening| {
        start.get(..opening.len()).is_some_and(|head| head.eq_ignore_ascii_case(opening))
    }) {
        return Format::Slc;
    }
    // A picture in a puzzle file can look like any of the others, and a title like a row of tiles.
    let signs: [(fn(Line) -> bool, Format); 4] = [
        (is_statement, Format::Puzzle),
        (xsb::is_sign, Format::Xsb),
        (rush::is_sign, Format::Rush),
        (huarong::is_sign, Format::Huarong),
    ];
    let found = signs.into_iter().find(|(is_sign, _)| lines::of(text).any(is_sign));
    match found {
        Some((_, format)) => format,
        None if huarong::is_grid(text) => Format::Huarong,
        None if lines::of(text).any(tiles::is_sign) || tiles::is_column(text) => Format::Tiles,
        None => Format::Puzzle,
    }
}

fn is_statement(line: Line) -> bool {
    let text = line.before(&["//"]).trimmed().plain();
    let (keyword, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(0));
    let rest = rest.trim_start();
    let is = |keywords: &[&str]| keywords.iter().any(|known| known.eq_ignore_ascii_case(keyword));
    text == "{"
        || text == "}"
        || (!keyword.is_empty() && !rest.starts_with(':') && rest.ends_with('{'))
        || (is(&["start", "goal", "places"]) && rest.starts_with('{'))
        || (is(&["start", "goal", "piece"]) && rest.split_whitespace().rev().nth(1) == Some("at"))
        || (is(&["track"]) && rest.matches('-').count() > 1)
}
