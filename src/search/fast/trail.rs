//! What a beam remembers: the way back from its last layer, and the positions that it met of late.

use crate::search::prefetch::prefetch;

/// For each position of each layer, its parent in the layer before and the move that led to it.
#[derive(Default)]
pub struct Trail {
    layers: Vec<Vec<Link>>,
    links: usize,
    /// How many links were left by the last pruning.
    pruned_to: usize,
}

#[derive(Clone, Copy)]
pub struct Link {
    pub parent: u32,
    pub choice: u32,
}

impl Trail {
    /// The number of moves that led to the last layer.
    pub fn depth(&self) -> usize {
        self.layers.len()
    }

    pub fn bytes(&self) -> usize {
        self.links * size_of::<Link>()
    }

    pub fn push(&mut self, layer: Vec<Link>) {
        self.links += layer.len();
        self.layers.push(layer);
    }

    /// The choices that lead to a position of the layer at `depth`.
    pub fn choices(&self, depth: usize, mut index: u32) -> Vec<u32> {
        let back = self.layers[..depth].iter().rev().map(|layer| {
            let link = layer[index as usize];
            index = link.parent;
            link.choice
        });
        let mut choices: Vec<u32> = back.collect();
        choices.reverse();
        choices
    }

    /// Now and then, forgets the positions that do not lead to the layer at `depth`.
    pub fn prune(&mut self, depth: usize) {
        if self.links < 2 * self.pruned_to + (1 << 16) {
            return;
        }
        for last in (1..depth).rev() {
            let [parents, children] = &mut self.layers[last - 1..=last] else { break };
            let mut numbers = vec![0; parents.len()];
            children.iter().for_each(|child| numbers[child.parent as usize] = 1);
            let mut kept = Vec::new();
            for (number, &parent) in numbers.iter_mut().zip(&*parents).filter(|pair| *pair.0 == 1) {
                *number = kept.len() as u32;
                kept.push(parent);
            }
            children.iter_mut().for_each(|child| child.parent = numbers[child.parent as usize]);
            self.links -= parents.len() - kept.len();
            *parents = kept;
        }
        self.pruned_to = self.links;
    }
}

/// Fingerprints of the latest positions. It may err either way, so no proof rests on it.
pub struct Recent(Vec<Bucket>);

/// The newest first.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Bucket([u32; 8]);

impl Recent {
    pub fn new(positions: usize) -> Self {
        Self(vec![Bucket::default(); positions.div_ceil(8)])
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    fn index(&self, hash: u64) -> usize {
        (((hash >> 32) * self.0.len() as u64) >> 32) as usize
    }

    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.0[self.index(hash)]);
    }

    /// Whether it is new.
    #[inline]
    pub fn insert(&mut self, hash: u64) -> bool {
        let (index, print) = (self.index(hash), hash as u32 | 1);
        let bucket = &mut self.0[index].0;
        let known = bucket.iter().fold(false, |known, &other| known | (other == print));
        if !known {
            bucket.copy_within(..7, 1);
            bucket[0] = print;
        }
        !known
    }
}
