//! The two ends from which a search may go.

use std::ops::{Index, IndexMut};

/// It also indexes a pair that has one value for each end.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    /// From the start.
    Forward,
    /// From the goal, undoing moves.
    Backward,
}

impl End {
    pub const BOTH: [Self; 2] = [Self::Forward, Self::Backward];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// The end with the less to do, or else the start.
    pub fn with_less<T: Ord>([forward, backward]: [T; 2]) -> Self {
        if backward < forward { Self::Backward } else { Self::Forward }
    }
}

impl<T> Index<End> for [T; 2] {
    type Output = T;

    #[inline(always)]
    fn index(&self, end: End) -> &T {
        &self[end as usize]
    }
}

impl<T> IndexMut<End> for [T; 2] {
    #[inline(always)]
    fn index_mut(&mut self, end: End) -> &mut T {
        &mut self[end as usize]
    }
}
