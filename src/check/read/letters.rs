//! Runs of direction letters: slidy's `U2R3` and LURD's `2R2(ld)`.

use super::Token;
use super::words::{Word, too_many};
use crate::check::MAX_MOVES;
use crate::check::fault::Fault;
use crate::diagnostic::Span;
use crate::model::Direction;
use crate::spelling::ordinary;

const MAX_NESTING: usize = 32;

/// The action of a letter is its direction's index in [`Direction::SIDES`]; this one is unread.
pub const UNREAD: u32 = 4;

/// One token for each step, those of `U3` sharing a number, and the stretches that make no sense.
pub fn counted_after(text: &str, words: &[Word]) -> Result<(Vec<Token>, Vec<Span>), Fault> {
    let (mut tokens, mut unread, mut number) = (Vec::new(), Vec::new(), 0);
    for word in words {
        let spelling = &text[word.span.range()];
        let named = Direction::SIDES.iter().position(|d| d.word().eq_ignore_ascii_case(spelling));
        if let Some(action) = named {
            number += 1;
            tokens.push(Token { span: word.span, number, action: action as u32 });
            continue;
        }
        let mut chars = chars(text, word).peekable();
        while let Some((mut span, c)) = chars.next() {
            let mut count = None;
            while let Some((digit, c)) = chars.next_if(|next| next.1.is_ascii_digit()) {
                (span, count) = (span.to(digit), Some(with_digit(count, c)));
            }
            number += 1;
            let Some(action) = action_of(c).filter(|_| count != Some(0)) else {
                tokens.push(Token { span, number, action: UNREAD });
                unread.push(span);
                if unread.len() > super::MOST_UNREAD {
                    return Ok((tokens, unread));
                }
                continue;
            };
            let count = count.unwrap_or(1);
            if tokens.len() + count > MAX_MOVES {
                return Err(too_many(span));
            }
            tokens.extend(std::iter::repeat_n(Token { span, number, action }, count));
        }
    }
    Ok((tokens, unread))
}

/// One token for each step, each with a number of its own, and the stretches that make no sense.
pub fn counted_before(text: &str, words: &[Word]) -> Result<(Vec<Token>, Vec<Span>), Fault> {
    let (mut tokens, mut unread) = (Vec::<Token>::new(), Vec::new());
    // Each open bracket, with its count and the number of steps before it.
    let mut open: Vec<(Span, usize, usize)> = Vec::new();
    let mut count: Option<(Span, usize)> = None;
    for word in words {
        // Programs wrap long lines anywhere, even after a count.
        if let Some((span, _)) = count.take_if(|_| !word.starts_line) {
            tokens.push(unread_token(span));
            unread.push(span);
        }
        for (span, c) in chars(text, word).filter(|c| c.1 != '*') {
            if c.is_ascii_digit() {
                let digits = count.map_or(span, |count| count.0.to(span));
                count = Some((digits, with_digit(count.map(|count| count.1), c)));
                continue;
            }
            let counted = count.take();
            let (span, mut times) = counted.map_or((span, 1), |count| (count.0.to(span), count.1));
            let mut from = tokens.len();
            match (c, action_of(c), open.last()) {
                (_, Some(action), _) if times > 0 => tokens.push(Token { span, number: 0, action }),
                ('(', ..) if open.len() == MAX_NESTING => {
                    let limit = format!("brackets may nest {MAX_NESTING} deep");
                    return Err(Fault::TooLong { limit, span });
                }
                ('(', ..) if times > 0 => open.push((span, times, from)),
                (')', _, Some(&bracket)) if counted.is_none() => {
                    (_, times, from) = bracket;
                    open.pop();
                }
                _ => {
                    tokens.push(unread_token(span));
                    unread.push(span);
                    times = 1;
                }
            }
            let body = from..tokens.len();
            if from + body.len().saturating_mul(times).min(MAX_MOVES + 1) > MAX_MOVES {
                return Err(too_many(span));
            }
            if !body.is_empty() {
                (1..times).for_each(|_| tokens.extend_from_within(body.clone()));
            }
            if unread.len() > super::MOST_UNREAD {
                return Ok((tokens, unread));
            }
        }
    }
    let last_count = count.map(|(span, _)| (span, tokens.len()));
    let brackets = open.iter().map(|&(span, _, from)| (span, from));
    for (span, index) in brackets.chain(last_count).rev() {
        tokens.insert(index, unread_token(span));
        unread.push(span);
    }
    unread.sort_unstable();
    tokens.iter_mut().zip(1..).for_each(|(token, number)| token.number = number);
    Ok((tokens, unread))
}

/// It has no number yet.
fn unread_token(span: Span) -> Token {
    Token { span, number: 0, action: UNREAD }
}

fn chars(text: &str, word: &Word) -> impl Iterator<Item = (Span, char)> {
    let start = word.span.start;
    let chars = text[word.span.range()].char_indices();
    let placed = move |(at, c): (usize, char)| {
        (Span::new(start + at, start + at + c.len_utf8()), ordinary(c))
    };
    chars.map(placed).filter(|c| c.1 != '"')
}

/// Stops growing once it is past the limit on a list.
fn with_digit(count: Option<usize>, digit: char) -> usize {
    (count.unwrap_or(0) * 10 + (digit as usize - '0' as usize)).min(MAX_MOVES + 1)
}

fn action_of(letter: char) -> Option<u32> {
    let index = "UDLR↑↓←→".chars().position(|c| c == letter.to_ascii_uppercase())?;
    Some(index as u32 % 4)
}
