//! Solutions kept in a file.

use insta::assert_snapshot;
use serde_json::json;

use super::{BLOCKS, BLOCKS_MOVES, holds, seen};
use crate::binary::{root, taquin, taquin_with};

fn chapter() -> String {
    format!(
        "puzzle \"Good\"\n{BLOCKS}par 7\nsolution {{ {BLOCKS_MOVES} }}\n\
         puzzle \"Bare\" like \"Good\"\n\
         puzzle \"Two\" like \"Good\"\nsolution \"mine\" {{ b X d a b X }}\nsolution \"theirs\" {{\n  b X\n  a:L\n}}\n"
    )
}

#[test]
fn a_collection_ends_with_a_table() {
    assert_snapshot!(seen(&taquin_with(&["check", "-"], chapter())));
}

#[test]
fn each_puzzle_has_one_line_of_json_which_tells_the_worst() {
    let output = taquin_with(&["check", "-", "--json"], chapter());
    let wanted = [
        json!({"puzzle": "Good", "status": "valid"}),
        json!({"puzzle": "Bare", "status": "skipped"}),
        json!({"puzzle": "Two", "status": "illegal", "solution": "theirs", "failed_move": 3}),
    ];
    let lines = output.lines();
    assert!(lines.len() == 3 && lines.iter().zip(&wanted).all(|(a, b)| holds(a, b)), "{output:#?}");
    assert_eq!((output.status, &lines[2]["solutions"][0]["status"]), (1, &json!("valid")));
}

#[test]
fn nothing_to_check_is_an_error() {
    let output = taquin_with(&["check", "-", "--json"], BLOCKS);
    assert_eq!((output.status, &output.json()["status"]), (2, &json!("error")));
}

#[test]
fn every_solution_kept_in_the_examples_is_valid() {
    let mut checked = 0;
    for entry in walkdir::WalkDir::new(root().join("examples")) {
        let path = entry.unwrap().into_path();
        let text = std::fs::read_to_string(&path).unwrap_or_default();
        if text.lines().any(|line| line.starts_with("solution")) {
            let output = taquin(&["check", path.to_str().unwrap(), "--json"]);
            assert_eq!(output.status, 0, "{path:?}\n{output:#?}");
            checked += output.lines().iter().filter(|line| line["status"] == "valid").count();
        }
    }
    assert!(checked >= 60, "only {checked} examples keep a solution");
}
