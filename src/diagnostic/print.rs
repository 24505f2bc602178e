//! Diagnostics as text for a terminal, a build log or a screen reader.

use std::fmt;

use codespan_reporting::diagnostic as report;
use codespan_reporting::term::{self, termcolor::Buffer};

use super::excerpt::Excerpt;
use super::{Diagnostic, Severity, Source};

/// With the lines at fault underlined.
pub fn rich(source: &Source, diagnostic: &Diagnostic, colour: bool) -> String {
    emit(source, diagnostic, term::DisplayStyle::Rich, colour)
}

/// One `file:line:column: message` line.
pub fn short(source: &Source, diagnostic: &Diagnostic) -> String {
    emit(source, diagnostic, term::DisplayStyle::Short, false)
}

/// In sentences, with no drawing.
pub fn narrated(source: &Source, diagnostic: &Diagnostic) -> String {
    let file = miette::NamedSource::new(&source.name, source.text.clone());
    let mut text = String::new();
    let handler = miette::NarratableReportHandler::new().with_context_lines(0);
    match handler.render_report(&mut text, &Narration { file, diagnostic }) {
        Ok(()) => printable(&text) + "\n",
        Err(_) => printable(&diagnostic.message) + "\n",
    }
}

/// `text` without the control characters that could steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}")
}

fn emit(
    source: &Source,
    diagnostic: &Diagnostic,
    style: term::DisplayStyle,
    colour: bool,
) -> String {
    let excerpt = Excerpt::new(source, diagnostic);
    let labels = diagnostic.labels.iter().enumerate().filter_map(|(index, label)| {
        let style =
            if index == 0 { report::LabelStyle::Primary } else { report::LabelStyle::Secondary };
        Some(
            report::Label::new(style, (), excerpt.locate(label.span)?)
                .with_message(printable(&label.message)),
        )
    });
    let hint = diagnostic.hint.iter().map(|hint| format!("hint: {hint}"));
    let report = report::Diagnostic {
        severity: match diagnostic.severity {
            Severity::Error => report::Severity::Error,
            Severity::Warning => report::Severity::Warning,
            Severity::Note => report::Severity::Note,
        },
        code: Some(diagnostic.code.clone()).filter(|code| !code.is_empty()),
        message: printable(&diagnostic.message),
        labels: labels.collect(),
        notes: diagnostic.notes.iter().cloned().chain(hint).map(|note| printable(&note)).collect(),
    };
    let config = term::Config { display_style: style, ..term::Config::default() };
    let mut buffer = if colour { Buffer::ansi() } else { Buffer::no_color() };
    match term::emit_to_write_style(&mut buffer, &config, &excerpt, &report) {
        Ok(()) => String::from_utf8_lossy(buffer.as_slice()).into_owned(),
        Err(_) => format!("{}: {}\n", source.name, report.message),
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{}", diagnostic.message)]
struct Narration<'a> {
    diagnostic: &'a Diagnostic,
    file: miette::NamedSource<String>,
}

type Words<'a> = Option<Box<dyn fmt::Display + 'a>>;

impl miette::Diagnostic for Narration<'_> {
    fn code(&self) -> Words<'_> {
        Some(Box::new(Some(&self.diagnostic.code).filter(|code| !code.is_empty())?))
    }

    fn help(&self) -> Words<'_> {
        let lines = self.diagnostic.notes.iter().chain(&self.diagnostic.hint);
        let help = itertools::join(lines, "\n");
        if help.is_empty() { None } else { Some(Box::new(help)) }
    }

    fn severity(&self) -> Option<miette::Severity> {
        match self.diagnostic.severity {
            Severity::Error => None,
            Severity::Warning => Some(miette::Severity::Warning),
            Severity::Note => Some(miette::Severity::Advice),
        }
    }

    fn source_code(&self) -> Option<&dyn miette::SourceCode> {
        Some(&self.file)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = miette::LabeledSpan> + '_>> {
        let labels = self.diagnostic.labels.iter();
        Some(Box::new(labels.map(|l| miette::LabeledSpan::at(l.span, &l.message))))
    }
}
