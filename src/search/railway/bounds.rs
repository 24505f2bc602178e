//! For railways too large to tabulate: finds solutions, and raises a lower bound until they meet.
//!
//! Solutions come from a beam that doubles in width, and prefers yards where the trains are in few
//! pieces. The bound comes from easier puzzles, each harder than the last: the wagons have no names
//! and engines are never in each other's way; the wagons have no names; the puzzle itself.

use itertools::Itertools;

use super::direct::{Direct, Found, Guide};
use super::view::{Names, View};
use super::{Search, UNSOLVABLE};
use crate::model::Metric;
use crate::model::railway::{Railway, Shunt, Side, Yard};
use crate::rules::railway::Price;
use crate::search::{Limit, Outcome, Progress, Report};

const METHOD: &str = "a beam search that keeps trains whole, with lower bounds from the same \
                      railway with its wagons unnamed, since it has too many positions to tabulate";

/// How many yards one search expands before the other has its turn.
const SLICE: usize = 512;
const FIRST_WIDTH: usize = 256;
/// How many slices the proof gets for each of the beam's, once there is a solution.
const PROOF_SHARE: usize = 4;

/// `known` is a lower bound.
pub fn solve(search: &Search, known: u32, searched: u64) -> Report {
    let Search { railway, start, metric, limits } = *search;
    let (named, unnamed) =
        (View::new(railway, metric, Names::All), View::new(railway, metric, Names::Engines));
    let easiest = railway.places_matter.then(|| unnamed.clone().without_places());
    let differs = unnamed.key(start) != named.key(start);
    let mut easier = easiest.iter().chain(differs.then_some(&unnamed));
    let is_exact = |view: &View| std::ptr::eq(view, &named);

    let plain = || Steering::new(railway, metric, false);
    let mut view = easier.next().unwrap_or(&named);
    let mut proof = Some(Direct::new(view, start, plain(), usize::MAX));
    let new_beam = |width| Direct::new(&named, start, Steering::new(railway, metric, true), width);
    let (mut beam, mut width) = (new_beam(FIRST_WIDTH), FIRST_WIDTH);
    let mut state = State { best: None, lower: known.into(), searched };
    let stopped = loop {
        if let Some(found) = beam.advance(SLICE, state.upper()) {
            state.finish(&beam, Some(found));
            width = width.saturating_mul(2);
            beam = new_beam(width);
        }
        let share = if state.best.is_some() { PROOF_SHARE } else { 1 };
        if let Some(direct) = proof.as_mut().filter(|_| state.lower < state.upper()) {
            let found = direct.advance(share * SLICE, state.upper());
            state.raise(direct);
            if let Some(found) = found {
                state.finish(direct, Some(found).filter(|_| is_exact(view)));
                view = easier.next().unwrap_or(&named);
                *direct = Direct::new(view, start, plain(), usize::MAX);
            }
        }
        if state.lower >= state.upper() {
            break None;
        }
        let memory = beam.memory() + proof.as_ref().map_or(0, Direct::memory);
        let positions =
            state.searched + (beam.len() + proof.as_ref().map_or(0, Direct::len)) as u64;
        let best = state.best.as_ref().map(|best| best.1 as u32);
        limits.report(Progress { depth: state.lower as u32, positions, memory, best });
        match limits.check(memory) {
            Ok(()) => {}
            // The beam may yet find a first solution in the room that the proof gives up.
            Err(Limit::Memory) if best.is_none() && proof.take().is_some() => {}
            Err(limit) => {
                state.searched = positions;
                break Some(limit);
            }
        }
    };
    match (state.best, stopped) {
        (Some((steps, _)), _) => search.solved(steps, state.lower, state.searched, METHOD),
        (None, Some(limit)) => {
            Report::new(Outcome::Stopped(limit), state.lower as u32, state.searched, METHOD)
        }
        (None, None) => {
            Report::new(Outcome::Unsolvable(UNSOLVABLE.into()), 0, state.searched, METHOD)
        }
    }
}

/// A cost of `u64::MAX` stands for no solution.
struct State {
    best: Option<(Vec<Shunt>, u64)>,
    lower: u64,
    searched: u64,
}

impl State {
    fn upper(&self) -> u64 {
        self.best.as_ref().map_or(u64::MAX, |best| best.1)
    }

    fn raise(&mut self, direct: &Direct<Steering>) {
        self.lower = self.lower.max(direct.lower_bound().unwrap_or(u64::MAX));
    }

    fn finish(&mut self, direct: &Direct<Steering>, found: Option<Found>) {
        self.raise(direct);
        self.searched += direct.len() as u64;
        if let Some(Found::Solution(steps, cost)) = found {
            self.best = Some((steps, cost));
        }
    }
}

struct Steering<'a> {
    railway: &'a Railway,
    metric: Metric,
    /// The headings of the goal that an engine must pay to change to.
    headings: &'a [(u8, Side)],
    /// For each name, the names that the goal puts on its right, as bits; empty for no ranking.
    neighbours: Vec<u128>,
    pairs: u32,
}

impl<'a> Steering<'a> {
    fn new(railway: &'a Railway, metric: Metric, ranks: bool) -> Self {
        let turns_round = !railway.tables.is_empty()
            || railway.ties.iter().any(|tie| tie.ends[0].1 == tie.ends[1].1);
        let pays = matches!(metric, Metric::Reversal | Metric::Run) && !turns_round;
        let headings = if pays { &railway.aim.headings[..] } else { &[] };
        let (mut neighbours, mut pairs) = (Vec::new(), 0);
        if ranks {
            neighbours.resize(railway.vehicles.len(), 0);
            let lists = railway.aim.lists.iter().flat_map(|list| list.1.iter().tuple_windows());
            for (left, right) in lists.filter_map(|(left, right)| left.twin.zip(right.twin)) {
                neighbours[usize::from(left)] |= 1 << right;
                pairs += 1;
            }
        }
        Self { railway, metric, headings, neighbours, pairs }
    }
}

impl Guide for Steering<'_> {
    fn cost(&self, price: Price) -> u64 {
        price.get(self.metric).into()
    }

    fn estimate(&self, yard: &Yard) -> u64 {
        let against = |&(twin, side): &(u8, Side)| {
            let cars = yard.cars.iter().filter(|car| car.heading == Some(side.opposite()));
            cars.filter(|car| self.railway.twin(car) == twin).count() as u64
        };
        self.headings.iter().map(against).sum()
    }

    /// How many pairs of neighbours in the goal are apart.
    fn rank(&self, yard: &Yard) -> Option<u32> {
        let railway = self.railway;
        if self.neighbours.is_empty() {
            return Some(0);
        }
        let name = |car: usize| railway.twin(&yard.cars[car]);
        let is_paired = |&car: &usize| {
            let next = yard.neighbour(railway, car, Side::Right);
            next.is_some_and(|(next, _)| {
                self.neighbours[usize::from(name(car))] >> name(next) & 1 == 1
            })
        };
        Some(self.pairs.saturating_sub((0..yard.cars.len()).filter(is_paired).count() as u32))
    }
}
