//! The solver for large blocks: a plain search, which gives way to A* once a pattern database
//! promises to spare it most of its work.
//!
//! No look at a puzzle tells whether its bound will be strong. So the plain search begins, and if it
//! lasts, a little work goes into tables on the side. All is measured in positions, never in time,
//! so the choice and the moves are the same on any machine and with any number of threads.

mod a_star;
mod abstraction;
mod database;
mod key_index;
mod pattern;
mod refinement;
mod routes;
mod slides;
#[cfg(test)]
pub(super) mod tests;
mod trial;

use self::trial::Trial;
use super::{Options, Run, Solver, Stop, Taken, Task, table};
use crate::model::{Metric, Model, Properties, Rule};

pub fn solver<'a>(model: &'a Model, options: &Options) -> Taken<'a> {
    suits(model, options)?;
    if model.start.spots.iter().all(|&spot| model.spots[spot].places.len() < 2) {
        return Err("no piece is larger than one cell");
    }
    Ok(Box::new(BlockSolver { plain: table::blind(model, options)? }))
}

/// Every real move must be a slide of one piece, at a price of 1. Rules that only forbid some of
/// those slides are left out of the tables, which keeps their distances lower bounds.
fn suits(model: &Model, options: &Options) -> Result<(), &'static str> {
    let is_of_slides = |rule: &Rule| {
        let nature = rule.nature(model);
        nature.moves_one_piece && nature.keeps_to_own_steps
    };
    if options.metric == Metric::Group || !model.rules.iter().all(is_of_slides) {
        Err("not every move is the slide of one piece")
    } else if !Properties::of(model, options.metric).unit_cost {
        Err("the rules give moves different prices")
    } else {
        Ok(())
    }
}

struct BlockSolver<'a> {
    plain: Box<dyn Solver + 'a>,
}

impl Solver for BlockSolver<'_> {
    fn can_prove(&self) -> bool {
        true
    }

    fn price(&self, pieces: u64) -> u64 {
        self.plain.price(pieces)
    }

    fn run<'t>(&'t self, task: &'t Task) -> Run<'t> {
        Box::pin(self.solve(task))
    }
}

impl BlockSolver<'_> {
    async fn solve(&self, task: &Task<'_>) -> Result<(), Stop> {
        let (mut plain, mut trial) = (self.plain.run(task), Trial::new(task));
        let tables = loop {
            if let Some(ended) = task.resume_once(&mut plain) {
                return ended;
            }
            if let Some(tables) = trial.advance() {
                break tables;
            }
            task.pause(task.progress().memory).await;
        };
        drop(plain);
        a_star::solve(tables, task).await
    }
}
