//! The choices that make one round differ from another.

use fastrand::Rng;

use super::features::{Advisors, EXPLORER, HERDER, OPENER, UNBLOCKER, UNTANGLER};
use super::plan::Detail;
use crate::search::{Backward, Forward, SearchDirection};

#[derive(Clone, Copy)]
pub struct Tactics {
    /// Where the search that follows the plan starts.
    pub end: SearchDirection,
    pub planning: Manner,
    pub following: Manner,
    /// In percent. With `shares_exits`, it says where boxes leave the floor as the plan is made.
    pub remoteness: u32,
    pub shares_exits: bool,
    pub detail: Detail,
}

/// Of one search.
#[derive(Clone, Copy)]
pub struct Manner {
    pub temper: Temper,
    /// Of equal moves, it prefers short ones at 0. Above that it leans to those that take a box on
    /// its way, and below to those that take it back.
    pub lean: i16,
    /// These give no advice, and their features are not looked at.
    pub silent: Advisors,
    /// Whether a misplaced box is as bad as a late one, so that the floor is put in order first.
    pub is_strict: bool,
    /// Whether it never freezes a box on a target before its turn, which may spoil the plan for good.
    pub is_obedient: bool,
}

/// Each solves levels on which the other is stuck.
#[derive(Clone, Copy)]
pub enum Temper {
    /// As published. A position weighs what the moves to it did, and stays in the class of the best
    /// position on the way. Every second turn goes to the best class, and the rest go round.
    Dogged,
    /// A position weighs the less, the less often its class has seen the like. Turns go at random,
    /// most of them to the better classes.
    Curious,
}

impl Tactics {
    /// What suits most levels.
    pub const USUAL: Self = Self {
        end: Forward,
        planning: Manner {
            temper: Temper::Dogged,
            lean: 1,
            silent: 0,
            is_strict: false,
            is_obedient: false,
        },
        following: Manner {
            temper: Temper::Dogged,
            lean: 1,
            silent: 0,
            is_strict: false,
            is_obedient: false,
        },
        remoteness: 30,
        shares_exits: true,
        detail: Detail::Whole,
    };

    pub fn random(random: &mut Rng) -> Self {
        let end = if is_seldom(random) { Backward } else { Forward };
        // Backwards it most often pays to clear the goals first.
        let is_strict = is_seldom(random) != (end == Backward);
        Self {
            end,
            planning: Manner { lean: random.i16(0..=2), ..Manner::random(random) },
            following: Manner { is_strict, is_obedient: random.bool(), ..Manner::random(random) },
            remoteness: random.u32(..100),
            shares_exits: !is_seldom(random),
            detail: match random.u8(..4) {
                0 => Detail::Order,
                1 => Detail::OrderByRoom,
                _ => Detail::Whole,
            },
        }
    }
}

impl Manner {
    fn random(random: &mut Rng) -> Self {
        let optional = [UNBLOCKER, HERDER, UNTANGLER, EXPLORER, OPENER];
        Self {
            silent: optional.into_iter().filter(|_| is_seldom(random)).sum(),
            temper: if random.bool() { Temper::Dogged } else { Temper::Curious },
            lean: random.i16(-2..=2),
            is_strict: false,
            is_obedient: false,
        }
    }
}

/// One time in four.
fn is_seldom(random: &mut Rng) -> bool {
    random.u8(..4) == 0
}
