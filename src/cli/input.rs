//! The puzzles that a command works on.

use std::path::{Path, PathBuf};

use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use super::{Console, Failure, Status, files};
use crate::diagnostic::{Diagnostic, Source, did_you_mean, listed, print};
use crate::formats::{self, Format, Loaded};
use crate::lower::Entry;
use crate::model::{Metric, Puzzle};

/// One puzzle file.
#[derive(clap::Args)]
pub struct Input {
    /// A puzzle file in any format, a built-in example, or `-` for standard input
    pub file: PathBuf,
    #[command(flatten)]
    pub reading: Reading,
}

/// How puzzle files are read.
#[derive(clap::Args)]
pub struct Reading {
    /// Of several puzzles, take this one: its number from 1, or its title
    #[arg(long, value_name = "N|TITLE", display_order = 800)]
    pub puzzle: Option<String>,
    /// The file's format, where its content leaves a doubt
    #[arg(long, value_name = "FORMAT", display_order = 800)]
    pub from: Option<Format>,
    /// Settles what is random, such as `start shuffled`
    #[arg(long, value_name = "N", default_value_t = 0, display_order = 800)]
    pub seed: u64,
}

#[derive(clap::Args)]
pub struct MetricArg {
    /// What counts as one move: piece, straight, step, group, ... [default: the puzzle's own]
    #[arg(long, value_name = "METRIC")]
    metric: Option<Metric>,
}

impl MetricArg {
    pub fn of(&self, puzzle: &Puzzle) -> Result<Metric, Failure> {
        metric_for(puzzle, self.metric)
    }
}

/// The puzzles picked from one file. Their diagnostics have been printed.
pub struct Opened {
    pub source: Source,
    pub format: Format,
    pub entries: Vec<Entry>,
    /// How many puzzles the whole file holds.
    pub total: usize,
}

/// The `puzzle` field of a line of JSON.
#[derive(Serialize)]
#[serde(untagged)]
pub enum PuzzleName<'a> {
    Title(&'a str),
    Number(usize),
}

impl<'a> PuzzleName<'a> {
    pub fn of(puzzle: &'a Puzzle) -> Self {
        Self::new(&puzzle.about.title, puzzle.about.number)
    }

    fn new(title: &'a Option<String>, number: usize) -> Self {
        title.as_deref().map_or(Self::Number(number), Self::Title)
    }
}

#[derive(Serialize)]
struct ErrorLine<'a> {
    puzzle: PuzzleName<'a>,
    status: &'static str,
    message: String,
}

/// With `json`, gives a line to a failure that came before any puzzle was read.
pub fn noted<T>(result: Result<T, Failure>, json: bool, console: &Console) -> Result<T, Failure> {
    if let (Err(failure), true) = (&result, json) {
        console.json(&ErrorLine::new(PuzzleName::Number(1), failure.to_string()))?;
    }
    result
}

impl<'a> ErrorLine<'a> {
    fn new(puzzle: PuzzleName<'a>, message: String) -> Self {
        Self { puzzle, status: "error", message }
    }
}

impl Input {
    pub fn open(&self, console: &Console) -> Result<Opened, Failure> {
        self.reading.open(&self.file, console)
    }

    /// Runs `job` on each puzzle that compiled, and gives the worst status.
    ///
    /// With `json`, a puzzle that did not compile or whose job failed gets an `error` line.
    pub fn each(
        &self,
        console: &Console,
        json: bool,
        mut job: impl FnMut(&Opened, &Puzzle) -> Result<Status, Failure>,
    ) -> Result<Status, Failure> {
        let error_line = |puzzle: PuzzleName, message: String| match json {
            true => console.json(&ErrorLine::new(puzzle, message)),
            false => Ok(()),
        };
        let opened = noted(self.open(console), json, console)?;
        let mut worst = Status::Yes;
        for entry in &opened.entries {
            let name = PuzzleName::new(&entry.title, entry.number);
            let status = match entry.puzzle.as_ref().map(|puzzle| job(&opened, puzzle)) {
                Some(Ok(status)) => status,
                Some(Err(failure @ Failure::Write { .. })) => return Err(failure),
                Some(Err(failure)) => {
                    error_line(name, failure.to_string())?;
                    console.fail(failure)
                }
                None => {
                    let first = entry.diagnostics.iter().find(|fault| fault.is_error());
                    let message = first.map(|fault| print::short(&opened.source, fault));
                    error_line(name, message.unwrap_or_default().trim_end().into())?;
                    Status::Error
                }
            };
            worst = worst.max(status);
        }
        Ok(worst)
    }
}

impl Reading {
    pub fn open(&self, path: &Path, console: &Console) -> Result<Opened, Failure> {
        let bytes = files::read(path)?;
        let Loaded { source, format, compiled } =
            formats::load(&files::name_of(path), &bytes, self.from, self.seed);
        let (mut entries, mut diagnostics) = (compiled.entries, compiled.diagnostics);
        let total = entries.len();
        if diagnostics.iter().any(Diagnostic::is_error) {
            let diagnostics = std::mem::take(&mut diagnostics);
            entries = vec![Entry { number: 1, title: None, puzzle: None, diagnostics }];
        } else if let Some(wanted) = &self.puzzle {
            entries = vec![entries.swap_remove(pick(&entries, wanted)?)];
        }
        diagnostics.extend(entries.iter().flat_map(|entry| &entry.diagnostics).cloned());
        console.diagnose(&source, &diagnostics);
        Ok(Opened { source, format, entries, total })
    }
}

/// A number in range picks by place; anything else, by title.
fn pick(entries: &[Entry], wanted: &str) -> Result<usize, Failure> {
    let title: String = wanted.nfc().collect();
    let titled = |same: &dyn Fn(&str) -> bool| {
        entries.iter().position(|e| e.title.as_deref().is_some_and(same))
    };
    let number = wanted.parse::<usize>().ok();
    let found = entries
        .iter()
        .position(|entry| Some(entry.number) == number)
        .or_else(|| titled(&|other| other == title))
        .or_else(|| titled(&|other| other.to_lowercase() == title.to_lowercase()));
    found.ok_or_else(|| {
        let titles: Vec<&str> = entries.iter().filter_map(|entry| entry.title.as_deref()).collect();
        let hint = if titles.is_empty() || number.is_some() {
            format!("the puzzles are numbered from 1 to {}", entries.len())
        } else {
            did_you_mean(wanted, "titles", titles)
        };
        Failure::usage(format!("the file has no puzzle `{wanted}`"), hint)
    })
}

/// The metric that was asked for, if the puzzle can be counted in it, or else the puzzle's own.
pub fn metric_for(puzzle: &Puzzle, asked: Option<Metric>) -> Result<Metric, Failure> {
    let (metric, metrics) = (asked.unwrap_or(puzzle.about.metric), puzzle.model().metrics());
    if metrics.contains(&metric) {
        return Ok(metric);
    }
    Err(Failure::usage(
        format!("{} cannot be counted in the metric `{metric}`", puzzle.about.name()),
        format!("its metrics are {}", listed(metrics, "and")),
    ))
}
