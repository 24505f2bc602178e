//! The tables of one plan, built and ready to be looked up.

use std::sync::Arc;

use super::paths::Paths;
use super::plan::{Board, Mirror, Plan};
use super::sets::{Mask, Sets};
use crate::search::crew::in_parallel;
use crate::search::heuristic::tables::partition::Group;
use crate::search::heuristic::tables::{Cohorts, Distance, Entry, Orders, Table, word_of};
use crate::search::heuristic::tiles::{Token, gap_of};
use crate::search::{Limit, Options};

pub struct Guide {
    pub patterns: Vec<Pattern>,
    pub mirror: Option<Mirror>,
    pub paths: Paths,
}

pub struct Pattern {
    group: Group,
    pub pieces: usize,
    pub sets: Arc<Sets>,
    pub orders: Arc<Orders>,
    pub table: Table,
}

/// One group's share of a position.
#[derive(Clone, Copy, Default)]
pub struct Part {
    pub set: Mask,
    pub order: u16,
    pub distance: Distance,
}

/// How the entries of a group's table are numbered.
#[derive(Clone)]
struct Numbering {
    /// One for each piece.
    symbols: Vec<u8>,
    sets: Arc<Sets>,
    orders: Arc<Orders>,
}

impl Guide {
    pub fn new(board: &Board, plan: &Plan, options: &Options) -> Result<Self, Limit> {
        let mut numberings: Vec<Numbering> = Vec::new();
        for group in &plan.groups {
            numberings.push(Numbering::new(board, group, &numberings));
        }
        let size = |own: &Numbering| Table::size(own.sets.len(), own.orders.len());
        options.limits.check(2 * numberings.iter().map(size).sum::<usize>())?;
        let patterns = in_parallel(options.limits.threads, plan.groups.len(), |index| {
            let Numbering { symbols, sets, orders } = numberings[index].clone();
            let group = &plan.groups[index];
            let (_, target) = locate(group, &sets, &orders, &board.target);
            let shelf = board.shelf(group, options);
            let table = Table::new(&*sets, &orders, target, &shelf, &options.limits)?;
            Ok(Pattern { group: group.clone(), pieces: symbols.len(), sets, orders, table })
        })?;
        let paths = Paths::new(&board.graph, (plan.entries.iter().sum::<f64>() / 64.0) as usize);
        Ok(Self { patterns, mirror: board.mirror(), paths })
    }

    pub fn bytes(&self) -> usize {
        self.patterns.iter().map(|pattern| pattern.table.bytes() + pattern.sets.bytes()).sum()
    }

    /// The parts of a layout that can reach the target, and those of its mirror image.
    pub fn parts(&self, layout: &[Token]) -> [Vec<Part>; 2] {
        let image = self.mirror.as_ref().map(|mirror| {
            let mut image = layout.to_vec();
            for (&token, &cell) in layout.iter().zip(&mirror.cells) {
                image[cell] = mirror.kinds.get(usize::from(token)).map_or(token, |&k| k as Token);
            }
            image
        });
        let parts = |layout: &[Token]| self.patterns.iter().map(|p| p.part(layout)).collect();
        [parts(layout), image.as_deref().map(parts).unwrap_or_default()]
    }
}

impl Numbering {
    /// Shares what it can with `others`.
    fn new(board: &Board, group: &[usize], others: &[Self]) -> Self {
        let twins = |(&kind, symbol): (&usize, u8)| vec![symbol; board.counts[kind]];
        let symbols: Vec<u8> = group.iter().zip(0..).flat_map(twins).collect();
        if let Some(same) = others.iter().find(|other| other.symbols == symbols) {
            return same.clone();
        }
        let sets = match others.iter().find(|other| other.symbols.len() == symbols.len()) {
            Some(other) => Arc::clone(&other.sets),
            None => Arc::new(Sets::new(&board.graph, symbols.len())),
        };
        Self { sets, orders: Arc::new(Orders::new(std::slice::from_ref(&symbols))), symbols }
    }
}

impl Pattern {
    fn part(&self, layout: &[Token]) -> Part {
        let (set, entry) = locate(&self.group, &self.sets, &self.orders, layout);
        let distance = self.table.distance(&*self.sets, &self.orders, entry);
        Part {
            set,
            order: entry.1 as u16,
            distance: distance.expect("a part of a solvable layout"),
        }
    }
}

fn locate(group: &[usize], sets: &Sets, orders: &Orders, layout: &[Token]) -> (Mask, Entry) {
    let symbol = |token: Token| group.iter().position(|&kind| kind == usize::from(token));
    let own = layout.iter().enumerate().filter_map(|(cell, &token)| Some((cell, symbol(token)?)));
    let set = own.clone().map(|(cell, _)| 1 << cell).sum();
    let order = orders.rank(word_of(own.map(|(_, symbol)| symbol as u8)));
    (set, (sets.regions(set).cohort(gap_of(layout) as u32), order))
}
