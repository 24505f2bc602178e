//! The part of a source that is safe and useful to show beside one diagnostic.

use std::ops::Range;

use codespan_reporting::files::{Error, Files, SimpleFile};

use super::{Diagnostic, Source, Span};

/// Bytes kept on each side of a fault in a long line, such as a whole move list.
const CONTEXT: usize = 48;
const LONG_LINE: usize = 200;

/// A window on the source that still counts lines and columns as the whole file does.
pub struct Excerpt<'a> {
    file: SimpleFile<&'a str, String>,
    window: Span,
    lines_before: usize,
    columns_before: usize,
}

impl<'a> Excerpt<'a> {
    pub fn new(source: &'a Source, diagnostic: &Diagnostic) -> Self {
        let text = &source.text;
        let line_start = |at| text[..text.floor_char_boundary(at)].rfind('\n').map_or(0, |i| i + 1);
        let line_end = |at| {
            let at = text.floor_char_boundary(at);
            text[at..].find('\n').map_or(text.len(), |i| at + i)
        };
        let fault = diagnostic.span().unwrap_or_default();
        let all = diagnostic.labels.iter().fold(fault, |all, label| all.to(label.span));
        let mut window = Span::new(line_start(all.start), line_end(all.end));
        if text[window.range()].lines().any(|line| line.len() > LONG_LINE) {
            let start = fault.start.saturating_sub(CONTEXT).max(line_start(fault.start));
            let end = (fault.end.min(fault.start + LONG_LINE) + CONTEXT).min(line_end(fault.start));
            window = Span::new(text.floor_char_boundary(start), text.floor_char_boundary(end));
        }
        // A control character could steer the terminal. Its stand-in keeps every offset.
        let mut shown = String::new();
        for c in text[window.range()].chars() {
            match c {
                '\n' | '\t' => shown.push(c),
                '\r' => shown.push(' '),
                _ if c.is_control() => shown.push_str(&"?".repeat(c.len_utf8())),
                _ => shown.push(c),
            }
        }
        Self {
            file: SimpleFile::new(&source.name, shown),
            window,
            lines_before: text[..window.start].matches('\n').count(),
            columns_before: text[line_start(window.start)..window.start].chars().count(),
        }
    }

    /// Where `span` lies in the window, if it starts there.
    pub fn locate(&self, span: Span) -> Option<Range<usize>> {
        let Span { start, end } = self.window;
        (start..=end).contains(&span.start).then(|| span.start - start..span.end.min(end) - start)
    }
}

impl<'a> Files<'a> for Excerpt<'a> {
    type FileId = ();
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, (): ()) -> Result<&'a str, Error> {
        Ok(self.file.name())
    }

    fn source(&'a self, (): ()) -> Result<&'a str, Error> {
        Ok(self.file.source())
    }

    fn line_index(&'a self, (): (), byte: usize) -> Result<usize, Error> {
        self.file.line_index((), byte)
    }

    fn line_range(&'a self, (): (), line: usize) -> Result<Range<usize>, Error> {
        self.file.line_range((), line)
    }

    fn line_number(&'a self, (): (), line: usize) -> Result<usize, Error> {
        Ok(self.lines_before + line + 1)
    }

    fn column_number(&'a self, (): (), line: usize, byte: usize) -> Result<usize, Error> {
        let hidden = if line == 0 { self.columns_before } else { 0 };
        Ok(hidden + self.file.column_number((), line, byte)?)
    }
}
