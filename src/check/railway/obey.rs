//! The runs and turns that do as an order says.

use foldhash::HashSet;
use itertools::Itertools;

use super::{Order, Role, Run, Scene, Turn, Wagon, why};
use crate::check::readings::Stopped;
use crate::model::railway::{Action, Car, Shunt, Side, Step, Yard};
use crate::model::{Model, Move, PlaceId, Position};
use crate::rules::railway::{Choices, Refusal, drive, engines, turn};

/// A long train can drop its wagons in too many ways to list.
const MOST_STOPS: usize = 100_000;

/// Every move that the order may mean, the shortest first.
pub fn readings(model: &Model, position: &Position, order: &Order) -> Result<Vec<Move>, Stopped> {
    let scene = Scene::new(model, position);
    let shunts = match order {
        Order::Run(run) => runs(scene, run)?.into_iter().map(Shunt::Run).collect(),
        Order::Turn(turn) => turns(scene, turn).unwrap_or_default(),
    };
    Ok(shunts.into_iter().map(Move::Shunt).collect())
}

/// Or why the table cannot turn so.
pub(super) fn turns(scene: Scene, order: &Turn) -> Result<Vec<Shunt>, String> {
    let (&Turn { table, round, meets, .. }, now) = (order, scene.yard.tables[order.table]);
    let (found, railway) = (&scene.railway.tables[table], scene.railway);
    let (name, load) = (scene.name(found.section), scene.yard.list(railway, found.section));
    if let Some(&absent) = order.load.iter().find(|&&v| !load.iter().any(|car| scene.bears(car, v)))
    {
        return Err(format!("{} is not on {name}", scene.word(absent)));
    }
    let suits = |met: &Vec<PlaceId>| meets.is_some_and(|section| met.contains(&section));
    let positions = found.positions.iter().positions(suits).map(|position| position as u8);
    let positions = positions.chain(meets.is_none().then_some(now)).collect_vec();
    let Some(&first) = positions.first() else {
        return Err(format!("{name} never meets {}", meets.map_or("it", |met| scene.name(met))));
    };
    turn(railway, &mut scene.yard.clone(), table, first, round)
        .map_err(|refusal| refusal.describe(scene.model))?;
    Ok(positions.into_iter().map(|position| Shunt::Turn { table, position, round }).collect())
}

/// The steps of each run that does as `run` says, the shortest first.
pub(super) fn runs(scene: Scene, run: &Run) -> Result<Vec<Vec<Step>>, Stopped> {
    let found = attempts(scene, run).flatten().map(|attempt| attempt.runs());
    let mut found: Vec<Vec<Step>> = found.flatten_ok().try_collect()?;
    found.sort_by_key(Vec::len);
    Ok(found)
}

/// One for each engine and direction that `run` may mean, or why that cannot even set off.
pub(super) fn attempts<'a>(
    scene: Scene<'a>,
    run: &'a Run,
) -> impl Iterator<Item = Result<Attempt<'a>, why::Excuse>> {
    let cars = engines(scene.railway, scene.yard).map(move |car| &scene.yard.cars[car]);
    let named = cars.filter(move |car| scene.bears(car, run.engine)).map(|car| car.vehicle);
    let sides =
        Side::BOTH.into_iter().filter(|&side| run.toward.is_none_or(|toward| toward == side));
    named.cartesian_product(sides).map(move |(engine, side)| Attempt::new(scene, run, engine, side))
}

/// An order as one engine would take it in one direction.
pub(super) struct Attempt<'a> {
    pub scene: Scene<'a>,
    pub run: &'a Run,
    pub engine: u8,
    pub toward: Side,
    /// The vehicles that it may pull, the nearest first, each with what the order says of it.
    pub train: Vec<(u8, Option<Wagon>)>,
    /// The rest of the order's wagons.
    pub others: Vec<Wagon>,
}

impl<'a> Attempt<'a> {
    fn new(scene: Scene<'a>, run: &'a Run, engine: u8, toward: Side) -> Result<Self, why::Excuse> {
        let behind = scene.chain(engine, toward.opposite());
        let mut train: Vec<(u8, Option<Wagon>)> = behind.into_iter().map(|v| (v, None)).collect();
        let (mut others, mut needed) = (Vec::new(), 0);
        for &wagon in &run.wagons {
            let is_it = |(v, taken): &(u8, Option<Wagon>)| {
                taken.is_none() && scene.word(*v) == scene.word(wagon.label)
            };
            match (wagon.role, train.iter().position(is_it)) {
                (Role::Pulled, None) => {
                    return Err(why::not_behind(scene, engine, toward, wagon.label));
                }
                (Role::Pushed | Role::Met, _) | (_, None) => others.push(wagon),
                (role, Some(index)) => {
                    train[index].1 = Some(wagon);
                    needed = needed.max(if role == Role::Pulled { index + 1 } else { 0 });
                }
            }
        }
        train
            .truncate(train.iter().rposition(|place| place.1.is_some()).map_or(0, |last| last + 1));
        let attempt = Self { scene, run, engine, toward, train, others };
        let couple = attempt.step(scene, Action::Clear, needed);
        match drive(scene.railway, &mut scene.yard.clone(), &couple) {
            // Whether a joined set is parted depends on what is taken besides.
            Ok(_) | Err(Refusal::Joined { .. }) => Ok(attempt),
            Err(refusal) => Err(why::refused(scene, refusal, 0)),
        }
    }

    /// A step of the engine from `now`, with no route yet.
    pub fn step(&self, now: Scene, action: Action, pulled: usize) -> Step {
        let is_first = std::ptr::eq(now.yard, self.scene.yard);
        let toward = if is_first { self.toward } else { now.heading(self.engine) };
        let engine = now.car(self.engine) as u8;
        Step { engine, toward, action, pulled: pulled as u8, route: Default::default() }
    }

    fn runs(&self) -> Result<Vec<Vec<Step>>, Stopped> {
        let Scene { railway, yard: start, .. } = self.scene;
        let via = self.run.via.iter().copied().unique();
        let unvisited = via.filter(|&s| {
            s != self.scene.section(self.engine) && !railway.sections[s].segments.is_empty()
        });
        let loose = self.others.iter().filter(|wagon| self.run.is_loose(wagon)).count();
        // Each yard on the way, the sections still to be entered, and the step that led there.
        let mut stops = vec![(start.clone(), unvisited.collect_vec(), None::<(usize, Step)>)];
        let (mut known, mut found, mut after) = (HashSet::default(), Vec::new(), Yard::default());
        for index in 0.. {
            let Some((yard, unvisited, _)) = stops.get(index).cloned() else { break };
            if index == MOST_STOPS {
                return Err(Stopped);
            }
            let now = if index == 0 { self.scene } else { Scene { yard: &yard, ..self.scene } };
            if index > 0 && unvisited.is_empty() && self.shortfall(now).is_none() {
                let link = |index: usize| stops[index].2.as_ref();
                let back = std::iter::successors(link(index), |(before, _)| link(*before));
                let mut steps = back.map(|(_, step)| step.clone()).collect_vec();
                steps.reverse();
                found.push(steps);
            }
            let visit = &mut |step: &Step, after: &mut Yard, _| {
                let next = Scene { yard: after, ..now };
                let is_entered = |section: PlaceId| {
                    let mut cars = after.list(railway, section).iter();
                    cars.any(|car| now.section(car.vehicle) != section)
                };
                let unvisited = unvisited.iter().copied().filter(|&s| !is_entered(s)).collect_vec();
                if usize::from(step.pulled) <= self.train.len() + loose
                    && self.stray(next).is_none()
                    && !self.has_dropped_one(next)
                    && self.gaps(next) <= self.gaps(now)
                    && known.insert((after.clone(), unvisited.clone()))
                {
                    stops.push((after.clone(), unvisited, Some((index, step.clone()))));
                }
            };
            let Step { engine, toward, .. } = self.step(now, Action::Edge, 0);
            Choices { railway, yard: &yard, after: &mut after, edges: index == 0, visit }
                .offer(engine.into(), toward);
        }
        Ok(found)
    }

    /// A vehicle that has been pushed out of its section, though the order speaks of no pushing.
    pub fn stray(&self, now: Scene) -> Option<u8> {
        if self.others.iter().any(|wagon| matches!(wagon.role, Role::Pushed | Role::Taken)) {
            return None;
        }
        let is_own =
            |vehicle: u8| vehicle == self.engine || self.train.iter().any(|t| t.0 == vehicle);
        let ahead = now.chain(self.engine, now.heading(self.engine));
        ahead.into_iter().find(|&v| !is_own(v) && now.section(v) != self.scene.section(v))
    }

    /// The pulled vehicles that are not where the order wants them, by their place in the train.
    pub fn undelivered(&self, now: Scene) -> impl Iterator<Item = usize> {
        self.train.iter().positions(move |(vehicle, wagon)| {
            wagon.and_then(|wagon| wagon.section).is_some_and(|s| s != now.section(*vehicle))
        })
    }

    /// The gaps within the part of the train that has further to go. Opening one never helps.
    fn gaps(&self, now: Scene) -> usize {
        let going = &self.train[..self.undelivered(now).last().map_or(0, |last| last + 1)];
        let goes =
            |car: &Car| car.vehicle == self.engine || going.iter().any(|t| t.0 == car.vehicle);
        now.yard.cars.windows(2).filter(|pair| pair[1].parted && pair.iter().all(goes)).count()
    }

    fn has_dropped_one(&self, now: Scene) -> bool {
        self.undelivered(now).last().is_some_and(|last| {
            let held = Side::BOTH.map(|side| now.chain(self.engine, side));
            !held.iter().flatten().contains(&self.train[last].0)
        })
    }

    /// The first vehicle that is not where the order wants it, and where that is.
    pub fn shortfall(&self, now: Scene) -> Option<(u8, Option<PlaceId>)> {
        if let Some(index) = self.undelivered(now).next() {
            return Some((self.train[index].0, self.train[index].1?.section));
        }
        let mut ahead = now.chain(self.engine, now.heading(self.engine));
        // Those with a section go first, so that a twin without one cannot take their vehicle.
        for wagon in self.others.iter().sorted_by_key(|wagon| wagon.section.is_none()) {
            let suits = |&v: &u8| {
                now.word(v) == now.word(wagon.label)
                    && wagon.section.is_none_or(|s| s == now.section(v))
            };
            let is_there = match wagon.role {
                _ if self.run.is_loose(wagon) => true,
                Role::Left => now.yard.cars.iter().any(|car| suits(&car.vehicle)),
                _ => ahead.iter().position(suits).map(|index| ahead.remove(index)).is_some(),
            };
            if !is_there {
                return Some((wagon.label, wagon.section));
            }
        }
        let is_astray = self.run.stop.is_some_and(|stop| stop != now.section(self.engine));
        let is_held = self.run.clears && self.scene.yard.spans & !now.yard.spans == 0;
        (is_astray || is_held).then_some((self.engine, self.run.stop))
    }
}
