//! Every way to put pieces on a board, one after another.

use std::cmp::Reverse;

use itertools::Itertools;

use super::start::is_drawable;
use crate::model::{Model, PieceId, SpotId};
use crate::rules::route::Places;
use crate::search::{Limit, Limits};

/// Where the pieces may be put.
#[derive(Clone, Copy, PartialEq)]
pub enum Roam {
    /// Wherever the rules let them lie.
    Anywhere,
    /// Wherever they could get to on an empty board: a car keeps its lane.
    Reach,
}

/// Pieces that nothing tells apart, and where they may lie.
#[derive(Clone)]
pub struct Troop {
    pub pieces: Vec<PieceId>,
    pub spots: Vec<SpotId>,
}

/// So many alike things, each of which takes the places of one option.
#[derive(Clone)]
pub struct Heap {
    pub count: usize,
    pub options: Vec<Places>,
}

/// The pieces that are on the board at the start.
pub fn troops(model: &Model, roam: Roam) -> Vec<Troop> {
    let mut troops: Vec<Troop> = Vec::new();
    for kind in model.kinds() {
        let first = troops.len();
        for piece in kind.into_iter().filter(|&p| !model.places_of(&model.start, p).is_empty()) {
            let mut spots = match roam {
                Roam::Anywhere => model.forms[model.pieces[piece].form].spots.clone().collect(),
                Roam::Reach => model.reach(model.start.spots[piece]),
            };
            spots.retain(|&id| {
                !model.spots[id].places.is_empty() && model.spots[id].came_from.is_none()
            });
            spots.sort_unstable();
            match troops[first..].iter_mut().find(|troop| troop.spots == spots) {
                Some(troop) => troop.pieces.push(piece),
                None => troops.push(Troop { pieces: vec![piece], spots }),
            }
        }
    }
    troops
}

impl Troop {
    pub fn heap(&self, model: &Model) -> Heap {
        let options = self.spots.iter().map(|&spot| model.spots[spot].places.clone()).collect();
        Heap { count: self.pieces.len(), options }
    }

    /// With only the spots that a picture can show.
    pub fn drawable(mut self, model: &Model) -> Self {
        self.spots.retain(|&spot| is_drawable(model, self.pieces[0], spot));
        self
    }
}

/// Puts the largest things down first. The things of one heap take their options in order.
pub struct Packings {
    heaps: Vec<Heap>,
    /// For each thing, its heap, and how many of that heap come after it.
    things: Vec<(usize, usize)>,
    /// For each heap, the options that were free when its turn came.
    free: Vec<Vec<usize>>,
    /// For each thing that is down, an index into its heap's `free`.
    picks: Vec<usize>,
    /// The next such index to try, or `None` to take up the last thing.
    next: Option<usize>,
    taken: Vec<bool>,
    /// How many more options may be tried.
    pub effort: u64,
}

impl Packings {
    /// `taken` has an entry for each place.
    pub fn new(heaps: Vec<Heap>, taken: Vec<bool>, effort: u64) -> Self {
        let order = |&heap: &usize| {
            let options = &heaps[heap].options;
            (options.len() > heaps[heap].count, Reverse(options.first().map(|places| places.len())))
        };
        let things = ((0..heaps.len()).sorted_by_key(order))
            .flat_map(|heap| (0..heaps[heap].count).rev().map(move |after| (heap, after)))
            .collect();
        let free = vec![Vec::new(); heaps.len()];
        Self { heaps, things, free, picks: Vec::new(), next: Some(0), taken, effort }
    }

    pub fn of(model: &Model, troops: &[Troop], effort: u64) -> Self {
        let heaps = troops.iter().map(|troop| troop.heap(model)).collect();
        Self::new(heaps, vec![false; model.board.len()], effort)
    }

    /// Finds the next packing. False if there is none, or if the effort has run out.
    pub fn advance(&mut self, limits: &Limits) -> Result<bool, Limit> {
        while self.effort > 0 {
            self.effort -= 1;
            limits.check(0)?;
            let Some(next) = self.next else {
                let Some(pick) = self.picks.pop() else { break };
                self.mark(pick, false);
                self.next = Some(pick + 1);
                continue;
            };
            let Some(&(heap, after)) = self.things.get(self.picks.len()) else {
                self.next = None;
                return Ok(true);
            };
            let Heap { count, options } = &self.heaps[heap];
            let is_free = |option: &usize| options[*option].iter().all(|&place| !self.taken[place]);
            if next == 0 && after + 1 == *count {
                self.free[heap].clear();
                self.free[heap].extend((0..options.len()).filter(is_free));
                self.effort = self.effort.saturating_sub(options.len() as u64 / 4);
            }
            let free = &self.free[heap];
            self.next = (next..free.len().saturating_sub(after)).find(|&pick| is_free(&free[pick]));
            if let Some(pick) = self.next {
                self.mark(pick, true);
                self.picks.push(pick);
                self.next = Some(if after == 0 { 0 } else { pick + 1 });
            }
        }
        Ok(false)
    }

    /// For each thing: its heap, its rank there, and its option.
    pub fn picked(&self) -> impl Iterator<Item = (usize, usize, usize)> {
        self.things.iter().zip(&self.picks).map(|(&(heap, after), &pick)| {
            (heap, self.heaps[heap].count - 1 - after, self.free[heap][pick])
        })
    }

    /// Moves the pieces to where the last packing has them.
    pub fn lay(&self, troops: &[Troop], spots: &mut [SpotId]) {
        for (troop, rank, option) in self.picked() {
            spots[troops[troop].pieces[rank]] = troops[troop].spots[option];
        }
    }

    /// Takes or frees the places of the first thing that is not among the picks.
    fn mark(&mut self, pick: usize, taken: bool) {
        let heap = self.things[self.picks.len()].0;
        for &place in &self.heaps[heap].options[self.free[heap][pick]] {
            self.taken[place] = taken;
        }
    }
}
