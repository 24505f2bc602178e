//! A set of small numbers. A library's would allocate for each of the millions that are made.

use smallvec::{SmallVec, smallvec};

use crate::compile::ones;

/// Sets that meet in one call must have been made with the same size.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct BitSet(SmallVec<[u64; 4]>);

impl BitSet {
    /// An empty set, for numbers below `size`.
    pub fn new(size: usize) -> Self {
        Self(smallvec![0; size.div_ceil(64)])
    }

    pub fn of(size: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::new(size);
        members.into_iter().for_each(|member| set.insert(member));
        set
    }

    pub fn from_words(words: &[u64]) -> Self {
        Self(SmallVec::from_slice(words))
    }

    pub fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    pub fn contains(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    #[inline]
    pub fn remove(&mut self, member: usize) {
        self.0[member / 64] &= !(1 << (member % 64));
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn is_subset(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(own, other)| own & !other == 0)
    }

    /// How many members the two share.
    pub fn overlap(&self, other: &Self) -> usize {
        self.0.iter().zip(&other.0).map(|(own, other)| (own & other).count_ones() as usize).sum()
    }

    /// The members that `other` has too.
    pub fn within(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(own, other)| own & other).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        members(self.0.iter().copied())
    }

    /// The members that `other` lacks.
    pub fn without(&self, other: &Self) -> impl Iterator<Item = usize> {
        members(self.0.iter().zip(&other.0).map(|(own, other)| own & !other))
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + if self.0.spilled() { size_of_val(self.words()) } else { 0 }
    }
}

fn members(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.enumerate().flat_map(|(index, word)| ones(word).map(move |bit| 64 * index + bit))
}
