//! The tree of one search, which grows by one macro move at a time.

use fastrand::Rng;

use super::classes::{Classes, Entry};
use super::expand::{Candidate, Expander};
use super::features::{Advisors, Features};
use super::plan::Stage;
use super::trails::Trails;
use super::{Aim, Manner};
use crate::search::best_first::StateId;
use crate::search::state_registry::StateRegistry;
use crate::search::warehouse::fast::deadlock::Deadlocks;
use crate::search::warehouse::fast::{BitSet, Cell};

/// A turn ends with a new position, or once it has taken so many sweeps to find none.
const LONGEST_TURN: u64 = 200;

pub struct FeatureSearch<'s, 'a, const W: usize> {
    aim: &'s Aim,
    deadlocks: &'s mut Deadlocks<'a, W>,
    trails: &'s mut Trails,
    expander: Expander<'s, W>,
    classes: Classes,
    random: Rng,
    /// It has the positions that are lost, too.
    registry: StateRegistry<u64>,
    nodes: Vec<Node>,
    /// How many candidates the nodes have room for.
    candidates: usize,
    best: Option<StateId>,
    /// Whether the best has every box that is left on a target, and the keeper where it may end.
    is_done: bool,
}

/// A position, and a move from it.
type Edge = (StateId, Candidate);

#[derive(Default)]
struct Node {
    /// `None` at a root.
    came: Option<Edge>,
    weight: u32,
    /// The best features on the way to it.
    peak: Features,
    class: usize,
    untried: Vec<Candidate>,
    /// Those whose advice has been followed.
    heeded: Advisors,
    /// How many of the learnt patterns it is known to be free of.
    patterns: usize,
}

impl<'s, 'a, const W: usize> FeatureSearch<'s, 'a, W> {
    pub fn new(
        deadlocks: &'s mut Deadlocks<'a, W>,
        trails: &'s mut Trails,
        aim: &'s Aim,
        manner: Manner,
        mut random: Rng,
    ) -> Self {
        let course = deadlocks.course;
        let expander = Expander::new(course, aim, manner, &mut random);
        let mut search = Self {
            aim,
            deadlocks,
            trails,
            classes: Classes::new(manner.temper, course.floor.size()),
            random,
            registry: StateRegistry::new(expander.position.key().len()),
            expander,
            nodes: Vec::new(),
            candidates: 0,
            best: None,
            is_done: false,
        };
        for root in course.roots() {
            search.expander.position = root;
            search.visit(None, 0);
        }
        search
    }

    /// Gives one class a turn, and says how many sweeps that took. `None` if the search is over.
    pub fn step(&mut self) -> Option<u64> {
        let is_over = self.is_done || self.trails.have_met();
        let best = self.nodes[self.best.filter(|_| !is_over)? as usize].class;
        let class = self.classes.choose(best, &mut self.random)?;
        while self.expander.sweeps < LONGEST_TURN
            && let Some(entry) = self.classes.pop(class)
            && !self.take_up(entry)
        {}
        Some(self.deadlocks.settle(std::mem::take(&mut self.expander.sweeps)))
    }

    /// Tries the next move of a position. True if that leads to one that is new and not lost.
    fn take_up(&mut self, (promised, _, id): Entry) -> bool {
        self.expander.position.load(self.registry.key(id));
        let patterns = &mut self.nodes[id as usize].patterns;
        if self.deadlocks.review(&self.expander.position, patterns, &mut self.random) {
            return false;
        }
        let due = self.next_move(id).filter(|(_, entry)| entry.0 <= promised);
        let is_new = due.is_some_and(|(index, (weight, ..))| self.try_move(id, index, weight));
        self.enqueue(id);
        is_new
    }

    fn try_move(&mut self, id: StateId, index: usize, weight: u32) -> bool {
        let candidate = self.nodes[id as usize].untried.swap_remove(index);
        let position = &mut self.expander.position;
        position.lift(candidate.from.into());
        if !candidate.leaves {
            position.put(candidate.to.into());
        }
        position.keeper = candidate.keeper.into();
        let is_new = self.visit(Some((id, candidate)), weight);
        // An advisor whose move came to nothing may put another forward.
        if is_new {
            self.nodes[id as usize].heeded |= candidate.advisors;
        }
        is_new
    }

    /// The lightest move of a position, and of those the best, with its index.
    fn next_move(&self, id: StateId) -> Option<(usize, Entry)> {
        let node = &self.nodes[id as usize];
        let entry = |own: &Candidate| {
            let is_advised = own.advisors & !node.heeded != 0;
            let weight = if is_advised { 0 } else { self.classes.weigh(node.class, own) };
            (node.weight + weight, own.rank(), id)
        };
        node.untried.iter().map(entry).enumerate().min_by_key(|(_, entry)| *entry)
    }

    fn enqueue(&mut self, id: StateId) {
        if let Some((_, entry)) = self.next_move(id) {
            self.classes.push(self.nodes[id as usize].class, entry);
        }
    }

    /// Takes in the position in hand. True if it is new and not lost.
    fn visit(&mut self, came: Option<Edge>, weight: u32) -> bool {
        let course = self.deadlocks.course;
        let Expander { position, regions, sweeps, .. } = &mut self.expander;
        position.keeper = regions.flood(course.floor, position);
        *sweeps += 2;
        let (id, is_new) = self.registry.insert(&position.key());
        if !is_new {
            return false;
        }
        self.nodes.push(Node { came, patterns: self.deadlocks.patterns(), ..Node::default() });
        regions.complete(course.floor);
        let gone: Vec<&BitSet> = match self.aim {
            Aim::Clear(exits) => {
                let left = edges_to(&self.nodes, id).filter(|(_, made)| made.leaves);
                left.map(|(_, made)| exits.targets(made.to.into())).collect()
            }
            Aim::Follow(_) => Vec::new(),
        };
        let moved = came.filter(|(_, made)| !made.leaves).map(|(_, made)| Cell::from(made.to));
        let Some(reach) = self.deadlocks.examine(position, regions, moved, &gone) else {
            return false;
        };
        if let Some((parent, made)) = came {
            self.trails.extend(course.end, self.registry.key(parent), made, &position.key());
        }
        let is_done = position.boxes.is_subset(&course.is_target) && course.can_end(regions);

        let features = came.map_or_else(|| self.expander.features(), |(_, made)| made.features);
        let peak_of = |id: StateId| self.nodes[id as usize].peak;
        let peak = came.map_or(features, |(parent, _)| {
            std::cmp::min_by_key(peak_of(parent), features, |own| own.rank())
        });
        let class = self.classes.class_of(features, peak);
        if !self.is_done
            && (is_done || self.best.is_none_or(|best| peak.rank() < peak_of(best).rank()))
        {
            (self.best, self.is_done, self.classes.favoured) = (Some(id), is_done, Some(class));
        }
        let weight =
            self.classes.admit(class, &self.expander.position, &self.expander.regions, weight);
        let untried = self.expander.expand(features, &reach);
        self.candidates += untried.len();
        let node = &mut self.nodes[id as usize];
        (node.weight, node.peak, node.class, node.untried) = (weight, peak, class, untried);
        self.enqueue(id);
        true
    }

    /// The positions from the best back to its root, but for those where one box only pauses on
    /// its way.
    pub fn stages(&self) -> Option<Vec<Stage>> {
        let stage = |id| {
            let (&keeper, boxes) = self.registry.key(id).split_last()?;
            Some(Stage { boxes: BitSet::from_words(boxes), keeper: keeper as Cell })
        };
        let (mut stages, mut moved) = (vec![stage(self.best?)?], None);
        for (parent, made) in edges_to(&self.nodes, self.best?) {
            if moved.replace(made.from) == Some(made.to) && !made.leaves {
                stages.pop();
            }
            stages.push(stage(parent)?);
        }
        // One that has come to a target need not be there before the plan moves it.
        let course = self.deadlocks.course;
        for cell in course.is_target.without(&course.origins) {
            let waiting = stages.iter_mut().take_while(|stage| stage.boxes.contains(cell));
            waiting.for_each(|stage| stage.boxes.remove(cell));
        }
        stages.dedup_by(|a, b| a.boxes == b.boxes);
        Some(stages)
    }

    pub fn memory(&self) -> usize {
        let tree = size_of_val(&self.nodes[..]) + self.candidates * size_of::<Candidate>();
        let shared = self.deadlocks.memory() + self.trails.memory();
        tree + self.registry.memory() + self.classes.memory() + shared
    }
}

/// The moves that led to a position, the last first.
fn edges_to(nodes: &[Node], id: StateId) -> impl Iterator<Item = Edge> {
    std::iter::successors(nodes[id as usize].came, |&(parent, _)| nodes[parent as usize].came)
}
