//! Which pieces nothing tells apart.
//!
//! All pieces of a form start as one kind. Each set that a rule or a goal names cuts the kinds in
//! two, and so does each fact about a piece that a condition asks for.

use std::collections::BTreeSet;

use foldhash::HashMap;

use crate::model::{Model, PieceId, Value};

pub struct Kinds {
    classes: Vec<usize>,
    count: usize,
    facts: Vec<BTreeSet<(String, Vec<Value>)>>,
}

impl Kinds {
    pub fn new(pieces: usize) -> Self {
        Self { classes: vec![0; pieces], count: 1, facts: vec![BTreeSet::new(); pieces] }
    }

    /// Tells these pieces from all the others.
    pub fn split(&mut self, pieces: &[PieceId]) {
        let mut renamed = HashMap::default();
        for &piece in pieces {
            let next = self.count + renamed.len();
            self.classes[piece] = *renamed.entry(self.classes[piece]).or_insert(next);
        }
        self.count += renamed.len();
    }

    /// Tells this piece from those for which the answer differs, or was never asked.
    pub fn note(&mut self, piece: PieceId, question: &str, answer: &[Value]) {
        self.facts[piece].insert((question.into(), answer.into()));
    }

    pub fn assign(&self, model: &mut Model) {
        let mut kinds = HashMap::default();
        for (id, piece) in model.pieces.iter_mut().enumerate() {
            let next = kinds.len();
            piece.kind =
                *kinds.entry((piece.form, self.classes[id], &self.facts[id])).or_insert(next);
        }
    }
}
