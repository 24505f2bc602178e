//! The search for any solution, and its shortening, against the reference on random warehouses.

use fastrand::Rng;

use super::deadlock::Deadlocks;
use super::*;
use crate::model::Metric;
use crate::samples;
use crate::search::tests::{by_reference, count, model, moves_of, options, run, solve_by};
use crate::search::warehouse::tests::random;
use crate::search::{Incumbent, Outcome, Search, SearchDirection};

const METRICS: [Metric; 4] = [Metric::Step, Metric::Piece, Metric::Straight, Metric::Walk];

/// Twelve boxes go through one door, and the far goals must be filled first.
pub const GOAL_ROOM: &str = "start {
      . . . . # . . . . # # # # # #
      . B . B . B . B . # . . . . .
      . . B . # . B . . # . . . . .
      . B . . # . . B . . . . . . .
      # . . B . B . B . # . . . . .
      . . B . # . . . K # # # # # #
      . . . . # . . . . # # # # # #
    }
    tiles B\nK pushes B\nregion dock = m2:o5\ngoal all B in dock";

fn warehouses(seed: u64, count: usize) -> impl Iterator<Item = (String, Model)> {
    let mut rng = Rng::with_seed(seed);
    let texts = (0..count).map(move |_| random(&mut rng));
    texts.filter_map(|text| samples::compiled(&text).map(|model| (text, model)))
}

/// The length after a first try and then so many at shortening.
fn length(model: &Model, metric: Metric, tries: u32) -> Option<u32> {
    let options = options(metric, 1);
    let mut moves = moves_of(solve_by(finder, model, &options)?)?;
    for level in 0..tries {
        let mut known = Incumbent::default();
        known.offer(moves.clone(), count(model, &moves, metric));
        let task = Task::new(model, options.clone()).for_try(false, level, known);
        moves =
            moves_of(run(&*shortener(model, &options).ok()?, task, u64::MAX).0).unwrap_or(moves);
    }
    Some(count(model, &moves, metric))
}

#[test]
fn small_warehouses_are_solved_and_most_are_shortened_to_the_optimum() {
    let (mut solvable, mut solved, mut shortest) = (0, 0, 0);
    for (index, (text, model)) in warehouses(11, 160).enumerate() {
        let metric = METRICS[index % METRICS.len()];
        let (found, least) = (length(&model, metric, 10), by_reference(&model, metric));
        assert!(found.is_none() || (least.is_some() && found >= least), "{metric}\n{text}");
        solvable += usize::from(least.is_some());
        solved += usize::from(found.is_some());
        shortest += usize::from(found.is_some() && found == least);
    }
    assert!(solvable > 100, "{solvable}");
    assert!(
        solved * 100 >= solvable * 95 && shortest * 100 >= solved * 90,
        "{solvable} {solved} {shortest}"
    );
}

#[test]
fn no_position_on_the_way_of_a_solution_is_taken_for_lost() {
    let (mut rng, mut examined) = (Rng::with_seed(0), 0);
    for (text, model) in warehouses(12, 200) {
        let Ok(Ok(site)) = StandardWarehouse::of(&model).map(|plan| Site::<4>::new(&model, &plan))
        else {
            continue;
        };
        let Some(moves) = moves_of(crate::search::solve(&model, &options(Metric::Step, 1))) else {
            continue;
        };
        let (floor, pushes) = (&site.floor, site.pushes(&model, &moves));
        let mut path = vec![Position::start(floor)];
        for &push in &pushes {
            let mut position = path[path.len() - 1].clone();
            position.play(push);
            path.push(position);
        }
        let goals: Vec<Cell> = path[pushes.len()].boxes.iter().collect();
        for end in SearchDirection::BOTH {
            let course = Course::new(floor, end, &goals);
            let (mut deadlocks, mut regions) =
                (Deadlocks::new(&course), Regions::new(floor.size()));
            for position in &path {
                regions.flood(floor, position);
                regions.complete(floor);
                deadlocks.settle(1000);
                assert!(!deadlocks.review(position, &mut 0, &mut rng), "{text}");
                for moved in position.boxes.iter() {
                    assert!(
                        deadlocks.examine(position, &regions, Some(moved), &[]).is_some(),
                        "{text}"
                    );
                    examined += 1;
                }
            }
        }
    }
    assert!(examined > 1000, "{examined}");
}

#[test]
fn the_rules_accept_what_is_found_on_hexagons() {
    let (mut rng, mut solved) = (Rng::with_seed(13), 0);
    for _ in 0..40 {
        let text = format!("cells are hexagons\n{}", random(&mut rng));
        let Some(model) = &samples::compiled(&text) else { continue };
        let found = length(model, Metric::Straight, 2);
        assert!(found.is_none() || found >= by_reference(model, Metric::Straight), "{text}");
        solved += usize::from(found > Some(0));
    }
    assert!(solved > 3, "{solved}");
}

#[test]
fn hexagons_are_solved() {
    let model = model(&format!("cells are hexagons\n{GOAL_ROOM}"));
    let options = Options { fast: true, ..options(Metric::Step, 1) };
    let mut search = Search::new(std::slice::from_ref(&model), &options);
    assert!(!search.advance(20_000));
    let report = search.finish();
    assert!(matches!(report.outcome, Outcome::Solved(_)));
    assert!(report.method.starts_with("feature space search"), "{}", report.method);
}

#[test]
fn a_goal_room_is_packed_in_every_metric_and_shortening_never_lengthens() {
    let model = model(GOAL_ROOM);
    for metric in METRICS {
        let [first, later] = [0, 1].map(|tries| length(&model, metric, tries).unwrap());
        assert!(later <= first, "{metric}");
    }
}

#[test]
fn needless_pushes_are_dropped() {
    let model = model("start { . . . . . / . K B . . / . . . . . }\nK pushes B\ngoal B at d2");
    let site = Site::<4>::new(&model, &StandardWarehouse::of(&model).unwrap()).unwrap();
    let (from, to) = (site.floor.boxes[0], site.floor.goals[0]);
    let (there, back) = (Push { from, to }, Push { from: to, to: from });
    let (options, mut known) = (options(Metric::Step, 1), Incumbent::default());
    known.offer(site.moves(&[there, back, there]), 3);
    let task = Task::new(&model, options.clone()).for_try(false, 6, known);
    let (report, _) = run(&*shortener(&model, &options).unwrap(), task, u64::MAX);
    assert_eq!(count(&model, &moves_of(report).unwrap(), Metric::Step), 1);
}

#[test]
fn pauses_change_nothing_and_limits_are_obeyed() {
    let (model, mut options) = (model(GOAL_ROOM), options(Metric::Step, 1));
    let solver = finder(&model, &options).unwrap();
    let [(whole, _), (in_parts, pauses)] =
        [u64::MAX, 100].map(|work| run(&*solver, Task::new(&model, options.clone()), work));
    assert!(pauses > 5, "{pauses}");
    assert_eq!(moves_of(whole).unwrap(), moves_of(in_parts).unwrap());
    options.budget.max_memory = 4000;
    assert_eq!(solve_by(finder, &model, &options).unwrap().stop, Some(Stop::Memory));
}
