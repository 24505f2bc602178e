//! Cheapest-first search that asks the rules for every step. It can be paused.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::store::Store;
use super::view::View;
use crate::model::railway::{Shunt, Yard};
use crate::rules::railway::Price;

/// What steers a search.
pub trait Guide {
    fn cost(&self, price: Price) -> u64;
    /// A cost that the rest of a solution cannot be under.
    fn estimate(&self, _: &Yard) -> u64 {
        0
    }
    /// Of yards that promise the same cost, the lowest goes first. `None` leaves a yard out.
    fn rank(&self, _: &Yard) -> Option<u32> {
        Some(0)
    }
}

pub struct Direct<'a, G> {
    view: &'a View,
    guide: G,
    yards: Store,
    parents: Vec<u32>,
    costs: Vec<u64>,
    /// The cost promised, the rank and the yard.
    open: BinaryHeap<Reverse<(u64, u32, u32)>>,
    /// How many yards may be expanded at one promised cost.
    width: usize,
    /// That cost, and how many have been.
    layer: (u64, usize),
    /// The least promise of a yard that was passed over for want of width.
    dropped: Option<u64>,
}

pub enum Found {
    /// Its steps and turns one by one, and its cost.
    Solution(Vec<Shunt>, u64),
    Nothing,
}

impl<'a, G: Guide> Direct<'a, G> {
    pub fn new(view: &'a View, start: &Yard, guide: G, width: usize) -> Self {
        let key = view.key(start);
        let mut yards = Store::new(key.len());
        yards.insert(&key);
        let open = BinaryHeap::from([Reverse((guide.estimate(start), 0, 0))]);
        let (parents, costs) = (vec![0], vec![0]);
        Self { view, guide, yards, parents, costs, open, width, layer: (0, 0), dropped: None }
    }

    pub fn len(&self) -> usize {
        self.yards.len()
    }

    pub fn memory(&self) -> usize {
        self.yards.memory() + 12 * self.len() + 16 * self.open.len()
    }

    /// No solution that has not been found costs less; `None` if there is none.
    pub fn lower_bound(&self) -> Option<u64> {
        self.open.peek().map(|top| top.0.0).into_iter().chain(self.dropped).min()
    }

    /// Expands up to `most` yards in search of a solution that costs less than `under`.
    pub fn advance(&mut self, most: usize, under: u64) -> Option<Found> {
        let (mut yard, mut after, mut key) = (Yard::default(), Yard::default(), Vec::new());
        let mut expanded = 0;
        while expanded < most {
            let Some(&Reverse((promise, _, id))) = self.open.peek().filter(|top| top.0.0 < under)
            else {
                return Some(Found::Nothing);
            };
            self.view.unpack(self.yards.key(id), &mut yard);
            let cost = self.costs[id as usize];
            if self.view.is_goal(&yard) {
                return Some(Found::Solution(self.path_to(id), cost));
            }
            self.open.pop();
            if cost + self.guide.estimate(&yard) < promise {
                continue;
            }
            self.layer = (promise, if self.layer.0 == promise { self.layer.1 + 1 } else { 1 });
            if self.layer.1 > self.width {
                self.dropped.get_or_insert(promise);
                self.open.retain(|entry| entry.0.0 > promise);
                continue;
            }
            expanded += 1;
            self.view.successors(&yard, &mut after, |_, after, price| {
                let cost = cost + self.guide.cost(price);
                self.view.pack(after, &mut key);
                if self.yards.find(&key).is_some_and(|old| self.costs[old as usize] <= cost) {
                    return;
                }
                let promise = cost + self.guide.estimate(after);
                if promise >= under {
                    self.dropped = Some(self.dropped.unwrap_or(promise).min(promise));
                    return;
                }
                let Some(rank) = self.guide.rank(after) else { return };
                let next = self.yards.insert(&key).0;
                self.parents.resize(self.yards.len(), 0);
                self.costs.resize(self.yards.len(), 0);
                (self.parents[next as usize], self.costs[next as usize]) = (id, cost);
                self.open.push(Reverse((promise, rank, next)));
            });
        }
        None
    }

    fn path_to(&self, mut id: u32) -> Vec<Shunt> {
        let (mut path, mut yard) = (Vec::new(), Yard::default());
        while id != 0 {
            let parent = self.parents[id as usize];
            let paid = self.costs[id as usize] - self.costs[parent as usize];
            let mut link = None;
            self.view.unpack(self.yards.key(parent), &mut yard);
            self.view.successors(&yard, &mut Yard::default(), |act, after, price| {
                if self.guide.cost(price) <= paid && self.view.key(after) == self.yards.key(id) {
                    link.get_or_insert_with(|| act.to_shunt());
                }
            });
            path.push(link.expect("a yard follows from its parent"));
            id = parent;
        }
        path.reverse();
        path
    }
}
