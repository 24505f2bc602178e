//! A set of keys of one width, each known by the order of its arrival.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

pub struct Store {
    width: usize,
    bytes: Vec<u8>,
    ids: HashTable<u32>,
}

impl Store {
    pub fn new(width: usize) -> Self {
        Self { width, bytes: Vec::new(), ids: HashTable::new() }
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// In bytes, with room for the table to double. A store that is out of ids is over any limit.
    pub fn memory(&self) -> usize {
        match self.len() < u32::MAX as usize / 2 {
            true => self.bytes.len() + 15 * self.ids.capacity(),
            false => usize::MAX / 8,
        }
    }

    pub fn key(&self, id: u32) -> &[u8] {
        &self.bytes[id as usize * self.width..][..self.width]
    }

    pub fn find(&self, key: &[u8]) -> Option<u32> {
        self.ids.find(hash(key), |&id| self.key(id) == key).copied()
    }

    /// The key's id, and whether it is new.
    pub fn insert(&mut self, key: &[u8]) -> (u32, bool) {
        let (id, width, bytes) = (self.ids.len() as u32, self.width, &mut self.bytes);
        let stored = |id: &u32| &bytes[*id as usize * width..][..width];
        match self.ids.entry(hash(key), |id| stored(id) == key, |id| hash(stored(id))) {
            Entry::Occupied(known) => (*known.get(), false),
            Entry::Vacant(place) => {
                place.insert(id);
                bytes.extend_from_slice(key);
                (id, true)
            }
        }
    }
}

fn hash(key: &[u8]) -> u64 {
    FixedState::default().hash_one(key)
}
