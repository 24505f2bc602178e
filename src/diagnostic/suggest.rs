//! Wording that many hints share.

use itertools::Itertools;

use crate::spelling::joined;

/// The known name closest to `word`, if one is close enough to be a slip.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let length = word.chars().count();
    // Any single letter is one edit from any other, so only its case can be a slip.
    let allowed = if length > 64 { 0 } else { (length + 1) / 3 };
    let near = |name: &&str| name.chars().count().abs_diff(length) <= allowed;
    let distance = |name: &'a str| (strsim::osa_distance(&word, &name.to_lowercase()), name);
    let best = known.into_iter().filter(near).map(distance).min_by_key(|found| found.0)?;
    (best.0 <= allowed).then_some(best.1)
}

/// "did you mean `x`?", if `word` may be a slip for one of the known names.
pub fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    nearest(word, known).map(|name| format!("did you mean `{name}`?"))
}

/// A [`suggestion`], or else the names there are: "the `what` are ...".
pub fn did_you_mean<'a>(
    word: &str,
    what: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    let known: Vec<&str> = known.into_iter().unique().collect();
    match suggestion(word, known.iter().copied()) {
        Some(hint) => hint,
        None if known.is_empty() => format!("there are no {what} yet"),
        None => format!("the {what} are {}", listed(known, "and")),
    }
}

/// "a, b and c", cut short if there are many. Print uses [`joined`], which leaves nothing out.
pub fn listed(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    const MOST: usize = 16;
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > MOST {
        let more = items.len() - MOST + 1;
        items.truncate(MOST - 1);
        items.push(format!("{more} more"));
    }
    joined(items, conjunction)
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
