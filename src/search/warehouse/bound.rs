//! What one box needs, alone on the floor, to reach each target.
//!
//! A *dead square* is one from which it reaches none. Other boxes only get in the way, so no
//! solution ever has a box there:
//!
//! ```text
//! # # # # # #
//! # x x x x #     a box against this wall can slide along it, and never leave it
//! # x . G x #
//! ```

use std::collections::VecDeque;

use super::floor::{Cell, Floor};
use crate::model::Metric;
use crate::search::{End, Limit, Limits};

pub const NEVER: u16 = u16::MAX;

/// The distances that guide the search from one end.
pub struct Bound {
    /// A row for each stance, and a column for each target. The wall's row is all 0.
    distances: Vec<u16>,
    pub targets: usize,
    /// For each stance, whether it reaches any target.
    pub alive: Vec<bool>,
    /// For each cell, whether it is a target.
    pub is_target: Vec<bool>,
}

impl Bound {
    /// One for each end.
    pub fn pair(floor: &Floor, metric: Metric, limits: &Limits) -> Result<[Self; 2], Limit> {
        let [forward, backward] = End::BOTH.map(|end| Self::new(floor, end, metric, limits));
        Ok([forward?, backward?])
    }

    fn new(floor: &Floor, end: End, metric: Metric, limits: &Limits) -> Result<Self, Limit> {
        let (cells, stances) = (&floor.targets[end], floor.stances(floor.size() - 1).end);
        let memory = 2 * stances * cells.len() * size_of::<u16>();
        limits.check(memory)?;
        let mut bound = Self {
            distances: vec![0; stances * cells.len()],
            targets: cells.len(),
            alive: vec![false; stances],
            is_target: vec![false; floor.size()],
        };
        for (target, &cell) in cells.iter().enumerate() {
            limits.check(memory)?;
            bound.is_target[cell] = true;
            let distances = spread(floor, end.other(), metric, cell, stances);
            for (stance, distance) in distances.into_iter().enumerate().skip(1) {
                bound.distances[stance * cells.len() + target] = distance;
                bound.alive[stance] |= distance != NEVER;
            }
        }
        Ok(bound)
    }

    #[inline]
    pub fn row(&self, stance: usize) -> &[u16] {
        &self.distances[stance * self.targets..][..self.targets]
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.distances[..])
    }
}

/// The moves that a lone box needs to reach each stance from `cell`.
fn spread(floor: &Floor, end: End, metric: Metric, cell: Cell, stances: usize) -> Vec<u16> {
    let mut distances = vec![NEVER; stances];
    let mut open: VecDeque<(Cell, usize)> = match end {
        End::Forward => [(cell, floor.stance(cell, floor.keeper))].into(),
        End::Backward => floor.stances(cell).map(|stance| (cell, stance)).collect(),
    };
    open.iter().for_each(|&(_, stance)| distances[stance] = 0);
    while let Some((cell, stance)) = open.pop_front() {
        let further =
            if metric == Metric::Piece { 1 } else { (distances[stance] + 1).min(NEVER - 1) };
        for way in 0..4 {
            let first =
                floor.shove(end, cell, way).filter(|s| floor.stance(cell, s.stand) == stance);
            let line = std::iter::successors(first, |last| floor.shove(end, last.to, way));
            for shove in line.take(if metric == Metric::Straight { usize::MAX } else { 1 }) {
                let reached = floor.stance(shove.to, shove.after);
                if distances[reached] == NEVER {
                    distances[reached] = further;
                    open.push_back((shove.to, reached));
                }
            }
        }
    }
    distances
}
