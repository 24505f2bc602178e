//! The warehouse search against the reference, on random warehouses.

use fastrand::Rng;
use itertools::Itertools;

use super::{StandardWarehouse, fast, solver};
use crate::lower;
use crate::model::{Coord, Metric};
use crate::search::tests::{by_reference, model, moves_of, optimum, options, run};
use crate::search::{Options, Stop, Task, solve};

const METRICS: [Metric; 4] = [Metric::Step, Metric::Piece, Metric::Straight, Metric::Walk];

/// A small warehouse. Most are made by pulling boxes off their goals, so that they can be solved.
pub fn random(rng: &mut Rng) -> String {
    let (columns, rows) = (rng.usize(3..=6), rng.usize(3..=4));
    let mut cells: Vec<usize> = (0..columns * rows).collect();
    rng.shuffle(&mut cells);
    let walls = cells.split_off(cells.len() - rng.usize(0..=cells.len() / 4));
    let count = rng.usize(1..=if cells.len() > 17 { 3 } else { 4 });
    let spare = usize::from(rng.u8(..5) == 0);
    let (goals, mut keeper) = (cells[1..=count + spare].to_vec(), cells[0]);
    let mut boxes = goals[..count].to_vec();
    let step = |cell: usize, way: usize| {
        let (column, row) = ((cell % columns) as i32, (cell / columns) as i32);
        let (column, row) = (column + [0, 0, -1, 1][way], row + [-1, 1, 0, 0][way]);
        let inside = (0..columns as i32).contains(&column) && (0..rows as i32).contains(&row);
        inside.then(|| row as usize * columns + column as usize).filter(|to| !walls.contains(to))
    };
    for _ in 0..200 {
        let way = rng.usize(..4);
        if let Some(to) = step(keeper, way).filter(|to| !boxes.contains(to)) {
            let behind = boxes.iter_mut().find(|cell| Some(**cell) == step(keeper, way ^ 1));
            behind.filter(|_| rng.u8(..4) > 0).into_iter().for_each(|cell| *cell = keeper);
            keeper = to;
        }
    }
    if rng.u8(..5) == 0 {
        keeper = *cells.iter().rfind(|cell| !boxes.contains(cell)).unwrap();
    }
    // A far-off corridor makes the floor too wide for one word of bits.
    let annex = if rng.u8(..4) == 0 { 44 } else { 0 };
    let picture = |draw: &dyn Fn(usize) -> &'static str| {
        let cell = |cell| if walls.contains(&cell) { "#" } else { draw(cell) };
        let row = |row| {
            let rest = if row == 0 { " ." } else { " #" }.repeat(annex);
            (0..columns).map(|column| cell(row * columns + column)).join(" ") + &rest
        };
        (0..rows).map(row).join(" / ")
    };
    let name = |cell: usize| Coord::new((cell % columns) as i32, (cell / columns) as i32);
    let start = picture(&|c| {
        if boxes.contains(&c) {
            "B"
        } else if c == keeper {
            "K"
        } else {
            "."
        }
    });
    let dock =
        format!("region dock = {}\ngoal all B in dock", goals.iter().map(|&c| name(c)).join(", "));
    let goal = match rng.u8(..6) {
        0 if spare == 0 => {
            format!("goal {{ {} }}", picture(&|c| if goals.contains(&c) { "B" } else { "?" }))
        }
        1 => format!("{dock}\ngoal K at {}", name(cells[0])),
        _ => dock,
    };
    let beside = step(cells[0], rng.usize(..4)).filter(|_| rng.u8(..4) == 0);
    let wall = beside.map(|to| format!("wall {}|{}", name(cells[0]), name(to))).unwrap_or_default();
    format!("start {{ {start} }}\ntiles B\nK pushes B\n{goal}\n{wall}\n")
}

#[test]
fn agrees_with_the_reference() {
    let mut rng = Rng::with_seed(4);
    let (mut solved, mut unsolvable, mut recognised) = (0, 0, 0);
    for _ in 0..250 {
        let text = random(&mut rng);
        let Some(puzzle) = lower::compile(&text, 0).entries.remove(0).puzzle else { continue };
        let model = puzzle.model();
        recognised += usize::from(StandardWarehouse::of(model).is_ok());
        for metric in METRICS {
            let options = Options { metric, ..Options::default() };
            let expected = by_reference(model, metric);
            for fast in [false, true] {
                let report = solve(model, &Options { fast, ..options.clone() });
                assert_eq!(optimum(model, &report, metric), expected, "{metric}\n{text}");
            }
            solved += usize::from(expected.is_some_and(|length| length > 2));
            unsolvable += usize::from(expected.is_none());
        }
    }
    assert!(
        recognised > 220 && solved > 250 && unsolvable > 40,
        "{recognised} {solved} {unsolvable}"
    );
}

#[test]
fn a_goal_room_is_proved_by_detours_in_turns_with_both_ends_whatever_the_pauses() {
    let (model, options) = (model(fast::tests::GOAL_ROOM), options(Metric::Step, 1));
    let solver = solver(&model, &options).unwrap();
    let [(whole, _), (in_parts, pauses)] =
        [u64::MAX, 50].map(|work| run(&*solver, Task::new(&model, options.clone()), work));
    assert!(whole.method.starts_with("iterative deepening on the detours"), "{}", whole.method);
    assert_eq!(optimum(&model, &whole, Metric::Step), Some(146));
    assert!(pauses > 5, "{pauses}");
    assert_eq!(moves_of(in_parts), moves_of(whole));
}

#[test]
fn other_warehouses_go_to_dijkstra() {
    for (rest, length) in [
        ("goal A at d2 and B at d3", Some(2)),
        ("goal A at d2\nA never moves", None),
        ("goal A at d2 then A at e2", Some(2)),
    ] {
        let text = format!("start {{ . . . . . / K . A . . / . . B . . }}\nK pushes A, B\n{rest}");
        let puzzle = lower::puzzle(&text);
        let report = solve(puzzle.model(), &Options { metric: Metric::Step, ..Options::default() });
        assert!(report.method.contains("not the search over pushes"), "{}", report.method);
        assert_eq!(optimum(puzzle.model(), &report, Metric::Step), length);
    }
}

#[test]
fn a_limit_gives_a_true_lower_bound() {
    let puzzle = lower::puzzle(
        "start { . . . . . . / . B . B . . / . . B K B . / . . . . . . / . . . . . . }\n\
         tiles B\nK pushes B\nregion dock = a5:d5\ngoal all B in dock",
    );
    for metric in METRICS {
        let mut options = Options { metric, ..Options::default() };
        let length = optimum(puzzle.model(), &solve(puzzle.model(), &options), metric);
        let stopped = (10..20).filter_map(|power| {
            options.budget.max_memory = 1 << power;
            let report = solve(puzzle.model(), &options);
            (report.stop == Some(Stop::Memory)).then_some(report.lower_bound)
        });
        let highest = stopped.max();
        assert!(highest > Some(0) && highest <= length, "{metric} {highest:?} {length:?}");
    }
}
