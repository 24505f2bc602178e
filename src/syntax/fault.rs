//! Faults of spelling and layout.

use crate::diagnostic::Span;
use crate::spelling::counted;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum Fault {
    #[error("expected {expected}, found {found}")]
    #[diagnostic(code(E0101))]
    Unexpected {
        expected: String,
        found: String,
        #[label("expected {expected}")]
        span: Span,
        #[help]
        hint: String,
    },
    #[error("no statement begins with `{word}`")]
    #[diagnostic(code(E0102))]
    UnknownStatement {
        word: String,
        #[label("not a keyword")]
        span: Span,
        #[help]
        hint: String,
    },
    #[error("this `{{` is never closed")]
    #[diagnostic(code(E0103), help("add `}}` after the last row"))]
    UnclosedBrace(#[label("opened here")] Span),
    #[error("this quotation is never closed")]
    #[diagnostic(code(E0104), help("add `\"` before the end of the line"))]
    UnclosedQuote(#[label("opened here")] Span),
    #[error("`{cell}` is not a cell of a picture")]
    #[diagnostic(code(E0105))]
    BadCell {
        cell: String,
        #[label("not a label, `.`, `#`, `_` or `?`")]
        span: Span,
        #[help]
        hint: String,
    },
    #[error("this row has {}, and the others have {expected}", counted(*found, "cell"))]
    #[diagnostic(code(E0106))]
    RaggedRow {
        found: usize,
        expected: usize,
        #[label("{} here", counted(*found, "cell"))]
        span: Span,
        #[label("{} here", counted(*expected, "cell"))]
        model: Span,
        #[help]
        hint: &'static str,
    },
    #[error("this picture has no cells")]
    #[diagnostic(code(E0107), help("draw its rows between the braces: {{ 1 2 / 3 . }}"))]
    EmptyPicture(#[label("nothing here")] Span),
    #[error("too {what}: the limit is {most}")]
    #[diagnostic(code(E0108), help("`docs/language.md` lists the limits"))]
    TooLarge {
        what: &'static str,
        most: usize,
        #[label("past the limit here")]
        span: Span,
    },
    #[error("this layer has {}, and the first has {expected}", counted(*found, "row"))]
    #[diagnostic(code(E0109), help("all layers are of one size; `_` fills out a smaller one"))]
    UnevenLayers {
        found: usize,
        expected: usize,
        #[label("{} here", counted(*found, "row"))]
        span: Span,
    },
}
