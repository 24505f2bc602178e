//! From the text of a list to its tokens, once for each notation that it may be in.

mod claim;
mod fold;
mod frame;
mod grammar;
mod letters;
mod names;
mod script;
mod token;
mod words;

pub use claim::Claimed;
pub use grammar::quoted;
pub use names::Names;
pub use script::{Script, Token};

use foldhash::HashMap;

use super::action::{Action, Course, Who};
use super::fault::Fault;
use super::{MAX_MOVES, MAX_STEPS, Notation, railway};
use crate::diagnostic::{Diagnostic, Span};
use crate::model::{Direction, Model};
use crate::spelling::ordinary;
use fold::folded;
use grammar::unquoted;
use token::Spelling;
use words::Word;

/// A notation is given up after this many words that it cannot read.
const MOST_UNREAD: usize = 20;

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
            if !is_own && notation != Notation::Full {
                continue;
            } else if script.faults.is_empty() {
                whole.push(script);
            } else if nearest
                .as_ref()
                .is_none_or(|nearest: &Script| script.misses() < nearest.misses())
            {
                nearest = Some(script);
            }
        }
        Ok(if whole.is_empty() { nearest.into_iter().collect() } else { whole })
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
        let mut script = Script::new(notation);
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
                let action = script.add(read);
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
        let is_letter = |c| "UDLR".contains(ordinary(c).to_ascii_uppercase());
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
            |&span: &Span| Fault::garbled(&self.text[span.range()], span, notation, false);
        let (faults, whole) = (unread.iter().map(garbled).collect(), unread.len() <= MOST_UNREAD);
        Ok(Script { notation, tokens, actions, faults, whole })
    }

    fn orders(&self) -> Script {
        let mut script = Script::new(Notation::Full);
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
