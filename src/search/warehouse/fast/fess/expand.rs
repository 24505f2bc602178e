//! Lists the macro moves from a position, each with the features that it leads to.

use std::cmp::Reverse;

use fastrand::Rng;
use smallvec::SmallVec;

use super::features::{self, Advisors, Features, OPENER, PACKER, Rank};
use super::{Aim, Manner, pi_corral};
use crate::search::warehouse::fast::deadlock::{Freeze, Reach};
use crate::search::warehouse::fast::journeys::{Arrival, Journeys};
use crate::search::warehouse::fast::{BitSet, Cell, Course, Position, Regions, WALL, Walks};
use crate::search::{Backward, Forward};

/// On an open floor a box has thousands of moves, of which only the best are kept.
const MOST_MOVES_OF_A_BOX: usize = 64;
/// Once so many moves have been looked at, one that packs a box is enough.
const MANY_MOVES: usize = 4000;
/// Ties are broken by up to so many pushes, at random.
const NOISE: i16 = 4;

/// A macro move that has not been tried.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub from: u16,
    pub to: u16,
    pub keeper: u16,
    /// Whether the box then leaves the floor.
    pub leaves: bool,
    pub advisors: Advisors,
    pub features: Features,
    tie: i16,
}

impl Candidate {
    pub fn rank(&self) -> (Rank, i16) {
        (self.features.rank(), self.tie)
    }
}

pub struct Expander<'a, const W: usize> {
    course: &'a Course<'a, W>,
    aim: &'a Aim,
    manner: Manner,
    /// The cells on which a box is still to be unpacked.
    packed: BitSet,
    /// The position in hand, and all its regions.
    pub position: Position,
    pub regions: Regions,
    pub journeys: Journeys,
    freeze: Freeze,
    /// From the cell that is to be filled next.
    walks: Walks,
    /// For each cell, how far a box there and those of the position hinder each other.
    hindrance: Vec<i16>,
    /// Of equal moves, those go first whose pushes and gain in this figure add up to least.
    slope: Vec<i16>,
    pub sweeps: u64,
}

impl<'a, const W: usize> Expander<'a, W> {
    pub fn new(course: &'a Course<'a, W>, aim: &'a Aim, manner: Manner, random: &mut Rng) -> Self {
        let (size, lean) = (course.floor.size(), manner.lean);
        let slope = |cell: Cell| {
            let (weight, pushes) = match aim {
                Aim::Clear(_) => (-lean, course.gone[cell]),
                Aim::Follow(_) => (lean, course.to_go[cell]),
            };
            weight * pushes.min(u8::MAX.into()) as i16 + random.i16(0..NOISE)
        };
        Self {
            course,
            aim,
            manner,
            packed: match (aim, course.end) {
                (Aim::Clear(_), _) => course.origins.clone(),
                (Aim::Follow(_), Backward) => {
                    BitSet::of(size, course.origins.without(&course.is_target))
                }
                (Aim::Follow(_), Forward) => BitSet::new(size),
            },
            position: Position::new(size, [], WALL),
            regions: Regions::new(size),
            journeys: Journeys::new(size),
            freeze: Freeze::new(size),
            walks: Walks::new(size),
            hindrance: vec![0; size],
            slope: (0..size).map(slope).collect(),
            sweeps: 0,
        }
    }

    /// Of the position in hand, as a root.
    pub fn features(&self) -> Features {
        let boxes = &self.position.boxes;
        let own = Features { regions: self.regions.count() as u16, ..Features::default() };
        let mut features = match self.aim {
            Aim::Follow(plan) => plan.standing(boxes).features(own),
            Aim::Clear(_) => Features { left: boxes.len() as u16, ..own },
        };
        features.misplaced += boxes.overlap(&self.packed) as u16;
        features.seen(self.manner)
    }

    /// The moves from the position in hand, which has these features.
    pub fn expand(&mut self, before: Features, reach: &Reach) -> Vec<Candidate> {
        let (course, boxes) = (self.course, self.position.boxes.clone());
        self.hindrance.fill(0);
        for cell in boxes.iter() {
            let pairs = self.hindrance.iter_mut().zip(course.hindrances(cell));
            pairs.for_each(|(sum, &own)| *sum += i16::from(own));
        }
        let must_fill = matches!(self.aim, Aim::Follow(_));
        let fence = pi_corral::fence(course, reach, &self.position, &self.regions, must_fill);
        let (mut all, mut looked_at, mut packs) = (Vec::new(), 0, false);
        let mut movers: Vec<Cell> = fence.unwrap_or(boxes).without(&reach.frozen).collect();
        let next = match self.aim {
            Aim::Follow(plan) => plan.standing(&self.position.boxes).next,
            Aim::Clear(_) => None,
        };
        if let Some(next) = next {
            self.walks.spread(course.floor, next);
            self.sweeps += 1;
            movers.sort_by_key(|&cell| self.walks.steps_to(cell));
        }
        for from in movers {
            if packs && looked_at > MANY_MOVES {
                break;
            } else if !reach.can_move(course, &self.position, &self.regions, from) {
                continue;
            }
            self.position.lift(from);
            let mut own = self.moves_of(from, before, reach);
            self.position.put(from);
            looked_at += own.len();
            if own.len() > MOST_MOVES_OF_A_BOX {
                own.select_nth_unstable_by_key(MOST_MOVES_OF_A_BOX, Candidate::rank);
                own.truncate(MOST_MOVES_OF_A_BOX);
            }
            packs |= own.iter().any(|own| own.advisors & PACKER != 0);
            all.append(&mut own);
        }
        if !packs
            && next.is_some()
            && let Some(opening) = self.opening(before, &mut all)
        {
            opening.advisors |= OPENER & !self.manner.silent;
        }
        all.shrink_to_fit();
        all
    }

    /// Of the box that has been lifted from `from`.
    fn moves_of(&mut self, from: Cell, before: Features, reach: &Reach) -> Vec<Candidate> {
        let (course, floor, manner) = (self.course, self.course.floor, self.manner);
        let Self { position, journeys, regions, freeze, hindrance, slope, packed, .. } = self;
        journeys.of_box(floor, course.end, position, from, |to, keeper| reach.is_alive(to, keeper));
        self.sweeps += 2 + (8 * journeys.arrivals.len() / floor.size()) as u64;
        let joined = regions.around(floor, from).len() as u16;
        let is_packed = |cell| u16::from(packed.contains(cell));
        let lifted = Features {
            regions: before.regions + 1 - joined,
            cuts: before.cuts - floor.cuts(&position.taken, from),
            hindrance: before.hindrance - hindrance[from],
            misplaced: 0,
            ..before
        };
        let (standing, exits) = match self.aim {
            Aim::Follow(plan) => (Some(plan.standing(&position.boxes)), None),
            Aim::Clear(exits) => (None, Some(exits)),
        };
        let still_packed = position.boxes.overlap(packed) as u16;
        let mut found = Vec::with_capacity(journeys.arrivals.len());
        let mut exits_found = SmallVec::<[usize; 8]>::new();
        for &Arrival { cell: to, keeper, stance, pushes, .. } in &journeys.arrivals[1..] {
            let candidate = |features: Features, leaves, explores| Candidate {
                from: from as u16,
                to: to as u16,
                keeper: keeper as u16,
                leaves,
                advisors: features::approving(before, features.seen(manner), explores)
                    & !manner.silent,
                features: features.seen(manner),
                tie: pushes.min(u8::MAX.into()) as i16 + slope[to] - slope[from],
            };
            let kind = exits.and_then(|exits| exits.kind(to));
            if let Some(kind) = kind.filter(|kind| !exits_found.contains(kind)) {
                exits_found.push(kind);
                // It seems to cost more if it was still packed, so that parked boxes go first.
                let misplaced = still_packed + 2 * is_packed(from);
                let features = Features { left: before.left - 1, misplaced, ..lifted };
                let tie = pushes as i16 + slope[from];
                found.push(Candidate { tie, ..candidate(features, true, false) });
            }
            position.put(to);
            let frozen = freeze.frozen(course, reach, position, [to]);
            position.lift(to);
            if frozen.iter().any(|&cell| !course.is_target.contains(cell)) {
                continue;
            }
            let with_itself = course.hindrances(from).get(to).copied().unwrap_or(0);
            let after = Features {
                regions: lifted.regions + journeys.components.parts(to) as u16 - 1,
                cuts: lifted.cuts + floor.cuts(&position.taken, to),
                hindrance: lifted.hindrance + hindrance[to] - i16::from(with_itself),
                ..lifted
            };
            let mut after = standing.as_ref().map_or(after, |own| own.features_with(to, after));
            let freezes = frozen.iter().any(|&cell| !reach.frozen.contains(cell));
            if manner.is_obedient && freezes && after.left >= before.left {
                continue;
            }
            after.misplaced += still_packed + is_packed(to);
            let room = regions.cells(Regions::KEEPER).len();
            let explores = joined > 1 && journeys.components.room(stance) > room;
            found.push(candidate(after, false, explores));
        }
        found
    }

    /// The move that takes the nearest box farthest from the cell that is to be filled next, and
    /// does no harm.
    fn opening<'c>(&self, before: Features, all: &'c mut [Candidate]) -> Option<&'c mut Candidate> {
        let steps = |cell: u16| self.walks.steps_to(cell.into());
        let is_harmless = |Features { left, regions, cuts, .. }| {
            left <= before.left && regions <= before.regions && cuts <= before.cuts
        };
        let away = all
            .iter_mut()
            .filter(|own| is_harmless(own.features) && steps(own.to) > steps(own.from));
        away.min_by_key(|own| (steps(own.from), Reverse(steps(own.to))))
    }
}
