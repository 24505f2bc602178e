//! One open file, and what stands at a place in it.

use std::cell::OnceCell;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::diagnostic::{Diagnostic, Label, Lines, MOST_FAULTS, Severity, Span};
use crate::lower::{self, Compiled};
use crate::model::{Coord, Model};
use crate::spelling::plain;
use crate::syntax;
use crate::syntax::outline::{Definition, Meaning, Outline, Word, outline};

pub struct Document {
    pub text: String,
    compiled: OnceCell<Compiled>,
    outlines: OnceCell<Vec<Outline>>,
}

impl Document {
    pub fn new(text: String) -> Self {
        Self { text, compiled: OnceCell::new(), outlines: OnceCell::new() }
    }

    pub fn lines(&self) -> Lines<'_> {
        Lines::new(&self.text)
    }

    pub fn range(&self, span: Span) -> Value {
        range(&self.lines(), span)
    }

    fn compiled(&self) -> &Compiled {
        self.compiled.get_or_init(|| lower::compile(&self.text, 0))
    }

    /// The outlines of the puzzles up to the one that holds `at`.
    fn outlines(&self, at: usize) -> &[Outline] {
        let all = self.outlines.get_or_init(|| outline(&self.text));
        &all[..all.partition_point(|puzzle| puzzle.start <= at).max(1).min(all.len())]
    }

    pub fn outline(&self, at: usize) -> Option<&Outline> {
        self.outlines(at).last()
    }

    pub fn model(&self, at: usize) -> Option<&Model> {
        let entry = self.compiled().entries.get(self.outlines(at).len().checked_sub(1)?)?;
        Some(entry.puzzle.as_ref()?.model())
    }

    /// The statement that holds `at`, up to there; or else the line.
    pub fn before(&self, at: usize) -> &str {
        let line = self.text[..at].rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let statement = self.outline(at).and_then(|outline| outline.statement(at));
        self.text[statement.map_or(line, |span| span.start)..at].trim_start()
    }

    pub fn word(&self, at: usize) -> Option<Word> {
        syntax::outline::word(&self.text, at)
    }

    /// The names that can be used at `at`: the puzzle's own, and those of the puzzles it is like.
    pub fn names(&self, at: usize) -> Vec<&Definition> {
        let (mut names, mut wanted) = (Vec::new(), None);
        for (age, puzzle) in self.outlines(at).iter().rev().enumerate() {
            let title = puzzle.definitions.iter().find(|name| name.meaning == Meaning::Puzzle);
            if age == 0 || title.is_some_and(|title| Some(&title.name) == wanted) {
                names.extend(&puzzle.definitions);
                wanted = puzzle.like.as_ref();
            } else {
                names.extend(title);
            }
        }
        names
    }

    /// A piece and a place may share a name, so the words before it decide.
    pub fn resolve(&self, word: &Word) -> Option<&Definition> {
        let before = plain(self.before(word.span.start)).to_lowercase();
        let is_place = before.rsplit(|c: char| !c.is_alphanumeric()).find_map(|word| match word {
            "at" | "in" | "of" | "track" | "place" | "places" | "region" | "line" => Some(true),
            "and" | "or" | "then" | "for" | "except" => Some(false),
            _ => None,
        });
        let is_title = before.starts_with("puzzle");
        let named = self
            .names(word.span.start)
            .into_iter()
            .filter(|name| name.name == word.name && (name.meaning == Meaning::Puzzle) == is_title);
        named.min_by_key(|name| {
            (name.span != word.span, name.meaning.is_place() != (is_place == Some(true)))
        })
    }

    pub fn definition(&self, uri: &str, at: usize) -> Option<Value> {
        let word = self.word(at)?;
        let span = self.resolve(&word).map(|name| name.span).or_else(|| {
            let board = &self.model(at)?.board;
            Some(board.place(board.cell(Coord::parse(&word.name)?)?).span)
        })?;
        Some(json!({ "uri": uri, "range": self.range(span) }))
    }

    pub fn formatting(&self) -> Option<Value> {
        let formatted = syntax::format(&self.text).ok()?;
        let edit =
            json!({ "range": self.range(Span::new(0, self.text.len())), "newText": formatted });
        Some(if formatted == self.text { json!([]) } else { json!([edit]) })
    }

    pub fn diagnostics(&self, uri: &str) -> Vec<Value> {
        let lines = self.lines();
        let related = |label: &Label| {
            let location = json!({ "uri": uri, "range": range(&lines, label.span) });
            json!({ "location": location, "message": label.message })
        };
        let convert = |diagnostic: &Diagnostic| {
            let hint = diagnostic.hint.iter().map(|hint| format!("hint: {hint}"));
            json!({
                "range": range(&lines, diagnostic.span().unwrap_or_default()),
                "severity": match diagnostic.severity {
                    Severity::Error => 1,
                    Severity::Warning => 2,
                    Severity::Note => 3,
                },
                "code": diagnostic.code,
                "source": "taquin",
                "message": std::iter::once(diagnostic.message.clone()).chain(hint).join("\n"),
                "relatedInformation": diagnostic.labels.iter().skip(1).map(related).collect_vec(),
            })
        };
        self.compiled().all_diagnostics().take(MOST_FAULTS).map(convert).collect()
    }
}

fn range(lines: &Lines, span: Span) -> Value {
    json!({ "start": lines.place(span.start), "end": lines.place(span.end) })
}
