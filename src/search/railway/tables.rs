//! The rules compiled to tables.
//!
//! The rules do not care what a wagon is called. So a yard is split into its shape, in which like
//! vehicles have no names, and the names in the order in which they stand. Each shape is put to the
//! rules once; after that a step is a new shape and a shuffle of the names:
//!
//! ```text
//! [E] [1 2 3] [4]  ->  [E 4] [1 2 3] []      is      [E] [x x x] [x]  ->  [E x] [x x x] []
//!                                            with    a b c d e        ->  a e b c d
//! ```
//!
//! Shapes that lead to each other at no cost are then merged into one node.

use itertools::Itertools;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::Store;
use super::view::{Names, View};
use crate::model::Metric;
use crate::model::railway::{Car, Railway, Side, Yard};
use crate::search::{End, Limit, Limits};

pub struct Tables {
    /// Tells apart all that the goal does.
    pub named: View,
    pub plain: View,
    pub shapes: Store,
    /// For each shape, its node and the shuffle from the node's order of names to its own.
    pub homes: Vec<(u32, u32)>,
    /// For each node, the edges from it and the edges to it.
    pub edges: Vec<[Vec<Edge>; 2]>,
    /// For each car: twice the index that it comes from, plus 1 if it has turned round.
    pub shuffles: Store,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub to: u32,
    pub shuffle: u32,
    pub cost: u32,
}

/// A state is its node, then a byte for each car: twice its name, plus 1 if it faces right.
const NODE_BYTES: usize = 4;

impl Tables {
    /// Without `places`, these are the tables of the easier puzzle of [`View::without_places`].
    pub fn new(
        railway: &Railway,
        start: &Yard,
        metric: Metric,
        places: bool,
        limits: &Limits,
    ) -> Result<Self, Limit> {
        let view = |view: View| if places { view } else { view.without_places() };
        let [named, plain] =
            [Names::All, Names::None].map(|names| view(View::new(railway, metric, names)));
        let (shapes, shuffles) = (Store::new(plain.key(start).len()), Store::new(start.cars.len()));
        let mut tables = Self { named, plain, shapes, homes: vec![], edges: vec![], shuffles };
        tables.shapes.insert(&tables.plain.key(start));
        tables.shuffles.insert(&(0..start.cars.len() as u8).map(|car| 2 * car).collect_vec());
        let (mut edges, mut count) = (Vec::new(), 0);
        while edges.len() < tables.shapes.len() {
            limits.check(tables.shapes.memory() + 80 * count)?;
            edges.push(tables.edges_of(edges.len() as u32, metric));
            count += 1 + edges[edges.len() - 1].len();
        }
        tables.merge(&edges);
        Ok(tables)
    }

    pub fn memory(&self) -> usize {
        let edges: usize = self.edges.iter().map(|edges| 4 + 2 * edges[End::Forward].len()).sum();
        self.shapes.memory() + self.shuffles.memory() + edges * size_of::<Edge>()
    }

    fn edges_of(&mut self, shape: u32, metric: Metric) -> Vec<Edge> {
        let mut yard = self.shape(shape);
        // Each car stands in for a different vehicle of its kind, so that it can be followed.
        let mut origins: Vec<Option<u8>> = vec![None; yard.cars.len()];
        for (index, car) in yard.cars.iter_mut().enumerate() {
            let mut vehicles = self.plain.railway.vehicles.iter().zip(&origins);
            let free = vehicles.position(|(v, origin)| v.twin == car.vehicle && origin.is_none());
            car.vehicle = free.expect("a shape has every vehicle") as u8;
            car.facing.get_or_insert(Side::Left);
            origins[usize::from(car.vehicle)] = Some(2 * index as u8);
        }
        let (mut edges, mut key, mut shuffle) = (Vec::new(), Vec::new(), Vec::new());
        self.plain.successors(&yard, &mut Yard::default(), |_, after, price| {
            let origin = |car: &Car| origins[usize::from(car.vehicle)].unwrap_or_default();
            shuffle.clear();
            shuffle.extend(
                after
                    .cars
                    .iter()
                    .map(|car| origin(car) | facing_bit(&self.named, &self.plain, car)),
            );
            self.plain.pack(after, &mut key);
            let (to, shuffle) = (self.shapes.insert(&key).0, self.shuffles.insert(&shuffle).0);
            edges.push(Edge { to, shuffle, cost: price.get(metric) });
        });
        cheapest(edges, shape)
    }

    fn merge(&mut self, edges: &[Vec<Edge>]) {
        let free = |shape: usize| edges[shape].iter().filter(|edge| edge.cost == 0);
        let mut graph: DiGraph<(), ()> = DiGraph::with_capacity(edges.len(), 0);
        edges.iter().for_each(|_| _ = graph.add_node(()));
        graph.extend_with_edges(
            (0..edges.len()).flat_map(|s| free(s).map(move |e| (s as u32, e.to))),
        );
        let groups = kosaraju_scc(&graph);
        const UNSEEN: u32 = u32::MAX;
        self.homes = vec![(0, UNSEEN); edges.len()];
        for (node, group) in groups.iter().enumerate() {
            group.iter().for_each(|shape| self.homes[shape.index()].0 = node as u32);
        }
        for (node, group) in groups.iter().enumerate() {
            let mut open = vec![group[0].index()];
            self.homes[open[0]].1 = 0;
            while let Some(shape) = open.pop() {
                for edge in free(shape) {
                    if self.homes[edge.to as usize] == (node as u32, UNSEEN) {
                        self.homes[edge.to as usize].1 =
                            self.then(self.homes[shape].1, edge.shuffle);
                        open.push(edge.to as usize);
                    }
                }
            }
        }
        self.edges = vec![Default::default(); groups.len()];
        for (node, group) in groups.iter().enumerate() {
            let mut merged = Vec::new();
            for shape in group.iter().map(|shape| shape.index()) {
                for edge in &edges[shape] {
                    let (to, home) = self.homes[edge.to as usize];
                    let (there, back) =
                        (self.then(self.homes[shape].1, edge.shuffle), self.undo(home));
                    merged.push(Edge { to, shuffle: self.then(there, back), ..*edge });
                }
            }
            for edge in cheapest(merged, node as u32) {
                let back = Edge { to: node as u32, shuffle: self.undo(edge.shuffle), ..edge };
                self.edges[node][End::Forward].push(edge);
                self.edges[edge.to as usize][End::Backward].push(back);
            }
        }
    }

    /// One shuffle and then another. Number 0 changes nothing.
    fn then(&mut self, first: u32, second: u32) -> u32 {
        if first == 0 || second == 0 {
            return first + second;
        }
        let both = shuffled(self.shuffles.key(first), self.shuffles.key(second)).collect_vec();
        self.shuffles.insert(&both).0
    }

    fn undo(&mut self, shuffle: u32) -> u32 {
        if shuffle == 0 { 0 } else { self.shuffles.insert(&inverse(self.shuffles.key(shuffle))).0 }
    }

    pub fn shape(&self, shape: u32) -> Yard {
        let mut yard = Yard::default();
        self.plain.unpack(self.shapes.key(shape), &mut yard);
        yard
    }

    /// The state of a yard that can be reached.
    pub fn state(&self, yard: &Yard) -> Option<Vec<u8>> {
        let (node, home) = self.homes[self.shapes.find(&self.plain.key(yard))? as usize];
        let name =
            |car| self.named.railway.twin(car) << 1 | facing_bit(&self.named, &self.plain, car);
        let names = yard.cars.iter().map(name).collect_vec();
        let back = inverse(self.shuffles.key(home));
        Some(node.to_le_bytes().into_iter().chain(shuffled(&names, &back)).collect())
    }

    pub fn state_width(&self) -> usize {
        NODE_BYTES + self.named.faces.len()
    }

    /// Writes the state that `edge` leads to.
    pub fn follow(&self, state: &[u8], edge: Edge, next: &mut [u8]) {
        let (node, names) = next.split_at_mut(NODE_BYTES);
        node.copy_from_slice(&edge.to.to_le_bytes());
        let after = shuffled(&state[NODE_BYTES..], self.shuffles.key(edge.shuffle));
        names.iter_mut().zip(after).for_each(|(name, after)| *name = after);
    }

    /// The edges from a state or, going backward, those to it.
    pub fn around(&self, state: &[u8], end: End) -> &[Edge] {
        &self.edges[node_of(state)][end]
    }

    /// Every state that meets the goal and has a shape that can be reached, if at most `most` are.
    pub fn goals(&self, most: usize) -> Option<Store> {
        let (mut goals, mut effort) = (Store::new(self.state_width()), 8 * most);
        let railway = &self.named.railway;
        for shape in 0..self.shapes.len() as u32 {
            let mut yard = self.shape(shape);
            let mut wants = vec![None; yard.cars.len()];
            let fits = railway.aim.lists.iter().all(|(section, list)| {
                let places = &mut wants[yard.section_range(railway, *section)];
                places.iter_mut().zip(list).for_each(|(place, want)| *place = want.twin);
                places.len() == list.len()
            });
            if fits && yard.fouled(railway).is_none() {
                let mut spare = railway.vehicles.iter().map(|vehicle| vehicle.twin).collect_vec();
                for twin in wants.iter().flatten() {
                    spare.swap_remove(spare.iter().position(|spare| spare == twin)?);
                }
                self.name_cars(&mut yard, &wants, &mut spare, &mut effort, &mut goals)?;
            }
        }
        (goals.len() <= most).then_some(goals)
    }

    /// Tries each name and facing for the cars that `wants` covers, the last first.
    fn name_cars(
        &self,
        yard: &mut Yard,
        wants: &[Option<u8>],
        spare: &mut Vec<u8>,
        effort: &mut usize,
        goals: &mut Store,
    ) -> Option<()> {
        let Some((want, rest)) = wants.split_last() else {
            *effort = effort.checked_sub(1)?;
            if self.named.is_goal(yard) {
                goals.insert(&self.state(yard)?);
            }
            return Some(());
        };
        let (index, car) = (rest.len(), yard.cars[rest.len()]);
        let names =
            want.map_or_else(|| spare.iter().copied().unique().collect(), |name| vec![name]);
        for vehicle in names {
            let named = Car { vehicle, facing: Some(Side::Right), ..car };
            if self.plain.railway.twin(&named) != self.plain.railway.twin(&car) {
                continue;
            }
            let taken = spare.iter().position(|&name| want.is_none() && name == vehicle);
            let taken = taken.map(|taken| spare.swap_remove(taken));
            let facings = match facing_bit(&self.named, &self.plain, &named) {
                0 => vec![car.facing],
                _ => self
                    .wanted_facing(yard, index)
                    .map_or(Side::BOTH.map(Some).into(), |f| vec![Some(f)]),
            };
            for facing in facings {
                yard.cars[index] = Car { facing, ..named };
                self.name_cars(yard, rest, spare, effort, goals)?;
            }
            yard.cars[index] = car;
            spare.extend(taken);
        }
        Some(())
    }

    fn wanted_facing(&self, yard: &Yard, car: usize) -> Option<Side> {
        let railway = &self.named.railway;
        let section = railway.section_of(&yard.cars[car]);
        let list = railway.aim.lists.iter().find(|list| list.0 == section)?;
        list.1[car - yard.section_range(railway, section).start].facing
    }
}

pub fn node_of(state: &[u8]) -> usize {
    state.first_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes) as usize)
}

/// A facing goes with the name, unless the shape has it or nothing asks for it.
fn facing_bit(named: &View, plain: &View, car: &Car) -> u8 {
    let vehicle = usize::from(car.vehicle);
    u8::from(car.facing == Some(Side::Right) && named.faces[vehicle] && !plain.faces[vehicle])
}

fn shuffled<'a>(names: &'a [u8], shuffle: &'a [u8]) -> impl Iterator<Item = u8> + 'a {
    shuffle.iter().map(|&from| names[usize::from(from >> 1)] ^ (from & 1))
}

fn inverse(shuffle: &[u8]) -> Vec<u8> {
    let mut inverse = vec![0; shuffle.len()];
    for (to, &from) in shuffle.iter().enumerate() {
        inverse[usize::from(from >> 1)] = (2 * to as u8) | (from & 1);
    }
    inverse
}

/// The cheapest edge for each effect, without those that leave all as it was.
fn cheapest(mut edges: Vec<Edge>, from: u32) -> Vec<Edge> {
    edges.retain(|edge| (edge.to, edge.shuffle) != (from, 0));
    edges.sort_unstable();
    edges.dedup_by_key(|edge| (edge.to, edge.shuffle));
    edges
}
