//! Feature space search (FESS; Shoham and Schaeffer, 2020), from either end.
//!
//! A round is two searches. The first starts from the far end with an easier task: a box leaves the
//! floor once it has got out. The order in which they leave, read backwards, is a [`Plan`] for
//! packing them, which the second search follows. No one way of doing this suits every level, and
//! a search that goes wrong early seldom recovers. So there are many rounds, each with other
//! [`Tactics`], and only the [`Trails`] and what is learnt of deadlocks are kept between them.

mod classes;
mod exits;
mod expand;
mod features;
mod pi_corral;
mod plan;
mod search;
mod tactics;
mod trails;

use fastrand::Rng;

use self::exits::Exits;
use self::features::Features;
use self::plan::Plan;
use self::search::FeatureSearch;
use self::tactics::{Manner, Tactics, Temper};
use self::trails::Trails;
use super::deadlock::{Deadlocks, Reach, assign};
use super::journeys::distances;
use super::{BitSet, Cell, Course, Floor, Meter, Push};
use crate::search::{Forward, SearchDirection, Stop};

/// Trails that have grown to so many bytes are forgotten before the next round.
const MOST_TRAILS: usize = 64 << 20;

/// What a search is to do.
enum Aim {
    /// Take every box off the floor.
    Clear(Exits),
    /// Put every box on a target.
    Follow(Plan),
}

/// Looks for a solution in `rounds` of so many `sweeps`. With `begins_as_usual`, the first is not
/// left to chance.
pub async fn solve<const W: usize>(
    floor: &Floor<W>,
    rounds: u64,
    sweeps: u64,
    begins_as_usual: bool,
    random: &mut Rng,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Push>>, Stop> {
    let mut usual = begins_as_usual.then_some(Tactics::USUAL);
    // Where some goals stay empty, each round chooses anew which to fill.
    let choices = if floor.goals.len() > floor.boxes.len() { rounds } else { 1 };
    for _ in 0..choices {
        let Some(goals) = choose_goals(floor, random) else { break };
        let courses = SearchDirection::BOTH.map(|end| Course::new(floor, end, &goals));
        let mut deadlocks = courses.each_ref().map(Deadlocks::new);
        let memory = deadlocks.iter().map(Deadlocks::memory).sum();
        meter.spend(4 * floor.size() as u64, || memory).await?;
        let mut trails = Trails::new(&courses);
        for _ in 0..rounds / choices {
            if trails.memory() > MOST_TRAILS {
                trails = Trails::new(&courses);
            }
            let tactics = usual.take().unwrap_or_else(|| Tactics::random(random));
            round(&mut deadlocks, &mut trails, tactics, sweeps, random, meter).await?;
            if let Some(pushes) = trails.solution(floor) {
                return Ok(Some(pushes));
            }
            // For its plan. A round whose start is lost has spent nothing else.
            meter.spend(1 + 2 * goals.len() as u64, || memory).await?;
        }
    }
    Ok(None)
}

async fn round<const W: usize>(
    [forward, backward]: &mut [Deadlocks<'_, W>; 2],
    trails: &mut Trails,
    tactics: Tactics,
    sweeps: u64,
    random: &mut Rng,
    meter: &mut Meter<'_>,
) -> Result<(), Stop> {
    let (near, far) =
        if tactics.end == Forward { (forward, backward) } else { (backward, forward) };
    let (halfway, limit) = (meter.spent + sweeps / 2, meter.spent + sweeps);

    let aim = Aim::Clear(Exits::new(far, tactics.remoteness, tactics.shares_exits));
    let mut search = FeatureSearch::new(far, trails, &aim, tactics.planning, random.fork());
    run(&mut search, halfway, near.memory(), meter).await?;
    let Some(stages) = search.stages() else { return Ok(()) };
    drop(search);

    let aim = Aim::Follow(Plan::new(near.course, stages, tactics.detail));
    let mut search = FeatureSearch::new(near, trails, &aim, tactics.following, random.fork());
    run(&mut search, limit, far.memory(), meter).await
}

/// Until the meter shows `limit`, with `held` bytes in use besides.
async fn run<const W: usize>(
    search: &mut FeatureSearch<'_, '_, W>,
    limit: u64,
    held: usize,
    meter: &mut Meter<'_>,
) -> Result<(), Stop> {
    while meter.spent < limit
        && let Some(sweeps) = search.step()
    {
        meter.spend(sweeps, || held + search.memory()).await?;
    }
    Ok(())
}

/// One goal for each box, which it could reach alone: near ones, far ones or any.
fn choose_goals<const W: usize>(floor: &Floor<W>, random: &mut Rng) -> Option<Vec<Cell>> {
    let mut goals = floor.goals.clone();
    if goals.len() == floor.boxes.len() {
        return Some(goals);
    }
    let gone = distances(floor, Forward, &floor.walls(), &floor.boxes);
    let sign = random.i32(-1..=1);
    random.shuffle(&mut goals);
    goals.sort_by_key(|&goal| sign * i32::from(gone[goal]));
    let reach = Reach::new(&Course::new(floor, Forward, &goals), BitSet::new(floor.size()));
    let rows: Vec<_> =
        floor.boxes.iter().map(|&cell| reach.targets(floor, cell, floor.keeper)).collect();
    let owners = assign(&rows, goals.len())?;
    Some(goals.into_iter().zip(owners).filter_map(|(goal, owner)| owner.map(|_| goal)).collect())
}
