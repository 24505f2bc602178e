//! Pictures, cut into rows and cells.

use itertools::Itertools;
use pest::Parser;
use unicode_segmentation::UnicodeSegmentation;

use super::node::Node;
use super::tree::{Glyph, Picture};
use super::{Fault, Grammar, Rule};
use crate::diagnostic::Span;
use crate::model::limits::{MOST_CELLS, MOST_COLUMNS};
use crate::spelling::{QUOTE_MARKS, abridged, plain, quoted};

const SPACE_ALL_OR_NONE: &str = "put a space between every two cells, or in no row at all";

type Row = Vec<(Glyph, Span)>;

/// The pictures among the children of `parent`, as the layers of one.
pub fn read(parent: &Node) -> Picture {
    let nodes: Vec<Node> = parent.all(Rule::picture).collect();
    let span = nodes.iter().map(Node::span).reduce(Span::to).unwrap_or_default();
    let layers: Vec<Vec<Row>> = nodes.iter().map(rows).collect();
    let height = layers[0].len();
    for (node, layer) in nodes.iter().zip(&layers) {
        if layer.is_empty() {
            parent.report(Fault::EmptyPicture(node.span()));
        } else if layer.len() != height && height > 0 {
            parent.report(Fault::UnevenLayers {
                found: layer.len(),
                expected: height,
                span: node.span(),
            });
        }
    }
    let rows: Vec<Row> = layers.into_iter().flatten().collect();
    let columns = width(parent, &rows);
    let limits = [
        (columns.max(height), MOST_COLUMNS, "many columns or rows"),
        (columns * rows.len(), MOST_CELLS, "many cells"),
    ];
    if let Some((_, most, what)) = limits.into_iter().find(|(count, most, _)| count > most) {
        parent.report(Fault::TooLarge { what, most, span: nodes[0].part(0, 1) });
    }
    Picture { columns, rows: height, layers: nodes.len(), cells: rows.concat(), span }
}

fn rows(picture: &Node) -> Vec<Row> {
    let tokens: Vec<Node> = picture.children().collect();
    let rows: Vec<&[Node]> = tokens
        .split(|token| token.rule() == Rule::row_break)
        .filter(|row| !row.is_empty())
        .collect();
    let spaced = rows.iter().any(|row| row.len() > 1 || row[0].rule() == Rule::text);
    let cell = |token: &Node, start: usize, text: &str| {
        let span = token.part(start, text.len());
        (glyph(token, text, span), span)
    };
    let row = |row: &[Node]| match spaced {
        true => row.iter().map(|token| cell(token, 0, token.text())).collect(),
        false => {
            row[0].text().grapheme_indices(true).map(|(at, text)| cell(&row[0], at, text)).collect()
        }
    };
    rows.into_iter().map(row).collect()
}

fn glyph(token: &Node, text: &str, span: Span) -> Glyph {
    let is_word = || {
        text.bytes().all(|b| b.is_ascii_alphanumeric())
            || !text.starts_with('_')
                && Grammar::parse(Rule::word, text).is_ok_and(|word| word.as_str() == text)
    };
    match text {
        _ if token.rule() == Rule::text => Glyph::Label(token.name().text),
        "." => Glyph::Empty,
        "#" => Glyph::Fixed,
        "_" => Glyph::Absent,
        "?" => Glyph::Anything,
        _ if is_word() => Glyph::Label(plain(text)),
        _ if text.starts_with(QUOTE_MARKS) => {
            token.report(Fault::UnclosedQuote(span));
            Glyph::Anything
        }
        _ => {
            let hint = if text.len() > 1 && text.contains(['.', '#', '?', '_']) {
                SPACE_ALL_OR_NONE.into()
            } else {
                format!(
                    "an empty cell is `.`, and a label with punctuation needs quotes: {}",
                    quoted(text)
                )
            };
            token.report(Fault::BadCell { cell: abridged(text), span, hint });
            Glyph::Anything
        }
    }
}

/// The length that most rows have, the greater in a tie. Every other row is reported.
fn width(parent: &Node, rows: &[Row]) -> usize {
    let counts = rows.iter().map(Vec::len).counts();
    let Some((_, expected)) = counts.into_iter().map(|(length, count)| (count, length)).max()
    else {
        return 0;
    };
    let span = |row: &Row| row[0].1.to(row[row.len() - 1].1);
    let model = rows.iter().find(|row| row.len() == expected).map(span).unwrap_or_default();
    for row in rows.iter().filter(|row| row.len() != expected) {
        let hint = match row.len() {
            1 if span(row).range().len() >= expected => SPACE_ALL_OR_NONE,
            found if found < expected => {
                "write `.` for an empty cell, `#` for a block and `_` where there is no board"
            }
            _ => "all rows are of one length; `_` fills out the others where there is no board",
        };
        parent.report(Fault::RaggedRow {
            found: row.len(),
            expected,
            span: span(row),
            model,
            hint,
        });
    }
    expected
}
