//! Warehouses that are beyond proof: a solution soon, and then shorter ones. It assumes one keeper
//! and alike one-cell boxes, on squares or hexagons, and no other rule.
//!
//! `fess` finds the pushes and `shorten` makes them cheaper in the metric. Neither proves anything,
//! so they may prune by rules of thumb. They take turns with the search that does.

mod biconnected;
mod bit_set;
mod course;
mod deadlock;
mod fess;
mod floor;
mod journeys;
mod meter;
mod position;
mod shorten;
mod site;
#[cfg(test)]
pub(super) mod tests;

use fastrand::Rng;

use self::bit_set::BitSet;
use self::course::Course;
use self::floor::{Cell, Floor, Push, WALL};
use self::meter::Meter;
use self::position::{Position, Regions, Walks};
use self::shorten::Shortener;
use self::site::Site;
use crate::model::Model;
use crate::rules::warehouse::StandardWarehouse;
use crate::search::{Options, Run, Solver, Stop, Taken, Task};

const METHOD: &str = "feature space search over whole journeys of one box, along a packing order \
    found from the other end, because a keeper pushes boxes that are alike";

/// The rounds of a first try, and the sweeps of each for every box and every cell.
const FIRST_ROUNDS: u64 = 6;
const FIRST_SWEEPS: u64 = 20;
/// No round is longer, since its tree would take hundreds of megabytes.
const MOST_SWEEPS: u64 = 2_000_000;
/// From this level on, tries at shortening grow no longer, and so leave more time to the proof.
const LAST_SHORTENING: u32 = 9;
/// For each push of a solution. An offer is replayed, which takes a few sweeps a push.
const SWEEPS_BETWEEN_OFFERS: u64 = 30;
/// What a sweep takes for each cell, in nanoseconds.
const PRICE_OF_A_CELL: u64 = 16;

/// Looks for a first solution, and shortens it a little.
pub fn finder<'a>(model: &'a Model, _: &Options) -> Taken<'a> {
    solver(model, Part::Find)
}

/// Looks for a shorter solution than the best that is known.
pub fn shortener<'a>(model: &'a Model, _: &Options) -> Taken<'a> {
    solver(model, Part::Shorten)
}

fn solver(model: &Model, part: Part) -> Taken<'_> {
    let plan = StandardWarehouse::on_any_cells(model)?;
    Ok(match Site::<4>::new(model, &plan) {
        Ok(site) => Box::new(Fast { site, part }),
        Err(_) => Box::new(Fast { site: Site::<6>::new(model, &plan)?, part }),
    })
}

#[derive(Clone, Copy)]
enum Part {
    Find,
    Shorten,
}

struct Fast<const W: usize> {
    site: Site<W>,
    part: Part,
}

impl<const W: usize> Solver for Fast<W> {
    fn can_prove(&self) -> bool {
        false
    }

    fn price(&self, _: u64) -> u64 {
        let price = PRICE_OF_A_CELL * self.site.floor.size() as u64;
        match self.part {
            // It asks for twice its share, being far likelier to succeed than the greedy passes.
            Part::Find => price / 2,
            Part::Shorten => price,
        }
    }

    fn run<'t>(&'t self, task: &'t Task) -> Run<'t> {
        Box::pin(async move {
            let mut attempt = Attempt {
                site: &self.site,
                task,
                random: Rng::with_seed(task.level.into()),
                meter: Meter::new(task, self.site.floor.size()),
            };
            match (self.part, task.known.moves()) {
                (Part::Find, None) => attempt.find().await,
                (Part::Shorten, Some(moves)) => {
                    attempt.improve(self.site.pushes(task.model, moves)).await
                }
                _ => Ok(()),
            }
        })
    }
}

/// One try.
struct Attempt<'t, const W: usize> {
    site: &'t Site<W>,
    task: &'t Task<'t>,
    random: Rng,
    meter: Meter<'t>,
}

impl<const W: usize> Attempt<'_, W> {
    /// Each try has twice the work of the last: by turns more rounds, and longer ones.
    async fn find(&mut self) -> Result<(), Stop> {
        let (floor, level) = (&self.site.floor, self.task.level);
        let first = FIRST_SWEEPS * (floor.size() * floor.boxes.len().max(1)) as u64;
        let sweeps = MOST_SWEEPS.min(first << level.div_ceil(2));
        let rounds = ((FIRST_ROUNDS * first.min(MOST_SWEEPS)) << level) / sweeps;
        self.task.explain(METHOD);
        let found =
            fess::solve(floor, rounds, sweeps, level == 0, &mut self.random, &mut self.meter);
        let Some(pushes) = found.await? else { return Ok(()) };
        let sweeps = first_shortening(&pushes);
        self.shorten(&mut Shortener::new(floor, self.task.options.metric, pushes), sweeps).await
    }

    /// Works on the best solution. Some cannot be mended a few boxes at a time, so where that gains
    /// nothing it goes on with a fresh one.
    async fn improve(&mut self, pushes: Vec<Push>) -> Result<(), Stop> {
        let (floor, Task { level, known, options, .. }) = (&self.site.floor, self.task);
        let sweeps = first_shortening(&pushes) << LAST_SHORTENING.min(*level);
        let mut shortener = Shortener::new(floor, options.metric, pushes);
        self.task.explain(&known.method);
        self.shorten(&mut shortener, sweeps).await?;
        if shortener.length() < known.upper_bound() {
            return Ok(());
        }
        let each = MOST_SWEEPS.min(sweeps / FIRST_ROUNDS);
        let fresh =
            fess::solve(floor, FIRST_ROUNDS, each, false, &mut self.random, &mut self.meter);
        match fresh.await {
            Ok(Some(pushes)) => {
                self.task.explain(METHOD);
                self.shorten(&mut Shortener::new(floor, options.metric, pushes), sweeps).await
            }
            // Shortening needs far less memory, and may go on.
            Ok(None) | Err(Stop::Memory) => Ok(()),
            Err(stop) => Err(stop),
        }
    }

    /// Offers the solution, and what it makes of it in so many sweeps.
    async fn shorten(&mut self, shortener: &mut Shortener<'_, W>, sweeps: u64) -> Result<(), Stop> {
        let Self { site, task, random, meter } = self;
        let (limit, least) = (meter.spent + sweeps, task.known.lower_bound());
        let (mut best, mut next_offer, mut ended) = (task.known.upper_bound(), 0, Ok(()));
        loop {
            let is_over = ended.is_err()
                || meter.spent >= limit
                || shortener.length() <= least
                || shortener.pushes.is_empty();
            if shortener.length() < best && (is_over || meter.spent >= next_offer) {
                best = shortener.length();
                let counted = task.offer(site.moves(&shortener.pushes));
                assert_eq!(counted, Some(best), "the rules agree with the price");
                next_offer = meter.spent + SWEEPS_BETWEEN_OFFERS * shortener.pushes.len() as u64;
            }
            if is_over {
                return ended;
            }
            ended = shortener.round(sweeps, random, meter).await;
        }
    }
}

/// The sweeps that are worth spending on a solution before anything else is tried.
fn first_shortening(pushes: &[Push]) -> u64 {
    (pushes.len() as u64).pow(2).min(MOST_SWEEPS) / 4
}
