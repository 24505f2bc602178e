//! The tables and A* against the reference, on seeded random puzzles; and the choice of search.

use itertools::Itertools;

use super::pattern::{Pattern, Rest};
use super::refinement::Refinement;
use super::routes::Routes;
use super::*;
use crate::compile;
use crate::model::Position;
use crate::samples::{self, Sample, samples};
use crate::search::dijkstra::Dijkstra;
use crate::search::tests::{model, moves_of, optimum, options, solve_by};
use crate::search::{Budget, Incumbent, Outcome, Search, reference, solve};

/// A* from the first move, with the first table.
pub fn at_once<'a>(model: &'a Model, options: &Options) -> Taken<'a> {
    guided(model, options, Rest::Dissolved)
}

fn guided<'a>(model: &'a Model, options: &Options, rest: Rest) -> Taken<'a> {
    suits(model, options)?;
    let mut pattern = Pattern::first(model).ok_or("its goal places no piece")?;
    if rest == Rest::Removed {
        pattern.rest = rest;
    }
    first_table(&pattern, options).ok_or("its first table is too large")?;
    Ok(Box::new(Guided(pattern)))
}

fn first_table<'a>(pattern: &Pattern<'a>, options: &Options) -> Option<Refinement<'a>> {
    let mut tables = Refinement::new(pattern.clone(), options);
    next_table(&mut tables, pattern.model).then_some(tables)
}

/// False if there is none of a size for a test.
fn next_table(tables: &mut Refinement, model: &Model) -> bool {
    while !tables.is_over() && tables.work() < 3000 {
        if tables.advance(|| vec![model.start.clone()]).unwrap() {
            return true;
        }
    }
    false
}

struct Guided<'a>(Pattern<'a>);

impl Solver for Guided<'_> {
    fn can_prove(&self) -> bool {
        true
    }

    fn run<'t>(&'t self, task: &'t Task) -> Run<'t> {
        Box::pin(a_star::solve(first_table(&self.0, &task.options).unwrap(), task))
    }
}

fn block_samples() -> impl Iterator<Item = Sample> {
    (samples(40, samples::grid, 0).chain(samples(80, samples::grid, 2)))
        .chain(samples(20, samples::tracks, 2))
        .chain(samples(40, samples::other_worlds, 1))
        .chain(samples(6, samples::wide_grid, 1))
}

#[test]
fn it_agrees_with_the_reference_in_every_metric() {
    let makers: [crate::search::table::Maker; 2] =
        [at_once, |model, options| guided(model, options, Rest::Removed)];
    let mut compared = Vec::new();
    for Sample { text, model } in block_samples() {
        for metric in model.metrics() {
            let mut options = options(metric, 1);
            let reports = makers.map(|maker| solve_by(maker, &model, &options));
            options.budget.max_memory = 300_000;
            let expected = reference::solve(&model, &options);
            for report in reports
                .into_iter()
                .flatten()
                .filter(|_| !matches!(expected.outcome, Outcome::Stopped(_)))
            {
                let length = optimum(&model, &report, metric);
                assert_eq!(length, optimum(&model, &expected, metric), "{metric}\n{text}");
                compared.push((report.method, length));
            }
        }
    }
    for method in ["taken off", "told apart"] {
        let own = compared.iter().filter(|case| case.0.contains(method)).collect_vec();
        assert!(own.iter().filter(|case| case.1 >= Some(4)).count() >= 10, "too few of `{method}`");
        assert!(own.iter().any(|case| case.1.is_none()), "`{method}` refuted nothing");
    }
}

/// Near the start, each table is 0 at the goal, and no move lowers it by more than 1.
#[test]
fn every_table_is_consistent() {
    let mut refined = 0;
    for (Sample { text, model }, turn) in block_samples().zip(0..) {
        let options = options(model.metrics()[turn % 3 % model.metrics().len()], 1);
        let Some(first) = Pattern::first(&model).filter(|_| suits(&model, &options).is_ok()) else {
            continue;
        };
        let space = compile::space(&model, options.metric);
        let mut map = Dijkstra::new(&*space, space.pack(&model.start));
        while map.order().len() < 60 && !map.advance(&Budget::default()).unwrap().is_empty() {}
        let mut out = compile::Successors::default();
        for rest in [Rest::Removed, Rest::Dissolved] {
            let mut pattern = first.clone();
            pattern.rest = rest;
            let mut tables = Refinement::new(pattern, &options);
            while next_table(&mut tables, &model) {
                let bound = |key: &[u64]| tables.bound(&space.unpack(key)).unwrap();
                for key in map.order().iter().take(60).map(|&id| map.key(id)) {
                    space.find_goals(key, &mut |_| assert_eq!(bound(key), 0, "{rest:?}\n{text}"));
                    space.expand(key, &mut out);
                    let least = out.of(0).map(|next| bound(out.key(next))).min();
                    let holds = least.is_none_or(|least| bound(key) <= least.saturating_add(1));
                    assert!(holds, "{rest:?} in {}\n{text}", options.metric);
                }
                refined += usize::from(
                    tables.best().unwrap().abstraction.pattern.kept().count()
                        > first.kept().count(),
                );
            }
        }
    }
    assert!(refined >= 20, "{refined}");
}

/// Each position with its distance to the goal, if there are few.
fn distances(model: &Model, metric: Metric) -> Option<Vec<(Position, u32)>> {
    let space = compile::space(model, metric);
    let mut map = Dijkstra::new(&*space, space.pack(&model.start));
    while !map.advance(&Budget::default()).unwrap().is_empty() {
        (map.len() < 2000).then_some(())?;
    }
    let (ids, mut out) = (0..map.len() as u32, compile::Successors::default());
    let keys = ids.clone().flat_map(|id| map.key(id)).copied().collect_vec();
    let mut distances = vec![Incumbent::NO_SOLUTION; map.len()];
    space.find_goals(&keys, &mut |index| distances[index] = 0);
    space.expand(&keys, &mut out);
    let moves = (0..map.len()).flat_map(|from| out.of(from).map(move |to| (from, to)));
    let moves = moves.map(|(from, to)| (from, map.find(out.key(to)).unwrap())).collect_vec();
    for distance in 0.. {
        let before = distances.clone();
        let nearer = moves.iter().filter(|&&(_, to)| before[to as usize] == distance);
        nearer.for_each(|&(from, _)| distances[from] = distances[from].min(distance + 1));
        if distances == before {
            break;
        }
    }
    Some(ids.map(|id| space.unpack(map.key(id))).zip(distances).collect())
}

#[test]
fn the_pieces_in_the_way_raise_a_bound_but_never_past_the_distance() {
    let mut gains = Vec::new();
    for Sample { text, model } in block_samples() {
        for metric in model.metrics() {
            let options = options(metric, 1);
            let Some(mut pattern) = Pattern::first(&model) else { continue };
            pattern.rest = Rest::Removed;
            let tables =
                suits(&model, &options).ok().and_then(|()| first_table(&pattern, &options));
            let Some(table) = tables.as_ref().and_then(Refinement::best) else { continue };
            let mut routes = Routes::new(table);
            for (position, distance) in distances(&model, metric).unwrap_or_default() {
                let bound = routes.bound(table, &position);
                let least = bound.map_or(Incumbent::NO_SOLUTION, u32::from);
                assert!(least <= distance, "{least} for {distance} in {metric}\n{text}");
                gains.extend(bound.zip(table.bound(&position)).map(|(own, plain)| own - plain));
            }
        }
    }
    assert!((1..=3).all(|gain| gains.contains(&gain)), "{:?}", gains.iter().counts());
}

#[test]
fn routes_count_a_piece_whichever_way_is_taken() {
    let jam = model(
        "start { . . B B / . . . . / X X A . / . . A . / . . C C }
        pieces move lengthwise\ngoal X at c3",
    );
    let mut pattern = Pattern::first(&jam).unwrap();
    pattern.rest = Rest::Removed;
    let mut tables = first_table(&pattern, &options(Metric::Piece, 1)).unwrap();
    assert!(next_table(&mut tables, &jam));
    let table = tables.best().unwrap();
    assert_eq!(
        (table.bound(&jam.start), Routes::new(table).bound(table, &jam.start)),
        (Some(2), Some(3))
    );
}

/// The bounds of the tables in turn.
fn bounds(text: &str, rest: Rest) -> Vec<u32> {
    let model = model(text);
    let mut pattern = Pattern::first(&model).unwrap();
    pattern.rest = rest;
    let mut tables = Refinement::new(pattern, &options(Metric::Piece, 1));
    let next = || next_table(&mut tables, &model).then(|| tables.bound(&model.start))?;
    std::iter::from_fn(next).collect()
}

#[test]
fn refinement_takes_the_pieces_that_are_in_the_way_and_no_others() {
    let jam = "start { . . B B . / X X A . . / . . A . . / . . # . . / C C . . . }
        pieces move lengthwise\ngoal X at d2";
    // A cannot leave the lane, whatever B does.
    assert_eq!(bounds(jam, Rest::Removed), [1, u32::MAX]);
    let jam = "start { . . B B . / . . A . . / X X A . . / . . # . . / C C . . . }
        pieces move lengthwise\ngoal X at d3";
    assert_eq!(bounds(jam, Rest::Removed), [1, 2, 3]);
}

#[test]
fn a_filler_counts_the_moves_that_bring_the_gaps_round() {
    let tray = "start { A A 1 2 / 3 4 5 . }\ngoal A at c1";
    assert_eq!(bounds(tray, Rest::Removed)[0], 1);
    assert_eq!(bounds(tray, Rest::Dissolved)[0], 9);
}

#[test]
fn riders_change_carriers_in_the_table_too() {
    let ferry = "start { A A . . / . . B B }
        pocket hold in A at b1 opens right\npocket berth in B at c2 opens left
        start x at hold\nx stays in hold, berth\ngoal x at berth";
    assert_eq!(bounds(ferry, Rest::Dissolved), [2]);
}

/// Breadth-first search finds its 12 moves too, after a million positions.
const CAR_PARK: &str = "start {
      . . . K I H H H
      F F F K I . . .
      D D . . I . . G
      X X C . . . L G
      N N C B J . L .
      E . M B J R R .
      E . M P . . . A
      E Q Q P O O O A
    }
    pieces move lengthwise\ngoal X at g4";

#[test]
fn a_strong_bound_takes_over_whatever_the_threads_and_the_pauses() {
    let models = [model(CAR_PARK)];
    let whole = solve(&models[0], &options(Metric::Piece, 1));
    assert!(whole.method.starts_with("A*"), "{}", whole.method);
    assert_eq!(optimum(&models[0], &whole, Metric::Piece), Some(12));
    let mut search = Search::new(&models, &options(Metric::Piece, 3));
    while !search.advance(1000) {}
    assert_eq!(moves_of(search.finish()).unwrap(), moves_of(whole).unwrap());
}
