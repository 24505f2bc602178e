//! One step of one engine.

use super::margins::{engine_beyond, engine_from, has_room, raise_margins, settle};
use super::train::{Hop, Train, are_joined};
use super::{Price, Refusal};
use crate::model::railway::{Action, Exit, Railway, Side, Step, Yard};

/// Makes the step. After a refusal the yard is of no further use.
pub fn drive(railway: &Railway, yard: &mut Yard, step: &Step) -> Result<Price, Refusal> {
    let engine = usize::from(step.engine);
    let mut price = set_off(railway, yard, engine, step.toward)?;
    if step.action != Action::Edge {
        let train = make_up(railway, yard, step)?;
        if step.action != Action::Clear {
            price.transfers = advance(railway, yard, step, &train)?;
        }
    }
    settle(railway, yard);
    Ok(price)
}

fn set_off(
    railway: &Railway,
    yard: &mut Yard,
    engine: usize,
    toward: Side,
) -> Result<Price, Refusal> {
    let car = yard.cars.get(engine).filter(|car| railway.traits(car).powered);
    let before = *car.ok_or(Refusal::NoWay)?;
    yard.cars.iter_mut().for_each(|car| car.running = false);
    let car = &mut yard.cars[engine];
    (car.heading, car.running) = (Some(toward), true);
    if railway.places_matter {
        car.margins[toward as usize] = 0;
        raise_margins(railway, yard);
    }
    Ok(Price {
        reversals: u8::from(before.heading == Some(toward.opposite())),
        runs: u8::from(!before.running || before.heading != Some(toward)),
        ..Price::default()
    })
}

/// Couples the vehicles to be pulled, and parts them from the rest.
fn make_up(railway: &Railway, yard: &mut Yard, step: &Step) -> Result<Train, Refusal> {
    let mut train = Train::new(usize::from(step.engine), step.toward);
    for _ in 0..step.pulled {
        train.close_gap(railway, yard)?;
        train.lengthen(railway, yard)?;
    }
    check_load(railway, yard, step, 0)?;
    if let Some((next, exit)) = train.behind(railway, yard) {
        let (rear, left) = (yard.cars[train.rear], yard.cars[next]);
        if are_joined(railway, &rear, &left) {
            return Err(Refusal::Joined { vehicle: rear.vehicle, other: left.vehicle });
        }
        match exit {
            Some(exit) => yard.spans &= !railway.tie(exit.tie).bit,
            None if step.action == Action::Clear => {}
            None => yard.cars[next.max(train.rear)].parted = railway.places_matter,
        }
    }
    Ok(train)
}

/// Touches or shifts, and returns the number of transfers.
fn advance(railway: &Railway, yard: &mut Yard, step: &Step, train: &Train) -> Result<u8, Refusal> {
    let engine = usize::from(step.engine);
    let own = yard.cars[engine].segment;
    // While its own segment has room, an engine that pulls over a tie only fills that room.
    let only_fills = !train.hops.is_empty() && !yard.is_full(railway, own);
    if only_fills && (!step.route.is_empty() || step.action == Action::Touch) {
        return Err(Refusal::NoWay);
    }
    let mut hops = train.hops.clone();
    hops.reverse();
    let mut was_spanned = true;
    if !step.route.is_empty() {
        let mut pushed = run_to_front(railway, yard, engine, step.toward)?;
        let (mut from, mut toward) = (own, step.toward);
        for (index, &exit) in step.route.iter().enumerate() {
            if index > 0 {
                pushed += pass_through(railway, yard, from, toward)?;
            }
            check_exit(railway, yard, from, toward, exit)?;
            was_spanned = yard.is_spanned(railway, exit.tie);
            yard.spans |= railway.tie(exit.tie).bit;
            hops.push(Hop { from, toward, exit });
            (from, toward) = (exit.segment, exit.side.opposite());
        }
        check_load(railway, yard, step, pushed)?;
    }
    let (first, last) = (*hops.first().ok_or(Refusal::NoWay)?, hops[hops.len() - 1]);
    if step.action == Action::Touch {
        let can = !step.route.is_empty() && is_touchable(railway, yard, last.exit);
        return if can { Ok(0) } else { Err(Refusal::NoWay) };
    }
    // On a ring the train may run into the room that its own tail leaves.
    let frees_room = first.from == last.exit.segment;
    if !frees_room {
        check_room(railway, yard, last)?;
    }
    if yard.outermost(first.from, first.toward) == Some(train.rear) {
        yard.spans &= !railway.tie(first.exit.tie).bit;
    }
    let mut transfers = 0;
    for (index, &hop) in hops.iter().enumerate() {
        let is_last = index + 1 == hops.len();
        if is_last && frees_room {
            check_room(railway, yard, hop)?;
        }
        transfers += hand_over(railway, yard, hop, is_last && !was_spanned)?;
    }
    // An engine that has pushed a wagon out has itself come one place nearer the end.
    let pusher = yard.cars.iter().position(|car| car.running && car.segment == own);
    if let Some(engine) = pusher.filter(|_| railway.places_matter && !step.route.is_empty()) {
        let ahead = yard.outwards(engine, step.toward).count() as u8;
        let margins = &mut yard.cars[engine].margins;
        margins[step.toward as usize] = ahead;
        margins[step.toward.opposite() as usize] = railway.segment(own).capacity - 1 - ahead;
    }
    Ok(transfers)
}

/// Takes the engine and all before it to the end of its segment. Returns the number pushed.
fn run_to_front(
    railway: &Railway,
    yard: &mut Yard,
    engine: usize,
    toward: Side,
) -> Result<usize, Refusal> {
    if let Some(other) = engine_beyond(railway, yard, engine, toward) {
        return Err(blocked_by(railway, yard, other));
    }
    let ahead = yard.outwards(engine, toward).count();
    if railway.places_matter {
        let first = if toward == Side::Left { engine - ahead } else { engine };
        yard.cars[first + 1..=first + ahead].iter_mut().for_each(|car| car.parted = false);
        let car = &mut yard.cars[engine];
        let capacity = railway.segment(car.segment).capacity;
        car.margins[toward.opposite() as usize] = capacity - 1 - ahead as u8;
    }
    Ok(ahead)
}

/// The number of wagons that are pushed along in a segment that the route leads through.
fn pass_through(
    railway: &Railway,
    yard: &Yard,
    segment: u8,
    toward: Side,
) -> Result<usize, Refusal> {
    match engine_from(railway, yard, segment, toward.opposite()) {
        Some((engine, _)) => Err(blocked_by(railway, yard, engine)),
        None if yard.is_full(railway, segment) => Ok(yard.range(segment).len()),
        None => Err(Refusal::NoWay),
    }
}

/// Whether a vehicle can be met at the very end of a segment, without entering it.
pub(super) fn is_touchable(railway: &Railway, yard: &Yard, exit: Exit) -> bool {
    // Wagons before another engine may stand right at the end, and entering would claim room that
    // this engine may need. Where places are forgotten, so may the engine itself.
    let is_shared = |(_, wagons): (usize, usize)| wagons > 0 || !railway.places_matter;
    !has_room(railway, yard, exit.segment, exit.side)
        || (engine_from(railway, yard, exit.segment, exit.side).is_some_and(is_shared)
            && super::engines(railway, yard).nth(1).is_some())
}

fn check_exit(
    railway: &Railway,
    yard: &Yard,
    from: u8,
    toward: Side,
    exit: Exit,
) -> Result<(), Refusal> {
    if !railway.exits(from, toward).contains(&exit) {
        return Err(Refusal::NoWay);
    }
    let tie = railway.tie(exit.tie);
    let is_astray = |&&(table, lined_up): &&(usize, u32)| (lined_up >> yard.tables[table]) & 1 == 0;
    if let Some(&(table, _)) = tie.needs.iter().find(is_astray) {
        return Err(Refusal::NotLinedUp { table: railway.tables[table].section });
    }
    match yard.spans & tie.rivals {
        0 => Ok(()),
        fouled => Err(Refusal::Fouled { tie: fouled.trailing_zeros() as u16 }),
    }
}

fn check_room(railway: &Railway, yard: &Yard, hop: Hop) -> Result<(), Refusal> {
    let Hop { from, toward, exit } = hop;
    if has_room(railway, yard, exit.segment, exit.side) {
        return Ok(());
    }
    let mut others = yard.range(exit.segment).filter(|&car| !yard.cars[car].running);
    let engine = others.find(|&car| railway.traits(&yard.cars[car]).powered);
    if let Some(engine) = engine.filter(|_| !yard.is_full(railway, exit.segment)) {
        return Err(blocked_by(railway, yard, engine));
    }
    let vehicle = yard.cars[yard.outermost(from, toward).ok_or(Refusal::NoWay)?].vehicle;
    Err(Refusal::NoRoom { vehicle, section: railway.segment(exit.segment).section })
}

fn check_load(railway: &Railway, yard: &Yard, step: &Step, pushed: usize) -> Result<(), Refusal> {
    let engine = &yard.cars[usize::from(step.engine)];
    let wagons = usize::from(step.pulled) + pushed;
    match railway.traits(engine).haul_limit.is_some_and(|limit| wagons > usize::from(limit)) {
        true => Err(Refusal::TooHeavy { engine: engine.vehicle, wagons }),
        false => Ok(()),
    }
}

fn blocked_by(railway: &Railway, yard: &Yard, engine: usize) -> Refusal {
    let car = &yard.cars[engine];
    Refusal::Blocked { engine: car.vehicle, section: railway.section_of(car) }
}

/// Moves the foremost vehicle over one tie, and returns the number of transfers that makes.
fn hand_over(
    railway: &Railway,
    yard: &mut Yard,
    Hop { from, toward, exit }: Hop,
    meets_strangers: bool,
) -> Result<u8, Refusal> {
    let index = yard.outermost(from, toward).ok_or(Refusal::NoWay)?;
    let (source, target) = (railway.segment(from), railway.segment(exit.segment));
    let mut car = yard.cars.remove(index);
    if (target.barred >> car.vehicle) & 1 == 1 {
        return Err(Refusal::Barred { vehicle: car.vehicle, section: target.section });
    }
    if let Some(next) = yard.cars.get_mut(index) {
        next.parted = false;
    }
    (car.segment, car.margins, car.parted) = (exit.segment, [0; 2], false);
    if exit.side == toward {
        car.facing = car.facing.map(Side::opposite);
        car.heading = car.heading.map(Side::opposite);
    }
    let range = yard.range(exit.segment);
    let index = if exit.side == Side::Left { range.start } else { range.end };
    yard.cars.insert(index, car);
    if railway.places_matter && meets_strangers && !range.is_empty() {
        yard.cars[index.max(range.start + 1)].parted = true;
    }
    let is_counted = |section| railway.counted == Some(section);
    Ok(u8::from(is_counted(source.section) != is_counted(target.section)))
}
