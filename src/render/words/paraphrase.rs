//! A condition as its author wrote it, eased into English.
//!
//! The language was made to be read aloud, so this only adds the verbs and spells out the signs.

use itertools::Itertools;

use crate::spelling::{QUOTE_MARKS, joined};

const SIGNS: [(&str, &str); 9] = [
    ("=", "is"),
    ("!=", "is not"),
    ("≠", "is not"),
    ("<", "is less than"),
    (">", "is more than"),
    ("<=", "is at most"),
    ("≤", "is at most"),
    (">=", "is at least"),
    ("≥", "is at least"),
];
/// Verbs that English needs an "is" for.
const PLACINGS: [&str; 8] = ["at", "in", "partly", "unmoved", "above", "below", "left", "right"];
const VERBS: [(&str, &str); 4] =
    [("touches", "touch"), ("sees", "see"), ("matches", "match"), ("reads", "read")];
const GIVEN: [&str; 6] = ["pieces", "rows", "columns", "diagonals", "tracks", "corners"];

/// What stands in quotes is kept as it is, whatever words and signs it holds.
pub fn plainly(quote: &str) -> String {
    let mut quoted = Vec::new();
    let lines = quote.lines().map(|line| masked(line, &mut quoted));
    let said = eased(&lines.filter(|line| !line.is_empty()).join(" / "));
    let unmasked = |(index, part): (usize, &str)| {
        let number = part.parse::<usize>().ok().filter(|_| index % 2 == 1);
        number.and_then(|number| quoted.get(number)).cloned().unwrap_or_else(|| part.into())
    };
    said.split('"').enumerate().map(unmasked).collect()
}

/// A line without its comment. Each quotation is added to `quoted`, and its index stands for it.
fn masked(line: &str, quoted: &mut Vec<String>) -> String {
    let (mut text, mut letters) = (String::new(), line.chars());
    while let Some(letter) = letters.next() {
        if letter == '/' && letters.as_str().starts_with('/') {
            break;
        } else if QUOTE_MARKS.contains(&letter) {
            let mut is_escaped = false;
            let rest = letters.by_ref().take_while_inclusive(|next| {
                // Only its like closes a straight quote.
                let is_mark = if letter == '"' { *next == '"' } else { QUOTE_MARKS.contains(next) };
                let closes = is_mark && !is_escaped;
                is_escaped = !is_escaped && *next == '\\';
                !closes
            });
            text += &format!("\"{}\"", quoted.len());
            quoted.push(std::iter::once(letter).chain(rest).collect());
        } else {
            text.push(letter);
        }
    }
    text.trim().into()
}

fn eased(text: &str) -> String {
    let text = text.replace("{ / ", "{ ").replace(" / }", " }");
    // A count or a sum is one word, whatever spaces it holds.
    let is_open = |word: &str| {
        (word.starts_with("count(") || word.starts_with("sum("))
            && word.matches('(').count() > word.matches(')').count()
    };
    let merged = text.split_whitespace().map(String::from).coalesce(|word, next| {
        if is_open(&word) { Ok(format!("{word} {next}")) } else { Err((word, next)) }
    });
    let merged: Vec<String> = merged.collect();
    let words: Vec<&str> = merged.iter().map(String::as_str).collect();
    let mut rest = &words[..];
    for opener in [&["goal"][..], &["never"], &["in", "passing"]] {
        rest = rest.strip_prefix(opener).unwrap_or(rest);
    }
    let mut said = Vec::new();
    while !rest.is_empty() {
        let (phrase, used) = phrase(rest);
        said.push(phrase);
        rest = &rest[used..];
    }
    said.join(" ")
}

/// The first clause or joining word, and how many words it took.
fn phrase(words: &[&str]) -> (String, usize) {
    let through = |end: char| words.iter().position(|word| word.ends_with(end)).map(|at| at + 1);
    let mut depth = 0;
    let ends_clause = |word: &&str| {
        let ends = depth == 0 && ["and", "or", "then", "for", "except"].contains(word);
        depth += word.matches(['{', '(']).count() as i32 - word.matches(['}', ')']).count() as i32;
        ends
    };
    let length = words.iter().position(ends_clause).unwrap_or(words.len());
    match (words[0], through(':').filter(|&end| end <= length)) {
        _ if length == 0 => (words[0].into(), 1),
        ("every" | "some" | "no", Some(end)) if end > 3 => (quantifier(&words[..end]), end),
        _ => (clause(&words[..length]), length),
    }
}

/// `some p, q in pieces:` is "for some pieces p and q,".
fn quantifier(words: &[&str]) -> String {
    let bare = words[1..].iter().map(|word| word.trim_end_matches([',', ':']));
    let bare: Vec<&str> = bare.filter(|&word| word != "all").collect();
    let (names, domain) = bare.split_at(bare.iter().position(|&word| word == "in").unwrap_or(0));
    let (domain, named) = (domain.get(1..).unwrap_or_default(), joined(names.iter(), "and"));
    if !domain.iter().all(|word| GIVEN.contains(word)) {
        return format!("for {} {named} in {},", words[0], joined(domain.iter(), "or"));
    }
    let several = names.len() > 1;
    let nouns = domain.iter().map(|noun| if several { noun } else { noun.trim_end_matches('s') });
    let how_many = if several && words[0] == "every" { "all" } else { words[0] };
    format!("for {how_many} {} {named},", joined(nouns, "or"))
}

fn clause(words: &[&str]) -> String {
    let (denied, words) = words.strip_prefix(&["not"]).map_or((false, words), |rest| (true, rest));
    let (subject, plural, rest) = match words {
        [first, ..] if first.starts_with('{') && !denied => {
            let pattern = words.join(" ").replace("{ ", "“").replace(" }", "”");
            return format!("the pieces form {}", pattern.replace('{', "“").replace('}', "”"));
        }
        [attribute, "differs", "in", regions @ ..] if !denied => {
            let regions =
                regions.iter().map(|word| word.trim_end_matches(',')).filter(|&word| word != "all");
            return format!("no {attribute} is repeated in {}", joined(regions.map(each), "or"));
        }
        ["pieces", rest @ ..] => ("a piece".into(), false, rest),
        ["start", rest @ ..] if rest.first().is_none_or(|verb| !PLACINGS.contains(verb)) => {
            ("the pieces lie as at the start".into(), true, rest)
        }
        ["any", "pieces", rest @ ..] => ("some piece".into(), false, rest),
        ["any", name, rest @ ..] => (format!("some {name}"), false, rest),
        ["all", name, rest @ ..] => (format!("all {name}"), true, rest),
        ["others", rest @ ..] => ("the others".into(), true, rest),
        [first, rest @ ..] => (term(first), false, rest),
        [] => return "not".into(),
    };
    let told = rest.iter().map(|&word| match word {
        "pieces" if subject == "a piece" => "another".into(),
        "pieces" => "a piece".into(),
        _ => term(word),
    });
    let told = told.format(" ").to_string().replace("from anywhere", "from any starting place");
    let plain = |verb: &str| {
        VERBS.iter().find(|known| known.0 == verb).map(|known| told.replacen(known.0, known.1, 1))
    };
    let (verb, not) = (if plural { "are" } else { "is" }, if denied { " not" } else { "" });
    match rest.first() {
        Some(first) if PLACINGS.contains(first) => format!("{subject} {verb}{not} {told}"),
        Some(&"is") if denied => format!("{subject} {}", told.replacen("is", "is not", 1)),
        Some(verb) if denied && let Some(told) = plain(verb) => {
            format!("{subject} does not {told}")
        }
        _ if denied => format!("it is not so that {subject} {told}"),
        _ => format!("{subject} {told}").trim_end().into(),
    }
}

/// "any row" for `rows`.
fn each(region: &str) -> String {
    if GIVEN.contains(&region) {
        format!("any {}", region.trim_end_matches('s'))
    } else {
        region.into()
    }
}

fn term(word: &str) -> String {
    if let Some(sign) = SIGNS.iter().find(|sign| sign.0 == word) {
        return sign.1.into();
    }
    for (function, meaning) in [("count(", "the number of"), ("sum(", "the sum of")] {
        if let Some(inner) = word.strip_prefix(function).and_then(|rest| rest.strip_suffix(')')) {
            return match inner.split_once(": ") {
                Some((counted, test)) => format!("{meaning} {counted} for which {}", eased(test)),
                None => format!("{meaning} {inner}"),
            };
        }
    }
    match word.split_once('.') {
        Some((owner, name)) if !word.contains('"') && name.starts_with(char::is_alphabetic) => {
            format!("{owner}’s {name}")
        }
        _ => word.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn conditions_read_as_english() {
        for (written, said) in [
            ("A at top right and others unmoved", "A is at top right and the others are unmoved"),
            ("never any pieces in a1:c1", "some piece is in a1:c1"),
            (
                "never in passing some p, q in pieces: p touches q and p.colour = q.colour",
                "for some pieces p and q, p touches q and p’s colour is q’s colour",
            ),
            (
                "some p in pieces: p.row < 6 and not p above pieces",
                "for some piece p, p’s row is less than 6 and p is not above a piece",
            ),
            (
                "every r in rows, columns, diagonals: sum(r) = 30",
                "for every row, column or diagonal r, the sum of r is 30",
            ),
            ("count(cars in dock) is even", "the number of cars in dock is even"),
            (
                "count(r in rows: r is full) > 1",
                "the number of r in rows for which r is full is more than 1",
            ),
            ("{\n A A // top\n B .\n} anywhere", "the pieces form “A A / B .” anywhere"),
            ("never pieces matches pieces", "a piece matches another"),
            ("colour differs in rows, dock", "no colour is repeated in any row or dock"),
            ("not rim reads \"AB\"", "rim does not read \"AB\""),
            (r#""“a//b”" above “x = y” // "note"#, r#""“a//b”" is above “x = y”"#),
            (r#"rim reads "\" and 0" or "0" at a1"#, r#"rim reads "\" and 0" or "0" is at a1"#),
        ] {
            assert_eq!(plainly(written), said);
        }
    }
}
