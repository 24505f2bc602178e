//! What only the puzzle's labels can tell from moves: a title, a choice, bare line numbers.

use super::List;
use super::fold::folded;
use super::grammar::{Rule, parts, unquoted};
use super::token::Spelling;
use super::words::Word;
use crate::check::fault::Fault;
use crate::check::{MAX_MOVES, Notation, write};
use crate::diagnostic::{Span, listed};
use crate::model::Model;
use crate::spelling::abridged;

/// How many lines at the top may be a title, and how many words each may have.
const TITLE_LINES: usize = 8;
const TITLE_WORDS: usize = 40;

/// Fewer labels than this in one word are more likely a slip than a way of writing.
const SHORTEST_RUN: usize = 5;

impl List<'_> {
    /// Drops the numbers of lines numbered 1, 2, 3 with no mark, if every line has one.
    ///
    /// They might be labels, so this is for a list that fails with them.
    pub fn drop_bare_numbers(&mut self) -> bool {
        let lines = || self.words.chunk_by(|_, next| !next.starts_line);
        let numbered = |(line, number): (&[Word], usize)| {
            line.len() > 1 && folded(self.spelling(&line[0])) == number.to_string()
        };
        let all = lines().nth(1).is_some() && lines().zip(1..).all(numbered);
        self.words.retain(|word| !(all && word.starts_line));
        all
    }

    /// Cuts long words of one-letter labels, such as `STPSTUE`, into those labels, if there are any.
    pub fn part_labels(&mut self) -> bool {
        let mut parted = Vec::new();
        for &word in &self.words {
            let letters = self.spelling(&word).char_indices().map(|(at, c)| {
                let start = word.span.start + at;
                Word { span: Span::new(start, start + c.len_utf8()), starts_line: false }
            });
            let is_label =
                |word: &Word| self.names.labelled(&folded(self.spelling(word))).is_some();
            match !is_label(&word) && letters.clone().all(|letter| is_label(&letter)) {
                true => parted.extend(letters.take(MAX_MOVES + 1 - parted.len().min(MAX_MOVES))),
                false => parted.push(word),
            }
        }
        let is_run = parted.len() >= self.words.len() + SHORTEST_RUN - 1;
        self.words = parted;
        is_run
    }

    /// Sets aside leading lines that are mostly prose, so long as some line follows.
    pub(super) fn drop_title(&mut self, title: Option<&str>) {
        let reads = |words: &[Word]| {
            let whole = |&n: &Notation| self.script(words, n).is_ok_and(|s| s.0.faults.is_empty());
            Notation::possible(self.names.model).iter().any(whole)
        };
        // Three letters in a row, unless the word could be a run of directions with a slip in it.
        let is_prose = |word: &&Word| {
            let word = self.spelling(word);
            let letters = word.chars().filter(|c| c.is_alphabetic());
            let (weight, others) = letters.fold((0, 0), |(weight, others), c| {
                (weight + c.len_utf8(), others + usize::from(!"udlrUDLR".contains(c)))
            });
            weight >= 3
                && others > 0
                && (others > 1 || weight < 5)
                && !word.trim_end_matches(':').contains([':', '@', '^', '='])
        };
        let (mut dropped, mut warnings) = (0, Vec::new());
        for line in self.words.chunk_by(|_, next| !next.starts_line).take(TITLE_LINES) {
            if dropped + line.len() == self.words.len() || line.len() > TITLE_WORDS || reads(line) {
                break;
            }
            let span = line[0].span.to(line[line.len() - 1].span);
            let unread: Vec<&Word> = line.iter().filter(|&&word| !reads(&[word])).collect();
            if title.map(folded) != Some(folded(&self.text[span.range()])) {
                if self.heads_a_column(dropped)
                    || unread.len() * 2 < line.len()
                    || !unread.iter().any(is_prose)
                {
                    break;
                }
                warnings.push(Fault::Title { span }.into());
            }
            dropped += line.len();
        }
        self.words.drain(..dropped);
        self.warnings = warnings;
    }

    /// Whether a word is alone on its line, right above another that is: a move like the rest.
    fn heads_a_column(&self, index: usize) -> bool {
        let [word, below, next, ..] = &self.words[index..] else { return false };
        let between = &self.text[word.span.end..below.span.start];
        below.starts_line && next.starts_line && between.matches('\n').count() == 1
    }

    pub(super) fn take_choice(&mut self, models: &[Model]) -> Result<(), Fault> {
        let Some(&word) = self.words.first() else { return Ok(()) };
        let text = folded(self.spelling(&word));
        let text = if parts(Rule::choice, &text).is_some() { text } else { unquoted(&text) };
        let Some(mut parts) = parts(Rule::choice, &text) else { return Ok(()) };
        let (Some(name), Some(piece)) = (parts.next(), parts.next()) else { return Ok(()) };
        let who = Spelling { names: &self.names, span: word.span }.who(piece)?;
        self.models.retain(|&index| {
            let model = &models[index];
            model.chosen.as_ref().is_some_and(|chosen| {
                let home = &model.spots[model.pieces[chosen.piece].home].places;
                chosen.name == unquoted(name.as_str())
                    && who.pieces.contains(&chosen.piece)
                    && who.at.is_none_or(|at| home.contains(&at))
            })
        });
        if self.models.is_empty() {
            let hint = match listed(models.iter().filter_map(write::choice), "and") {
                choices if choices.is_empty() => "the puzzle has no `choose`".into(),
                choices => format!("the choices are {choices}"),
            };
            return Err(Fault::UnknownChoice { word: abridged(&text), span: word.span, hint });
        }
        self.words.remove(0);
        Ok(())
    }
}
