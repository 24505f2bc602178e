use itertools::Itertools;

use super::*;
use crate::lower;
use crate::search::plain;

const LAYOUTS: [&str; 4] = [
    "switch right of A to B, C\nswitch left of D to B, C",
    "switch right of A to B, right of B, C\nline C - D",
    "switch right of A to B, C\nline B - D - A",
    "switch right of A to B, C, D",
];

/// Four vehicles, dealt twice over the sections of one of the layouts.
fn sample(seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let layout = LAYOUTS[seed as usize % LAYOUTS.len()];
    let mut deal = || {
        let mut places = ["E", "F", "1", "2", "", "", "", ""];
        random.shuffle(&mut places);
        let lists = [(0..3, "A"), (3..4, "B"), (4..6, "C"), (6..8, "D")];
        let lists = lists.map(|(range, name)| (places[range].join(" "), name));
        lists
            .iter()
            .filter(|list| !list.0.trim().is_empty())
            .map(|(list, name)| format!("{list} in {name}"))
            .join(", ")
    };
    let engines = if seed.is_multiple_of(3) { "E" } else { "E, F" };
    let heading = if seed.is_multiple_of(5) { ", E heading left" } else { "" };
    let sections = "section A holds 3\nsection B holds 1\nsections C, D hold 2";
    format!("{sections}\n{layout}\nengines {engines}\nstart {}\ngoal {}{heading}", deal(), deal())
}

fn length(report: &Report) -> Option<u32> {
    match &report.outcome {
        Outcome::Solved(solution) if solution.optimal => Some(solution.length),
        Outcome::Unsolvable(_) => None,
        other => panic!("{other:?}"),
    }
}

#[test]
fn both_methods_agree_with_the_plain_search() {
    let mut lengths = Vec::new();
    for (seed, metric) in (0..40).cartesian_product([Metric::Reversal, Metric::Run]) {
        let (text, options) = (sample(seed), Options { metric, ..Options::default() });
        let puzzle = lower::puzzle(&text);
        let (railway, start) = parts(puzzle.model(), &puzzle.model().start);
        let search = Search { railway, start, metric, limits: &options.limits };
        let expected = length(&plain::solve(puzzle.model(), &options));
        assert_eq!(length(&solve(puzzle.model(), &options)), expected, "{metric}\n{text}");
        let mut known = Partial::default();
        bounds::narrow(&search, &mut known).unwrap();
        assert_eq!(known.best.map(|best| best.1 as u32), expected, "{metric}\n{text}");
        lengths.push(expected);
    }
    assert!(lengths.iter().flatten().any(|&length| length > 5));
}
