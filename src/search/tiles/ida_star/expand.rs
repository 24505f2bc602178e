//! The tree of single steps, and its inner loop: the children of many nodes at once, so that their look-ups overlap.

use super::MOST_CELLS;
use super::abstraction::{CellSets, Regions, before};
use super::heuristic::{AdditiveHeuristic, Part};
use super::move_pruning::AutomatonState;
use super::tree::{BATCH, IdaNode, Node, Tree};
use crate::search::pdb::{Codes, Permutations, code_in};
use crate::search::prefetch::prefetch;
use crate::search::tiles::problem::{Cell, Token, gap_of};

/// For at most `N` tables.
pub struct Steps<'a, const N: usize> {
    pub heuristic: &'a AdditiveHeuristic,
    /// The target's gap.
    pub home: Cell,
}

/// A position in `N` parts, and in as many again for its mirror image.
#[derive(Clone, Copy)]
pub struct Parts<const N: usize> {
    parts: [[Part; N]; 2],
    state: AutomatonState,
    /// For the position and its image, the moves left less the tables' sum.
    spare: [i16; 2],
}

type StepNode<const N: usize> = IdaNode<Parts<N>>;

impl<const N: usize> Tree for Steps<'_, N> {
    type Position = Parts<N>;

    fn root(&self, layout: &[Token]) -> Node<Self> {
        let found = self.heuristic.parts(layout);
        let sums = found
            .each_ref()
            .map(|parts| parts.iter().map(|p| i32::from(p.distance.moves())).sum::<i32>());
        let left = sums[0].max(sums[1]);
        let position = Parts {
            parts: found
                .map(|parts| std::array::from_fn(|i| parts.get(i).copied().unwrap_or_default())),
            state: self.heuristic.automaton.starts[gap_of(layout)],
            spare: sums.map(|sum| (left - sum) as i16),
        };
        IdaNode { position, left, tag: 0 }
    }

    fn with_more(mut root: Node<Self>, more: i16) -> Node<Self> {
        root.position.spare = root.position.spare.map(|spare| spare + more);
        root.left += i32::from(more);
        root
    }

    fn gap(position: &Parts<N>) -> Cell {
        position.state.gap() as Cell
    }

    /// The tables have seen to the pieces.
    fn is_target(&self, position: &Parts<N>) -> bool {
        Self::gap(position) == self.home
    }

    fn expander(&self) -> impl FnMut(&[Node<Self>], &mut Vec<Node<Self>>) -> usize + Send {
        let mut expander = Expander::new(self.heuristic);
        move |parents, out| expander.expand(parents, out)
    }

    fn bytes(&self) -> usize {
        self.heuristic.bytes()
    }
}

#[derive(Clone, Copy)]
struct Child<'a> {
    parent: u16,
    state: AutomatonState,
    /// For the position and its image: which part changes, what it becomes, and the new spare.
    changes: [(u8, Part, i16); 2],
    regions: &'a Regions,
    pair: &'a [u64; 2],
}

struct Expander<'a> {
    heuristic: &'a AdditiveHeuristic,
    patterns: Vec<(&'a CellSets, &'a Permutations, Codes<'a>)>,
    /// For the position and its image, what each cell becomes.
    cells: [[u8; MOST_CELLS]; 2],
    children: Vec<Child<'a>>,
}

impl<'a> Expander<'a> {
    fn new(heuristic: &'a AdditiveHeuristic) -> Self {
        let image =
            |cell: usize| heuristic.mirror.as_ref().and_then(|m| m.cells.get(cell).copied());
        let blank = Child {
            parent: 0,
            state: AutomatonState::default(),
            changes: Default::default(),
            regions: &Regions::NONE,
            pair: &[0; 2],
        };
        Self {
            heuristic,
            patterns: heuristic
                .patterns
                .iter()
                .map(|p| (&*p.sets, &*p.permutations, p.table.codes()))
                .collect(),
            cells: [
                std::array::from_fn(|cell| cell as u8),
                std::array::from_fn(|cell| image(cell).unwrap_or(cell) as u8),
            ],
            children: vec![blank; BATCH * MOST_CELLS],
        }
    }

    fn expand<const N: usize>(
        &mut self,
        parents: &[StepNode<N>],
        out: &mut Vec<StepNode<N>>,
    ) -> usize {
        #[cfg(target_arch = "x86_64")]
        if crate::compile::has_bit_instructions() {
            // SAFETY: the processor has just been asked for these features.
            return unsafe { self.expand_with_bit_instructions(parents, out) };
        }
        self.expand_plainly(parents, out)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi2,popcnt")]
    fn expand_with_bit_instructions<const N: usize>(
        &mut self,
        parents: &[StepNode<N>],
        out: &mut Vec<StepNode<N>>,
    ) -> usize {
        self.expand_plainly(parents, out)
    }

    #[inline(always)]
    fn expand_plainly<const N: usize>(
        &mut self,
        parents: &[StepNode<N>],
        out: &mut Vec<StepNode<N>>,
    ) -> usize {
        let mut count = 0;
        for (parent, IdaNode { position: node, .. }) in parents.iter().enumerate() {
            let turns = &self.heuristic.automaton.turns[node.state.first()..];
            // Three turns are always written, so that their number need not be predicted.
            let written = node.state.count().max(3);
            for (child, &state) in
                self.children[count..][..written].iter_mut().zip(&turns[..written])
            {
                (child.parent, child.state) = (parent as u16, state);
            }
            count += node.state.count();
        }
        let generated = count;
        count = self.prune(parents, count, 0);
        let mirrored = self.heuristic.mirror.is_some();
        if mirrored {
            count = self.prune(parents, count, 1);
        }
        let first = out.len();
        let children = &self.children[..count];
        out.extend(children.iter().map(|child| parents[usize::from(child.parent)]));
        for (IdaNode { position: node, left, .. }, child) in out[first..].iter_mut().zip(children) {
            (node.state, *left) = (child.state, *left - 1);
            self.heuristic.automaton.turns.get(child.state.first()).map(prefetch);
            for view in 0..1 + usize::from(mirrored) {
                let (index, part, spare) = child.changes[view];
                node.spare[view] = spare;
                if let Some(old) = node.parts[view].get_mut(usize::from(index)) {
                    *old = part;
                }
            }
        }
        generated
    }

    /// Keeps the children that one view allows, and tells how many those are.
    #[inline(always)]
    fn prune<const N: usize>(
        &mut self,
        parents: &[StepNode<N>],
        count: usize,
        view: usize,
    ) -> usize {
        let children = &mut self.children[..count];
        let cell = |state: AutomatonState| u32::from(self.cells[view][state.gap() as usize]);
        for child in children.iter_mut() {
            let parent = &parents[usize::from(child.parent)].position;
            let (from, to) = (cell(child.state), cell(parent.state));
            let parts = &parent.parts[view];
            let holders =
                (0..N).fold(1 << N, |all, index| all | (parts[index].set >> from & 1) << index);
            let index = u32::trailing_zeros(holders) as usize;
            let spare = parent.spare[view] - 1;
            let (Some(old), Some(&(sets, permutations, _))) =
                (parts.get(index), self.patterns.get(index))
            else {
                // A piece that no table counts.
                child.changes[view] = (index as u8, Part::default(), spare);
                continue;
            };
            let set = old.set ^ 1 << from ^ 1 << to;
            let shifted = permutations.shifted((before(old.set, from), before(set, to)));
            let rank = shifted[usize::from(old.rank)] as u16;
            child.regions = sets.regions(set);
            prefetch(child.regions);
            child.changes[view] = (index as u8, Part { set, rank, ..*old }, spare);
        }
        for child in children.iter_mut() {
            let (index, part, _) = child.changes[view];
            // Code 0 leaves a distance as it is.
            child.pair = self.patterns.get(usize::from(index)).map_or(&[0; 2], |(_, _, codes)| {
                codes.pair((child.regions.occupancy(cell(child.state)), part.rank.into()))
            });
            prefetch(child.pair);
        }
        let mut kept = 0;
        for index in 0..count {
            let mut child = children[index];
            let (_, part, spare) = &mut child.changes[view];
            let distance = part.distance.beside(code_in(child.pair, part.rank.into()));
            *spare += part.distance.moves() as i16 - distance.moves() as i16;
            part.distance = distance;
            let allowed = *spare >= 0;
            children[kept] = child;
            kept += usize::from(allowed);
        }
        kept
    }
}
