//! A second opinion that shares nothing with the product: every vehicle has an exact place, and a
//! train moves one place at a time.

use std::collections::{BTreeSet, VecDeque};

use foldhash::HashSet;
use itertools::Itertools;

/// A place or a section, and an end of it: 0 is left and 1 is right.
pub type End = (usize, usize);

#[derive(Clone, Default)]
pub struct Vehicle {
    pub engine: bool,
    /// At the rear, and at the front.
    pub couplings: [bool; 2],
    pub barred: Option<usize>,
    pub joined: bool,
}

#[derive(Default)]
pub struct World {
    /// The section of each place.
    pub sections: Vec<usize>,
    /// Between places.
    pub links: Vec<[End; 2]>,
    pub vehicles: Vec<Vehicle>,
    pub haul: Option<usize>,
    pub table: Option<usize>,
    /// The sections in which the manual says that exact places matter.
    pub exact: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Car {
    pub vehicle: usize,
    pub facing: Option<usize>,
    pub heading: Option<usize>,
}

#[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct State {
    pub places: Vec<Option<Car>>,
    /// The links between sections across which vehicles touch.
    pub spans: BTreeSet<usize>,
    pub running: Option<usize>,
}

/// Each section's vehicles with their facings.
pub type Lists = Vec<Vec<(usize, Option<usize>)>>;

pub const METRICS: [&str; 3] = ["reversal", "run", "turn"];

/// A place with the way that the train travels in it, and the link to it from the one before.
type Stop = (End, Option<usize>);

impl World {
    /// `None` while a train stands across a switch.
    pub fn lists(&self, state: &State) -> Option<Lists> {
        let mut lists = vec![Vec::new(); self.sections[self.sections.len() - 1] + 1];
        for (car, &section) in state.places.iter().zip(&self.sections) {
            lists[section].extend(car.map(|car| (car.vehicle, car.facing)));
        }
        state.spans.iter().all(|&link| self.rivals(link).is_empty()).then_some(lists)
    }

    pub fn shortest(&self, starts: &[State], goal: &Lists, metric: usize) -> Option<u64> {
        let mut open: VecDeque<_> =
            starts.iter().map(|start| (0, self.settled(start.clone()))).collect();
        let mut seen = HashSet::default();
        while let Some((cost, state)) = open.pop_front() {
            if !seen.insert(state.clone()) {
                continue;
            }
            if self.lists(&state).as_ref() == Some(goal) {
                return Some(cost);
            }
            for (next, price) in
                self.next(&state).into_iter().filter(|next| !seen.contains(&next.0))
            {
                if price[metric] {
                    open.push_back((cost + 1, next))
                } else {
                    open.push_front((cost, next))
                }
            }
        }
        None
    }

    /// Each state that can follow, and whether that counts in each of [`METRICS`].
    pub fn next(&self, state: &State) -> Vec<(State, [bool; 3])> {
        let mut found = Vec::from_iter(self.turned(state).map(|next| (next, [false, false, true])));
        for (place, way) in (0..state.places.len()).cartesian_product(0..2) {
            let Some(car) = state.places[place].filter(|car| self.vehicles[car.vehicle].engine)
            else {
                continue;
            };
            let mut set_off = State { running: Some(car.vehicle), ..state.clone() };
            set_off.places[place] = Some(Car { heading: Some(way), ..car });
            let reverses = car.heading == Some(1 - way);
            let price = [reverses, reverses || state.running != Some(car.vehicle), false];
            found.extend(self.drive(&set_off, (place, way)).into_iter().map(|next| (next, price)));
            found.push((set_off, price));
        }
        found.into_iter().map(|(next, price)| (self.settled(next), price)).collect()
    }

    /// Vehicles touch over a plain joint, without having met, where neither could be anywhere else.
    fn settled(&self, mut state: State) -> State {
        let is_tight = |state: &State, (place, _): End| {
            let section = self.sections[place];
            let mut places = self.sections.iter().positions(|&other| other == section);
            state.places[place].is_some()
                && (self.exact.contains(&section) || places.all(|p| state.places[p].is_some()))
        };
        for link in (0..self.links.len()).filter(|&link| !self.is_inner(link)) {
            if self.links[link].iter().all(|&end| is_tight(&state, end))
                && self.rivals(link).is_empty()
            {
                state.spans.insert(link);
            }
        }
        state
    }

    fn is_inner(&self, link: usize) -> bool {
        let [a, b] = self.links[link];
        self.sections[a.0] == self.sections[b.0]
    }

    /// The fewest places that a train fills between leaving a section and coming round into it.
    pub fn round(&self, section: usize) -> Option<usize> {
        let last = self.sections.iter().rposition(|&other| other == section)?;
        let mut ends = vec![(last, 1)];
        for filled in 0..self.sections.len() {
            let entered =
                ends.iter().flat_map(|&end| self.from(end)).map(|found| found.1).collect_vec();
            if entered.iter().any(|end| self.sections[end.0] == section && end.1 == 0) {
                return Some(filled);
            }
            let onward = entered.into_iter().filter(|end| self.sections[end.0] != section);
            ends = onward.map(|(place, side)| (place, 1 - side)).unique().collect();
        }
        None
    }

    /// The links from an end, each with the end that it leads to.
    fn from(&self, end: End) -> impl Iterator<Item = (usize, End)> {
        let links = self.links.iter().enumerate().filter(move |(_, ends)| ends.contains(&end));
        links.map(move |(link, ends)| (link, ends[usize::from(ends[0] == end)]))
    }

    fn rivals(&self, link: usize) -> Vec<usize> {
        let all = self.links[link].iter().flat_map(|&end| self.from(end));
        all.map(|found| found.0).filter(|&other| other != link).collect()
    }

    fn touching(&self, state: &State, end: End) -> Option<(usize, End)> {
        self.from(end).find(|&(link, far)| {
            state.places[far.0].is_some() && (self.is_inner(link) || state.spans.contains(&link))
        })
    }

    fn vehicle(&self, state: &State, place: usize) -> &Vehicle {
        &self.vehicles[state.places[place].unwrap().vehicle]
    }

    fn couples(&self, state: &State, (place, side): End) -> bool {
        self.vehicle(state, place).couplings
            [usize::from(state.places[place].unwrap().facing == Some(side))]
    }

    /// Pulls each number of wagons in turn.
    fn drive(&self, state: &State, engine: End) -> Vec<State> {
        let (mut found, mut train): (_, Vec<Stop>) = (Vec::new(), vec![(engine, None)]);
        loop {
            let rear = (train[0].0.0, 1 - train[0].0.1);
            let behind = self.touching(state, rear);
            let is_joined =
                |far: End| [rear, far].iter().all(|end| self.vehicle(state, end.0).joined);
            if behind.is_none_or(|(_, far)| !is_joined(far))
                && self.haul.is_none_or(|most| train.len() <= most + 1)
            {
                let mut parted = state.clone();
                behind.into_iter().for_each(|(link, _)| _ = parted.spans.remove(&link));
                self.push(&parted, train.clone(), &mut found);
                found.push(parted);
            }
            let Some((link, far)) = behind else { return found };
            let holds = is_joined(far) || self.couples(state, rear) && self.couples(state, far);
            if !holds || self.vehicle(state, far.0).engine {
                return found;
            }
            train[0].1 = Some(link);
            train.insert(0, (far, None));
        }
    }

    /// Goes on along each road, taking in the wagons that are met.
    fn push(&self, state: &State, train: Vec<Stop>, found: &mut Vec<State>) {
        if self.haul.is_some_and(|most| train.len() > most + 1) {
            return;
        }
        for (link, (place, side)) in self.from(train[train.len() - 1].0) {
            if self.rivals(link).iter().any(|rival| state.spans.contains(rival)) {
                continue;
            }
            let mut met = state.clone();
            met.spans.extend((!self.is_inner(link)).then_some(link));
            let longer = [&train[..], &[((place, 1 - side), Some(link))]].concat();
            if state.places[place].is_none() || (place, 1 - side) == train[0].0 {
                found.extend(self.shifted(met, &longer));
            } else if train.iter().all(|stop| stop.0.0 != place) {
                // Another engine can be touched, but not pushed.
                if !self.vehicle(state, place).engine {
                    self.push(&met, longer, found);
                }
                found.push(met);
            }
        }
    }

    fn shifted(&self, mut state: State, stops: &[Stop]) -> Option<State> {
        let cars =
            stops[..stops.len() - 1].iter().map(|stop| state.places[stop.0.0].take().unwrap());
        for (car, pair) in cars.collect_vec().into_iter().zip(stops.windows(2)) {
            let (from, to) = (pair[0].0, pair[1].0);
            if self.vehicles[car.vehicle].barred == Some(self.sections[to.0]) {
                return None;
            }
            state.places[to.0] = Some(if from.1 == to.1 { car } else { car.flipped() });
        }
        state.spans.remove(&stops[1].1?);
        Some(state)
    }

    fn turned(&self, state: &State) -> Option<State> {
        let (first, last) =
            self.sections.iter().positions(|&s| Some(s) == self.table).minmax().into_option()?;
        let mut next = state.clone();
        for end in [(first, 0), (last, 1)].into_iter().filter(|end| state.places[end.0].is_some()) {
            let Some((link, far)) = self.touching(state, end) else { continue };
            if [end, far].iter().all(|end| self.vehicle(state, end.0).joined) {
                return None;
            }
            next.spans.remove(&link);
        }
        next.places[first..=last].reverse();
        next.places[first..=last].iter_mut().flatten().for_each(|car| *car = car.flipped());
        Some(next)
    }
}

impl Car {
    fn flipped(self) -> Self {
        Self {
            facing: self.facing.map(|side| 1 - side),
            heading: self.heading.map(|side| 1 - side),
            ..self
        }
    }
}
