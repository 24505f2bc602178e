//! Every position that the rounds have reached from either end, and the move that first led there.
//!
//! A search from one end often stalls where one from the other finds it easy to begin. So a round
//! need not reach the far end: any position that was ever reached from there will do.

use super::expand::Candidate;
use crate::search::best_first::StateId;
use crate::search::state_registry::StateRegistry;
use crate::search::warehouse::fast::journeys::Journeys;
use crate::search::warehouse::fast::{Cell, Course, Floor, Position, Push, Regions};
use crate::search::{Forward, SearchDirection};

pub struct Trails {
    ends: [Trail; 2],
    /// One position, by its number at each end.
    meeting: Option<[StateId; 2]>,
}

struct Trail {
    positions: StateRegistry<u64>,
    /// For each position. `None` at a root.
    links: Vec<Option<Link>>,
}

#[derive(Clone, Copy)]
struct Link {
    parent: StateId,
    /// Where the box was, where it went, and where that left the keeper.
    cells: [u16; 3],
}

impl Trails {
    /// With the roots of both ends.
    pub fn new<const W: usize>(courses: &[Course<W>; 2]) -> Self {
        let floor = courses[Forward].floor;
        let width = Position::start(floor).key().len();
        let trail = |_| Trail { positions: StateRegistry::new(width), links: Vec::new() };
        let mut trails = Self { ends: std::array::from_fn(trail), meeting: None };
        let mut regions = Regions::new(floor.size());
        for course in courses {
            for mut root in course.roots() {
                root.keeper = regions.flood(floor, &root);
                trails.add(course.end, &root.key(), None);
            }
        }
        trails
    }

    /// Notes a move between two positions, unless a box has left the floor.
    pub fn extend(&mut self, end: SearchDirection, from: &[u64], made: Candidate, to: &[u64]) {
        if let Some(parent) = self.ends[end].positions.find(from).filter(|_| !made.leaves) {
            self.add(end, to, Some(Link { parent, cells: [made.from, made.to, made.keeper] }));
        }
    }

    fn add(&mut self, end: SearchDirection, key: &[u64], link: Option<Link>) {
        if self.ends[end].positions.insert(key).1 {
            self.ends[end].links.push(link);
            let [forward, backward] = &self.ends;
            let both = || Some([forward.positions.find(key)?, backward.positions.find(key)?]);
            self.meeting = self.meeting.or_else(both);
        }
    }

    pub fn have_met(&self) -> bool {
        self.meeting.is_some()
    }

    /// The pushes from the start to the goal, once the two ends have met.
    pub fn solution<const W: usize>(&self, floor: &Floor<W>) -> Option<Vec<Push>> {
        let meeting = self.meeting?;
        let [pushes, pulls] =
            SearchDirection::BOTH.map(|end| self.ends[end].steps_back(floor, end, meeting[end]));
        let undone = pulls.into_iter().map(|pull| Push { from: pull.to, to: pull.from });
        Some(pushes.into_iter().rev().chain(undone).collect())
    }

    pub fn memory(&self) -> usize {
        self.ends.iter().map(|own| own.positions.memory() + size_of_val(&own.links[..])).sum()
    }
}

impl Trail {
    /// The steps of boxes that lead to a position, the last first.
    fn steps_back<const W: usize>(
        &self,
        floor: &Floor<W>,
        end: SearchDirection,
        last: StateId,
    ) -> Vec<Push> {
        let (mut position, mut journeys) = (Position::start(floor), Journeys::new(floor.size()));
        let link = |id: StateId| self.links[id as usize];
        let steps = |Link { parent, cells }| {
            let [from, to, keeper] = cells.map(Cell::from);
            position.load(self.positions.key(parent));
            position.lift(from);
            journeys.of_box(floor, end, &position, from, |_, _| true);
            journeys.steps_to(to, keeper).into_iter().rev()
        };
        std::iter::successors(link(last), |own| link(own.parent)).flat_map(steps).collect()
    }
}
