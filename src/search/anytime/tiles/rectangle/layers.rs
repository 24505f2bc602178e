//! The beam itself: each layer is the best children of the last.
//!
//! A child is ranked by all the terms of its parent, and by the distance of the one tile that moves.
//! Only those that are kept are weighed in full, which halves the work and loses next to nothing.

use smallvec::SmallVec;

use super::position::{Position, Square};
use super::ranking::Ranking;
use crate::search::anytime::parents::ParentLink;
use crate::search::anytime::transpositions::TranspositionTable;

/// Ranks are told apart up to this far above the best; a detour of two moves weighs about 200.
const RANKS: usize = 1 << 12;
/// So many hashes are prefetched before any is looked up.
const BATCH: usize = 32;
/// The positions remembered, for each of a layer. A narrow beam needs a longer memory, or it would
/// go round in circles.
const REMEMBERED: usize = 8;
const LEAST_REMEMBERED: usize = 1 << 17;

pub struct Beam<'a> {
    /// For each square, those beside it.
    around: &'a [SmallVec<[Square; 4]>],
    ranking: Ranking,
    width: usize,
    layer: Vec<Node>,
    /// The least work that a position of the layer has left, and the index of that position.
    pub nearest: Option<(u32, u32)>,
    /// Those of the layer, ranked.
    children: Vec<Child>,
    /// The layer before and its children, kept for their memory.
    spare: (Vec<Node>, Vec<Child>),
    recent: TranspositionTable,
}

#[derive(Clone, Copy)]
struct Node {
    position: Position,
    /// The terms of the tiles, less those at the start.
    weight: i32,
}

#[derive(Clone, Copy)]
struct Child {
    rank: i32,
    parent: u32,
    gap: Square,
}

impl<'a> Beam<'a> {
    pub fn new(around: &'a [SmallVec<[Square; 4]>], position: Position, width: usize) -> Self {
        let mut recent = TranspositionTable::new(LEAST_REMEMBERED.max(REMEMBERED * width));
        recent.insert(position.hash);
        let child = |&gap| Child { rank: 0, parent: 0, gap };
        let children = around[position.gap.index()].iter().map(child).collect();
        let (layer, spare) = (vec![Node { position, weight: 0 }], Default::default());
        Self {
            around,
            ranking: Ranking::new(),
            width,
            layer,
            nearest: None,
            children,
            spare,
            recent,
        }
    }

    /// What a beam takes, without its links.
    pub fn bytes(width: usize) -> usize {
        let each = 2 * size_of::<Node>() + 6 * size_of::<Child>() + REMEMBERED * size_of::<u32>();
        width.saturating_mul(each).saturating_add(LEAST_REMEMBERED * size_of::<u32>())
    }

    pub fn children(&self) -> usize {
        self.children.len()
    }

    /// Goes one move deeper. Each link's choice is the index of the gap's new square.
    pub fn advance(&mut self) -> Vec<ParentLink> {
        #[cfg(target_arch = "x86_64")]
        if crate::compile::has_bit_instructions() {
            // SAFETY: the processor has just been asked for these features.
            return unsafe { self.advance_with_bit_instructions() };
        }
        self.advance_plainly()
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn advance_with_bit_instructions(&mut self) -> Vec<ParentLink> {
        self.advance_plainly()
    }

    #[inline(always)]
    fn advance_plainly(&mut self) -> Vec<ParentLink> {
        let Self { around, ranking, layer, children, spare: (next, grandchildren), recent, .. } =
            self;
        keep_best(children, self.width);
        let mut links = Vec::with_capacity(children.len());
        next.clear();
        next.reserve_exact(children.len());
        grandchildren.clear();
        let mut nearest = (u32::MAX, 0);
        for batch in children.chunks(BATCH) {
            let mut hashes = [0; BATCH];
            for (hash, child) in hashes.iter_mut().zip(batch) {
                *hash = layer[child.parent as usize].position.hash_after(child.gap);
                recent.prefetch(*hash);
            }
            for (&hash, &Child { parent, gap, .. }) in hashes.iter().zip(batch) {
                if !recent.insert(hash) {
                    continue;
                }
                let (old, index) = (&layer[parent as usize], next.len());
                links.push(ParentLink { parent, choice: gap.index() as u32 });
                next.push(*old);
                let Node { position, weight } = &mut next[index];
                position.slide(gap);
                *weight += ranking.change(&old.position, gap);
                nearest = nearest.min((position.work(), index as u32));
                let rank = *weight + ranking.of_gap(position);
                for &gap in around[gap.index()].iter().filter(|&&to| to != old.position.gap) {
                    let rank = rank + ranking.guess(position, gap);
                    grandchildren.push(Child { rank, parent: index as u32, gap });
                }
            }
        }
        self.nearest = (!next.is_empty()).then_some(nearest);
        std::mem::swap(layer, next);
        std::mem::swap(children, grandchildren);
        links
    }
}

/// Selects by counting, which keeps the children in order: their parents are then read in order too.
fn keep_best(children: &mut Vec<Child>, width: usize) {
    if children.len() <= width {
        return;
    }
    let best = children.iter().map(|child| child.rank).min().unwrap_or(0);
    let above = |child: &Child| ((child.rank - best) as usize).min(RANKS - 1);
    let mut counts = [0; RANKS];
    children.iter().for_each(|child| counts[above(child)] += 1);
    let (mut worst, mut ties) = (0, width);
    while counts[worst] < ties {
        ties -= counts[worst];
        worst += 1;
    }
    let mut kept = 0;
    for index in 0..children.len() {
        let child = children[index];
        let is_tied = above(&child) == worst && ties > 0;
        ties -= usize::from(is_tied);
        children[kept] = child;
        kept += usize::from(is_tied | (above(&child) < worst));
    }
    children.truncate(kept);
}
