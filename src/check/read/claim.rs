//! The count that closes a list: "81 moves (90)."

use super::grammar::{Rule, parts};
use super::words::Word;
use crate::model::{Metric, Model};
use crate::spelling::ordinary;

/// No claim has more words than this, nor a word of so many bytes.
const MOST_WORDS: usize = 12;
const LONG_WORD: usize = 40;

/// A count as it was claimed. A plain "81 moves" names no metric.
pub type Claimed = (Option<Metric>, u32);

/// Takes the closing claim off the end of `words`.
pub fn take(model: &Model, text: &str, words: &mut Vec<Word>) -> Vec<Claimed> {
    let read = |from: usize| {
        let spelt = words[from..].iter().map(|word| text[word.span.range()].chars().map(ordinary));
        let line = itertools::join(spelt.map(String::from_iter), " ");
        Some((from, claimed(model, &line)?))
    };
    let short =
        words.iter().rev().take(MOST_WORDS).take_while(|word| word.span.range().len() < LONG_WORD);
    let Some((from, claims)) = (words.len() - short.count()..words.len()).find_map(read) else {
        return Vec::new();
    };
    words.truncate(from);
    claims
}

fn claimed(model: &Model, line: &str) -> Option<Vec<Claimed>> {
    let mut claims: Vec<Claimed> = Vec::new();
    for part in parts(Rule::claim, line)? {
        match part.as_rule() {
            Rule::amount => {
                let noun = part.as_str().rsplit(' ').next()?;
                if model.pieces.iter().any(|piece| piece.label == noun) {
                    return None;
                }
                let mut inner = part.into_inner();
                let count = inner.next()?.as_str().parse().ok()?;
                let metric = match inner.next().map(|unit| unit.as_str().to_lowercase()) {
                    None => None,
                    Some(unit) if unit.starts_with("push") => Some(Metric::Step),
                    Some(unit) => Some(unit.parse().ok()?),
                };
                claims.push((metric.filter(|metric| model.metrics().contains(metric)), count));
            }
            // The book counts in `piece`, with `straight` in brackets.
            Rule::bracketed if model.railway.is_none() => {
                claims[0].0.get_or_insert(Metric::Piece);
                claims.push((Some(Metric::Straight), part.as_str().parse().ok()?));
            }
            _ => {}
        }
    }
    Some(claims)
}
