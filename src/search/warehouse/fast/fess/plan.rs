//! The packing plan: the stages of a search from the other end, read backwards.
//!
//! A stage is a set of cells with boxes, and the last is the targets. Each differs from the one
//! before by one box, which comes from anywhere or, if it was parked, from a cell of that stage.
//! A position has come as far as the last stage that it holds.

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::Features;
use crate::search::warehouse::fast::journeys::{Journeys, NEVER};
use crate::search::warehouse::fast::{BitSet, Cell, Course, Position, Regions};

/// How much of the stages a plan keeps to.
#[derive(Clone, Copy)]
pub enum Detail {
    /// All, with the parking.
    Whole,
    /// The order in which the targets are filled for good.
    Order,
    /// That order within each group of targets that touch. The groups are filled in any order.
    OrderByRoom,
}

#[derive(Clone)]
pub struct Stage {
    pub boxes: BitSet,
    /// From here the keeper can go on to the next.
    pub keeper: Cell,
}

pub struct Plan {
    /// Sequences of stages, each of which is followed on its own.
    strands: Vec<Vec<BitSet>>,
    targets: BitSet,
    /// For each cell, the latest turn in which a box that waits there can be packed. After so many
    /// are packed for good, it can reach no target.
    deadlines: Vec<usize>,
}

/// How far some boxes are along the plan, in a form that tells at once what one more would add.
pub struct Standing<'p> {
    plan: &'p Plan,
    /// The cells on which one more box would be a step on. Of two for one cell, the first counts.
    gains: SmallVec<[Gain; 4]>,
    /// A cell that should be filled next.
    pub next: Option<Cell>,
    left: usize,
    misplaced: usize,
    late: usize,
    /// One more box would be late too if its deadline were this, or sooner.
    crowded: usize,
}

struct Gain {
    cell: Cell,
    stages: usize,
    /// How many more boxes on targets would then be in their turn. Parking may make it negative.
    placed: isize,
}

impl Plan {
    pub fn new<const W: usize>(course: &Course<W>, stages: Vec<Stage>, detail: Detail) -> Self {
        let mut order = stages.clone();
        for index in (1..order.len()).rev() {
            order[index - 1].boxes = order[index - 1].boxes.within(&order[index].boxes);
        }
        order.dedup_by(|a, b| a.boxes == b.boxes);
        let deadlines = deadlines(course, &order);
        let [stages, order] =
            [stages, order].map(|all| all.into_iter().map(|stage| stage.boxes).collect_vec());
        let strands = match detail {
            Detail::Whole => vec![stages],
            Detail::Order => vec![order],
            Detail::OrderByRoom => {
                let strand =
                    |room| order.iter().map(|packed| packed.within(&room)).dedup().collect();
                rooms(course).into_iter().map(strand).collect()
            }
        };
        Self { strands, targets: course.is_target.clone(), deadlines }
    }

    pub fn standing(&self, boxes: &BitSet) -> Standing<'_> {
        let (late, crowded) = self.lateness(boxes);
        let misplaced = boxes.overlap(&self.targets);
        let mut standing = Standing {
            plan: self,
            gains: SmallVec::new(),
            next: None,
            left: 0,
            misplaced,
            late,
            crowded,
        };
        for strand in &self.strands {
            // The first stage may be filled in any order, and counts a stage for each box.
            let held = strand.iter().rposition(|stage| stage.is_subset(boxes)).unwrap_or(0);
            let lacking = strand[held].without(boxes).count();
            let is_placed = |&cell: &Cell| self.targets.contains(cell) && boxes.contains(cell);
            let placed = strand[held].iter().filter(is_placed).count();
            standing.left += strand.len() - 1 - held + lacking;
            standing.misplaced -= placed;
            for (ahead, stage) in strand[held..].iter().enumerate().skip(1).rev() {
                if let Ok(cell) = stage.without(boxes).exactly_one() {
                    let placed = stage.overlap(&self.targets) as isize - placed as isize;
                    standing.gains.push(Gain { cell, stages: ahead + lacking, placed });
                }
            }
            let gain = |cell| Gain { cell, stages: 1, placed: self.targets.contains(cell).into() };
            standing.gains.extend(strand[held].without(boxes).map(gain));
            let next = strand[held..].iter().find_map(|stage| stage.without(boxes).next());
            standing.next =
                standing.next.into_iter().chain(next).min_by_key(|&cell| self.deadlines[cell]);
        }
        standing
    }

    /// As in scheduling, the late are the most by which the boxes that are due outrun the turns.
    /// Gives the last turn at which that is so, too.
    fn lateness(&self, boxes: &BitSet) -> (usize, usize) {
        let mut due: SmallVec<[usize; 64]> = smallvec![0; self.targets.len() + 1];
        boxes.iter().for_each(|cell| due[self.deadlines[cell]] += 1);
        let (mut so_far, mut worst) = (0, (0, 0));
        for (turn, count) in due.into_iter().enumerate() {
            so_far += count;
            worst = so_far.checked_sub(turn).map_or(worst, |late| worst.max((late, turn)));
        }
        worst
    }
}

impl Standing<'_> {
    /// The features that the plan decides; the others are those of `rest`.
    pub fn features(&self, rest: Features) -> Features {
        let [late, left, misplaced] = [self.late, self.left, self.misplaced].map(|own| own as u16);
        Features { late, left, misplaced, ..rest }
    }

    /// The same, with one more box.
    pub fn features_with(&self, cell: Cell, rest: Features) -> Features {
        let mut features = self.features(rest);
        features.late += u16::from(self.plan.deadlines[cell] <= self.crowded);
        features.misplaced += u16::from(self.plan.targets.contains(cell));
        if let Some(gain) = self.gains.iter().find(|gain| gain.cell == cell) {
            features.left -= gain.stages as u16;
            features.misplaced = (features.misplaced as isize - gain.placed) as u16;
        }
        features
    }
}

/// A box is in time for a turn if it can be brought to that turn's target, and leave the keeper
/// where the plan goes on.
fn deadlines<const W: usize>(course: &Course<W>, order: &[Stage]) -> Vec<usize> {
    let (floor, size, back) = (course.floor, course.floor.size(), course.end.other());
    let (mut deadlines, mut journeys) = (vec![0; size], Journeys::new(size));
    for cell in floor.cells().filter(|&cell| course.to_go[cell] != NEVER) {
        deadlines[cell] = order[0].boxes.len();
    }
    for [packed, next] in order.array_windows() {
        let position = Position::new(size, packed.boxes.iter(), next.keeper);
        for target in next.boxes.without(&packed.boxes) {
            journeys.of_box(floor, back, &position, target, |_, _| true);
            journeys.arrivals.iter().for_each(|from| deadlines[from.cell] = next.boxes.len());
        }
    }
    deadlines
}

/// The groups of targets that touch.
fn rooms<const W: usize>(course: &Course<W>) -> Vec<BitSet> {
    let floor = course.floor;
    let Some(&first) = course.targets.first() else { return Vec::new() };
    let others = floor.cells().filter(|&cell| !course.is_target.contains(cell));
    let mut regions = Regions::new(floor.size());
    regions.flood(floor, &Position::new(floor.size(), others, first));
    regions.complete(floor);
    (1..=regions.count()).map(|room| BitSet::of(floor.size(), regions.cells(room))).collect()
}
