//! For railways too large to tabulate: finds solutions, and raises a lower bound until they meet.
//!
//! Two searches take turns, both led by `errands` and by how few pieces the trains are in. One
//! leaves nothing out, and gives the bound. The other is a beam that grows wider.

use itertools::Itertools;

use super::direct::{Direct, Found, Guide};
use super::errands::{Errands, NEVER};
use super::view::{Names, View};
use super::{Partial, Search, UNSOLVABLE};
use crate::model::Metric;
use crate::model::railway::{MOST_VEHICLES, Railway, Side, Yard};
use crate::rules::railway::Price;
use crate::search::{Limit, Outcome, Progress, Report};

const METHOD: &str = "best-first search, led by the reversals that each wagon needs by itself, \
                      since tables of all the shapes would be too large";

/// How many yards the beam expands before the proof has its turn.
const SLICE: usize = 256;
const FIRST_WIDTH: usize = 256;
/// How many slices the proof gets for each of the beam's, once there is a solution.
const PROOF_SHARE: usize = 8;

pub fn solve(search: &Search, mut state: Partial) -> Report {
    let Search { railway, start, metric, limits } = *search;
    let view = View::new(railway, metric, Names::All);
    let steering = Steering::new(railway, start, metric);
    let coarse = view.clone().without_places();
    let new = |width| Direct::new(&view, start, &steering).beam(width, &coarse);
    let mut proof = Some(Direct::new(&view, start, &steering));
    let (mut beam, mut width) = (new(FIRST_WIDTH), FIRST_WIDTH);
    let (stopped, searched) = loop {
        if state.advance(&mut beam, SLICE) {
            state.searched += beam.len() as u64;
            width = width.saturating_mul(4);
            beam = new(width);
        }
        let share = if state.best.is_some() { PROOF_SHARE } else { 1 };
        proof.iter_mut().for_each(|proof| _ = state.advance(proof, share * SLICE));
        let running = || proof.iter().chain([&beam]);
        let positions = state.searched + running().map(Direct::len).sum::<usize>() as u64;
        if state.lower >= state.upper() {
            break (None, positions);
        }
        let (memory, best) =
            (running().map(Direct::memory).sum(), state.best.as_ref().map(|best| best.1 as u32));
        limits.report(Progress { depth: state.lower as u32, positions, memory, best });
        match limits.check(memory) {
            Ok(()) => {}
            // The beam may yet find a first solution in the room that the proof gives up.
            Err(Limit::Memory) if best.is_none() && proof.take().is_some() => {}
            Err(limit) => break (Some(limit), positions),
        }
    };
    match (state.best, stopped) {
        (Some((steps, _)), _) => search.solved(steps, state.lower, searched, METHOD),
        (None, Some(limit)) => {
            Report::new(Outcome::Stopped(limit), state.lower as u32, searched, METHOD)
        }
        (None, None) => Report::new(Outcome::Unsolvable(UNSOLVABLE.into()), 0, searched, METHOD),
    }
}

impl Partial {
    /// `u64::MAX` stands for no solution, here and in the lower bound.
    pub(super) fn upper(&self) -> u64 {
        self.best.as_ref().map_or(u64::MAX, |best| best.1)
    }

    /// Takes what a search finds in one turn, and says whether it has ended.
    fn advance(&mut self, direct: &mut Direct, most: usize) -> bool {
        let found = direct.advance(most, self.upper());
        self.lower = self.lower.max(direct.lower_bound());
        let has_ended = found.is_some();
        if let Some(Found::Solution(steps, cost)) = found {
            self.best = Some((steps, cost));
        }
        has_ended
    }
}

struct Steering<'a> {
    railway: &'a Railway,
    metric: Metric,
    errands: Errands,
    /// For each name, the names that the goal puts on its right, as bits.
    neighbours: Vec<u128>,
    pairs: u32,
    /// Those of the sections, as bits.
    capacities: u128,
}

impl<'a> Steering<'a> {
    fn new(railway: &'a Railway, start: &Yard, metric: Metric) -> Self {
        let errands = match metric {
            Metric::Reversal | Metric::Run => Errands::new(railway, start),
            _ => Errands::default(),
        };
        let (mut neighbours, mut pairs) = (vec![0; railway.vehicles.len()], 0);
        let lists = railway.aim.lists.iter().flat_map(|list| list.1.iter().tuple_windows());
        for (left, right) in lists.filter_map(|(left, right)| left.twin.zip(right.twin)) {
            neighbours[usize::from(left)] |= 1 << right;
            pairs += 1;
        }
        let lengths =
            railway.segments.iter().map(|segment| segment.capacity).filter(|&places| places > 1);
        let capacities = lengths.fold(0, |set, places| set | 1 << places);
        Self { railway, metric, errands, neighbours, pairs, capacities }
    }

    /// How badly the trains of the goal are cut up. A cut weighs less where it leaves a piece that
    /// just fills a section, since that is where shunters cut.
    fn disorder(&self, yard: &Yard) -> u32 {
        let name = |car: usize| self.railway.twin(&yard.cars[car]);
        let mut follower = [None; MOST_VEHICLES];
        let (mut is_first, mut cuts) = (u128::MAX, self.pairs);
        for (car, follower) in follower.iter_mut().enumerate().take(yard.cars.len()) {
            let Some((next, _)) = yard.neighbour(self.railway, car, Side::Right) else { continue };
            if (self.neighbours[usize::from(name(car))] >> name(next)) & 1 == 1
                && !yard.cars[next].parted
            {
                (*follower, cuts) = (Some(next as u8), cuts.saturating_sub(1));
                is_first &= !(1 << next);
            }
        }
        let fills = |&first: &usize| {
            let piece = std::iter::successors(Some(first as u8), |&car| follower[usize::from(car)]);
            (self.capacities >> piece.take(MOST_VEHICLES).count()) & 1 == 1
        };
        let fitting =
            (0..yard.cars.len()).filter(|car| (is_first >> car) & 1 == 1).filter(fills).count();
        3 * cuts - 2 * cuts.min(fitting as u32)
    }
}

impl Guide for Steering<'_> {
    fn cost(&self, price: Price) -> u64 {
        price.get(self.metric).into()
    }

    fn judge(&self, yard: &Yard) -> Option<(u64, u32)> {
        let bound = self.errands.bound(self.railway, yard);
        (bound != NEVER).then(|| (bound.into(), self.disorder(yard) << 8 | u32::from(bound)))
    }
}
