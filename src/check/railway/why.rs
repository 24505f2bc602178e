//! Why no run does as an order says: the engine is driven that way until something stops it.

use std::cmp::Reverse;

use itertools::Itertools;

use super::obey::{self, Attempt};
use super::{Label, Order, Role, Scene};
use crate::diagnostic::listed;
use crate::model::railway::{Action, Exit, Side, Yard};
use crate::model::{Model, PlaceId, Position};
use crate::rules::railway::{Refusal, drive};

const MOST_ROUTES: usize = 2000;

pub struct Excuse {
    pub words: String,
    /// Of several, the one that got furthest is told.
    pub weight: usize,
}

// The weights of excuses. To one that was met on the right road, the steps taken are added.
const AT_THE_START: usize = 0;
const NO_ROAD: usize = 1;
const WRONG_ROAD: usize = 2;
const ON_THE_WAY: usize = 4;

/// Why an order that has no reading has none.
pub fn excuse(model: &Model, position: &Position, order: &Order) -> Excuse {
    let scene = Scene::new(model, position);
    let words = match order {
        Order::Turn(turn) => obey::turns(scene, turn).err().unwrap_or_default(),
        Order::Run(run) => {
            let (attempts, refused): (Vec<_>, Vec<_>) =
                obey::attempts(scene, run).partition_result();
            match weightiest(refused.into_iter().chain(attempts.iter().map(why))) {
                Some(excuse) => return excuse,
                None => format!("{} is not an engine", scene.word(run.engine)),
            }
        }
    };
    Excuse { words, weight: AT_THE_START }
}

/// Among equals, the first.
fn weightiest(excuses: impl Iterator<Item = Excuse>) -> Option<Excuse> {
    excuses.min_by_key(|excuse| Reverse(excuse.weight))
}

pub fn refused(scene: Scene, refusal: Refusal, steps: usize) -> Excuse {
    Excuse { words: refusal.describe(scene.model), weight: ON_THE_WAY + steps }
}

pub fn not_behind(scene: Scene, engine: u8, toward: Side, wagon: Label) -> Excuse {
    let is_ahead = scene.chain(engine, toward).iter().any(|&v| scene.word(v) == scene.word(wagon));
    let (place, engine, wagon) =
        (scene.name(scene.section(wagon)), scene.word(engine), scene.word(wagon));
    let words = match is_ahead {
        true => format!("{wagon} is ahead of {engine} that way, so it would be pushed"),
        false => format!("{engine} is not coupled to {wagon}, which stands in {place}"),
    };
    Excuse { words, weight: AT_THE_START }
}

fn why(attempt: &Attempt) -> Excuse {
    let Attempt { scene, run, engine, .. } = *attempt;
    let own = attempt
        .train
        .iter()
        .map(|place| place.0)
        .chain([engine])
        .map(|v| scene.section(v))
        .collect_vec();
    let ends = run.wagons.iter().filter(|wagon| wagon.role != Role::Left).filter_map(|w| w.section);
    let wanted = run.via.iter().copied().chain(ends).chain(run.stop).unique();
    let wanted = wanted.filter(|section| !own.contains(section)).collect_vec();
    let passes = |route: &[Exit], section: PlaceId| {
        route.iter().any(|exit| scene.railway.segment(exit.segment).section == section)
    };
    let (who, names) = (scene.word(engine), listed(wanted.iter().map(|&s| scene.name(s)), "and"));
    let excuse = |route: Vec<Exit>| {
        if !wanted.iter().all(|&section| passes(&route, section)) {
            let way = run.toward.map(|side| format!(" to the {}", side.word())).unwrap_or_default();
            let words = format!("{who} cannot reach {names} in one run{way}");
            let words = match attempt.train.first() {
                Some(first) => format!("{words}, with {} behind it", scene.word(first.0)),
                None => words,
            };
            return Excuse { words, weight: NO_ROAD };
        }
        let ahead = scene.chain(engine, attempt.toward);
        let is_met = |label: Label| {
            let mut cars = scene.yard.cars.iter().filter(|car| scene.bears(car, label));
            cars.any(|car| {
                ahead.contains(&car.vehicle) || passes(&route, scene.section(car.vehicle))
            })
        };
        match attempt.others.iter().find(|wagon| wagon.role != Role::Left && !is_met(wagon.label)) {
            Some(wagon) => {
                let (word, place) =
                    (scene.word(wagon.label), scene.name(scene.section(wagon.label)));
                Excuse {
                    words: format!(
                        "{word} stands in {place}, and is not ahead of {who} on that road"
                    ),
                    weight: WRONG_ROAD,
                }
            }
            None => along(attempt, &route),
        }
    };
    let best = weightiest(routes(attempt).into_iter().map(excuse));
    best.expect("there is a route, if only an empty one")
}

/// The roads ahead of the engine, each as far as it goes.
fn routes(attempt: &Attempt) -> Vec<Vec<Exit>> {
    let scene = attempt.scene;
    let start = (scene.yard.cars[scene.car(attempt.engine)].segment, attempt.toward);
    let (mut open, mut routes) = (vec![Vec::<Exit>::new()], Vec::new());
    while let Some(route) = open.pop().filter(|_| routes.len() < MOST_ROUTES) {
        let (segment, toward) =
            route.last().map_or(start, |exit| (exit.segment, exit.side.opposite()));
        let exits =
            scene.railway.exits(segment, toward).iter().filter(|exit| !route.contains(exit));
        let longer = exits.rev().map(|&exit| [&route[..], &[exit]].concat()).collect_vec();
        routes.extend(longer.is_empty().then_some(route));
        open.extend(longer);
    }
    routes
}

/// Drives the engine along `route` until something stops it.
fn along(attempt: &Attempt, mut route: &[Exit]) -> Excuse {
    let (scene, engine) = (attempt.scene, attempt.engine);
    let mut latest: Option<Yard> = None;
    let mut steps = 0;
    loop {
        let now = latest.as_ref().map_or(scene, |yard| Scene { yard, ..scene });
        let excuse = |words: String| Excuse { words, weight: ON_THE_WAY + steps };
        let pulled = attempt.undelivered(now).last().map_or(0, |last| last + 1);
        let mut step = attempt.step(now, Action::Shift, pulled);
        // An engine that pulls first fills its own section, and needs no road for that.
        let mut after = now.yard.clone();
        if drive(scene.railway, &mut after, &step).is_err() {
            let full =
                route.iter().take_while(|exit| now.yard.is_full(scene.railway, exit.segment));
            step.route = route.iter().take(full.count() + 1).copied().collect();
            after.copy_from(now.yard);
            match drive(scene.railway, &mut after, &step) {
                Err(Refusal::NoWay) => return at_the_end(attempt, now, steps),
                Err(refusal) => return refused(scene, refusal, steps),
                Ok(_) => {}
            }
        }
        let next = Scene { yard: &after, ..scene };
        if let Some(stray) = attempt.stray(next) {
            let (word, place, who) =
                (now.word(stray), now.name(now.section(stray)), now.word(engine));
            return excuse(format!("{word} is in the way in {place}; say so if {who} pushes it"));
        }
        let segment = |scene: Scene| scene.yard.cars[scene.car(engine)].segment;
        if segment(next) != segment(now) {
            let is_at_stop = |scene: Scene| attempt.run.stop == Some(scene.section(engine));
            if is_at_stop(now) && !is_at_stop(next) {
                return at_the_end(attempt, now, steps);
            }
            route = &route[1..];
        }
        (latest, steps) = (Some(after), steps + 1);
    }
}

/// The engine can go no further, and the order is not carried out.
fn at_the_end(attempt: &Attempt, now: Scene, steps: usize) -> Excuse {
    let who = now.word(attempt.engine);
    let is_full = |section: PlaceId| {
        now.railway.sections[section].segments.clone().all(|s| now.yard.is_full(now.railway, s))
    };
    let words = match attempt.shortfall(now) {
        Some((vehicle, Some(section))) if is_full(section) => {
            Refusal::NoRoom { vehicle, section }.describe(now.model)
        }
        Some((vehicle, Some(section))) => {
            format!("that does not leave {} in {}", now.word(vehicle), now.name(section))
        }
        Some((vehicle, None)) if vehicle == attempt.engine => {
            format!("{who} has nothing to draw clear of")
        }
        Some((vehicle, None)) => format!("that does not bring {who} up to {}", now.word(vehicle)),
        None => format!("{who} cannot go that way"),
    };
    Excuse { words, weight: ON_THE_WAY + steps }
}
