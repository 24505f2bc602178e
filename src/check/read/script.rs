//! A list as one notation reads it.

use super::MOST_UNREAD;
use crate::check::Notation;
use crate::check::action::{Action, Course};
use crate::check::fault::Fault;
use crate::diagnostic::Span;

pub struct Script {
    pub notation: Notation,
    pub tokens: Vec<Token>,
    pub actions: Vec<Action>,
    /// One for each word that could not be read, in order.
    pub faults: Vec<Fault>,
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

impl Script {
    pub(super) fn new(notation: Notation) -> Self {
        let actions = vec![Action::Unread];
        Self { notation, tokens: Vec::new(), actions, faults: Vec::new(), whole: true }
    }

    pub fn action(&self, token: &Token) -> &Action {
        &self.actions[token.action as usize]
    }

    /// The full notation and the book's are read alike: a list is the book's if it leaves work to do.
    pub fn apparent_notation(&self) -> Notation {
        let is_loose = |action: &_| matches!(action, Action::Slide(_, Course::Hinted { .. }));
        match self.notation {
            Notation::Full if self.actions.iter().any(is_loose) => Notation::Book,
            notation => notation,
        }
    }

    /// Least for the notation that was most likely meant: the one that misses the fewest words,
    /// and then one that knows the form of the first, if not its names.
    pub(super) fn misses(&self) -> (usize, bool) {
        (self.faults.len(), matches!(self.faults.first(), Some(Fault::Garbled { .. })))
    }

    /// The index of an action; the first stands for every word that cannot be read.
    pub(super) fn add(&mut self, read: Result<Action, Fault>) -> u32 {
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
    pub(super) fn push(&mut self, span: Span, action: u32) -> bool {
        self.tokens.push(Token { span, number: self.tokens.len() as u32 + 1, action });
        self.whole = self.faults.len() <= MOST_UNREAD;
        self.whole
    }
}
