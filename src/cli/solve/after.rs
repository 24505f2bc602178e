//! `--after`: a puzzle taken up where a move list leaves it.

use crate::check::{self, Options, Outcome, Verdict};
use crate::cli::Failure;
use crate::model::{About, Metric, Model, Puzzle};

/// The puzzle that is left once `text`, whose verdict is `judged`, has been played. Par is for the
/// whole of a puzzle, so this one has none.
pub fn rest_of(
    puzzle: &Puzzle,
    text: &str,
    judged: &Verdict,
    metric: Metric,
) -> Result<Puzzle, Failure> {
    let about = About { par: None, ..puzzle.about.clone() };
    let mut models = Vec::new();
    for (index, model) in puzzle.models.iter().enumerate() {
        // A list that names no choice may be legal for several, and each is still open.
        let for_this_choice = || {
            let alone = Puzzle { about: about.clone(), models: vec![model.clone()] };
            check::check(&alone, text, &Options::new(metric)).ok()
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
            Outcome::Illegal { .. } | Outcome::Limit { .. } => {}
        }
    }
    Ok(Puzzle { about, models })
}
