//! From the text of a list to its tokens, once for each notation that it may be in.

mod claim;
mod grammar;
mod letters;
mod names;
mod token;
mod words;

pub use claim::Claimed;
pub use grammar::quoted;
pub use names::Names;

use foldhash::HashMap;

use super::action::{Action, Course, Who};
use super::fault::{Fault, abridged};
use super::{MAX_MOVES, MAX_STEPS, Notation, railway, write};
use crate::diagnostic::{Diagnostic, Span, listed};
use crate::model::{Direction, Model};
use grammar::{Rule, parts, unquoted};
use token::Spelling;
use words::{Word, folded};

/// A notation is given up after this many words that it cannot read.
const MOST_UNREAD: usize = 20;
/// How many lines at the top may be a title.
const TITLE_LINES: usize = 8;

/// Fewer labels than this in one word are more likely a slip than a way of writing.
const SHORTEST_RUN: usize = 5;

/// A list, cut into words. Spans here are within its text.
pub struct List<'a> {
    pub text: &'a str,
    names: Names<'a>,
    words: Vec<Word>,
    pub claims: Vec<Claimed>,
    /// The models that a leading `P=5` leaves.
    pub models: Vec<usize>,
    pub warnings: Vec<Diagnostic>,
}

/// A list as one notation reads it.
pub struct Script {
    pub notation: Notation,
    pub tokens: Vec<Token>,
    pub actions: Vec<Action>,
    /// One for each word that could not be read, in order.
    pub faults: Vec<Diagnostic>,
    /// Whether it read on to the end.
    pub whole: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub span: Span,
    /// From 1. The steps of slidy's `U3` share one.
    pub number: u32,
    /// An index into [`Script::actions`].
    pub action: u32,
}

impl<'a> List<'a> {
    pub fn new(models: &'a [Model], text: &'a str, title: Option<&str>) -> Result<Self, Fault> {
        let (names, mut words) = (Names::new(&models[0]), words::cut(text)?);
        let claims = claim::take(names.model, text, &mut words);
        let all = (0..models.len()).collect();
        let mut list = Self { text, names, words, claims, models: all, warnings: Vec::new() };
        if list.names.model.railway.is_none() {
            let is_label = |word: &str| list.names.labelled(&folded(word)).is_some();
            list.words = words::tidy(text, &list.words, &is_label);
            list.drop_title(title);
            list.take_choice(models)?;
        } else if let Some(span) = railway::title(list.names.model, text) {
            list.words.retain(|word| word.span.start >= span.end);
            list.warnings.push(Fault::Title { span }.into());
        }
        Ok(list)
    }

    /// The list in `asked`, or in each notation that reads all of it, or else in the nearest.
    pub fn scripts(&self, asked: Option<Notation>) -> Result<Vec<Script>, Fault> {
        let model = self.names.model;
        if let Some(why) = asked.and_then(|notation| notation.misfit(model)) {
            return Err(Fault::Misfit { why });
        }
        if model.railway.is_some() {
            return Ok(vec![self.orders()]);
        }
        if let Some(notation) = asked {
            return Ok(vec![self.script(&self.words, notation)?.0]);
        }
        let (mut whole, mut nearest) = (Vec::new(), None);
        for &notation in Notation::possible(model) {
            let (script, is_own) = self.script(&self.words, notation)?;
            let miss = |script: &Script| (script.faults.len(), script.faults[0].code == "E0501");
            if !is_own && notation != Notation::Full {
                continue;
            } else if script.faults.is_empty() {
                whole.push(script);
            } else if nearest.as_ref().is_none_or(|nearest| miss(&script) < miss(nearest)) {
                nearest = Some(script);
            }
        }
        Ok(if whole.is_empty() { nearest.into_iter().collect() } else { whole })
    }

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

    fn spelling(&self, word: &Word) -> &'a str {
        &self.text[word.span.range()]
    }

    /// Also says whether any of the list is in the notation's own form.
    fn script(&self, words: &[Word], notation: Notation) -> Result<(Script, bool), Fault> {
        if notation.is_letters() {
            let script = self.letters(words, notation)?;
            let is_own = script.faults.len() * 3 < script.tokens.len();
            return Ok((script, is_own));
        }
        let mut script = Script::new(notation, vec![Action::Unread]);
        let (mut known, mut is_own) = (HashMap::<&str, u32>::default(), false);
        let pairs_up = notation == Notation::Book && self.names.model.keeper().is_some();
        let (mut words, mut steps) = (words.iter().peekable(), 0);
        while let Some(&(mut word)) = words.next() {
            if pairs_up && let Some(pushes) = words.next_if(|next| self.is_push(&word, next)) {
                word.span.end = pushes.span.end;
            }

            let raw = self.spelling(&word);
            let action = known.get(raw).copied().unwrap_or_else(|| {
                let (read, own) =
                    Spelling { names: &self.names, span: word.span }.read(raw, notation);
                is_own |= own;
                let action = script.add(read.map_err(Diagnostic::from));
                known.extend((action > 0).then_some((raw, action)));
                action
            });
            steps += script.actions[action as usize].steps();
            if script.tokens.len() == MAX_MOVES {
                return Err(words::too_many(word.span));
            } else if steps > MAX_STEPS {
                let limit = format!("the moves of a list may take {MAX_STEPS} steps in all");
                return Err(Fault::TooLong { limit, span: word.span });
            } else if !script.push(word.span, action) {
                break;
            }
        }
        Ok((script, is_own))
    }

    /// Whether two words are a box and its pushes, as in `10 L1U2R4`.
    fn is_push(&self, label: &Word, pushes: &Word) -> bool {
        let is_letter = |c| "UDLR".contains(words::plain(c).to_ascii_uppercase());
        let (label, pushes) = (self.spelling(label), self.spelling(pushes));
        pushes.starts_with(is_letter)
            && !label.contains(':')
            && !pushes.contains(':')
            && (!label.contains(is_letter) || self.names.labelled(&unquoted(label)).is_some())
    }

    fn letters(&self, words: &[Word], notation: Notation) -> Result<Script, Fault> {
        let model = self.names.model;
        let (tokens, unread) = match notation {
            Notation::Lurd => letters::counted_before(self.text, words)?,
            _ => letters::counted_after(self.text, words)?,
        };
        // With no count anywhere, a letter is a move of any length.
        let counted = tokens.windows(2).any(|pair| pair[0].number == pair[1].number);
        let mut actions = steps(model, notation, counted);
        actions.push(Action::Unread);
        let garbled =
            |&span: &Span| Fault::garbled(&self.text[span.range()], span, notation, false).into();
        let (faults, whole) = (unread.iter().map(garbled).collect(), unread.len() <= MOST_UNREAD);
        Ok(Script { notation, tokens, actions, faults, whole })
    }

    fn orders(&self) -> Script {
        let mut script = Script::new(Notation::Full, vec![Action::Unread]);
        let end = self.words.last().filter(|_| !self.claims.is_empty()).map(|word| word.span.end);
        let end = end.unwrap_or(if self.words.is_empty() { 0 } else { self.text.len() });
        let from = self.words.first().map_or(0, |word| word.span.start);
        for (span, order) in railway::cut(self.names.model, &self.text[..end], from) {
            let action = script.add(order.map(Action::Shunt));
            if !script.push(span, action) {
                break;
            }
        }
        script
    }

    /// Sets aside leading lines that are mostly prose, so long as some line follows.
    fn drop_title(&mut self, title: Option<&str>) {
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
            if dropped + line.len() == self.words.len() || line.len() > 40 || reads(line) {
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

    fn take_choice(&mut self, models: &[Model]) -> Result<(), Fault> {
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

/// What the four letters do in a notation of letters, in the order of [`Direction::SIDES`].
pub fn steps(model: &Model, notation: Notation, single: bool) -> Vec<Action> {
    let action = |direction: Direction| {
        let who = model.keeper().map_or_else(|| Who::anyone(model), |keeper| Who::of(vec![keeper]));
        let directions =
            vec![if notation == Notation::Gap { direction.opposite() } else { direction }];
        let steps = (single || notation != Notation::Slidy).then_some(1);
        Action::Slide(who, Course::Line { directions, steps })
    };
    Direction::SIDES.map(action).into()
}

impl Script {
    fn new(notation: Notation, actions: Vec<Action>) -> Self {
        Self { notation, tokens: Vec::new(), actions, faults: Vec::new(), whole: true }
    }

    pub fn action(&self, token: &Token) -> &Action {
        &self.actions[token.action as usize]
    }

    /// The index of an action; the first stands for every word that cannot be read.
    fn add(&mut self, read: Result<Action, Diagnostic>) -> u32 {
        match read {
            Ok(action) => {
                self.actions.push(action);
                self.actions.len() as u32 - 1
            }
            Err(fault) => {
                self.faults.push(fault);
                0
            }
        }
    }

    /// Whether to read on.
    fn push(&mut self, span: Span, action: u32) -> bool {
        self.tokens.push(Token { span, number: self.tokens.len() as u32 + 1, action });
        self.whole = self.faults.len() <= MOST_UNREAD;
        self.whole
    }
}
