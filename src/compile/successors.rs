//! The positions one move on from a batch of positions.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

/// Says when to give up.
type Signal = Arc<dyn Fn() -> bool + Send + Sync>;

/// Filled by [`StateSpace::expand`](super::StateSpace::expand). Keep one for each thread and each space.
#[derive(Default)]
pub struct Successors {
    /// Only the first `len` keys mean anything: it never shrinks, so it is never zeroed twice.
    pub(super) words: Vec<u64>,
    pub(super) len: usize,
    pub(super) width: usize,
    /// Empty where every move costs 1.
    pub(super) costs: Vec<u32>,
    /// For each position expanded, `len` as it was afterwards.
    pub(super) ends: Vec<u32>,
    pub(super) scratch: Option<Box<dyn Any + Send>>,
    any_order: bool,
    unsorted: Vec<u64>,
    bounds: Option<(usize, Signal)>,
    cut_short: bool,
}

impl Successors {
    /// One position can have millions of group moves. This gives up on them past `bytes`, or
    /// once `stop` says so.
    pub fn bounded(bytes: usize, stop: &Signal) -> Self {
        Self { bounds: Some((bytes, Arc::clone(stop))), ..Self::default() }
    }

    /// For a caller that wants only the [`Successors::keys`], which then come sooner.
    pub fn in_any_order(self) -> Self {
        Self { any_order: true, ..self }
    }

    /// Whether some are missing because a bound was reached.
    pub fn is_cut_short(&self) -> bool {
        self.cut_short
    }

    /// All of the keys, end to end.
    pub fn keys(&self) -> &[u64] {
        &self.words[..self.len * self.width]
    }

    /// The indices of the successors of the `parent`th key that was expanded.
    pub fn of(&self, parent: usize) -> Range<usize> {
        let start = parent.checked_sub(1).map_or(0, |before| self.ends[before]);
        start as usize..self.ends[parent] as usize
    }

    pub fn key(&self, index: usize) -> &[u64] {
        &self.words[index * self.width..][..self.width]
    }

    pub fn cost(&self, index: usize) -> u32 {
        self.costs.get(index).copied().unwrap_or(1)
    }

    pub fn bytes(&self) -> usize {
        self.words.len() * 8 + self.costs.len() * 4
    }

    pub fn begin(&mut self, width: usize) {
        (self.len, self.width, self.cut_short) = (0, width, false);
        self.costs.clear();
        self.ends.clear();
    }

    /// What a space left in `scratch` the last time, or else a new one.
    pub fn take_scratch<T: Any>(&mut self, new: impl FnOnce() -> T) -> Box<T> {
        let kept = self.scratch.take().and_then(|scratch| scratch.downcast().ok());
        kept.unwrap_or_else(|| Box::new(new()))
    }

    pub fn keep_scratch<T: Any + Send>(&mut self, scratch: Box<T>) {
        self.scratch = Some(scratch);
    }

    /// Drops the successors that are not `wanted`. They must be in the order of their parents.
    pub fn retain(&mut self, wanted: impl Fn(&[u64]) -> bool) {
        let (width, mut start, mut len) = (self.width, 0, 0);
        for end in &mut self.ends {
            for index in std::mem::replace(&mut start, *end as usize)..*end as usize {
                if wanted(&self.words[index * width..][..width]) {
                    self.words.copy_within(index * width..(index + 1) * width, len * width);
                    if let Some(&cost) = self.costs.get(index) {
                        self.costs[len] = cost;
                    }
                    len += 1;
                }
            }
            *end = len as u32;
        }
        self.costs.truncate(len);
        self.len = len;
    }

    /// Puts the latest keys in the order of their `parents`, of which there are `count`.
    pub(super) fn sort_by_parent(&mut self, parents: &[u8], count: usize) {
        if self.any_order {
            return;
        }
        let (width, first, known) = (self.width, self.len - parents.len(), self.ends.len());
        self.ends.resize(known + count, 0);
        let ends = &mut self.ends[known..];
        parents.iter().for_each(|&parent| ends[usize::from(parent)] += 1);
        ends.iter_mut().fold(first as u32, |start, end| start + std::mem::replace(end, start));
        self.words[first * width..self.len * width].clone_into(&mut self.unsorted);
        for (key, &parent) in self.unsorted.chunks_exact(width).zip(parents) {
            let at = ends[usize::from(parent)] as usize * width;
            ends[usize::from(parent)] += 1;
            match *key {
                [word] => self.words[at] = word,
                [low, high] => (self.words[at], self.words[at + 1]) = (low, high),
                _ => self.words[at..at + width].copy_from_slice(key),
            }
        }
    }

    /// Adds a copy of `key`, to be edited in place.
    pub fn push(&mut self, key: &[u64], cost: u32) -> &mut [u64] {
        self.words.truncate(self.len * self.width);
        self.words.extend_from_slice(key);
        self.costs.push(cost);
        self.len += 1;
        &mut self.words[(self.len - 1) * self.width..]
    }

    /// Of those from `first` on, keeps the cheapest of each key.
    pub(super) fn drop_repeats(&mut self, first: usize) {
        let mut order: Vec<usize> = (first..self.len).collect();
        order.sort_by_key(|&index| (self.key(index), self.costs[index]));
        order.dedup_by_key(|index| self.key(*index));
        if first + order.len() < self.len {
            let words: Vec<u64> = order.iter().flat_map(|&at| self.key(at)).copied().collect();
            let costs: Vec<u32> = order.iter().map(|&at| self.costs[at]).collect();
            self.words.splice(first * self.width.., words);
            self.costs.splice(first.., costs);
            self.len = first + order.len();
        }
    }

    pub(super) fn must_stop(&mut self) -> bool {
        self.must_stop_with(0)
    }

    /// For a generator that holds `more` bytes of its own.
    pub(super) fn must_stop_with(&mut self, more: usize) -> bool {
        if let Some((bytes, stop)) = &self.bounds {
            self.cut_short |= self.bytes() + more > *bytes || stop();
        }
        self.cut_short
    }
}
