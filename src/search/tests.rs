//! What the tests of every solver share, and what must hold of them all.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use itertools::Itertools;

use super::table::{Lineup, Maker};
use super::*;
use crate::rules;
use crate::samples::{self, samples};

pub fn model(text: &str) -> Model {
    crate::lower::puzzle(text).models.remove(0)
}

pub fn options(metric: Metric, threads: usize) -> Options {
    Options { metric, budget: Budget { threads, ..Budget::default() }, ..Options::default() }
}

/// The proved optimum, once the rules have accepted its moves; `None` if proved unsolvable.
#[track_caller]
pub fn optimum(model: &Model, report: &Report, metric: Metric) -> Option<u32> {
    match &report.outcome {
        Outcome::Solved(solution) if solution.optimal => {
            assert_eq!(count(model, &solution.moves, metric), solution.length);
            Some(solution.length)
        }
        Outcome::Unsolvable(_) => None,
        other => panic!("{other:?} in {metric}, by {}", report.method),
    }
}

/// The optimum by the reference.
pub fn by_reference(model: &Model, metric: Metric) -> Option<u32> {
    optimum(model, &reference::solve(model, &options(metric, 1)), metric)
}

/// The length of moves that solve a puzzle.
pub fn count(model: &Model, moves: &[Move], metric: Metric) -> u32 {
    let (end, counts) = rules::replay(model, moves).unwrap();
    assert!(rules::is_solved(model, &end));
    counts.get(metric).unwrap()
}

/// Runs one solver by so much `work` at a time. Gives how often it paused, too.
pub fn run(solver: &dyn Solver, task: Task, work: u64) -> (Report, usize) {
    let mut run = solver.run(&task);
    let turns = (0..).find_map(|pauses| {
        task.allow(work);
        Some((solver::resume(&mut run)?, pauses))
    });
    let (ended, pauses) = turns.unwrap();
    task.incumbent().stop = ended.err();
    let incumbent = task.incumbent().clone();
    (Incumbent::report(vec![incumbent], task.searched()), pauses)
}

/// By one solver, if it takes the puzzle.
pub fn solve_by(maker: Maker, model: &Model, options: &Options) -> Option<Report> {
    Some(run(&*maker(model, options).ok()?, Task::new(model, options.clone()), u64::MAX).0)
}

pub fn moves_of(report: Report) -> Option<Vec<Move>> {
    if let Outcome::Solved(solution) = report.outcome { Some(solution.moves) } else { None }
}

const FIFTEEN: &str = "start { 12 15 2 6 / 1 14 4 8 / 5 3 7 . / 10 13 9 11 }
    goal { . 1 2 3 / 4 5 6 7 / 8 9 10 11 / 12 13 14 15 }";
const RAILWAY: &str = "section H holds 3\nsections A, B hold 2\nswitch right of H to A, B
    engines E\nstart E in H, 1 2 in A\ngoal 2 1 in A";
const DONKEY: &str = "start { 1 A A 2 / 1 A A 2 / 4 3 3 5 / 4 6 7 5 / 8 . . 9 }\ngoal A at b4";
const WAREHOUSE: &str =
    "start { . . . . . . / . B . B . . / . . B K B . / . . . . . . / . . . . . . }
    tiles B\nK pushes B\nregion dock = a5:d5\ngoal all B in dock";

#[test]
fn every_solver_that_takes_a_puzzle_agrees_with_the_reference_paused_or_not() {
    let mut random = fastrand::Rng::with_seed(7);
    let sliding = samples(30, samples::grid, 2).chain(samples(20, samples::tracks, 2));
    let sliding = sliding.chain(samples(24, samples::warehouse, 2)).chain(samples(
        12,
        samples::other_worlds,
        2,
    ));
    let mut texts = sliding.map(|sample| sample.text).collect_vec();
    for seed in samples::seeds(20) {
        texts.push(tiles::tests::on_a_grid(&mut random, 1 + seed as usize % 2));
        texts.push(warehouse::tests::random(&mut random));
        texts.push(railway::tests::sample(seed));
    }
    let mut paused = Vec::new();
    for (index, text) in texts.iter().enumerate() {
        let Some(model) = &samples::compiled(text) else { continue };
        let metric = model.metrics()[index / 3 % model.metrics().len()];
        let mut options = options(metric, 1);
        options.budget.max_memory = 4 << 20;
        let expected = reference::solve(model, &options);
        if matches!(expected.outcome, Outcome::Stopped(_)) {
            continue;
        }
        options.budget.max_memory = 1 << 30;
        let mut makers = Lineup::of(model).exact.to_vec();
        if model.start.yard.is_none() {
            makers.extend([
                graph_search::solver,
                dijkstra::solver,
                tiles::tests::of_any_size as Maker,
                blocks::tests::at_once,
            ]);
        }
        for solver in makers.iter().filter_map(|maker| maker(model, &options).ok()) {
            let [(whole, _), (in_parts, pauses)] =
                [u64::MAX, 1].map(|work| run(&*solver, Task::new(model, options.clone()), work));
            let case = format!("{metric}, by {}\n{text}", whole.method);
            assert_eq!(optimum(model, &whole, metric), optimum(model, &expected, metric), "{case}");
            assert_eq!(optimum(model, &in_parts, metric), optimum(model, &whole, metric), "{case}");
            paused.extend((pauses > 0).then(|| whole.method.clone()));
            assert_eq!(moves_of(in_parts), moves_of(whole), "{case}");
        }
    }
    let methods = ["three layers", "for good", "cheapest-first", "keeper", "shapes"];
    for method in methods {
        assert!(paused.iter().any(|own| own.contains(method)), "`{method}` never paused");
    }
}

#[test]
fn searches_with_tables_go_on_where_they_paused() {
    let two_gaps = "start { 9 8 7 . / 5 6 A 3 / 4 . 2 1 }\ngoal { 1 2 3 4 / 5 6 7 8 / 9 A . . }";
    // With so little memory the tables of IDA* stay small, and its iterations are long.
    for (text, memory, threads) in
        [(FIFTEEN, 600_000, 1), (FIFTEEN, 600_000, 3), (two_gaps, 1 << 30, 1)]
    {
        let options = || {
            let mut options = options(Metric::Step, threads);
            options.budget.max_memory = memory;
            options
        };
        let models = [model(text)];
        let (whole, mut search) = (solve(&models[0], &options()), Search::new(&models, &options()));
        let pauses = (0..).take_while(|_| !search.advance(1000)).count();
        let report = search.finish();
        assert!(pauses > 5, "{pauses}\n{text}");
        assert!(threads > 1 || report.searched == whole.searched);
        assert_eq!(moves_of(report).unwrap(), moves_of(whole).unwrap());
    }
}

#[test]
fn a_search_that_is_finished_early_gives_what_it_has() {
    let (models, options) = ([model(DONKEY)], options(Metric::Piece, 1));
    let mut search = Search::new(&models, &options);
    assert!(!search.advance(2000));
    let Progress { depth, positions, best, .. } = search.progress();
    assert!((1..81).contains(&depth) && (2000..4000).contains(&positions) && best.is_none());
    let report = search.finish();
    assert!(matches!(report.outcome, Outcome::Stopped(Stop::Interrupted)));
    assert_eq!(report.lower_bound, depth);

    for threads in [1, 2] {
        let models = [model(FIFTEEN)];
        let options = Options { fast: true, ..self::options(Metric::Step, threads) };
        let mut search = Search::new(&models, &options);
        while search.progress().best.is_none() {
            assert!(!search.advance(1));
        }
        let report = search.finish();
        assert!(matches!(report.outcome, Outcome::Solved(Solution { optimal: false, .. })));
        assert_eq!(report.stop, Some(Stop::Interrupted));
    }
}

/// Wherever the stop comes, in setting up or in searching, what is said is true.
#[test]
fn a_stop_at_any_moment_is_no_proof() {
    let irregular =
        "start { K . . . / . A B . / . . . . }\nK pushes A, B\ngoal A at d2 and B at c3";
    let tiles = "start { 1 2 3 4 / 5 . 7 8 / 9 6 . A }\ngoal { 1 2 3 4 / 5 6 7 8 / 9 A . . }";

    for text in [WAREHOUSE, irregular, tiles, RAILWAY] {
        let model = &model(text);
        let metric = model.metrics()[1];
        let length = optimum(model, &solve(model, &options(metric, 1)), metric).expect(text);
        for fast in [false, true] {
            for last in std::iter::successors(Some(0), |last| Some(last * 3 / 2 + 1)) {
                let (polls, mut options) =
                    (AtomicU64::new(0), Options { fast, ..options(metric, 1) });
                options.budget.stop = Arc::new(move || polls.fetch_add(1, Relaxed) >= last);
                let report = solve(model, &options);
                assert!(report.lower_bound <= length, "{last}\n{text}");
                match report.outcome {
                    Outcome::Solved(found) if found.optimal => {
                        assert_eq!(found.length, length, "{last}\n{text}");
                        break;
                    }
                    Outcome::Solved(_) => {}
                    Outcome::Stopped(stop) => assert_eq!(stop, Stop::Interrupted),
                    Outcome::Unsolvable(why) => panic!("{why} after {last}\n{text}"),
                }
                assert_eq!(report.stop, Some(Stop::Interrupted));
            }
        }
    }
}

fn stop_of(text: &str, options: &Options) -> Option<Stop> {
    solve(&model(text), options).stop
}

#[test]
fn running_out_of_memory_is_named_by_every_solver() {
    let one_way = format!("{DONKEY}\noneway a1>a2");
    for (text, fast) in
        [DONKEY, &one_way, FIFTEEN, WAREHOUSE].iter().cartesian_product([false, true])
    {
        let mut options = Options { fast, ..options(Metric::Step, 1) };
        options.budget.max_memory = 4000;
        assert_eq!(stop_of(text, &options), Some(Stop::Memory), "{text}");
    }
}

#[test]
fn running_out_of_numbers_is_not_blamed_on_memory() {
    assert_eq!(best_first::check_ids(1 << 30), Ok(()));
    assert_eq!(best_first::check_ids(1 << 31), Err(Stop::TooLarge));
}

#[test]
fn faults_of_the_disk_are_told_from_its_limit() {
    let folder = tempfile::tempdir().unwrap();
    let on_disk = |name: &str, max_bytes| {
        let disk = Some(bfs::Disk::new(folder.path().join(name), max_bytes));
        Options { disk, ..options(Metric::Piece, 1) }
    };
    assert_eq!(stop_of(DONKEY, &on_disk("small", 2000)), Some(Stop::Disk));

    std::fs::write(folder.path().join("file"), "").unwrap();
    assert_eq!(stop_of(DONKEY, &on_disk("file", u64::MAX)), Some(Stop::Io));

    let models = [model(DONKEY)];
    let mut search = Search::new(&models, &on_disk("damaged", u64::MAX));
    assert!(!search.advance(100));
    let own = folder.path().join("damaged").read_dir().unwrap().next().unwrap().unwrap().path();
    for file in own.read_dir().unwrap().flatten() {
        std::fs::write(file.path(), vec![7; file.metadata().unwrap().len() as usize]).unwrap();
    }
    assert_eq!(search.run().stop, Some(Stop::Damaged));
}

#[test]
#[should_panic = "only a solver that can prove"]
fn a_solver_that_cannot_prove_cannot_refute() {
    let model = model(DONKEY);
    Task::new(&model, Options::default()).for_try(false, 0, Incumbent::default()).refute("no");
}
