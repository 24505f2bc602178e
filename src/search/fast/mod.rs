//! Good solutions for puzzles beyond proof: one soon, and better ones until a limit is reached.
//!
//! Several methods take turns, the search for a proof among them. Only that one can make a result
//! optimal or unsolvable.

mod beam;
mod gauge;
mod herd;
mod hunt;
mod schedule;
#[cfg(test)]
mod tests;
mod tighten;
mod trail;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use itertools::Itertools;

use self::hunt::Hunt;
use super::heuristic::tiles::Tiles;
use super::{Limit, Limits, Options, Report, crew};
use crate::model::{Model, Move};

/// The best solution that is found for any of `models`.
pub fn solve(models: &[Model], options: &Options) -> Report {
    search(models, None, options)
}

/// As [`solve`], and no longer than `moves`, which solve the model with that index.
pub fn shorten(models: &[Model], model: usize, moves: Vec<Move>, options: &Options) -> Report {
    search(models, Some((model, moves)), options)
}

fn search(models: &[Model], given: Option<(usize, Vec<Move>)>, options: &Options) -> Report {
    let tiles = models.iter().map(Tiles::new).collect_vec();
    let hunt = |(model, tiles)| Hunt::new(model, Option::as_ref(tiles), options);
    let hunts = models.iter().zip(&tiles).map(hunt).collect_vec();
    if let Some((model, moves)) = given {
        hunts[model].offer(moves, "the solution given");
    }
    // The first thread heeds the caller and looks for the proof. The others end when it does.
    let is_over = Arc::new(AtomicBool::new(false));
    let threads = options.limits.threads.max(1);
    let worker = |index| {
        let stop = Arc::clone(if index == 0 { &options.limits.stop } else { &is_over });
        let max_memory = options.limits.max_memory / threads;
        let limits = Limits { stop, max_memory, threads: 1, ..options.limits.clone() };
        (index == 0, Options { limits, disk: None, ..options.clone() })
    };
    let work = |(is_first, options): &mut (bool, Options)| {
        let round = || hunts.iter().filter(|hunt| hunt.step(options, *is_first)).count();
        while options.limits.check(0).is_ok() && round() > 0 {}
        is_over.fetch_or(*is_first, Ordering::Relaxed);
        Ok(())
    };
    let ended = crew::each(&mut (0..threads).map(worker).collect_vec(), work);
    let limit = ended.and(options.limits.check(0)).err().unwrap_or(Limit::Memory);
    Report::best_of(hunts.iter().map(|hunt| hunt.report(limit)))
}
