//! Shares the kinds of piece out among tables.
//!
//! A table sees how its own pieces get in each other's way, and those are mostly the pieces that
//! end up close together.

use crate::search::heuristic::tiles::{GAP, Graph, Token};

/// Kinds, in order.
pub type Group = Vec<usize>;

const TRIES: usize = 48;

/// For each two kinds, how much is gained by having them in one table.
pub struct Bonds(Vec<Vec<u32>>);

impl Bonds {
    pub fn new(graph: &Graph, target: &[Token], kinds: usize) -> Self {
        let mut bonds = vec![vec![0; kinds]; kinds];
        let mut bind = |a: Token, b: Token, weight: u32| {
            if a != b && a != GAP && b != GAP {
                bonds[usize::from(a)][usize::from(b)] += weight;
            }
        };
        for (cell, around) in graph.iter().enumerate() {
            for &a in around {
                bind(target[cell], target[a], 8);
                // The last move is made by one of the pieces round a gap.
                let weight = if target[cell] == GAP { 16 } else { 1 };
                around.iter().for_each(|&b| bind(target[a], target[b], weight));
            }
        }
        Self(bonds)
    }

    /// Groups of `kinds`, each as large as `fits` allows. A kind that does not fit stands alone.
    pub fn partition(&self, kinds: &[usize], fits: &dyn Fn(&[usize]) -> bool) -> Vec<Group> {
        let mut random = fastrand::Rng::with_seed(0);
        let attempt = |_| {
            let mut left = kinds.to_vec();
            random.shuffle(&mut left);
            let mut groups = Vec::new();
            while !left.is_empty() {
                // After the first, start from the kind that is most in danger of being left alone.
                let loosest = (0..left.len()).min_by_key(|&index| self.pull(left[index], &left));
                let mut group =
                    vec![left.remove(loosest.filter(|_| !groups.is_empty()).unwrap_or(0))];
                self.grow(&mut group, &mut left, fits);
                groups.push(group);
            }
            groups.sort();
            groups
        };
        let score = |groups: &Vec<Group>| -> u32 {
            groups.iter().flat_map(|group| group.iter().map(|&kind| self.pull(kind, group))).sum()
        };
        let tries = if kinds.len() > 40 { 1 } else { TRIES };
        (0..tries).map(attempt).max_by_key(score).unwrap_or_default()
    }

    /// Moves the closest kinds from `left` into `group`, while they fit.
    pub fn grow(&self, group: &mut Group, left: &mut Vec<usize>, fits: &dyn Fn(&[usize]) -> bool) {
        let mut refused = Vec::new();
        while let Some(index) = (0..left.len()).max_by_key(|&index| self.pull(left[index], group)) {
            group.push(left.remove(index));
            if !fits(group) {
                refused.extend(group.pop());
            }
        }
        *left = refused;
        group.sort_unstable();
    }

    fn pull(&self, kind: usize, group: &[usize]) -> u32 {
        group.iter().map(|&other| self.0[kind][other]).sum()
    }
}
