//! A text with its full-width characters made ordinary, so that the grammars need not know them.

use std::borrow::Cow;

use crate::diagnostic::Span;
use crate::spelling::narrow;

pub struct Folded<'a> {
    pub text: Cow<'a, str>,
    pub source: &'a str,
    /// Where each narrowed character now stands. Each was two bytes longer.
    narrowed: Vec<usize>,
}

impl<'a> Folded<'a> {
    pub fn new(source: &'a str) -> Self {
        let wide = source.char_indices().filter(|&(_, c)| narrow(c) != c);
        let narrowed: Vec<usize> =
            wide.enumerate().map(|(index, (at, _))| at - 2 * index).collect();
        let text = match narrowed.is_empty() {
            true => Cow::Borrowed(source),
            false => source.chars().map(narrow).collect(),
        };
        Self { text, source, narrowed }
    }

    /// A stretch of the folded text, as it was typed.
    pub fn typed(&self, span: Span) -> &'a str {
        &self.source[self.original(span).range()]
    }

    /// Where `part`, counted from the start of `whole`, was typed.
    pub fn original_within(&self, whole: Span, part: Span) -> Span {
        self.original(Span::new(whole.start + part.start, whole.start + part.end))
    }

    /// Where a stretch of the folded text was typed.
    pub fn original(&self, span: Span) -> Span {
        let back = |at: usize| at + 2 * self.narrowed.partition_point(|&other| other < at);
        Span::new(back(span.start), back(span.end))
    }
}
