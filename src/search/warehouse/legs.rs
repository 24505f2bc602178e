//! The moves from a position, at the grain of one metric.

use super::bound::Bound;
use super::corral::Corrals;
use super::floor::{Cell, Floor, WALL};
use super::frozen::Frost;
use super::scene::{self, Scene};
use crate::model::Metric;
use crate::search::End;

/// A move of one box, with the keeper's walk to it.
#[derive(Clone, Copy)]
pub struct Leg {
    pub from: Cell,
    pub to: Cell,
    /// The keeper, as the key of the new position has it.
    pub keeper: Cell,
    pub cost: u32,
    /// The way of the last push.
    pub way: usize,
    /// The leg that is this one without its last push.
    pub shorter: Option<usize>,
    /// A bit for each way in which the same move can go on.
    onward: u8,
}

impl Leg {
    pub fn apply(&self, key: &mut [u64]) {
        scene::flip(key, self.from);
        scene::flip(key, self.to);
        scene::set_keeper(key, self.keeper);
    }
}

pub struct Legs<'a> {
    pub scene: Scene<'a>,
    pub found: Vec<Leg>,
    bounds: &'a [Bound; 2],
    metric: Metric,
    /// Whether a corral may choose which push comes first, and not just end the search.
    reorders: bool,
    frost: Frost,
    corrals: Corrals,
    /// For each cell, a bit for each way in which a box there can set off.
    ways: Vec<u8>,
    /// For each cell, a bit for each way in which the box in hand has arrived there.
    arrived: Vec<u8>,
}

impl<'a> Legs<'a> {
    pub fn new(floor: &'a Floor, bounds: &'a [Bound; 2], metric: Metric, reorders: bool) -> Self {
        Self {
            scene: Scene::new(floor),
            found: Vec::new(),
            bounds,
            metric,
            reorders,
            frost: Frost::new(floor.size()),
            corrals: Corrals::new(floor.size()),
            ways: vec![0; floor.size()],
            arrived: vec![0; floor.size()],
        }
    }

    /// Finds the legs from the position with this key, but for those that are sure to fail.
    pub fn find(&mut self, end: End, key: &[u64]) {
        self.found.clear();
        self.scene.load(key);
        self.scene.flood(self.scene.keeper);
        let first = match end {
            End::Forward => self.corrals.first_pushes(&self.scene, &self.bounds[end]),
            End::Backward => None,
        };
        if let Some(pushes) = first.filter(|pushes| self.reorders || pushes.is_empty()) {
            self.scene.boxes.iter().for_each(|&cell| self.ways[cell] = 0);
            pushes.iter().for_each(|&(cell, way)| self.ways[cell] |= 1 << way);
        } else {
            for &cell in &self.scene.boxes {
                self.ways[cell] = open_ways(&self.scene, end, cell);
            }
        }
        if self.metric == Metric::Walk && end == End::Forward {
            self.scene.walk(self.scene.keeper);
        }
        for index in 0..self.scene.boxes.len() {
            let from = self.scene.boxes[index];
            if self.ways[from] != 0 {
                self.scene.lift(from);
                self.journeys(end, from);
                self.scene.put(from);
            }
        }
    }

    /// Every move of the box that has been lifted from `from`, those of fewest pushes first.
    fn journeys(&mut self, end: End, from: Cell) {
        let (floor, first) = (self.scene.floor, self.found.len());
        let (mut cell, mut ways, mut shorter) = (from, self.ways[from], None);
        loop {
            for way in (0..4).filter(|way| ways >> way & 1 != 0) {
                let Some(shove) = floor.shove(end, cell, way) else { continue };
                let bound = &self.bounds[end];
                if self.scene.taken[shove.to]
                    || self.scene.taken[shove.after]
                    || self.arrived[shove.to] >> way & 1 != 0
                    || !bound.alive[floor.stance(shove.to, shove.after)]
                {
                    continue;
                }
                self.scene.put(shove.to);
                if !self.frost.is_lost(&self.scene, bound, end, shove.to) {
                    // Only a journey that may turn can come round again.
                    self.arrived[shove.to] |= u8::from(self.metric == Metric::Piece) << way;
                    let (to, keeper) = (shove.to, shove.after);
                    let leg = Leg { from, to, keeper, cost: 1, way, shorter, onward: 0 };
                    self.arrive(end, leg, shove.stand);
                }
                self.scene.lift(shove.to);
            }
            let mut waiting = shorter.map_or(first, |last| last + 1)..self.found.len();
            shorter = waiting.find(|&index| self.found[index].onward != 0);
            let Some(index) = shorter else { break };
            (cell, ways) = (self.found[index].to, self.found[index].onward);
        }
        self.found[first..].iter().for_each(|leg| self.arrived[leg.to] = 0);
    }

    fn arrive(&mut self, end: End, mut leg: Leg, stand: Cell) {
        let scene = &mut self.scene;
        match (self.metric, end) {
            (Metric::Walk, End::Forward) => {
                let cost = 1 + scene.steps_to(stand).unwrap_or(0);
                self.found.push(Leg { cost, ..leg });
            }
            // Where walking is counted, a position is one that a push has just left.
            (Metric::Walk, End::Backward) if stand == scene.keeper => {
                scene.walk(leg.keeper);
                for &keeper in scene.walked.iter().filter(|&&cell| can_pull(scene, cell)) {
                    let cost = 1 + scene.steps_to(keeper).unwrap_or(0);
                    self.found.push(Leg { keeper, cost, ..leg });
                }
            }
            (Metric::Walk, End::Backward) => {}
            (metric, _) => {
                leg.keeper = scene.flood(leg.keeper);
                leg.onward = match metric {
                    Metric::Piece => open_ways(scene, end, leg.to),
                    Metric::Straight => 1 << leg.way,
                    _ => 0,
                };
                self.found.push(leg);
            }
        }
    }
}

/// Whether a keeper at `cell` may just have pushed a box.
pub fn can_pull(scene: &Scene, cell: Cell) -> bool {
    let sides = scene.floor.sides(cell);
    (0..4).any(|way| sides[way] != WALL && scene.taken[sides[way]] && !scene.taken[sides[way ^ 1]])
}

/// A bit for each way in which the keeper of the last flood can get at the box on `cell`.
fn open_ways(scene: &Scene, end: End, cell: Cell) -> u8 {
    let (sides, behind) = (scene.floor.sides(cell), usize::from(end == End::Forward));
    (0..4).map(|way| u8::from(scene.reaches(sides[way ^ behind])) << way).sum()
}
