//! A lower bound from two families of tables, whichever says more.
//!
//! With the other pieces *taken off*, a group's moves are its own, so the groups' tables add up.
//! That suits an open board. With the other pieces *made alike*, a table still knows how crowded
//! the board is, but counts everyone's moves. That suits corridors.

use std::sync::Arc;

use itertools::Itertools;

use super::moves::{Mover, board_of};
use super::pattern::{Occupancies, Pattern, Symbols};
use crate::search::arrangements::arrangements;
use crate::search::crew::in_parallel;
use crate::search::heuristic::tables::partition::{Bonds, Group};
use crate::search::heuristic::tables::{Cohorts, Distance, MOST_PIECES, Orders};
use crate::search::heuristic::tiles::{Layout, Tiles};
use crate::search::{Limit, Options};

/// Finding a move between cohorts costs as much as following it for this many orders.
const FINDING: f64 = 64.0;

pub struct Bound {
    patterns: Vec<Pattern>,
    pub plan: Plan,
}

#[derive(Clone, Default, PartialEq)]
pub struct Plan {
    added: Vec<Symbols>,
    crowded: Vec<Symbols>,
}

pub struct Planner<'a> {
    tiles: &'a Tiles<'a>,
    pub mover: Mover<'a>,
    target: Vec<u8>,
    bonds: Bonds,
    /// The cohorts of all the pieces, once they have been affordable.
    crowd: Option<Arc<Occupancies>>,
    /// About how many moves a piece has on an open board.
    mobility: f64,
}

impl<'a> Planner<'a> {
    pub fn new(tiles: &'a Tiles<'a>, mover: Mover<'a>, target: &Layout, options: &Options) -> Self {
        let bonds = Bonds::new(&tiles.graph, target, tiles.kinds.len());
        let target = board_of(target);
        let (mut alone, mut hops) = (vec![super::moves::EMPTY; tiles.len()], Vec::new());
        let middle = (0..tiles.len())
            .filter(|&cell| target[cell] != alone[cell])
            .max_by_key(|&cell| tiles.graph[cell].len());
        middle.into_iter().for_each(|cell| alone[cell] = target[cell]);
        Mover::new(tiles, options.metric).moves(&alone, &mut hops);
        Self { tiles, mover, target, bonds, crowd: None, mobility: hops.len().max(1) as f64 }
    }

    /// The largest tables that each take about `work` moves to build, and their bytes.
    pub fn plan(&mut self, work: f64) -> (Plan, f64) {
        let (tiles, counts) = (self.tiles, self.tiles.counts());
        let all = (0..counts.len()).collect_vec();
        if self.crowd.is_none() && counts.iter().sum::<usize>() <= MOST_PIECES {
            let (symbols, most) = (vec![Some(0); all.len()], (work / FINDING).min(2e7) as usize);
            let crowd = Occupancies::new(tiles, &symbols, self.mover.clone(), &self.target, most);
            self.crowd = crowd.map(Arc::new);
        }
        // The work and the bytes of a table, from its cohorts and their moves.
        let size = |symbols: &Symbols, cohorts: f64, moves: f64| {
            let mut orders = 1.0;
            let mut pieces = 0;
            for route in 0..tiles.routes.len() {
                let own = all.iter().filter(|&&kind| tiles.kinds[kind].route == route);
                let own = own.filter_map(|&kind| Some((symbols[kind]?, counts[kind])));
                let twins = own.into_grouping_map().sum().into_values().sorted().collect_vec();
                pieces += twins.iter().sum::<usize>();
                orders *= arrangements(twins.iter().sum(), twins);
            }
            let shifts = Orders::size(pieces, orders);
            let bytes = cohorts * (orders / 2.0 + 80.0) + 8.0 * moves + shifts;
            let work = moves * (orders + FINDING) + shifts;
            (if pieces <= MOST_PIECES { work } else { f64::INFINITY }, bytes)
        };
        let apart = |group: &[usize]| {
            let pieces: usize = group.iter().map(|&kind| counts[kind]).sum();
            let by_route = group.iter().map(|&kind| (tiles.kinds[kind].route, counts[kind]));
            let by_route = by_route.into_grouping_map().sum().into_values().sorted();
            let cohorts = arrangements(tiles.len(), by_route);
            size(
                &symbols(all.len(), group, false),
                cohorts,
                cohorts * pieces as f64 * self.mobility / 2.0,
            )
        };
        let (mut plan, mut bytes) = (Plan::default(), 0.0);
        let fits = |group: &[usize]| apart(group).0 <= work;
        let kinds = all.iter().copied().filter(|&kind| fits(&[kind])).collect_vec();
        for group in self.bonds.partition(&kinds, &fits) {
            bytes += apart(&group).1;
            plan.added.push(symbols(all.len(), &group, false));
        }
        if let Some(crowd) = &self.crowd {
            let (cohorts, moves) = (crowd.len() as f64, crowd.moves() as f64);
            let among = |group: &[usize]| size(&symbols(all.len(), group, true), cohorts, moves);
            let fits = |group: &[usize]| among(group).0 <= work;
            let kinds = all.iter().copied().filter(|&kind| fits(&[kind])).collect_vec();
            // These tables do not add up, so they may as well overlap.
            let fill = |mut group: Group| {
                let mut rest = kinds.iter().copied().filter(|kind| !group.contains(kind)).collect();
                self.bonds.grow(&mut group, &mut rest, &fits);
                group
            };
            for group in self.bonds.partition(&kinds, &fits).into_iter().map(fill).unique() {
                bytes += among(&group).1;
                plan.crowded.push(symbols(all.len(), &group, true));
            }
        }
        (plan, bytes)
    }

    pub fn build(&self, plan: Plan, options: &Options) -> Result<Bound, Limit> {
        let (tiles, target) = (self.tiles, &self.target);
        let open = Mover::new(tiles, options.metric);
        let pattern =
            |index: usize| match index.checked_sub(plan.added.len()).zip(self.crowd.clone()) {
                Some((index, crowd)) => {
                    Pattern::new(tiles, &plan.crowded[index], crowd, &self.mover, target, options)
                }
                None => {
                    let symbols = &plan.added[index];
                    let most = options.limits.max_memory / 16;
                    let cohorts = Occupancies::new(tiles, symbols, open.clone(), target, most);
                    Pattern::new(
                        tiles,
                        symbols,
                        cohorts.ok_or(Limit::Memory)?.into(),
                        &open,
                        target,
                        options,
                    )
                }
            };
        let count = plan.added.len() + plan.crowded.len();
        let patterns = in_parallel(options.limits.threads, count, pattern)?;
        Ok(Bound { patterns, plan })
    }
}

/// The kinds of `group` keep their own symbols. The others share one if they `stay`.
fn symbols(kinds: usize, group: &[usize], stay: bool) -> Symbols {
    let other = stay.then_some(group.len());
    let symbol =
        |kind| group.iter().position(|&own| own == kind).or(other).map(|symbol| symbol as u8);
    (0..kinds).map(symbol).collect()
}

impl Bound {
    /// The number of tables.
    pub fn len(&self) -> usize {
        self.patterns.len()
    }

    pub fn bytes(&self) -> usize {
        self.patterns.iter().map(Pattern::bytes).sum()
    }

    /// `None` proves that the board cannot reach the target.
    pub fn distances(&self, board: &[u8]) -> Option<Vec<Distance>> {
        self.patterns.iter().map(|pattern| pattern.distance(board)).collect()
    }

    /// Brings `distances` up to date after a piece of `kind` has moved.
    pub fn follow(&self, board: &[u8], kind: u8, distances: &mut [Distance]) {
        for (pattern, distance) in self.patterns.iter().zip(distances) {
            if pattern.has(kind) {
                *distance = pattern.beside(board, *distance);
            }
        }
    }

    pub fn moves(&self, distances: &[Distance]) -> u32 {
        let mut moves = distances.iter().map(|distance| u32::from(distance.moves()));
        let added = moves.by_ref().take(self.plan.added.len()).sum();
        moves.fold(added, u32::max)
    }
}
