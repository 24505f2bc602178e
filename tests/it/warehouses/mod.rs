//! Warehouses.

use std::fs;

use crate::binary::{outside, root, taquin, taquin_with};

/// In the order of the columns of the table of optima.
const METRICS: [&str; 4] = ["step", "walk", "piece", "straight"];

#[test]
fn the_first_ninety_microban_levels_have_their_known_optima() {
    let Some(folder) = outside() else { return };
    let levels = fs::read_to_string(folder.join("microban.xsb")).unwrap();
    let levels = &levels[..levels.find("; 91").unwrap()];
    let table = fs::read_to_string(folder.join("microban-optima.tsv")).unwrap();
    for (column, metric) in (1..).zip(METRICS) {
        let found = taquin_with(&["solve", "-", "--metric", metric, "--json"], levels).lines();
        assert_eq!(found.len(), 90);
        for (found, row) in found.iter().zip(table.lines().skip(1)) {
            let known = row.split('\t').nth(column).unwrap();
            assert_eq!(found["length"].to_string(), known, "{metric} in {row}");
            assert_eq!(found["optimal"], true);
        }
    }
}

#[test]
fn each_example_meets_its_par_and_both_notations_are_read_back() {
    let examples = fs::read_dir(root().join("examples/warehouses")).unwrap();
    let paths: Vec<_> = examples.map(|entry| entry.unwrap().path()).collect();
    assert!(paths.len() >= 5);
    for path in &paths {
        let (file, text) = (path.to_str().unwrap(), fs::read_to_string(path).unwrap());
        for (metric, notation) in METRICS.into_iter().zip(["lurd", "lurd", "book", "book"]) {
            let options = ["--metric", metric, "--json"];
            let solved = taquin(&[&["solve", file, "--notation", notation], &options[..]].concat());
            let solved = solved.json();
            assert!(text.contains(&format!(" {} {metric}", solved["length"])), "{file}: {solved}");
            let moves = solved["moves"].as_array().unwrap().iter().map(|m| m.as_str().unwrap());
            let moves = moves.collect::<Vec<_>>().join(" ");
            let checked = taquin(&[&["check", file, "--moves", &moves], &options[..]].concat());
            assert_eq!(checked.json()["counts"][metric], solved["length"], "{file}: {moves}");
        }
    }
}

#[test]
fn an_unsolvable_level_says_why() {
    for (level, why) in [
        ("6#|#$--.#|#@---#|6#", "the box at b2 can never be pushed to a goal"),
        ("7#|#-$.$-#|#--.@-#|7#", "cannot each be pushed to a goal of their own"),
        ("8#|#-.$$.-#|#---@--#|8#", "is caught in a jam"),
        ("7#|#@.#$-#|7#", "the keeper cannot reach the box at e2"),
    ] {
        let output = taquin_with(&["solve", "-"], level);
        assert!(output.status == 1 && output.stdout.contains(why), "{output:#?}");
    }
}
