//! What a search has done so far, and why it may end without a solution.

use crate::search::{Limit, Limits, Progress};

/// It outlasts one attempt, so that the next can go on from its bound.
pub struct Effort {
    /// From finished work only.
    pub lower_bound: u32,
    pub searched: u64,
    /// The attempt gives up once it has searched more than this.
    pub allowance: u64,
    pub method: String,
}

#[derive(Clone, Copy, Debug)]
pub enum Halt {
    Limit(Limit),
    /// The allowance has run out.
    Spent,
    /// Every position has been tried.
    Exhausted,
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl Default for Effort {
    fn default() -> Self {
        let method = "heuristic search, since every piece is one cell".into();
        Self { lower_bound: 0, searched: 0, allowance: u64::MAX, method }
    }
}

impl Effort {
    pub fn progress(&self, memory: usize) -> Progress {
        Progress { depth: self.lower_bound, positions: self.searched, memory, best: None }
    }

    /// Reports progress, and says whether a search that holds `memory` bytes may go on.
    pub fn proceed(&self, memory: usize, limits: &Limits) -> Result<(), Halt> {
        limits.report(self.progress(memory));
        limits.check(memory)?;
        if self.searched > self.allowance { Err(Halt::Spent) } else { Ok(()) }
    }
}
