//! Text to a tree with spans. Nothing after this module sees the parser.

mod condition;
pub mod expected;
mod fault;
mod format;
mod node;
pub mod outline;
mod picture;
pub mod railway;
mod statement;
mod stumble;
pub mod tree;

pub use fault::Fault;
pub use format::format;
pub use stumble::{STATEMENTS, is_about};

use pest::Parser;

use crate::diagnostic::Span;
use crate::model::limits::{MOST_PUZZLES, MOST_STATEMENTS};
use node::{Folded, Node};
use tree::{File, Kind, Puzzle, Statement};

/// How deep brackets may nest, and how many `not`s and quantifiers one statement may hold.
const MOST_NESTING: usize = 64;

#[derive(pest_derive::Parser)]
#[grammar = "grammar/words.pest"]
#[grammar = "grammar/keywords.pest"]
#[grammar = "grammar/puzzle.pest"]
#[grammar = "grammar/conditions.pest"]
#[grammar = "grammar/layout.pest"]
struct Grammar;

/// Parses every statement that it can. Each puzzle holds the faults of the others.
pub fn parse(text: &str) -> File {
    let folded = Folded::new(text);
    let lines = lines(&folded);
    let parts = split(&folded, &lines);
    let long = || parts.iter().find_map(|part| part.get(MOST_STATEMENTS));
    let past =
        (parts.get(MOST_PUZZLES).map(|part| (&part[0], "many puzzles in one file", MOST_PUZZLES)))
            .or_else(|| Some((long()?, "many statements in one puzzle", MOST_STATEMENTS)));
    if let Some((line, what, most)) = past {
        let span = folded.original(line.span);
        let diagnostics = vec![Fault::TooLarge { what, most, span }.into()];
        return File {
            puzzles: vec![Puzzle { unread: vec![span], diagnostics, span, ..Puzzle::default() }],
        };
    }
    let puzzles = parts
        .into_iter()
        .scan(Vec::new(), |railways, lines| Some(puzzle(&folded, lines, railways)));
    File { puzzles: puzzles.collect() }
}

/// One statement, not yet parsed, as a stretch of the folded text.
struct Line {
    span: Span,
    unclosed: Option<usize>,
}

fn lines(folded: &Folded) -> Vec<Line> {
    let file = Grammar::parse(Rule::file, &folded.text).into_iter().flatten();
    let lines = file
        .flat_map(pest::iterators::Pair::into_inner)
        .filter(|pair| pair.as_rule() == Rule::line);
    let line = |pair: pest::iterators::Pair<Rule>| Line {
        span: Span::new(pair.as_span().start(), pair.as_span().end()),
        unclosed: (pair.into_inner().find(|part| part.as_rule() == Rule::unclosed))
            .map(|part| part.as_span().start()),
    };
    lines.map(line).collect()
}

/// Cuts before each `puzzle`, unless the file has but one and it merely comes late.
fn split<'a>(folded: &Folded, lines: &'a [Line]) -> Vec<&'a [Line]> {
    let begins = |line: &Line, rule| Grammar::parse(rule, &folded.text[line.span.range()]).is_ok();
    let parts: Vec<_> = lines.chunk_by(|_, line| !begins(line, Rule::kw_puzzle)).collect();
    let has_goal = |part: &&[Line]| part.iter().any(|line| begins(line, Rule::kw_goal));
    if parts.len() == 2 && !begins(&lines[0], Rule::kw_puzzle) && !parts.iter().all(has_goal) {
        return vec![lines];
    }
    parts
}

/// `railways` holds the titles of the railways so far, since one `like` them is a railway too.
fn puzzle(folded: &Folded, lines: &[Line], railways: &mut Vec<String>) -> Puzzle {
    let text = |line: &Line| &folded.text[line.span.range()];
    let mut is_railway = lines.iter().any(|line| railway::claims(text(line)));
    let mut puzzle = Puzzle { span: folded.original(lines[0].span), ..Puzzle::default() };
    for line in lines {
        let span = folded.original(line.span);
        let theirs = is_railway && line.unclosed.is_none() && !stumble::is_about(text(line));
        match if theirs { Ok(Kind::Railway) } else { statement(folded, line) } {
            Ok(kind) => {
                if let Kind::Puzzle { title, like } = &kind {
                    is_railway |= like.as_ref().is_some_and(|like| railways.contains(&like.text));
                    railways.extend(
                        title.iter().filter(|_| is_railway).map(|title| title.text.clone()),
                    );
                }
                puzzle.statements.push(Statement { kind, span });
            }
            Err(faults) => {
                puzzle.unread.push(span);
                puzzle.diagnostics.extend(faults.into_iter().map(Into::into));
            }
        }
    }
    puzzle
}

fn statement(folded: &Folded, line: &Line) -> Result<Kind, Vec<Fault>> {
    if let Some(at) = line.unclosed {
        return Err(vec![Fault::UnclosedBrace(folded.original(Span::new(at, at + 1)))]);
    }
    let text = &folded.text[line.span.range()];
    if let Some(fault) = stumble::oversize(text, folded.original(line.span)) {
        return Err(vec![fault]);
    }
    let mut pairs = Grammar::parse(Rule::statement, text)
        .map_err(|error| vec![stumble::explain(error, folded, line.span)])?;
    let faults = std::cell::RefCell::default();
    let kind =
        pairs.next().map(|pair| statement::read(Node::new(pair, folded, line.span.start, &faults)));
    let faults = faults.into_inner();
    kind.filter(|_| faults.is_empty()).ok_or(faults)
}
