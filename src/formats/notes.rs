//! What stands between the boards of a file: titles, authors, known lengths and solutions.
//!
//! ```text
//! ; 12               a title above its board
//! #####
//! #@$.#
//! #####
//! Author: Anon       notes below it
//! Solution
//! R
//! ```

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::Format;
use super::collection::{Collection, add_par};
use super::lines::Line;
use crate::model::{About, KeptSolution, Metric};

/// A longer line is prose.
const LONGEST_TITLE: usize = 120;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Title,
    Author,
    Copyright,
    Length(Metric),
    /// "Solution", with or without moves after a colon.
    Solution,
    /// Heads moves that do not claim to solve the level.
    Snapshot,
    /// A warehouse's moves.
    Moves,
    /// A line that may be a title.
    Bare,
    /// The same behind a comment mark.
    Remark,
    Other,
}

struct Note<'a> {
    kind: Kind,
    line: Line<'a>,
    value: Line<'a>,
}

/// Gives each level the notes that belong to it.
pub fn attach(text: &str, lines: &[Line], collection: &mut Collection) {
    let (format, levels) = (collection.format, &mut collection.levels);
    let ends = std::iter::once(0).chain(levels.iter().map(|level| level.lines.end));
    let starts = levels.iter().map(|level| level.lines.start).chain([lines.len()]);
    let gaps: Vec<Range<usize>> =
        ends.zip(starts).map(|(end, start)| end..start.max(end)).collect();
    let notes: Vec<Vec<Note>> = gaps.iter().map(|gap| read(&lines[gap.clone()], format)).collect();
    let titled = |notes: &[Note]| notes.iter().any(|note| note.kind == Kind::Title);
    let (last, others) = (&notes[levels.len()], &notes[..levels.len()]);
    // `Title:` follows its board, unless the file plainly puts each one first.
    let titles_lead = !titled(last) && others.iter().all(|notes| titled(notes));
    // What is said above the first board is said of the file.
    let mut file = About::default();
    for (index, (notes, gap)) in notes.iter().zip(&gaps).enumerate() {
        let (before, after) = levels.split_at_mut(index);
        let mut above = before.last_mut().map(|level| &mut level.about);
        let mut below = after.first_mut().map(|level| &mut level.about);
        let apart = lines.get(gap.end).is_none_or(|board| board.blanks > 0);
        let paragraph = notes.iter().rposition(|note| note.line.blanks > 0);
        // From here on, `Key: value` lines speak of the board below.
        let turn = if titles_lead {
            let title = notes.iter().rposition(|note| note.kind == Kind::Title);
            title.map(|title| title.min(paragraph.unwrap_or(title)))
        } else {
            paragraph.or((index == 0).then_some(0)).filter(|_| !apart && !titled(last))
        };
        let (own, next) = notes.split_at(turn.unwrap_or(notes.len()));
        let heading = heading(notes, index == 0 || !apart, paragraph, below.is_some());
        if let (Some(about), Some(at)) = (&mut below, heading) {
            entitle(about, &notes[at]);
        }
        if let Some(about) = &mut above {
            // A title that spells moves, such as "Dull", is no solution of the board above it.
            let end = heading.filter(|&at| notes[at].kind == Kind::Moves).unwrap_or(notes.len());
            keep_solutions(text, &notes[..end], about);
            // Some collections put `; 12` right under its board.
            if let Some(first) = notes.first().filter(|_| heading != Some(0))
                && first.kind == Kind::Remark
                && first.line.blanks == 0
            {
                entitle(about, first);
            }
        }
        fill(own, above.unwrap_or(&mut file));
        if let Some(about) = below {
            fill(next, about);
        }
    }
    for level in levels {
        level.about.by = level.about.by.take().or_else(|| file.by.clone());
    }
}

/// Takes a bare line for the title, where there is none yet.
fn entitle(about: &mut About, note: &Note) {
    about.title = about.title.take().or_else(|| tidy(note.value.text));
}

/// A title or a name on one line, in NFC.
pub fn tidy(text: &str) -> Option<String> {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|w| !w.is_empty());
    Some(itertools::join(words, " ").nfc().take(4 * LONGEST_TITLE).collect::<String>())
        .filter(|text| !text.is_empty())
}

/// Which note is the bare title of the board below, if there is such a `board`.
///
/// `near` is whether the notes run on into it, and `paragraph` where their last paragraph starts.
fn heading(notes: &[Note], near: bool, paragraph: Option<usize>, board: bool) -> Option<usize> {
    // Lines that touch only the board above are that board's.
    let from = paragraph.or(near.then_some(0)).filter(|_| board)?;
    let last = |kind| notes[from..].iter().rposition(|note| note.kind == kind).map(|at| from + at);
    // "Dull" is a title, though it spells four moves.
    let word = last(Kind::Moves).filter(|&at| {
        let mut letters = notes[at].value.text.chars();
        let headed = at > 0 && notes[at - 1].kind == Kind::Solution;
        (at == from && at + 1 == notes.len() && !headed && notes[at].value.text.len() < 8)
            && letters.next().is_some_and(char::is_uppercase)
            && letters.all(char::is_lowercase)
    });
    // A bare line that heads moves is the name of those moves.
    let free = |&at: &usize| notes.get(at + 1).is_none_or(|next| next.kind != Kind::Moves);
    word.or(last(Kind::Bare).filter(free)).or(last(Kind::Remark).filter(free))
}

fn fill(notes: &[Note], about: &mut About) {
    for note in notes {
        let value = || tidy(note.value.text);
        match note.kind {
            Kind::Title => about.title = value().or(about.title.take()),
            Kind::Author => about.by = value().or(about.by.take()),
            Kind::Copyright => about.by = about.by.take().or_else(value),
            Kind::Length(metric) => {
                note.value.number().into_iter().for_each(|n| add_par(about, metric, n))
            }
            _ => {}
        }
    }
}

fn keep_solutions(text: &str, notes: &[Note], about: &mut About) {
    let mut at = 0;
    while let Some(note) = notes.get(at) {
        let opens = note.kind == Kind::Moves
            || (note.kind == Kind::Solution && !note.value.text.is_empty());
        let goes_on = |next: &&Note| opens && next.kind == Kind::Moves && next.line.blanks == 0;
        let last = at + notes[at + 1..].iter().take_while(goes_on).count();
        let head = notes[..at].last().filter(|head| {
            let names = matches!(head.kind, Kind::Solution | Kind::Snapshot | Kind::Bare);
            note.kind == Kind::Moves && names
        });
        if opens && head.is_none_or(|head| head.kind != Kind::Snapshot) {
            let span = note.value.span().to(notes[last].value.span());
            let name = head.and_then(|head| tidy(head.line.text.trim_matches([';', ':', ' '])));
            let name = name.filter(|name| !name.eq_ignore_ascii_case("solution"));
            about.solutions.push(KeptSolution { name, text: text[span.range()].into(), span });
        }
        at = last + 1;
    }
}

/// For each line, whether it lies between `Comment:` and `Comment-End:`, or starts with `::`.
pub fn comments(lines: &[Line]) -> Vec<bool> {
    let mut inside = vec![false; lines.len()];
    let mut opened = None;
    for (index, line) in lines.iter().enumerate() {
        let text = line.trimmed().text;
        inside[index] = text.starts_with("::");
        let (key, value) = text.split_once(':').unwrap_or((text, ""));
        let is = |known: &str| key.eq_ignore_ascii_case(known);
        if is("comment") && (value.is_empty() || opened.is_none()) {
            // One that is never closed is a comment of one line.
            opened = Some(index);
        } else if is("comment-end") || is("comment_end") || is("comment end") {
            inside[opened.take().unwrap_or(index)..=index].fill(true);
        }
    }
    inside
}

fn read<'a>(lines: &[Line<'a>], format: Format) -> Vec<Note<'a>> {
    let note = |(&line, comment): (&Line<'a>, bool)| {
        let (kind, value) = if comment { (Kind::Other, line) } else { classify(line, format) };
        Note { kind, line, value }
    };
    lines.iter().zip(comments(lines)).map(note).collect()
}

fn classify(line: Line, format: Format) -> (Kind, Line) {
    let whole = line.trimmed();
    // A spreadsheet pads a title to the width of the board.
    let whole = whole.part(whole.text.trim_end_matches([',', ';']));
    let line = whole.part(whole.text.trim_start_matches([';', '#', '/'])).trimmed();
    let (key, value) = line.text.split_once(':').unwrap_or((line.text, &line.text[..0]));
    let (key, value) = (key.trim().to_lowercase(), line.part(value).trimmed());
    let (keyed, warehouse) = (line.text.contains(':'), format == Format::Xsb);
    let moves_metric = match format {
        Format::Xsb => Metric::Walk,
        Format::Rush => Metric::Straight,
        Format::Huarong => Metric::Piece,
        _ => Metric::Step,
    };
    let kind = match key.as_str() {
        "title" | "name" if keyed => Kind::Title,
        "author" if keyed => Kind::Author,
        "copyright" if keyed => Kind::Copyright,
        "pushes" if keyed && warehouse => Kind::Length(Metric::Step),
        "moves" if keyed => Kind::Length(moves_metric),
        _ if key.starts_with("snapshot") || key.starts_with("save") && key.contains("game") => {
            Kind::Snapshot
        }
        _ if key.split(|c: char| !c.is_alphabetic()).take(2).any(|word| word == "solution") => {
            let listed = if warehouse { is_lurd(value.text) } else { !value.text.contains('/') };
            return (Kind::Solution, if listed { value } else { value.part(&value.text[..0]) });
        }
        _ if warehouse && is_lurd(whole.text) => return (Kind::Moves, whole),
        // "Level 3: The Pit" is a title, and "Date: 1999" is not.
        _ if keyed && !key.ends_with(|c: char| c.is_ascii_digit()) && !value.text.is_empty() => {
            Kind::Other
        }
        _ if line.text.len() > LONGEST_TITLE || !line.text.contains(char::is_alphanumeric) => {
            Kind::Other
        }
        _ if whole.text.starts_with("```") || key.starts_with("sep=") => Kind::Other,
        _ if whole.text.len() == line.text.len() => return (Kind::Bare, line),
        _ if warehouse || whole.text.starts_with(';') => return (Kind::Remark, line),
        _ => Kind::Other,
    };
    (kind, value)
}

pub fn is_lurd(text: &str) -> bool {
    let is_step = |c| "lurdLURD".contains(c);
    text.contains(is_step)
        && text.chars().all(|c| is_step(c) || c.is_ascii_digit() || "() \t\r\n".contains(c))
}
