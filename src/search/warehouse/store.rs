//! The positions that either search has met, each kept once.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

pub type NodeId = u32;
pub const UNREACHED: u32 = u32::MAX;

/// Each field has one value for each end.
#[derive(Clone, Copy)]
pub struct Node {
    /// The cheapest way here so far.
    pub cost: [u32; 2],
    /// A root is its own parent.
    pub parent: [NodeId; 2],
    /// No fewer moves lead on to where that search is going.
    pub left: [u32; 2],
}

pub struct Store {
    words: usize,
    keys: Vec<u64>,
    pub nodes: Vec<Node>,
    table: HashTable<NodeId>,
}

impl Store {
    pub fn new(words: usize) -> Self {
        Self { words, keys: Vec::new(), nodes: Vec::new(), table: HashTable::new() }
    }

    pub fn key(&self, id: NodeId) -> &[u64] {
        &self.keys[id as usize * self.words..][..self.words]
    }

    pub fn find(&self, key: &[u64]) -> Option<NodeId> {
        self.table.find(hash(key), |&id| self.key(id).iter().eq(key)).copied()
    }

    /// Adds a position that is not here yet.
    pub fn add(&mut self, key: &[u64], left: [u32; 2]) -> NodeId {
        let Self { words, keys, nodes, table } = self;
        let id = nodes.len() as NodeId;
        nodes.push(Node { cost: [UNREACHED; 2], parent: [id; 2], left });
        keys.extend_from_slice(key);
        table.insert_unique(hash(key), id, |&id| hash(&keys[id as usize * *words..][..*words]));
        id
    }

    /// In bytes, with room for the table to double. Beyond its last id it is too large for any limit.
    pub fn memory(&self) -> usize {
        if self.nodes.len() >= 1 << 31 {
            return usize::MAX / 2;
        }
        size_of_val(&self.keys[..])
            + size_of_val(&self.nodes[..])
            + 3 * self.table.allocation_size()
    }
}

fn hash(key: &[u64]) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    key.iter().for_each(|&word| hasher.write_u64(word));
    hasher.finish()
}
