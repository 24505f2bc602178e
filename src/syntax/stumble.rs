//! What to say of a statement that does not parse.

use pest::error::Error;

use super::expected::Stumble;
use super::node::Folded;
use super::{Fault, MOST_NESTING, Rule};
use crate::diagnostic::{Span, nearest};

/// Bytes in one statement, which bounds the parser's memory.
const LONGEST_STATEMENT: usize = 512 << 10;
/// The statements that say something about a puzzle come first in [`STATEMENTS`].
const ABOUT: usize = 6;

/// The first word of each statement, with an example.
pub const STATEMENTS: [(&str, &str); 32] = [
    ("puzzle", "puzzle \"L'Âne Rouge\""),
    ("by", "by \"J. H. Fleming, 1932\""),
    ("object", "object \"Free the donkey.\""),
    ("metric", "metric straight"),
    ("par", "par 81 piece, 90 straight"),
    ("solution", "solution { A:D2R B:U }"),
    ("start", "start { 1 2 / 3 . }"),
    ("goal", "goal A at b4 and B at b3"),
    ("board", "board 4 x 5"),
    ("fixed", "fixed a1, c2:d3"),
    ("piece", "piece A 2 x 2 at b1"),
    ("wall", "wall b1|b2, c2|d2"),
    ("tiles", "tiles H, T"),
    ("alike", "alike 2, 6"),
    ("track", "track rim = a - b - c - a"),
    ("places", "places { 1 2 3 / 4 _ 5 }"),
    ("place", "place hub at 2.5, 1"),
    ("half", "half columns"),
    ("cells", "cells are triangles"),
    ("pocket", "pocket p in A at b1 opens up for riders"),
    ("group", "group cars = 1, 2, 3"),
    ("region", "region dock = e1:f3"),
    ("set", "set 1, 2 colour \"red\""),
    ("choose", "choose P in pieces"),
    ("never", "never A touches B"),
    ("gate", "gate b1|b2 for A, B"),
    ("oneway", "oneway c1>c2 for miners"),
    ("exit", "exit f3 right for A"),
    ("passage", "passage corridor"),
    ("turns", "turns miners then repeat miners, 9"),
    ("lift", "lift 1"),
    ("count", "count only moves into or out of branch"),
];

fn first_word(statement: &str) -> &str {
    &statement[..statement.find(|c: char| !c.is_alphanumeric()).unwrap_or(statement.len())]
}

fn keyword(statement: &str) -> Option<usize> {
    STATEMENTS.iter().position(|known| known.0.eq_ignore_ascii_case(first_word(statement)))
}

/// Whether this is a statement that every kind of puzzle shares.
pub fn is_about(statement: &str) -> bool {
    keyword(statement).is_some_and(|index| index < ABOUT)
}

/// Refuses what would cost the parser too much stack or memory.
pub fn oversize(statement: &str, span: Span) -> Option<Fault> {
    let word = Span::new(span.start, span.start + usize::from(statement.is_ascii()));
    if is_about(statement) {
        return None;
    }
    if statement.len() > LONGEST_STATEMENT {
        return Some(Fault::TooLarge {
            what: "many bytes in one statement",
            most: LONGEST_STATEMENT,
            span: word,
        });
    }
    let depths = statement.bytes().scan(0_usize, |depth, b| {
        *depth = (*depth + usize::from(b == b'(')).saturating_sub(usize::from(b == b')'));
        Some(*depth)
    });
    let nests =
        |word: &&str| ["not", "every", "some", "no"].iter().any(|k| k.eq_ignore_ascii_case(word));
    let words = statement.split(|c: char| !c.is_alphanumeric()).filter(nests);
    // A closing bracket in quotes hides an opening one, so brackets in all are bounded too.
    let brackets = statement.matches('(').count() / 8;
    let deepest = depths.max().unwrap_or(0).max(words.count()).max(brackets);
    (deepest > MOST_NESTING).then_some(Fault::TooLarge {
        what: "deep a condition",
        most: MOST_NESTING,
        span: word,
    })
}

/// The fault of the statement at `line` in the folded text.
pub fn explain(error: Error<Rule>, folded: &Folded, line: Span) -> Fault {
    let text = &folded.text[line.range()];
    let mut stumble = Stumble::new(error, text);
    let place = |at: Span| folded.original(Span::new(line.start + at.start, line.start + at.end));
    let word = first_word(text);
    // Any word can begin a rule as a label, so the parser stumbles only on the word after it.
    let at_second = text[word.len().min(stumble.at.start)..stumble.at.start].trim().is_empty();
    if let Some(index) = keyword(text) {
        if at_second {
            let of_rules = [
                "comma",
                "kw_except",
                "kw_moves",
                "kw_never",
                "kw_stays",
                "kw_rotates",
                "kw_pushes",
            ];
            stumble.rules.retain(|rule| !of_rules.contains(&rule.as_str()));
        }
        return stumble.fault(text, place(stumble.at), Some(STATEMENTS[index].1));
    }
    let meant = nearest(word, STATEMENTS.iter().map(|known| known.0));
    let verbs = stumble.keywords();
    let is_verb = nearest(&text[stumble.at.range()], verbs.iter().map(String::as_str)).is_some();
    if !at_second || is_verb && !word.is_empty() {
        return stumble.fault(text, place(stumble.at), Some("pieces move lengthwise"));
    }
    let at = if word.is_empty() { stumble.at } else { Span::new(0, word.len()) };
    let hint = match (meant, &text[at.range()]) {
        (Some(keyword), _) => format!("did you mean `{keyword}`?"),
        (_, "}") => "there is no `{` for it to close".into(),
        (_, "{") => "a picture's `{` stands on the same line as its `start` or `goal`".into(),
        (_, "#" | ";" | "%") => "a comment starts with `//`, and a picture goes in `start { ... }`".into(),
        _ => "a puzzle is `start { ... }` and a `goal`; a title goes in `puzzle \"...\"`, and a comment after `//`".into(),
    };
    Fault::UnknownStatement {
        word: text[at.range()].chars().take(40).collect(),
        span: place(at),
        hint,
    }
}
