//! Learns patterns that are lost, by solving a few boxes of a position on their own.
//!
//! A box that can be taken to a target is taken off the floor. Those that are left are a *knot*.
//! If no moves undo it, then every position that holds it is lost, so it is cut down to the boxes
//! that matter, and remembered.

use std::collections::VecDeque;

use fastrand::Rng;
use foldhash::HashMap;

use super::{Freeze, Reach};
use crate::search::state_registry::StateRegistry;
use crate::search::warehouse::fast::journeys::Journeys;
use crate::search::warehouse::fast::position::Key;
use crate::search::warehouse::fast::{BitSet, Cell, Course, Position, Regions, WALL, Walks};

/// How many boxes of a knot are studied together.
const BOXES: std::ops::RangeInclusive<usize> = 4..=12;
/// The positions of a first search. Each later one of the same knot has twice as many.
const FIRST_POSITIONS: usize = 40;
const MOST_POSITIONS: usize = 1000;
/// A study polls no budget, so it gives up with so many positions waiting, or so many cells swept.
const MOST_WAITING: usize = 50_000;
const MOST_CELLS_SWEPT: u64 = 16_000_000;

pub struct Knots<'a, const W: usize> {
    course: &'a Course<'a, W>,
    patterns: Vec<Pattern>,
    verdicts: HashMap<Key, Verdict>,
    position: Position,
    /// The macro moves of that position, once it is loosened: from, to, and the keeper's cell.
    moves: Vec<(Cell, Cell, Cell)>,
    regions: Regions,
    journeys: Journeys,
    freeze: Freeze,
    sweeps: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Loose,
    Tight,
    /// After so many positions.
    Unknown(usize),
}

/// Boxes that cannot all reach targets, while the keeper is on one of these cells.
struct Pattern {
    boxes: BitSet,
    keepers: BitSet,
}

impl<'a, const W: usize> Knots<'a, W> {
    pub fn new(course: &'a Course<'a, W>) -> Self {
        let size = course.floor.size();
        Self {
            course,
            patterns: Vec::new(),
            verdicts: HashMap::default(),
            position: Position::new(size, [], WALL),
            moves: Vec::new(),
            regions: Regions::new(size),
            journeys: Journeys::new(size),
            freeze: Freeze::new(size),
            sweeps: 0,
        }
    }

    pub fn patterns(&self) -> usize {
        self.patterns.len()
    }

    /// Whether a position holds any pattern after the first so many.
    pub fn is_known(&self, position: &Position, after: usize) -> bool {
        let holds = |own: &Pattern| {
            own.boxes.is_subset(&position.boxes) && own.keepers.contains(position.keeper)
        };
        self.patterns[after..].iter().any(holds)
    }

    /// Looks for a pattern among some boxes that stand together. Gives the sweeps that it took.
    pub fn study(
        &mut self,
        unfrozen: &Reach,
        reach: &Reach,
        position: &Position,
        random: &mut Rng,
    ) -> u64 {
        let floor = self.course.floor;
        self.position.clone_from(position);
        self.loosen(reach);
        let mut knot: Vec<Cell> = self.position.boxes.without(&reach.frozen).collect();
        if let Some(&centre) = random.choice(&knot) {
            let mut walks = Walks::new(floor.size());
            walks.spread(floor, centre);
            knot.sort_by_key(|&cell| walks.steps_to(cell));
            knot.truncate(random.usize(BOXES));
            if self.is_tight(reach, &knot, position.keeper) {
                let is_general = self.is_tight(unfrozen, &knot, position.keeper);
                self.learn(if is_general { unfrozen } else { reach }, knot, position.keeper);
            }
        }
        std::mem::take(&mut self.sweeps)
    }

    fn learn(&mut self, reach: &Reach, mut knot: Vec<Cell>, keeper: Cell) {
        let floor = self.course.floor;
        for index in (0..knot.len()).rev() {
            let spared = knot.remove(index);
            if !self.is_tight(reach, &knot, keeper) {
                knot.insert(index, spared);
            }
        }
        self.set_up(reach, &knot, keeper);
        self.regions.flood(floor, &self.position);
        let keepers = BitSet::of(floor.size(), self.regions.cells(Regions::KEEPER));
        self.patterns.push(Pattern { boxes: self.position.boxes.clone(), keepers });
    }

    fn set_up(&mut self, reach: &Reach, knot: &[Cell], keeper: Cell) {
        self.position.set(reach.frozen.clone(), keeper);
        knot.iter().for_each(|&cell| self.position.put(cell));
    }

    fn is_tight(&mut self, reach: &Reach, knot: &[Cell], keeper: Cell) -> bool {
        self.set_up(reach, knot, keeper);
        self.loosen(reach);
        let key = self.position.key();
        let verdict = match self.verdicts.get(&key) {
            Some(&Verdict::Unknown(most)) => self.search(reach, MOST_POSITIONS.min(2 * most)),
            Some(&known) => known,
            None => self.search(reach, FIRST_POSITIONS),
        };
        self.verdicts.insert(key, verdict);
        verdict == Verdict::Tight
    }

    /// Breadth first, but it goes straight on from a knot that is smaller than any before.
    fn search(&mut self, reach: &Reach, most: usize) -> Verdict {
        let mut open = VecDeque::from([self.position.key()]);
        let mut seen = StateRegistry::new(open[0].len());
        let (mut fewest, mut expanded) = (self.position.boxes.len(), 0);
        while let Some(key) = open.pop_front() {
            self.position.load(&key);
            self.position.keeper = self.regions.flood(self.course.floor, &self.position);
            self.sweeps += 1;
            let key = self.position.key();
            if !seen.insert(&key).1 || self.is_known(&self.position, 0) {
                continue;
            }
            self.loosen(reach);
            let loosened = self.position.key();
            let verdict = self.verdicts.get(&loosened).copied();
            if verdict == Some(Verdict::Tight) || (loosened != key && !seen.insert(&loosened).1) {
                continue;
            } else if verdict == Some(Verdict::Loose) || self.position.boxes == reach.frozen {
                return Verdict::Loose;
            } else if expanded == most || open.len() > MOST_WAITING || self.is_overdue() {
                return Verdict::Unknown(most);
            }
            expanded += 1;
            let is_smaller = self.position.boxes.len() < fewest;
            fewest = fewest.min(self.position.boxes.len());
            for &(from, to, keeper) in &self.moves {
                self.position.shift(from, to, keeper);
                if !self.freeze.is_deadlock(self.course, reach, &self.position, to) {
                    let put = if is_smaller { VecDeque::push_front } else { VecDeque::push_back };
                    put(&mut open, self.position.key());
                }
                self.position.shift(to, from, keeper);
            }
        }
        Verdict::Tight
    }

    fn is_overdue(&self) -> bool {
        self.sweeps * self.course.floor.size() as u64 > MOST_CELLS_SWEPT
    }

    /// Takes away every box that can reach a target, and lists the moves of the others.
    fn loosen(&mut self, reach: &Reach) {
        let Self { course, position, moves, regions, journeys, sweeps, .. } = self;
        let floor = course.floor;
        for cell in course.is_target.without(&reach.frozen) {
            position.lift(cell);
        }
        let mut waiting: VecDeque<Cell> = position.boxes.without(&reach.frozen).collect();
        waiting.make_contiguous().sort_by_key(|&cell| course.to_go[cell]);
        let (mut keeper, mut failures) = (regions.flood(floor, position), 0);
        *sweeps += 1;
        moves.clear();
        while failures < waiting.len() {
            let from = waiting[0];
            waiting.rotate_left(1);
            failures += 1;
            if !reach.can_move(course, position, regions, from) {
                continue;
            }
            position.lift(from);
            journeys.of_box(floor, course.end, position, from, |cell, keeper| {
                reach.is_alive(cell, keeper)
            });
            *sweeps += 2;
            if journeys.arrivals.iter().any(|arrival| course.is_target.contains(arrival.cell)) {
                waiting.pop_back();
                moves.clear();
                (keeper, failures) = (regions.flood(floor, position), 0);
                *sweeps += 1;
            } else {
                moves.extend(
                    journeys.arrivals[1..]
                        .iter()
                        .map(|arrival| (from, arrival.cell, arrival.keeper)),
                );
                position.put(from);
            }
        }
        position.keeper = keeper;
    }

    pub fn memory(&self) -> usize {
        let bytes = self.position.boxes.bytes();
        2 * bytes * self.patterns.len() + (bytes + size_of::<Verdict>()) * self.verdicts.capacity()
    }
}
