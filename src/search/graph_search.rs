//! Breadth-first graph search, which keeps every position.
//!
//! It is for moves of one price that may be for good: a search in layers would have to look
//! through all its earlier layers for each new one.

use std::collections::VecDeque;
use std::ops::Range;

use super::batch::{BatchExpander, Part};
use super::best_first::check_ids;
use super::key_set::KeySet;
use super::{Budget, Incumbent, Options, Run, Solver, Stop, Taken, Task};
use crate::compile::{self, Key, StateSpace, Successors};
use crate::model::{Model, Properties};

pub const METHOD: &str =
    "breadth-first search that keeps every position, since a move may be for good";

/// A [`KeySet`] holds each key about three times over.
const WIDEST_KEY: usize = 2;

pub(super) fn solver<'a>(model: &'a Model, options: &Options) -> Taken<'a> {
    if !Properties::of(model, options.metric).unit_cost {
        return Err("the rules give moves different prices");
    }
    let space = compile::marked_space(model, options.metric);
    if space.width() > WIDEST_KEY {
        return Err("its keys are long");
    }
    Ok(Box::new(GraphSearch(space)))
}

struct GraphSearch<'a>(Box<dyn StateSpace + 'a>);

impl Solver for GraphSearch<'_> {
    fn can_prove(&self) -> bool {
        true
    }

    fn price(&self, pieces: u64) -> u64 {
        30 + 2 * pieces
    }

    fn run<'t>(&'t self, task: &'t Task) -> Run<'t> {
        Box::pin(solve(&*self.0, task))
    }
}

/// The positions from `first` up to the next brood's were found among the moves of `parents`.
struct Brood {
    first: usize,
    parents: Range<usize>,
}

async fn solve(space: &dyn StateSpace, task: &Task<'_>) -> Result<(), Stop> {
    task.explain(format!("{METHOD}; {}", space.describe()));
    let budget = &task.options.budget;
    let (mut seen, mut expander) = (KeySet::new(space.width())?, BatchExpander::new(space));
    let start = space.pack(&task.model.start).expect("a space holds its start");
    seen.add(&start, |_| {});
    // Positions are numbered as they are found. The queue has them from `next` on, with their marks.
    let (mut queue, mut broods) = (VecDeque::from_iter(start), Vec::new());
    let (mut next, mut layer_end, mut depth) = (0, 1, 0);
    let (mut keys, mut bare) = (Vec::new(), Vec::new());
    while next < seen.len() {
        if next == layer_end {
            (layer_end, depth) = (seen.len(), depth + 1);
            task.raise(depth);
        }
        task.count_to(seen.len() as u64);
        let others = 8 * queue.capacity() + size_of_val(&broods[..]);
        task.proceed(seen.bytes() + others).await?;

        let batch = next..layer_end.min(next + expander.size());
        keys.clear();
        keys.extend(queue.drain(..batch.len() * space.width()));
        let mut goal = None;
        space.find_goals(&keys, &mut |index| goal = goal.or(Some(next + index)));
        if let Some(goal) = goal {
            let path = path_to(goal, space, &seen, &broods, budget)?;
            task.offer_shortest(task.moves_along(space, &path)?, depth);
            return Ok(());
        }
        expander.expand(&keys, budget, |Part { parents, successors }| {
            let count = successors.keys().len() / space.width();
            check_ids(seen.len() + count)?;
            seen.reserve(count, others, budget)?;
            let parents = next + parents.start..next + parents.end;
            broods.push(Brood { first: seen.len(), parents });
            unmark(space, successors.keys(), &mut bare);
            seen.add(&bare, |index| {
                successors.key(index).iter().for_each(|&word| queue.push_back(word))
            });
            Ok(())
        })?;
        next = batch.end;
    }
    task.count_to(seen.len() as u64);
    task.raise(Incumbent::NO_SOLUTION);
    Ok(())
}

fn unmark(space: &dyn StateSpace, keys: &[u64], bare: &mut Vec<u64>) {
    let (width, marks) = (space.width(), space.marks());
    keys.clone_into(bare);
    bare.chunks_exact_mut(width).for_each(|key| key[width - 1] &= !marks);
}

/// To find the few parents again costs less than to note them all.
fn path_to(
    mut id: usize,
    space: &dyn StateSpace,
    seen: &KeySet,
    broods: &[Brood],
    budget: &Budget,
) -> Result<Vec<Key>, Stop> {
    let mut path = vec![Key::from(seen.key(id as u32))];
    let (mut out, mut bare) = (Successors::default(), Vec::new());
    while let Some(brood) = broods[..broods.partition_point(|brood| brood.first <= id)].last() {
        budget.check(0)?;
        space.expand(seen.keys(brood.parents.clone()), &mut out);
        unmark(space, out.keys(), &mut bare);
        let index = bare.chunks_exact(space.width()).position(|key| key == seen.key(id as u32));
        let is_parent = |&own: &usize| index.is_some_and(|index| out.of(own).contains(&index));
        let parent = (0..brood.parents.len()).find(is_parent).expect("a brood has its parents");
        id = brood.parents.start + parent;
        path.push(seen.key(id as u32).into());
    }
    path.reverse();
    Ok(path)
}
