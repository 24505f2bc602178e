//! The order that a run carries out, with no more in it than it takes to be read back.

use foldhash::HashSet;
use itertools::Itertools;

use super::{Role, Run, Scene, Wagon, obey};
use crate::model::PlaceId;
use crate::model::railway::{Action, Car, Step, Yard};
use crate::rules::railway::drive;

/// What a run did. Here each label is the very vehicle.
pub struct Account<'a> {
    pub scene: Scene<'a>,
    pub end: Yard,
    pub run: Run,
}

/// Where the steps of a run lead, and what happens on the way.
struct Journey {
    end: Yard,
    entered: Vec<PlaceId>,
    /// A wagon may go right round a loop and end where it began.
    moved: HashSet<u8>,
}

impl<'a> Account<'a> {
    pub fn new(scene: Scene<'a>, steps: &[Step], in_short: bool) -> Self {
        let (engine, toward) =
            (scene.yard.cars[usize::from(steps[0].engine)].vehicle, steps[0].toward);
        let Journey { end, entered, moved } = Journey::of(scene, steps);
        let now = Scene { yard: &end, ..scene };
        let wagons = wagons(scene, now, engine, steps, &moved);

        let (from, to) = (scene.section(engine), now.section(engine));
        let is_named =
            |s: PlaceId| s == from || s == to || wagons.iter().any(|w| w.section == Some(s));
        let via = entered.into_iter().unique().filter(|&section| !is_named(section)).collect_vec();
        let stays = |vehicle: u8| scene.section(vehicle) == now.section(vehicle);
        let is_local = via.is_empty() && stays(engine) && wagons.iter().all(|w| stays(w.label));
        let is_light =
            wagons.iter().all(|wagon| stays(wagon.label)) && (!in_short || wagons.is_empty());
        let clears = is_local && steps.iter().all(|step| step.action == Action::Clear);
        let mut run =
            Run { engine, toward: is_local.then_some(toward), via, stop: None, clears, wagons };
        let is_beyond =
            run.wagons.first().is_some_and(|w| w.role == Role::Pulled && w.section != Some(to));
        run.stop = Some(to).filter(|_| (is_light || is_beyond) && !is_local);

        // Say no more than it takes for the shortest reading to be this one.
        let shortest = |run: &Run| obey::runs(scene, run).ok()?.into_iter().next();
        if shortest(&run).is_none_or(|steps| steps[0].toward != toward) {
            run.toward = Some(toward);
        }
        let ends_there = |steps: Vec<Step>| {
            Scene { yard: &Journey::of(scene, &steps).end, ..scene }.section(engine) == to
        };
        if !shortest(&run).is_some_and(ends_there) {
            run.stop = Some(to);
        }
        Self { scene, end, run }
    }
}

impl Journey {
    fn of(scene: Scene, steps: &[Step]) -> Self {
        let (mut end, mut entered, mut moved) =
            (scene.yard.clone(), Vec::new(), HashSet::default());
        for step in steps {
            drive(scene.railway, &mut end, step).expect("only a legal move is worded");
            let is_away =
                |car: &&Car| car.segment != scene.yard.cars[scene.car(car.vehicle)].segment;
            moved.extend(end.cars.iter().filter(is_away).map(|car| car.vehicle));
            let route = step.route.iter().filter(|_| step.action == Action::Shift);
            entered.extend(route.map(|exit| scene.railway.segment(exit.segment).section));
        }
        Self { end, entered, moved }
    }
}

/// The wagons that `engine` pulled or pushed on its way from `scene` to `now`.
fn wagons(scene: Scene, now: Scene, engine: u8, steps: &[Step], moved: &HashSet<u8>) -> Vec<Wagon> {
    let mut pulled = scene.chain(engine, steps[0].toward.opposite());
    pulled.truncate(steps.iter().map(|step| usize::from(step.pulled)).max().unwrap_or(0));
    let mut pushed = now.chain(engine, now.heading(engine));
    let behind = now.chain(engine, now.heading(engine).opposite());
    pushed.retain(|vehicle| !(pulled.contains(vehicle) && behind.contains(vehicle)));
    pushed.truncate(pushed.iter().rposition(|v| moved.contains(v)).map_or(0, |last| last + 1));
    let wagon = |role| move |label: u8| Wagon { label, role, section: Some(now.section(label)) };
    let mut wagons = pulled.into_iter().map(wagon(Role::Pulled)).collect_vec();
    // An engine may drop a wagon, come round a loop and push it on.
    wagons.iter_mut().filter(|w| pushed.contains(&w.label)).for_each(|w| w.section = None);
    let pushed = pushed.into_iter().map(wagon(Role::Pushed)).collect_vec();
    wagons.extend(rows(&pushed).collect_vec().into_iter().rev().flatten());
    // Round a loop, a wagon may be pushed until it meets the train's tail, and then be pulled.
    let is_unnamed = |v: &u8| *v != engine && wagons.iter().all(|wagon| wagon.label != *v);
    let taken = wagons.iter().filter(|wagon| wagon.role == Role::Pulled).count();
    if moved.iter().any(is_unnamed) || steps.iter().any(|s| usize::from(s.pulled) > taken) {
        return roundabout(now, &wagons, moved.iter().copied().filter(|&v| v != engine));
    }
    wagons
}

/// What is pulled from the start, what else is moved, and where each is left.
fn roundabout(end: Scene, named: &[Wagon], moved: impl Iterator<Item = u8>) -> Vec<Wagon> {
    let pulled = named.iter().filter(|w| w.role == Role::Pulled).map(|w| w.label).collect_vec();
    let pushed = moved.filter(|label| !pulled.contains(label)).sorted().collect_vec();
    let bare = |role| move |&label: &u8| Wagon { label, role, section: None };
    let left = |&label: &u8| Wagon { label, role: Role::Left, section: Some(end.section(label)) };
    let all = pulled.iter().chain(&pushed);
    (pulled.iter().map(bare(Role::Pulled)).chain(pushed.iter().map(bare(Role::Pushed))))
        .chain(all.map(left))
        .collect()
}

/// The wagons that are in one role and end in one section, together.
pub fn rows(wagons: &[Wagon]) -> impl Iterator<Item = &[Wagon]> {
    wagons.chunk_by(|a, b| (a.role, a.section) == (b.role, b.section))
}
