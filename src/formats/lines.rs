//! The lines and words of a file, with their places in it.

use std::borrow::Cow;

use super::Fault;
use crate::diagnostic::Span;
use crate::spelling::{is_space, ordinary};

const MAX_LINES: usize = 400_000;

/// A line that is not blank, or a part of one.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub text: &'a str,
    pub start: usize,
    /// How many blank lines stand right above it.
    pub blanks: usize,
}

pub fn all(text: &str) -> Result<Vec<Line<'_>>, Fault> {
    let mut lines = of(text);
    let kept = lines.by_ref().take(MAX_LINES).collect();
    match lines.next() {
        None => Ok(kept),
        Some(line) => {
            let what = format!("the file has more than {MAX_LINES} lines");
            Err(Fault::TooMuch { what, span: Some(line.span()) })
        }
    }
}

/// Each line that is not blank, without the spaces at its end.
pub fn of(text: &str) -> impl Iterator<Item = Line<'_>> {
    let (mut next, mut blanks) = (0, 0);
    text.split('\n').filter_map(move |whole| {
        let start = next;
        next += whole.len() + 1;
        // Files that were joined have a byte-order mark at each seam.
        let unmarked = whole.trim_start_matches('\u{feff}');
        let (text, start) =
            (unmarked.trim_end_matches(is_space), start + whole.len() - unmarked.len());
        if text.is_empty() {
            blanks += 1;
            return None;
        }
        Some(Line { text, start, blanks: std::mem::take(&mut blanks) })
    })
}

impl<'a> Line<'a> {
    pub fn span(self) -> Span {
        Span::new(self.start, self.start + self.text.len())
    }

    /// The line that `part`, a slice of this one's text, makes.
    pub fn part(self, part: &'a str) -> Self {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        Self { text: part, start: self.start + offset, ..self }
    }

    pub fn trimmed(self) -> Self {
        self.part(self.text.trim_matches(is_space))
    }

    /// Without a comment that starts with one of `marks`.
    pub fn before(self, marks: &[&str]) -> Self {
        let end = marks.iter().filter_map(|mark| self.text.find(mark)).min();
        self.part(self.text[..end.unwrap_or(self.text.len())].trim_end_matches(is_space))
    }

    /// Each character in its plain form.
    pub fn chars(self) -> impl Iterator<Item = (char, Span)> + Clone + use<'a> {
        self.text.char_indices().map(move |(at, c)| {
            (plain(c), Span::new(self.start + at, self.start + at + c.len_utf8()))
        })
    }

    /// The stretches between spaces, and between what else lists and spreadsheets part values by.
    pub fn words(self) -> impl Iterator<Item = Self> + Clone + use<'a> {
        let parts = |c| matches!(plain(c), ' ' | '\t' | ',' | ';' | '"' | '\'');
        self.text.split(parts).filter(|word| !word.is_empty()).map(move |word| self.part(word))
    }

    pub fn plain(self) -> Cow<'a, str> {
        if self.text.is_ascii() { self.text.into() } else { self.text.chars().map(plain).collect() }
    }

    /// Its value, if it is all digits. One too large to hold is `u32::MAX`.
    pub fn number(self) -> Option<u32> {
        let append = |value: u32, (c, _): (char, Span)| {
            Some(value.saturating_mul(10).saturating_add(c.to_digit(10)?))
        };
        self.chars().try_fold(0, append).filter(|_| !self.text.is_empty())
    }
}

/// The span of lines that are in order, and at least one.
pub fn span(lines: &[Line]) -> Span {
    lines[0].span().to(lines[lines.len() - 1].span())
}

/// As [`ordinary`], with one kind of space and one of apostrophe too.
pub fn plain(c: char) -> char {
    match c {
        '‘' | '’' => '\'',
        _ if !c.is_ascii() && is_space(c) => ' ',
        _ => ordinary(c),
    }
}
