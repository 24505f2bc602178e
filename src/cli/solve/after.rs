//! `--after`: a puzzle taken up where a move list leaves it.

use crate::check::{self, Options, Outcome, Verdict};
use crate::cli::check::List;
use crate::cli::{Console, Failure, Status};
use crate::model::{About, Metric, Model, Puzzle};
use crate::rules::Counts;

pub const TOO_VAGUE: &str = "the moves of `--after` have too many readings to follow";

/// The puzzle that is left once `list` has been played, and the counts of the list. `None`, with a
/// note, if a limit came first. Par is for the whole of a puzzle, so this one has none.
pub fn play(
    list: &List,
    console: &Console,
    puzzle: &Puzzle,
    metric: Metric,
) -> Result<Option<(Puzzle, Counts)>, Failure> {
    let judged = match list.legal(console, puzzle, metric, None) {
        Ok(judged) => judged,
        Err(Status::Limit) => return Ok(None),
        Err(_) => {
            let message = "the moves of `--after` cannot be played";
            return Err(Failure::usage(message, "`taquin check` judges a list"));
        }
    };
    let about = About { par: None, ..puzzle.about.clone() };
    let mut models = Vec::new();
    for (index, model) in puzzle.models.iter().enumerate() {
        // A list that names no choice may be legal for several, and each is still open.
        let for_this_choice = || {
            let alone = Puzzle { about: about.clone(), models: vec![model.clone()] };
            check::check(&alone, list.text(), &Options::new(metric)).ok()
        };
        let verdict = if index == judged.model { Some(judged.clone()) } else { for_this_choice() };
        let Some(Verdict { outcome, position, positions, .. }) = verdict else { continue };
        match outcome {
            Outcome::Incomplete if positions > 1 => {
                return Err(Failure::usage(
                    format!("the moves of `--after` can end in {positions} different positions"),
                    "say where each piece goes, as in `A:D2R`",
                ));
            }
            Outcome::Valid | Outcome::Incomplete => {
                models.push(Model { start: position, ..model.clone() });
            }
            Outcome::Illegal { .. } => {}
            // With a choice left out, nothing that the search found would be proved.
            Outcome::Limit { .. } => {
                console.note(format_args!("{TOO_VAGUE}"));
                return Ok(None);
            }
        }
    }
    Ok(Some((Puzzle { about, models }, judged.counts)))
}
