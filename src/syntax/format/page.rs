//! The lines being written, with their comments kept apart until they can be aligned.

use unicode_width::UnicodeWidthStr;

use crate::spelling::narrow;

/// A longer line does not push the comments of its neighbours to the right.
const WIDEST_ALIGNED: usize = 60;

#[derive(Default)]
pub struct Page {
    lines: Vec<Line>,
    open: Line,
}

#[derive(Default)]
struct Line {
    code: String,
    comment: String,
}

impl Page {
    pub fn write(&mut self, code: &str) {
        self.open.code += code;
    }

    pub fn ends_with(&self, last: char) -> bool {
        self.open.code.ends_with(last)
    }

    /// Takes the comment, if there is one, from a stretch that holds nothing else but spaces.
    pub fn comment(&mut self, gap: &str) {
        if let Some(at) = gap.find(|c| narrow(c) == '/') {
            self.open.comment = gap[at..].trim_end().into();
        }
    }

    pub fn end_line(&mut self) {
        self.lines.push(std::mem::take(&mut self.open));
    }

    /// One blank line between paragraphs, and the comments of each in one column.
    pub fn finish(mut self, line_end: &str) -> String {
        self.end_line();
        let is_blank = |line: &Line| line.code.is_empty() && line.comment.is_empty();
        let paragraphs = self.lines.split(is_blank).filter(|lines| !lines.is_empty());
        let paragraphs: Vec<String> = paragraphs.map(|lines| paragraph(lines, line_end)).collect();
        paragraphs.join(line_end)
    }
}

fn paragraph(lines: &[Line], line_end: &str) -> String {
    let trails = |line: &Line| !line.comment.is_empty() && !line.code.trim_start().is_empty();
    let widths = lines.iter().filter(|line| trails(line)).map(|line| line.code.width());
    let column = widths.filter(|&width| width <= WIDEST_ALIGNED).max().unwrap_or(0);
    let write = |line: &Line| {
        let gap = if trails(line) { column.saturating_sub(line.code.width()) + 2 } else { 0 };
        [&line.code, &" ".repeat(gap), &line.comment, line_end].concat()
    };
    lines.iter().map(write).collect()
}
