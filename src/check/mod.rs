//! Move lists in every notation, judged by the rules.
//!
//! `read` turns text into actions, `readings` finds the legal moves that an action may mean, and
//! `follow` carries every reading to the end. Nothing here knows how a puzzle is searched.

mod action;
mod fault;
mod follow;
mod gather;
mod notation;
pub mod railway;
mod read;
mod readings;
mod repair;
mod unmet;
mod verdict;
mod warehouse;
mod why;
pub mod write;

pub use notation::Notation;
pub use repair::{Edit, EditKind, Repair, Unrepaired, repair};
pub use unmet::unmet;
pub use verdict::{Claim, Outcome, Verdict};

use crate::diagnostic::Diagnostic;
use crate::model::{Metric, Model, Puzzle};
use read::List;

/// No list is longer than this, once its run lengths are expanded.
pub const MAX_MOVES: usize = 1_000_000;
/// Nor do its moves spell out more steps than this between them.
const MAX_STEPS: usize = 10_000_000;

#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// The reading that is counted is the cheapest in this.
    pub metric: Metric,
    /// `None` tries each that the list could be in.
    pub notation: Option<Notation>,
    /// Where the list starts in the text that diagnostics are shown against.
    pub offset: usize,
    /// How many readings may be tried, besides an allowance for each token.
    pub most_work: u64,
    /// Asked often, with the bytes in use.
    pub may_go_on: &'a dyn Fn(usize) -> bool,
}

impl Options<'_> {
    pub fn new(metric: Metric) -> Self {
        Self { metric, notation: None, offset: 0, most_work: 10_000_000, may_go_on: &|_| true }
    }
}

/// Judges a move list. It is an error if no notation can read all of it.
pub fn check(puzzle: &Puzzle, text: &str, options: &Options) -> Result<Verdict, Box<Diagnostic>> {
    let mut judged = judge(&puzzle.models, puzzle.about.title.as_deref(), text, options);
    let diagnostics: Vec<&mut Diagnostic> = match &mut judged {
        Ok(verdict) => verdict.diagnostics().collect(),
        Err(fault) => vec![fault],
    };
    for label in diagnostics.into_iter().flat_map(|diagnostic| &mut diagnostic.labels) {
        label.span.start += options.offset;
        label.span.end += options.offset;
    }
    judged
}

fn judge(
    models: &[Model],
    title: Option<&str>,
    text: &str,
    options: &Options,
) -> Result<Verdict, Box<Diagnostic>> {
    let mut list = List::new(models, text, title).map_err(|fault| Box::new(fault.into()))?;
    let mut first = verdict::best(models, &list, options);
    if !first.as_ref().is_ok_and(Verdict::is_valid) && list.drop_bare_numbers() {
        first = match verdict::best(models, &list, options) {
            Ok(second) if first.as_ref().is_ok_and(|first| first.is_better_than(&second)) => first,
            Err(_) => first,
            second => second,
        };
    }
    // An unknown label may be made of known ones by chance, so only a solution is believed.
    if first.is_err() && list.part_labels() {
        return verdict::best(models, &list, options)
            .ok()
            .filter(Verdict::is_valid)
            .ok_or(())
            .or(first);
    }
    first
}

#[cfg(test)]
mod tests;
