//! The examples, against optima and counts that another program found.

use serde_json::{Value, json};

use crate::binary::taquin;

/// Each with its optimum, and the number of arrangements where they are few and counted as here.
pub const EXAMPLES: [(&str, u64, Option<u64>); 20] = [
    ("hordern/j1", 16, Some(168)),
    ("hordern/j2a", 8, Some(3168)),
    ("hordern/j2b", 14, Some(2304)),
    ("hordern/j3", 28, None),
    ("hordern/j4", 24, None),
    ("hordern/j5", 4, None),
    ("hordern/j6", 6, None),
    ("hordern/j7", 6, None),
    ("hordern/j8", 6, None),
    ("hordern/j9", 19, Some(5040)),
    ("hordern/j10", 15, Some(202)),
    ("hordern/j11", 11, Some(160)),
    ("hordern/j12", 16, None),
    ("hordern/j13a", 19, Some(37440)),
    ("hordern/j13b", 33, Some(74880)),
    ("hordern/e7", 26, None),
    ("classics/j6-small", 6, None),
    ("classics/inglenook-reverse", 21, None),
    ("classics/inglenook-hardest", 33, None),
    ("classics/timesaver-rotate", 25, Some(244_080)),
];

const UNPROVED: &str = "hordern/j6";

fn json_of(command: &str, example: &str, flags: &[&str]) -> Value {
    taquin(&[&[command, example, "--json"], flags].concat()).json()
}

#[test]
fn each_gives_its_optimum() {
    for (example, optimum, _) in EXAMPLES.into_iter().filter(|row| row.0 != UNPROVED) {
        let line = json_of("solve", example, &[]);
        assert_eq!(
            [&line["length"], &line["optimal"]],
            [&json!(optimum), &json!(true)],
            "{example}"
        );
    }
}

#[test]
fn a_limit_leaves_the_best_solution_and_a_true_bound() {
    let line = json_of("solve", UNPROVED, &["--max-memory", "100M"]);
    assert_eq!(
        [&line["length"], &line["lower_bound"], &line["optimal"]],
        [&json!(6), &json!(4), &json!(false)]
    );
    let line = json_of("solve", "hordern/j3", &["--max-memory", "2M"]);
    assert!(line["status"] != "unsolvable" && line["optimal"] == false, "{line}");
    assert!((1..=28).contains(&line["lower_bound"].as_u64().unwrap()), "{line}");
}

#[test]
fn runs_have_their_optima_too() {
    for (example, runs) in [("j1", 17), ("j2a", 9), ("j7", 8), ("j8", 8), ("j9", 20), ("j11", 12)] {
        let line = json_of("solve", &format!("hordern/{example}"), &["--metric", "run"]);
        assert_eq!([&line["length"], &line["optimal"]], [&json!(runs), &json!(true)], "{example}");
    }
}

#[test]
fn each_keeps_a_shortest_solution() {
    for (example, optimum, _) in EXAMPLES {
        let line = json_of("check", example, &["--claim", &optimum.to_string()]);
        assert_eq!(
            [&line["status"], &line["claim_ok"]],
            [&json!("valid"), &json!(true)],
            "{example}"
        );
    }
}

#[test]
fn arrangements_are_counted() {
    for (example, optimum, positions) in EXAMPLES.into_iter().filter(|row| row.2.is_some()) {
        let line = json_of("analyze", example, &[]);
        assert_eq!(
            [&line["positions"], &line["length"]],
            [&json!(positions), &json!(optimum)],
            "{example}"
        );
        for (_, farthest) in [("j13a", 22), ("j13b", 34)].iter().filter(|f| example.ends_with(f.0))
        {
            assert_eq!(line["farthest"], *farthest);
        }
    }
}
