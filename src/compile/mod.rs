//! The model as flat tables: masks, packing and symmetry.
//!
//! A [`StateSpace`] is the graph of a puzzle's positions in one metric. Railways have none: their
//! searches keep tables of their own.

mod bitboard;
mod by_rules;
mod class;
#[cfg(target_arch = "x86_64")]
mod cpu;
mod glide;
mod goals;
mod keeper_moves;
mod ones;
mod packing;
mod permutation;
mod predicate;
mod stamp;
mod successors;
mod table;
#[cfg(test)]
mod tests;
mod unpacked;

pub use class::{Class, classes};
#[cfg(target_arch = "x86_64")]
pub use cpu::has_bit_instructions;
pub use glide::{Glides, Rays, Site};
pub use goals::goal_positions;
pub use keeper_moves::keeper_moves;
pub use ones::ones;
pub use permutation::{PermutationSpace, Shuffle};
pub use predicate::Predicate;
pub use stamp::stamp;
pub use successors::Successors;
pub use unpacked::Unpacked;

use smallvec::SmallVec;

use crate::model::{Metric, Model, Position, Properties};
use crate::rules;

/// A packed position, [`StateSpace::width`] words long. Alike pieces are not told apart.
pub type Key = SmallVec<[u64; 2]>;

/// Positions as keys, and the moves between them. Several keys are passed end to end in one slice.
pub trait StateSpace: Send + Sync {
    /// The number of words in a key.
    fn width(&self) -> usize;

    fn properties(&self) -> Properties;

    /// `None` if a piece lies where it could never get from a start.
    fn pack(&self, position: &Position) -> Option<Key>;

    /// Alike pieces take their spots in order.
    fn unpack(&self, key: &[u64]) -> Position;

    /// As [`StateSpace::unpack`], over another position of the model.
    fn unpack_into(&self, key: &[u64], position: &mut Position);

    /// Replaces the contents of `out` with each position one move from each of `keys`, once.
    ///
    /// A slide that could as cheaply be made as several moves is not a move.
    fn expand(&self, keys: &[u64], out: &mut Successors);

    /// Calls `found` with the index of each key that meets the goal.
    fn find_goals(&self, keys: &[u64], found: &mut dyn FnMut(usize));

    /// How positions are held and moves found, in plain words.
    fn describe(&self) -> String;

    /// The other position for which `key` stands, in a space that merges them.
    fn mirror_image(&self, _key: &[u64]) -> Option<Position> {
        None
    }

    /// Bits of a key's last word that are no part of the position, in a [`reduced_space`] or a
    /// [`marked_space`].
    ///
    /// They mark the piece that has just moved, which `expand` then leaves alone. A breadth-first
    /// search may OR together the marks of one position, or clear them.
    fn marks(&self) -> u64 {
        0
    }
}

/// What a space may merge, or leave out.
#[derive(Clone, Copy, PartialEq)]
enum Reduction {
    None,
    Mirror,
    MirrorAndMarks,
    Full,
    AsInVersion1,
}

impl Reduction {
    /// Whether it may mirror, mark and drop positions, where every move can be undone.
    fn prunes(self) -> bool {
        matches!(self, Self::Full | Self::AsInVersion1)
    }

    fn always_mirrors(self) -> bool {
        matches!(self, Self::Mirror | Self::MirrorAndMarks | Self::Full)
    }
}

/// Every position that can be reached from the model's start.
pub fn space(model: &Model, metric: Metric) -> Box<dyn StateSpace + '_> {
    space_from(model, metric, std::slice::from_ref(&model.start))
}

/// Every position that can be reached from any of `starts`.
pub fn space_from<'a>(
    model: &'a Model,
    metric: Metric,
    starts: &[Position],
) -> Box<dyn StateSpace + 'a> {
    build(model, metric, starts, Reduction::None)
}

/// As [`space`], for a breadth-first search that wants one shortest solution: a key may stand
/// for its mirror image too and may carry marks, and needless positions may be left out.
pub fn reduced_space(model: &Model, metric: Metric) -> Box<dyn StateSpace + '_> {
    build(model, metric, std::slice::from_ref(&model.start), Reduction::Full)
}

/// As [`space`], for any search that wants one shortest solution: a key may stand for its mirror
/// image too.
pub fn mirrored_space(model: &Model, metric: Metric) -> Box<dyn StateSpace + '_> {
    build(model, metric, std::slice::from_ref(&model.start), Reduction::Mirror)
}

/// As [`mirrored_space`], for a breadth-first search: a key may carry marks too, even where a move
/// may be for good.
pub fn marked_space(model: &Model, metric: Metric) -> Box<dyn StateSpace + '_> {
    build(model, metric, std::slice::from_ref(&model.start), Reduction::MirrorAndMarks)
}

/// As [`reduced_space`], with the keys that a checkpoint of version 1 holds.
pub fn version_1_space(model: &Model, metric: Metric) -> Box<dyn StateSpace + '_> {
    build(model, metric, std::slice::from_ref(&model.start), Reduction::AsInVersion1)
}

/// As [`space`], for a search that ranks the keys of a permutation puzzle.
pub fn permutations(model: &Model, metric: Metric) -> Option<PermutationSpace<'_>> {
    let starts = std::slice::from_ref(&model.start);
    let classes = class::classes(model, starts);
    let properties = properties(model, metric, &classes, starts);
    PermutationSpace::new(model, metric, &classes, properties, starts)
}

/// As [`space`], for a search that works on the sites of gliders themselves.
pub fn glides(model: &Model, metric: Metric) -> Option<Glides<'_>> {
    let starts = std::slice::from_ref(&model.start);
    let classes = class::classes(model, starts);
    Glides::new(model, metric, &classes, properties(model, metric, &classes, starts))
}

/// Each kind of space that takes the puzzle, the fastest first, so that tests reach them all.
#[cfg(test)]
pub fn every_space(model: &Model, metric: Metric) -> Vec<Box<dyn StateSpace + '_>> {
    spaces(model, metric, std::slice::from_ref(&model.start), Reduction::None).collect()
}

fn build<'a>(
    model: &'a Model,
    metric: Metric,
    starts: &[Position],
    reduction: Reduction,
) -> Box<dyn StateSpace + 'a> {
    spaces(model, metric, starts, reduction).next().expect("the rules take every puzzle")
}

/// Each fast space says what it needs. What none knows is left to the rules themselves.
fn spaces<'a>(
    model: &'a Model,
    metric: Metric,
    starts: &[Position],
    reduction: Reduction,
) -> impl Iterator<Item = Box<dyn StateSpace + 'a>> + use<'a> {
    let classes = class::classes(model, starts);
    let properties = properties(model, metric, &classes, starts);
    let permutations = PermutationSpace::new(model, metric, &classes, properties, starts);
    let others = (0..4).filter_map(move |kind| -> Option<Box<dyn StateSpace + 'a>> {
        Some(match kind {
            0 => bitboard::space(model, metric, &classes, properties, reduction)?,
            1 => Box::new(Glides::new(model, metric, &classes, properties)?),
            2 => Box::new(table::Tables::new(model, metric, &classes, properties)?),
            _ => Box::new(by_rules::ByRules::new(model, metric, &classes, properties)),
        })
    });
    permutations.map(|space| Box::new(space) as _).into_iter().chain(others)
}

fn properties(model: &Model, metric: Metric, classes: &[Class], starts: &[Position]) -> Properties {
    let spots = classes.iter().flat_map(|class| class.spots.iter().copied());
    let holds_at_start = |condition: &_| starts.iter().any(|at| rules::holds(model, at, condition));
    Properties::within(model, metric, spots, &holds_at_start)
}
