//! Picks the solver: the first of a puzzle's line-up that takes it.

use super::anytime::{self, Method, beam, neighbourhood};
use super::{
    Options, Stop, Taken, Task, bfs, blocks, dijkstra, gliding, graph_search, railway, tiles,
    warehouse,
};
use crate::model::{Family, Metric, Model};
use crate::rules::warehouse::StandardWarehouse;

pub type Maker = for<'a> fn(&'a Model, &Options) -> Taken<'a>;

#[derive(Clone, Copy)]
pub struct Lineup {
    /// Those that can prove. The last takes any puzzle of the line-up.
    pub exact: &'static [Maker],
    /// Those that take their place on disk, and on ranks.
    layered: &'static [Maker],
    /// What takes turns in an anytime search. Of those that are equally due, the first goes.
    pub anytime: &'static [Method],
    /// Why a warehouse is not left to the solver of warehouses.
    irregularity: Option<&'static str>,
}

const RAILWAY: Lineup = Lineup {
    exact: &[railway::solver],
    layered: &[railway::layered::solver],
    anytime: &[Method::Shorten(neighbourhood::over_rules), Method::Prove],
    irregularity: None,
};

const WAREHOUSE: Lineup = Lineup {
    exact: &[warehouse::solver],
    layered: &[warehouse::layered::solver, bfs::layered],
    anytime: &[
        Method::Find { maker: warehouse::fast::finder, first_price: 0 },
        Method::Prove,
        Method::Shorten(warehouse::fast::shortener),
    ],
    irregularity: None,
};

const GENERAL: Lineup = Lineup {
    exact: &[tiles::refutation, tiles::solver, gliding::solver, blocks::solver, blind],
    layered: &[tiles::refutation, bfs::layered],
    anytime: &[
        // For warehouses that are not on squares.
        Method::Find { maker: warehouse::fast::finder, first_price: 0 },
        Method::Shorten(warehouse::fast::shortener),
        Method::Shorten(neighbourhood::over_space),
        Method::Find { maker: anytime::tiles::solver, first_price: 0 },
        Method::Prove,
        // These wait where the beam for tiles does well.
        Method::Find { maker: beam::clearing, first_price: 20_000_000 },
        Method::Find { maker: beam::patient, first_price: 20_000_000 },
        Method::Find { maker: beam::greedy, first_price: 20_000_000 },
    ],
    irregularity: None,
};

impl Lineup {
    pub fn of(model: &Model) -> Self {
        match model.family() {
            Family::Railway(_) => RAILWAY,
            Family::Sliding => match StandardWarehouse::of(model) {
                Ok(_) => WAREHOUSE,
                Err(why) => Self { irregularity: model.keeper().map(|_| why), ..GENERAL },
            },
        }
    }

    pub fn pick<'a>(&self, model: &'a Model, options: &Options) -> Taken<'a> {
        first_taker(if options.is_layered() { self.layered } else { self.exact }, model, options)
    }
}

/// A search with no heuristic. It takes any puzzle that has a state space.
pub fn blind<'a>(model: &'a Model, options: &Options) -> Taken<'a> {
    first_taker(&[bfs::solver, graph_search::solver, dijkstra::solver], model, options)
}

fn first_taker<'a>(makers: &[Maker], model: &'a Model, options: &Options) -> Taken<'a> {
    let taken = makers.iter().map(|maker| maker(model, options));
    let taken = itertools::Itertools::find_or_last(taken, Result::is_ok);
    taken.expect("a line-up has a solver")
}

/// Why a model cannot be solved on disk or on ranks, if it cannot. Neither may then be asked for.
pub fn bar_to_layers(model: &Model, metric: Metric) -> Option<&'static str> {
    first_taker(Lineup::of(model).layered, model, &Options { metric, ..Options::default() }).err()
}

/// Runs what the table picks for each of a puzzle's models. How each ended is left in its task.
pub async fn solve(tasks: &[Task<'_>]) -> Result<(), Stop> {
    let lineups: Vec<_> = tasks.iter().map(|task| Lineup::of(task.model)).collect();
    // A solver with no other beside it has quick passes of its own.
    let is_anytime = |(task, lineup): (&Task, &Lineup)| {
        let finds = lineup.anytime.iter().any(|method| matches!(method, Method::Find { .. }));
        task.options.fast && (finds || task.incumbent().length().is_some())
    };
    if tasks.iter().zip(&lineups).any(is_anytime) {
        anytime::solve(tasks, &lineups).await;
    } else {
        for (task, lineup) in tasks.iter().zip(&lineups) {
            let solver = lineup.pick(task.model, &task.options).expect("the last solver takes all");
            assert!(solver.can_prove(), "a solver that runs alone can prove");
            let ended = task.options.ranks.finish(solver.run(task).await);
            task.incumbent().stop = ended.err();
        }
        if tasks.iter().all(|task| task.incumbent().is_settled()) {
            tasks
                .iter()
                .for_each(|task| bfs::clear(task.model, bfs::Purpose::Solve, &task.options));
        }
    }
    for (task, lineup) in tasks.iter().zip(&lineups) {
        if let Some(why) = lineup.irregularity {
            task.incumbent().method += &format!("; not the search over pushes, because {why}");
        }
    }
    Ok(())
}
