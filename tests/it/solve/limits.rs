//! Searches that are stopped.

use serde_json::json;

use super::{DONKEY, VAST, solve};

#[test]
fn a_timeout_is_a_limit_and_never_a_proof() {
    let stopped = solve(VAST, &["--json", "--timeout", "50ms"]);
    let line = stopped.json();
    assert_eq!((stopped.status, &line["status"]), (3, &json!("limit")));
    assert_eq!((&line["optimal"], &line["length"]), (&json!(false), &json!(null)));
    assert_eq!(line["reason"], "the time limit was reached");
}

#[test]
fn a_memory_limit_gives_the_lower_bound_proved_so_far() {
    let bound = |text: &str, memory: &str| {
        let stopped = solve(text, &["--json", "--max-memory", memory]);
        assert_eq!(stopped.json()["reason"], "the memory limit was reached");
        stopped.json()["lower_bound"].as_u64().unwrap()
    };
    assert!(bound(VAST, "1M") < bound(VAST, "12M"));
    assert!(bound(DONKEY, "30k") < 81);
}

#[test]
fn a_limit_that_cannot_be_read_is_refused() {
    for flags in [["--timeout", "soon"], ["--max-memory", "8X"], ["--threads", "0"]] {
        assert_eq!(solve(DONKEY, &flags).status, 2, "{flags:?}");
    }
}
