//! Random railways, as text for the product and as a world for the naive simulation.

use std::fmt::Write;

use fastrand::Rng;
use itertools::Itertools;

use super::naive::{Car, End, Lists, State, Vehicle, World};

pub struct Sample {
    pub text: String,
    pub world: World,
    /// A start that does not show its gaps may have them anywhere.
    pub starts: Vec<State>,
    pub goal: Lists,
}

const SIDES: [&str; 2] = ["left", "right"];
const NAMES: [&str; 5] = ["A", "B", "C", "D", "G"];

pub fn sample(seed: u64, engines: usize) -> Sample {
    let random = &mut Rng::with_seed(seed);
    let mut sample = Sample {
        text: format!("puzzle \"{seed}\"\n"),
        world: World::default(),
        starts: Vec::new(),
        goal: Vec::new(),
    };
    sample.lay_track(random);
    sample.add_vehicles(random, engines);
    sample.choose_goal(random);
    sample
}

impl Sample {
    fn say(&mut self, line: String) {
        writeln!(self.text, "{line}").unwrap();
    }

    fn places(&self, section: usize) -> Vec<usize> {
        self.world.sections.iter().positions(|&s| s == section).collect()
    }

    fn link(&mut self, ends: [End; 2]) {
        let place = |(section, side): End| {
            let places = self.places(section);
            (places[side * (places.len() - 1)], side)
        };
        self.world.links.push(ends.map(place));
    }

    fn lay_track(&mut self, random: &mut Rng) {
        let count = random.usize(3..=5);
        self.world.table = (random.u8(..6) == 0).then_some(count - 1);
        for (section, name) in NAMES.iter().enumerate().take(count) {
            let (first, capacity) = (
                self.world.sections.len(),
                random.usize(1..=3).max(if section < 2 { 2 } else { 1 }),
            );
            self.world.sections.extend(vec![section; capacity]);
            self.world.links.extend((first + 1..first + capacity).map(|p| [(p - 1, 1), (p, 0)]));
            let kind = if self.world.table == Some(section) { "turntable" } else { "section" };
            self.say(format!("{kind} {name} holds {capacity}"));
        }
        let mut free = (0..count).cartesian_product(0..2).collect_vec();
        if let Some(table) = self.world.table {
            self.say(format!("line A - {} - B", NAMES[table]));
            self.link([(0, 1), (table, 0)]);
            self.link([(table, 1), (1, 0)]);
            free.retain(|&end| end.0 != table && end != (0, 1) && end != (1, 0));
        }
        for _ in 0..count {
            random.shuffle(&mut free);
            let word = |end: End| format!("{} of {}", SIDES[end.1], NAMES[end.0]);
            match free[..] {
                [toe, a, b, ..] if toe.0 != a.0 && toe.0 != b.0 && random.u8(..5) > 0 => {
                    self.say(format!("switch {} to {}, {}", word(toe), word(a), word(b)));
                    [a, b].into_iter().for_each(|leg| self.link([toe, leg]));
                    free.drain(..3);
                }
                [(a, 1), (b, 0), ..] if a != b => {
                    self.say(format!("line {} - {}", NAMES[a], NAMES[b]));
                    self.link([(a, 1), (b, 0)]);
                    free.drain(..2);
                }
                _ => {}
            }
        }
    }

    fn add_vehicles(&mut self, random: &mut Rng, engines: usize) {
        let count = random.usize(3..=4);
        let mut order = (0..self.world.sections.len()).collect_vec();
        random.shuffle(&mut order);
        let mut start = State { places: vec![None; order.len()], ..State::default() };
        self.say(format!("engines {}", (0..engines).join(", ")));
        for (vehicle, &place) in order.iter().enumerate().take(count) {
            let facing = (random.u8(..4) == 0).then(|| random.usize(..2));
            start.places[place] = Some(Car { vehicle, facing, heading: None });
            let mut made =
                Vehicle { engine: vehicle < engines, couplings: [true; 2], ..Vehicle::default() };
            let section = self.world.sections[order[order.len() - 1]];
            match random.u8(..14) {
                0 => {
                    made.couplings = [false; 2];
                    self.say(format!("{vehicle} has no couplings"));
                }
                1..=3 if facing.is_some() => {
                    made.couplings[1] = false;
                    self.say(format!("{vehicle} has no front coupling"));
                }
                4 if section != self.world.sections[place] => {
                    made.barred = Some(section);
                    self.say(format!("{vehicle} stays out of {}", NAMES[section]));
                }
                _ => {}
            }
            self.world.vehicles.push(made);
        }
        if random.u8(..6) == 0 {
            self.world.haul = Some(1);
            self.say(format!("{} haul at most 1", (0..engines).join(", ")));
        }
        let pair = [order[count - 2], order[count - 1]];
        let is_pair = pair[0].abs_diff(pair[1]) == 1
            && pair.iter().map(|&p| self.world.sections[p]).all_equal();
        if is_pair && count - 2 >= engines && random.bool() {
            self.world.vehicles[count - 2..].iter_mut().for_each(|vehicle| vehicle.joined = true);
            self.say(format!("{}, {} are joined", count - 2, count - 1));
        }
        self.write_start(&start, engines);
    }

    /// Gaps are shown just where the manual says that they count.
    fn write_start(&mut self, start: &State, engines: usize) {
        let mut choices: Vec<Vec<Vec<Option<Car>>>> = Vec::new();
        for section in self.world.sections.clone().into_iter().dedup() {
            let (world, places) = (&self.world, self.places(section));
            let ends = [(places[0], 0), (places[places.len() - 1], 1)];
            let is_through =
                ends.iter().all(|end| world.links.iter().any(|link| link.contains(end)));
            let is_exact = world.vehicles.iter().any(|vehicle| vehicle.barred == Some(section))
                || world.haul.is_some() && (is_through || engines > 1)
                || world.round(section).is_some_and(|rest| rest + engines <= world.vehicles.len());
            let exact = places.iter().map(|&place| start.places[place]).collect_vec();
            let cars = exact.iter().flatten().copied().collect_vec();
            let spread = |taken: Vec<usize>| {
                (0..places.len())
                    .map(|p| taken.iter().position(|&t| t == p).map(|i| cars[i]))
                    .collect_vec()
            };
            let is_whole = |list: &Vec<Option<Car>>| {
                let joined = list
                    .iter()
                    .positions(|car| car.is_some_and(|c| world.vehicles[c.vehicle].joined));
                joined.tuple_windows().all(|(a, b)| a + 1 == b)
            };
            choices.push(match is_exact {
                true => vec![exact.clone()],
                false => (0..places.len())
                    .combinations(cars.len())
                    .map(spread)
                    .filter(is_whole)
                    .collect(),
            });
            let word =
                |car: &Option<Car>| car.map_or(".".into(), |car| marked(car.vehicle, car.facing));
            let list = exact.iter().filter(|car| is_exact || car.is_some()).map(word).join(" ");
            self.world.exact.extend(is_exact.then_some(section));
            if !cars.is_empty() {
                self.say(format!("start {list} in {}", NAMES[section]));
            }
        }
        let state =
            |lists: Vec<Vec<Option<Car>>>| State { places: lists.concat(), ..State::default() };
        self.starts = choices.into_iter().multi_cartesian_product().map(state).collect();
    }

    /// Somewhere that a long walk reaches; now and then with two vehicles swapped, which may not be.
    fn choose_goal(&mut self, random: &mut Rng) {
        let mut state = self.starts[0].clone();
        let mut seen = vec![self.world.lists(&state).unwrap()];
        for _ in 0..600 {
            state = random.choice(self.world.next(&state)).unwrap().0;
            seen.extend(self.world.lists(&state).filter(|lists| !seen.contains(lists)));
        }
        self.goal = seen.pop().unwrap();
        if random.u8(..6) == 0 {
            self.goal.iter_mut().for_each(|list| list.reverse());
        }
        for (section, list) in
            self.goal.clone().iter().enumerate().filter(|(_, list)| !list.is_empty())
        {
            let list = list.iter().map(|&(vehicle, facing)| marked(vehicle, facing)).join(" ");
            self.say(format!("goal {list} in {}", NAMES[section]));
        }
    }
}

fn marked(vehicle: usize, facing: Option<usize>) -> String {
    match facing {
        None => vehicle.to_string(),
        Some(0) => format!("<{vehicle}"),
        Some(_) => format!("{vehicle}>"),
    }
}
