//! What a list comes to.

use std::cmp::Reverse;

use itertools::Itertools;

use super::fault::{Fault, abridged};
use super::follow::{Follower, Reading};
use super::read::{List, Script};
use super::{Notation, Options, action, gather, unmet, why};
use crate::diagnostic::Diagnostic;
use crate::model::{Metric, Model, Move, Position};
use crate::rules::{self, Counts};

#[derive(Clone, Debug)]
pub struct Verdict {
    pub outcome: Outcome,
    /// The index of the puzzle's model that the moves belong to.
    pub model: usize,
    /// The reading that was counted, as far as it is legal.
    pub moves: Vec<Move>,
    /// Where those moves lead.
    pub position: Position,
    pub counts: Counts,
    pub notation: Notation,
    /// How many different positions the readings had reached there.
    pub positions: usize,
    /// The counts that close the list.
    pub claims: Vec<Claim>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub enum Outcome {
    Valid,
    /// Every move is legal, and the goal does not hold after the last.
    Incomplete,
    /// No reading survives this token, counted from 1.
    Illegal {
        number: usize,
        fault: Box<Diagnostic>,
    },
    /// There were too many readings to follow past this token.
    Limit {
        number: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Claim {
    pub metric: Metric,
    pub claimed: u32,
    /// The least count in that metric of a reading that reaches the goal.
    pub found: Option<u32>,
}

impl Claim {
    pub fn holds(&self) -> bool {
        self.found.is_some_and(|found| found <= self.claimed)
    }
}

impl Verdict {
    pub fn is_valid(&self) -> bool {
        matches!(self.outcome, Outcome::Valid)
    }

    /// Valid, then perhaps valid, then legal, then legal for longest.
    pub(super) fn is_better_than(&self, other: &Self) -> bool {
        let standing = |verdict: &Self| match verdict.outcome {
            Outcome::Valid => (3, 0),
            Outcome::Limit { .. } => (2, 0),
            Outcome::Incomplete => (1, 0),
            Outcome::Illegal { number, .. } => (0, number),
        };
        standing(self) > standing(other)
    }

    pub(super) fn diagnostics(&mut self) -> impl Iterator<Item = &mut Diagnostic> {
        let fault = match &mut self.outcome {
            Outcome::Illegal { fault, .. } => Some(&mut **fault),
            _ => None,
        };
        self.warnings.iter_mut().chain(fault)
    }
}

/// The verdict of the notation and the model that do best.
pub(super) fn best(
    models: &[Model],
    list: &List,
    options: &Options,
) -> Result<Verdict, Box<Diagnostic>> {
    let scripts = list.scripts(options.notation).map_err(|fault| Box::new(fault.into()))?;
    if let Some(unread) = scripts.first().and_then(unread) {
        return Err(Box::new(unread));
    }
    let mut best: Option<(Verdict, &Script)> = None;
    for (script, &index) in scripts.iter().cartesian_product(&list.models) {
        // Words that are labels, and solve the puzzle so, are not directions.
        if script.notation.is_letters()
            && best.as_ref().is_some_and(|b| b.0.is_valid() && !b.1.notation.is_letters())
        {
            break;
        }
        let verdict = Verdict { model: index, ..of_script(&models[index], list, script, options) };
        let rank = |verdict: &Verdict| verdict.counts.rank(options.metric);
        let wins = |(best, _): &(Verdict, _)| {
            verdict.is_better_than(best) || verdict.is_valid() && rank(&verdict) < rank(best)
        };
        if best.as_ref().is_none_or(wins) {
            best = Some((verdict, script));
        }
    }
    let (mut verdict, script) = best.expect("the full notation is always tried");
    verdict.warnings.clone_from(&list.warnings);
    for &(metric, claimed) in &list.claims {
        let metric = metric.unwrap_or(match verdict.notation {
            Notation::Lurd => Metric::Walk,
            Notation::Book if models[0].keeper().is_some() => Metric::Piece,
            _ => options.metric,
        });
        let mut found = verdict.counts.get(metric).filter(|_| verdict.is_valid());
        // Another reading may be cheaper in a metric other than the chosen one.
        if found.is_some_and(|found| found > claimed) && metric != options.metric {
            let other =
                of_script(&models[verdict.model], list, script, &Options { metric, ..*options });
            found = other.counts.get(metric).filter(|_| other.is_valid()).or(found);
        }
        verdict.claims.push(Claim { metric, claimed, found });
    }
    Ok(verdict)
}

fn unread(script: &Script) -> Option<Diagnostic> {
    let first = script.faults.first()?.clone();
    Some(match (script.faults.len() - 1, script.whole) {
        (0, _) => first,
        (1, _) => first.with_note("one more word of the list cannot be read"),
        (more, true) => first.with_note(format!("{more} more words of the list cannot be read")),
        (_, false) => first.with_note("many more words of the list cannot be read"),
    })
}

fn of_script(model: &Model, list: &List, script: &Script, options: &Options) -> Verdict {
    let follower = Follower::new(model, script, options);
    let (readings, failure) = follower.follow(script);
    let positions =
        readings.iter().map(|reading| follower.plain(&reading.position)).unique().count();
    let merit = |reading: &&Reading| match failure {
        None if rules::is_solved(model, &reading.position) => {
            (0, Reverse(0), follower.rank(reading))
        }
        None => {
            (1 + unmet::shortfall(model, &reading.position), Reverse(0), follower.rank(reading))
        }
        // Of the boards to show, the likeliest is the one where pieces went as far as they could.
        Some((index, _)) => {
            let count = |metric| reading.tally.counts.get(metric).unwrap_or(0);
            let far = match script.action(&script.tokens[index]) {
                action::Action::Shunt(order) => {
                    super::railway::progress(model, &reading.position, order)
                }
                _ => count(Metric::Step),
            };
            (count(Metric::Straight) as usize, Reverse(far), follower.rank(reading))
        }
    };
    let reading = readings.iter().min_by_key(merit).expect("some reading reached this far");
    let notation = notation_of(script);
    let outcome = match failure {
        None if rules::is_solved(model, &reading.position) => Outcome::Valid,
        None => Outcome::Incomplete,
        Some((index, Some(_))) => Outcome::Limit { number: script.tokens[index].number as usize },
        Some((index, None)) => {
            let (token, scene) = (&script.tokens[index], follower.scene(reading));
            let (number, action) = (token.number as usize, script.action(token));
            let fault = Fault::Illegal {
                number,
                word: abridged(&list.text[token.span.range()]),
                why: why::why(scene, action, notation),
                span: token.span,
                hint: why::legal_moves(scene, action, notation),
            };
            Outcome::Illegal { number, fault: Box::new(fault.into()) }
        }
    };
    let (moves, counts) = match notation.is_letters() {
        true => gather::gather(model, reading.moves()),
        false => (reading.moves(), reading.tally.counts),
    };
    let (position, claims, warnings) = (reading.position.clone(), Vec::new(), Vec::new());
    Verdict { outcome, model: 0, moves, position, counts, notation, positions, claims, warnings }
}

/// The full notation and the book's are read alike: a list is the book's if it leaves work to do.
pub(super) fn notation_of(script: &Script) -> Notation {
    let is_loose =
        |action: &_| matches!(action, action::Action::Slide(_, action::Course::Hinted { .. }));
    match script.notation {
        Notation::Full if script.actions.iter().any(is_loose) => Notation::Book,
        notation => notation,
    }
}
