//! Conditions on a position, with every name and quantifier resolved into tables of spots.

use std::sync::Arc;

use serde::Serialize;

use super::{PieceId, PlaceId, Quote, SpotId};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Goal {
    /// To be passed in order. Each is judged at the start and after every step.
    pub waypoints: Vec<Clause>,
    /// All must hold in the last position.
    pub clauses: Vec<Clause>,
}

impl Goal {
    /// The conditions that must all hold at the end, with every `All` opened up.
    pub fn conjuncts(&self) -> impl Iterator<Item = &Condition> {
        self.clauses.iter().flat_map(|clause| clause.condition.conjuncts())
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Clause {
    pub condition: Condition,
    pub quote: Quote,
}

/// A whole goal or rule is unchanged by swapping two pieces of one kind; one part of it need not
/// be, since `some p in pieces` becomes one part for each piece. Every list of ids is in order.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Condition {
    /// True when empty.
    All(Vec<Condition>),
    /// False when empty.
    Any(Vec<Condition>),
    Not(Box<Condition>),
    /// One of these pieces lies at one of these spots.
    At {
        pieces: Vec<PieceId>,
        spots: Vec<SpotId>,
    },
    /// No piece covers any of these places.
    Empty(Vec<PlaceId>),
    /// A piece of `first` and another piece of `second` lie as one of the meetings says.
    Meet {
        first: Vec<PieceId>,
        second: Vec<PieceId>,
        meetings: Arc<Vec<Meeting>>,
    },
    Compare {
        sum: Sum,
        test: Test,
    },
}

/// Two spots that touch, or see each other while the places between them are clear.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Meeting {
    pub first: SpotId,
    pub second: SpotId,
    pub clear: Vec<PlaceId>,
}

/// A number that depends on the position.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Sum {
    pub constant: i64,
    pub terms: Vec<Term>,
    /// Each adds its number where its condition holds.
    pub truths: Vec<(i64, Condition)>,
}

impl Sum {
    /// Adds `weight` wherever `condition` holds.
    pub fn add_truth(&mut self, weight: i64, condition: Condition) {
        match condition.as_constant() {
            Some(truth) => self.constant += weight * i64::from(truth),
            None => self.truths.push((weight, condition)),
        }
    }
}

/// Adds, for each of the pieces, the value of the spot where it lies. Other spots add nothing.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Term {
    pub pieces: Vec<PieceId>,
    pub values: Vec<(SpotId, i64)>,
}

impl Term {
    pub fn value_at(&self, spot: SpotId) -> i64 {
        let found = self.values.binary_search_by_key(&spot, |value| value.0);
        found.map_or(0, |index| self.values[index].1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Test {
    Zero,
    Negative,
    Even,
}

impl Test {
    pub fn passes(self, value: i64) -> bool {
        match self {
            Self::Zero => value == 0,
            Self::Negative => value < 0,
            Self::Even => value % 2 == 0,
        }
    }
}

/// These constructors fold constants and flatten, so that back ends see the plainest form.
impl Condition {
    pub fn constant(truth: bool) -> Self {
        if truth { Self::All(Vec::new()) } else { Self::Any(Vec::new()) }
    }

    pub fn as_constant(&self) -> Option<bool> {
        match self {
            Self::All(parts) if parts.is_empty() => Some(true),
            Self::Any(parts) if parts.is_empty() => Some(false),
            _ => None,
        }
    }

    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(parts, true)
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(parts, false)
    }

    fn join(parts: impl IntoIterator<Item = Self>, every: bool) -> Self {
        let mut kept = Vec::new();
        for part in parts {
            match part {
                Self::All(inner) if every => kept.extend(inner),
                Self::Any(inner) if !every => kept.extend(inner),
                _ if part.as_constant() == Some(!every) => return part,
                _ => kept.push(part),
            }
        }
        match kept.len() {
            1 => kept.remove(0),
            _ if every => Self::All(kept),
            _ => Self::Any(kept),
        }
    }

    pub fn negated(self) -> Self {
        match (self.as_constant(), self) {
            (Some(truth), _) => Self::constant(!truth),
            (None, Self::Not(inner)) => *inner,
            (None, other) => Self::Not(Box::new(other)),
        }
    }

    pub fn at(pieces: Vec<PieceId>, spots: Vec<SpotId>) -> Self {
        if pieces.is_empty() || spots.is_empty() {
            return Self::constant(false);
        }
        Self::At { pieces, spots }
    }

    pub fn empty(places: Vec<PlaceId>) -> Self {
        if places.is_empty() { Self::constant(true) } else { Self::Empty(places) }
    }

    pub fn compare(sum: Sum, test: Test) -> Self {
        if sum.terms.is_empty() && sum.truths.is_empty() {
            return Self::constant(test.passes(sum.constant));
        }
        Self::Compare { sum, test }
    }

    /// Its parts if it is an `All`, and otherwise itself.
    pub fn conjuncts(&self) -> &[Self] {
        match self {
            Self::All(parts) => parts,
            other => std::slice::from_ref(other),
        }
    }
}
