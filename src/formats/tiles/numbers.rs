//! The numbers on one line, however they are set apart.

use crate::diagnostic::Span;
use crate::formats::Fault;
use crate::formats::lines::{Line, plain};
use crate::model::limits::MOST_CELLS;

/// Small, since a file may hold two million.
#[derive(Clone, Copy)]
pub struct Tile {
    /// The gap is 0.
    pub number: u32,
    start: u32,
    length: u8,
    /// A gap that is not written as 0.
    pub is_letter: bool,
    /// The first of a row.
    opens_row: bool,
}

impl Tile {
    pub fn span(self) -> Span {
        Span::new(self.start as usize, self.start as usize + usize::from(self.length))
    }
}

pub struct Numbers<'a> {
    pub line: Line<'a>,
    /// The words before the numbers.
    pub label: Option<Line<'a>>,
    pub tiles: Vec<Tile>,
    /// The first word that is no number, and how many numbers come before it.
    stray: Option<(usize, Line<'a>)>,
    /// A `/` at its end marks a board of one row.
    has_slash: bool,
}

impl<'a> Numbers<'a> {
    /// `None` unless the line is mostly numbers.
    pub fn of(line: Line<'a>) -> Option<Self> {
        let (found, strays) = Self::read(line)?;
        let count = found.tiles.len();
        let notes_follow = found.stray.is_some_and(|(before, _)| before >= 9);
        let enough =
            if found.label.is_some() { count >= 8 } else { count > strays || notes_follow };
        enough.then_some(found)
    }

    /// As [`Numbers::of`], and also a row with a word in it, where it touches a row as long.
    /// Taken for a title, it could leave the other rows to pass for a smaller board.
    pub fn at(lines: &[Line<'a>], at: usize) -> Option<Self> {
        Self::of(lines[at]).or_else(|| {
            let (found, strays) = Self::read(lines[at]).filter(|read| read.0.tiles.len() > 1)?;
            let above = lines[..at].last().filter(|_| lines[at].blanks == 0);
            let below = lines.get(at + 1).filter(|line| line.blanks == 0);
            let widths = found.tiles.len()..=found.tiles.len() + strays;
            let mut others = above.into_iter().chain(below).filter_map(|&line| Self::of(line));
            let stray = found.label.map(|label| (0, label)).or(found.stray);
            (strays == 1 && others.any(|row| row.is_row() && widths.contains(&row.tiles.len())))
                .then_some(Self { label: None, stray, ..found })
        })
    }

    /// The numbers, if there are any, and how many other words there are.
    fn read(line: Line<'a>) -> Option<(Self, usize)> {
        let line = line.before(&["#", "//"]).trimmed();
        if line.text.starts_with(';') {
            return None;
        }
        // Between rows a semicolon has company; alone, it is a spreadsheet's comma.
        let cells = line.text.split(';').next().unwrap_or_default().trim();
        let row_ends = if cells.contains([' ', ',']) { "/]});" } else { "/]}" };
        let parts = |c: char| " \t,;:|\"'/[]{}()".contains(plain(c));
        let mut found =
            Self { line, label: None, tiles: Vec::new(), stray: None, has_slash: false };
        let (mut strays, mut last_end) = (0, 0);
        let words = || line.text.split(parts).filter(|word| !word.is_empty()).map(|w| line.part(w));
        for word in words().take(MOST_CELLS + 8) {
            let between = &line.text[last_end..word.start - line.start];
            last_end = word.span().end - line.start;
            let is_letter = matches!(&*word.plain(), "x" | "X" | "_" | "__" | "." | "-" | "*");
            // A list numbers its lines as `12.`, and a spreadsheet may save 12 as `12.0`.
            let whole =
                word.text.split_once('.').filter(|parts| parts.1.bytes().all(|b| b == b'0'));
            let digits = word.part(whole.map_or(word.text, |parts| parts.0));
            let Some(number) =
                digits.number().filter(|_| word.text.len() < 64).or(is_letter.then_some(0))
            else {
                strays += 1;
                if found.tiles.is_empty() && word.text.chars().nth(1).is_some() {
                    found.label = Some(line.part(&line.text[..last_end]));
                } else {
                    found.stray.get_or_insert((found.tiles.len(), word));
                }
                continue;
            };
            // `12)` numbers an instance.
            let ends = |c| row_ends.contains(plain(c)) && (c != ')' || found.tiles.len() > 1);
            let opens_row = found.stray.is_none() && between.contains(ends);
            let (start, length) = (word.start as u32, word.text.len() as u8);
            found.tiles.push(Tile { number, start, length, is_letter, opens_row });
        }
        found.has_slash = line.text.ends_with('/');
        if strays == 0 || found.label.is_none() {
            found.split_digits(words().take(5).collect());
        }
        found.tiles.shrink_to_fit();
        found.tiles.iter().any(|tile| !tile.is_letter).then_some((found, strays))
    }

    /// Reads `123/405/786` and `123405786`, where the digits are just those of a small board.
    fn split_digits(&mut self, words: Vec<Line>) {
        let tile = |(at, (c, span)): (usize, (char, Span))| {
            let is_letter = matches!(c, 'x' | 'X' | '_');
            let number = c.to_digit(10).or(is_letter.then_some(0))?;
            let (start, length) = (span.start as u32, span.range().len() as u8);
            Some(Tile { number, start, length, is_letter, opens_row: at == 0 })
        };
        let digits = words.iter().flat_map(|word| word.chars().enumerate()).take(11);
        if words.len() < 5
            && words.iter().all(|word| word.text.chars().nth(1).is_some())
            && let Some(tiles) = digits.map(tile).collect::<Option<Vec<Tile>>>()
            && (6..=10).contains(&tiles.len())
            && super::is_whole(&tiles)
        {
            (self.tiles, self.stray) = (tiles, None);
        }
    }

    /// Whether it may be one row of a board, or a board with no breaks in it.
    pub fn is_row(&self) -> bool {
        self.rows().nth(1).is_none() && !(self.has_slash && super::is_whole(&self.tiles))
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Tile]> {
        self.tiles.chunk_by(|_, next| !next.opens_row)
    }

    /// Refuses any word that is no number.
    pub fn all_clean(&self) -> Result<(), Fault> {
        self.clean(usize::MAX)
    }

    /// Refuses a word that is no number among the first `count` numbers.
    pub fn clean(&self, count: usize) -> Result<(), Fault> {
        match self.stray.filter(|&(before, _)| before < count) {
            None => Ok(()),
            Some((_, word)) => Err(Fault::Stray {
                found: word.text.chars().take(20).collect(),
                what: "a board of numbered tiles",
                known: "a tile is a number, and the gap is `0`, `x` or `_`",
                span: word.span(),
            }),
        }
    }
}
