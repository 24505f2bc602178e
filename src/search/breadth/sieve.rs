//! Finds the new keys of one bucket, in a table small enough to stay in the cache.

use std::hint::select_unpredictable;

use super::layer::Format;

#[derive(Default)]
pub struct Sieve {
    /// Open addressing: each is the number of a key, or 0.
    slots: Vec<u32>,
    /// Key 0 is all zeros, and is no key.
    keys: Vec<u64>,
    len: usize,
}

impl Sieve {
    /// The bytes that it needs for `words` words of keys.
    pub fn need(words: usize, format: Format) -> usize {
        8 * words + 4 * Self::slots_for(words, format)
    }

    fn slots_for(words: usize, format: Format) -> usize {
        (2 * words / format.width + 2).next_power_of_two()
    }

    pub fn bytes(&self) -> usize {
        8 * self.keys.len() + 4 * self.slots.capacity()
    }

    /// Empties it, and makes room for `words` words of keys.
    pub fn reset(&mut self, words: usize, format: Format) {
        self.slots.clear();
        self.slots.resize(Self::slots_for(words, format), 0);
        self.keys.resize(self.keys.len().max(words + format.width), 0);
        self.len = 1;
    }

    /// Adds the keys that it lacks, and the marks of those that it has.
    pub fn add(&mut self, keys: &[u64], format: Format) {
        match format.width {
            1 => self.add_each(keys, Format { width: 1, ..format }),
            2 => self.add_each(keys, Format { width: 2, ..format }),
            _ => self.add_each(keys, format),
        }
    }

    /// Whether a key is new cannot be foreseen, so only a collision takes a branch.
    #[inline(always)]
    fn add_each(&mut self, keys: &[u64], format: Format) {
        let (width, mut len) = (format.width, self.len);
        let (slots, held) = (&mut self.slots[..], &mut self.keys[..]);
        for key in keys.chunks_exact(width) {
            let (slot, found) = probe(slots, held, key, format);
            let marks = held[found * width + width - 1];
            let number = select_unpredictable(found == 0, len, found);
            let own = &mut held[number * width..number * width + width];
            own.copy_from_slice(key);
            own[width - 1] |= marks;
            slots[slot] = number as u32;
            len += usize::from(found == 0);
        }
        self.len = len;
    }

    /// Calls `found` with each of `keys` that it holds.
    pub fn find_common(&self, keys: &[u64], format: Format, found: &dyn Fn(&[u64])) {
        match format.width {
            1 => self.find_each(keys, Format { width: 1, ..format }, found),
            2 => self.find_each(keys, Format { width: 2, ..format }, found),
            _ => self.find_each(keys, format, found),
        }
    }

    #[inline(always)]
    fn find_each(&self, keys: &[u64], format: Format, found: &dyn Fn(&[u64])) {
        let holds = |key: &&[u64]| probe(&self.slots, &self.keys, key, format).1 != 0;
        keys.chunks_exact(format.width).filter(holds).for_each(found);
    }

    /// How many words of keys it holds.
    pub fn words(&self, format: Format) -> usize {
        (self.len - 1) * format.width
    }

    /// The keys that were added after it held `words` words.
    pub fn since(&self, words: usize, format: Format) -> &[u64] {
        &self.keys[words + format.width..self.len * format.width]
    }
}

/// The slot for `key`, and the number in it.
#[inline(always)]
fn probe(slots: &[u32], held: &[u64], key: &[u64], format: Format) -> (usize, usize) {
    let (width, mut slot) = (format.width, format.hash(key) as usize);
    loop {
        slot &= slots.len() - 1;
        let found = slots[slot] as usize;
        let other = &held[found * width..found * width + width];
        let last = (other[width - 1] ^ key[width - 1]) & !format.marks;
        let differs = (0..width - 1).fold(last, |bits, word| bits | other[word] ^ key[word]);
        if select_unpredictable(found == 0, 0, differs) == 0 {
            return (slot, found);
        }
        slot += 1;
    }
}
