//! Statements that would cost the parser too much stack or memory.

use super::keywords::{first_word, is_about};

/// Bytes in one statement.
const LONGEST_STATEMENT: usize = 512 << 10;
/// How deep brackets may nest, and how many `not`s and quantifiers one statement may hold.
const MOST_NESTING: usize = 64;

/// The limit that a statement passes, in the words of `Fault::TooLarge`, and its value.
pub fn limit_passed(statement: &str) -> Option<(&'static str, usize)> {
    // A move list is one token to this parser, however long it is.
    if statement.len() > LONGEST_STATEMENT
        && !first_word(statement).eq_ignore_ascii_case("solution")
    {
        return Some(("many bytes in one statement", LONGEST_STATEMENT));
    }
    let is_deep = !is_about(statement) && nesting(statement) > MOST_NESTING;
    is_deep.then_some(("deep a condition", MOST_NESTING))
}

fn nesting(statement: &str) -> usize {
    let depths = statement.bytes().scan(0_usize, |depth, b| {
        *depth = (*depth + usize::from(b == b'(')).saturating_sub(usize::from(b == b')'));
        Some(*depth)
    });
    let nests =
        |word: &&str| ["not", "every", "some", "no"].iter().any(|k| k.eq_ignore_ascii_case(word));
    let words = statement.split(|c: char| !c.is_alphanumeric()).filter(nests);
    // A closing bracket in quotes hides an opening one, so brackets in all are bounded too.
    let brackets = statement.matches('(').count() / 8;
    depths.max().unwrap_or(0).max(words.count()).max(brackets)
}
