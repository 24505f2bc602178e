//! Turns a chain of positions into the keeper's moves.

use super::bound::Bound;
use super::corral::Push;
use super::floor::{Cell, Floor};
use super::legs::Legs;
use super::scene::{self, Key, Scene};
use crate::model::{Direction, Metric, Move, Stride, Way};
use crate::search::End;

/// Tidying takes time that grows as the cube of a solution's length.
const MOST_TIDIED: usize = 1000;

/// One move for each box in turn: the walk to it, and all its pushes.
pub fn moves(floor: &Floor, bounds: &[Bound; 2], metric: Metric, keys: &[&[u64]]) -> Vec<Move> {
    let mut pushes = pushes(floor, bounds, metric, keys);
    if metric == Metric::Step && pushes.len() <= MOST_TIDIED {
        gather(floor, &mut pushes);
    }
    let mut scene = at_start(floor);
    let mut paths: Vec<Vec<Stride>> = Vec::new();
    let mut last = None;
    for (from, way) in pushes {
        let (stand, to) = (floor.next(from, way ^ 1), floor.next(from, way));
        let mut strides = walk(&mut scene, stand);
        strides.push(stride(floor, from, way));
        match paths.last_mut().filter(|_| last == Some(from)) {
            Some(path) => path.append(&mut strides),
            None => paths.push(strides),
        }
        shift(&mut scene, (from, way));
        last = Some(to);
    }
    let (rest, _) = scene.rest(scene.keeper).expect("the search ended where the keeper can rest");
    paths.push(walk(&mut scene, rest));
    paths.retain(|path| !path.is_empty());
    paths.into_iter().map(|path| Move::Slide { piece: floor.piece, path }).collect()
}

/// Finds again the leg between each position and the next.
fn pushes(floor: &Floor, bounds: &[Bound; 2], metric: Metric, keys: &[&[u64]]) -> Vec<Push> {
    let mut legs = Legs::new(floor, bounds, metric, false);
    let mut pushes = Vec::new();
    for [here, there] in keys.array_windows() {
        legs.find(End::Forward, here);
        let last = legs.found.iter().find(|leg| {
            let mut key = Key::from_slice(here);
            leg.apply(&mut key);
            key[..] == **there
        });
        let done = pushes.len();
        let chain = std::iter::successors(last, |leg| leg.shorter.map(|index| &legs.found[index]));
        pushes.extend(chain.map(|leg| (floor.next(leg.to, leg.way ^ 1), leg.way)));
        pushes[done..].reverse();
    }
    pushes
}

/// Brings the pushes of each box together where their order is free, as a person would.
fn gather(floor: &Floor, pushes: &mut Vec<Push>) {
    let lands = |(from, way): Push| floor.next(from, way);
    let mut scene = at_start(floor);
    let mut at = 0;
    while at + 1 < pushes.len() {
        let next = (at + 1..pushes.len()).find(|&next| pushes[next].0 == lands(pushes[at]));
        if let Some(next) = next.filter(|&next| next > at + 1) {
            let (mut sooner, mut later) = (pushes.clone(), pushes.clone());
            sooner[at + 1..=next].rotate_right(1);
            let run = pushes[..=at].array_windows().rev().take_while(|[a, b]| lands(*a) == b.0);
            let length = 1 + run.count();
            later[at + 1 - length..next].rotate_left(length);
            if solves(&mut scene, &sooner) {
                *pushes = sooner;
            } else if solves(&mut scene, &later) && changes(floor, &later) < changes(floor, pushes)
            {
                *pushes = later;
                at = at + 1 - length;
                continue;
            }
        }
        at += 1;
    }
}

fn changes(floor: &Floor, pushes: &[Push]) -> usize {
    pushes.array_windows().filter(|[(from, way), next]| floor.next(*from, *way) != next.0).count()
}

/// Whether these pushes can be made from the start, and leave the keeper a place to end.
fn solves(scene: &mut Scene, pushes: &[Push]) -> bool {
    let floor = scene.floor;
    *scene = at_start(floor);
    let legal = pushes.iter().all(|&(from, way)| {
        scene.flood(scene.keeper);
        let free = scene.reaches(floor.next(from, way ^ 1)) && !scene.taken[floor.next(from, way)];
        let legal = free && scene.taken[from];
        shift(scene, (from, way));
        legal
    });
    legal && scene.rest(scene.keeper).is_some()
}

pub fn at_start(floor: &Floor) -> Scene<'_> {
    let mut scene = Scene::new(floor);
    scene.load(&scene::key(floor, floor.boxes(), floor.keeper));
    scene
}

fn shift(scene: &mut Scene, (from, way): Push) {
    scene.lift(from);
    scene.put(scene.floor.next(from, way));
    scene.keeper = from;
}

/// A shortest walk of the keeper to `to`, going straight on where it can.
fn walk(scene: &mut Scene, to: Cell) -> Vec<Stride> {
    scene.walk(to);
    let (floor, mut cell, mut way) = (scene.floor, scene.keeper, 0);
    let mut strides = Vec::new();
    while let Some(steps @ 1..) = scene.steps_to(cell) {
        let nearer = |&way: &usize| scene.steps_to(floor.next(cell, way)) == Some(steps - 1);
        way = [way, 0, 1, 2, 3].into_iter().find(nearer).expect("a walk came from somewhere");
        cell = floor.next(cell, way);
        strides.push(stride(floor, cell, way));
    }
    strides
}

fn stride(floor: &Floor, to: Cell, way: usize) -> Stride {
    Stride { way: Way::Grid(Direction::SIDES[way]), to: floor.spots[to] }
}
