//! IDA* with additive pattern databases, for a board with one gap.
//!
//! It starts with tables that take a millisecond, and goes on to larger ones whenever the search so
//! far has cost about as much as they would.

mod batch;
mod deepen;
mod guide;
mod paths;
mod plan;
mod sets;

use std::sync::{Arc, Mutex};

use itertools::Itertools;

use self::deepen::Deepening;
use self::guide::Guide;
use self::plan::{Board, Plan};
use super::tiles::{GAP, Hop, Layout, Tiles, Token, gap_of, hops_along};
use super::{Effort, Ends, Halt, wilson};
use crate::search::crew::lock;
use crate::search::{Limit, Options};

const MOST_CELLS: usize = sets::Mask::BITS as usize;
const MOST_GROUPS: usize = 8;
/// The price of a table's entry in nodes of search: to build it, and to read it from the cache.
const BUILT: f64 = 0.5;
const LOADED: f64 = 0.02;

/// The last board's tables, for the next puzzle on the same board.
static KEPT: Mutex<Option<Arc<Mutex<Stock>>>> = Mutex::new(None);

struct Stock {
    board: Board,
    plans: Vec<Plan>,
    /// The plan in use, and its tables.
    current: Option<(usize, Arc<Guide>)>,
    /// Nodes searched towards this target.
    spent: u64,
}

pub struct Search {
    stock: Arc<Mutex<Stock>>,
    roots: Vec<Layout>,
    home: usize,
    sides: Option<Vec<bool>>,
}

impl Search {
    /// `None` where the board or its crowds of twins are too large for tables.
    pub fn new(tiles: &Tiles, ends: &Ends) -> Option<Self> {
        if !tiles.has_one_gap() || tiles.len() > MOST_CELLS {
            return None;
        }
        let kinds: Vec<Token> =
            ends.target.iter().copied().filter(|&t| t != GAP).unique().collect();
        let rename = |layout: &Layout| -> Layout {
            let index = |token| kinds.iter().position(|kind| kind == token);
            layout.iter().map(|token| index(token).map_or(GAP, |index| index as Token)).collect()
        };
        let counts =
            kinds.iter().map(|&kind| tiles.kinds[usize::from(kind)].pieces.len()).collect();
        let board = Board { graph: tiles.graph.clone(), target: rename(&ends.target), counts };
        let kept = lock(&KEPT).clone();
        let same = |stock: &Arc<Mutex<Stock>>| stock.try_lock().is_ok_and(|s| s.board == board);
        let stock = kept.filter(same).unwrap_or_else(|| {
            Arc::new(Mutex::new(Stock { plans: board.plans(), board, current: None, spent: 0 }))
        });
        if lock(&stock).plans.is_empty() {
            return None;
        }
        *lock(&KEPT) = Some(Arc::clone(&stock));
        let home = gap_of(&ends.target);
        let roots = ends.roots.iter().map(rename).collect();
        Some(Self { stock, roots, home, sides: wilson::sides(&tiles.graph, home) })
    }

    /// A shortest way from a root to the target.
    pub fn run(&self, options: &Options, effort: &mut Effort) -> Result<Vec<Hop>, Halt> {
        let allowance = effort.allowance;
        loop {
            let (guide, nodes) = lock(&self.stock).guide(options)?;
            let sizes =
                guide.patterns.iter().map(|pattern| pattern.pieces).sorted().rev().join("-");
            let mirror = if guide.mirror.is_some() { " and their mirror image" } else { "" };
            effort.method = format!(
                "IDA* with additive pattern databases of {sizes} pieces{mirror}, \
                since every piece is one cell and there is one gap"
            );
            let before = effort.searched;
            effort.allowance = allowance.min(before.saturating_add(nodes));
            let (roots, sides, limits) = (&self.roots, self.sides.as_deref(), &options.limits);
            let found =
                Deepening { guide: &guide, roots, home: self.home, sides, limits }.run(effort);
            lock(&self.stock).spent += effort.searched - before;
            effort.allowance = allowance;
            if !matches!(found, Err(Halt::Spent)) || effort.searched > allowance {
                return found.map(|path| hops_along(&path));
            }
        }
    }
}

impl Stock {
    /// The best tables that the work so far has earned, and how many more nodes would earn better.
    fn guide(&mut self, options: &Options) -> Result<(Arc<Guide>, u64), Limit> {
        let memory = options.limits.max_memory as f64;
        let fitting = self.plans.iter().take_while(|plan| plan.bytes <= memory).count();
        self.current.take_if(|current| current.0 >= fitting);
        let next = self.current.as_ref().map_or(1, |current| current.0 + 1);
        let prices = (next..fitting).map(|index| (index, self.price(index, options))).collect_vec();
        let earned = prices.iter().rfind(|price| price.1 <= self.spent).map(|price| price.0);
        let (index, guide) = match self.current.take().filter(|_| earned.is_none()) {
            Some(current) => current,
            None => {
                let index = earned.unwrap_or(0);
                let plan = self.plans[..fitting].get(index).ok_or(Limit::Memory)?;
                (index, Arc::new(Guide::new(&self.board, plan, options)?))
            }
        };
        self.current = Some((index, Arc::clone(&guide)));
        let better = prices.iter().filter(|price| price.0 > index);
        Ok((guide, better.map(|price| price.1 - self.spent).min().unwrap_or(u64::MAX)))
    }

    fn price(&self, index: usize, options: &Options) -> u64 {
        let plan = &self.plans[index];
        let price = |(group, &entries): (&Vec<usize>, &f64)| {
            // The folder is not looked at for a table that would be too dear even if it were there.
            let near = entries * LOADED <= 64.0 * (self.spent + 1000) as f64;
            let stocked = !near || self.board.shelf(group, options).is_stocked();
            entries * if stocked { LOADED } else { BUILT }
        };
        plan.groups.iter().zip(&plan.entries).map(price).sum::<f64>() as u64
    }
}
