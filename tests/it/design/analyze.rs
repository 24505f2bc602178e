//! `taquin analyze`.

use serde_json::{Value, json};

use super::{read, within};
use crate::binary::{root, taquin, taquin_with};

const SYMMETRIC: &str = "start { aXXb / acdb / .... }\ngoal { ???? / ???? / ?XX? }\n";
const WAREHOUSE: &str = "start { K B . . / . . . # }\nK pushes B\ngoal B at c1\n";

fn analyzed(text: &str, flags: &[&str]) -> Value {
    let output = taquin_with(&[&["analyze", "-", "--json"], flags].concat(), text);
    assert_eq!(output.status, 0, "{output:#?}");
    output.json()
}

fn figures(line: &Value) -> Value {
    json!([line["positions"], line["length"], line["optimal_solutions"], line["farthest"]])
}

#[test]
fn threads_change_nothing() {
    let line = |threads| {
        let file = "examples/hordern/c27d.puzzle";
        taquin(&["analyze", file, "--json", "--solutions", "3", "--threads", threads]).json()
    };
    let alone = line("1");
    assert_eq!(figures(&alone), json!([25955, 81, "256", 124]));
    assert_eq!((&alone["status"], &alone["by_distance"][1]), (&json!("done"), &json!(8)));
    assert_eq!(alone, line("3"));
}

#[test]
fn block_puzzles_have_the_positions_that_another_program_counts() {
    let table = read(root(), "tests/optima.tsv");
    let rows = table.lines().map(|row| row.split('\t').collect::<Vec<_>>());
    // The counts of tile puzzles tell apart pieces that no goal names.
    let rows = rows.filter(|row| row[0].starts_with("hordern/c") && row[1] == "piece");
    let small: Vec<_> = rows.filter(|row| row[3].parse().is_ok_and(|n: u32| n <= 30_000)).collect();
    assert!(small.len() >= 20);
    for row in small {
        let line = taquin(&["analyze", row[0], "--metric", "piece", "--json"]).json();
        let found = [&line["length"], &line["positions"]].map(Value::as_u64);
        assert_eq!(found, [row[2], row[3]].map(|count| count.parse().ok()), "{row:?}");
    }
}

#[test]
fn an_unsolvable_puzzle_is_analysed_all_the_same() {
    let line = analyzed("start { 1 2 / 3 . }\ngoal { 2 1 / 3 . }\n", &[]);
    assert_eq!((figures(&line), &line["dead_ends"]), (json!([12, null, "0", 6]), &json!(12)));
}

#[test]
fn moves_that_do_not_count_make_no_new_solution() {
    let text = "start { A 1 . / # . # }\ncount no moves of 1\ngoal A at c1\n";
    assert_eq!(figures(&analyzed(text, &["--metric", "step"])), json!([12, 2, "1", 3]));
}

#[test]
fn a_warehouse_has_dead_ends() {
    let line = analyzed(WAREHOUSE, &[]);
    assert_eq!((figures(&line), &line["dead_ends"]), (json!([23, 1, "1", 2]), &json!(12)));
    let text = taquin_with(&["analyze", "-"], WAREHOUSE).stdout;
    assert!(text.contains("the nearest is 1 step move away: K:DR2UL"), "{text}");
}

#[test]
fn each_choice_has_positions_of_its_own() {
    let text = "start { A 1 . / 2 . . }\nchoose P in 1, 2\nP never moves\ngoal A at c1\n";
    let line = analyzed(text, &[]);
    assert_eq!((&line["positions"], &line["length"]), (&json!(30), &json!(2)));
    assert_eq!(line["choices"][0]["choice"], "P=1");
    assert_eq!(line["choices"][1]["positions"], 20);
}

#[test]
fn a_railway_has_the_figures_and_a_region_graph() {
    let folder = tempfile::tempdir().unwrap();
    let text = read(root(), "examples/hordern/j1.puzzle");
    let line = within(folder.path(), "analyze|-|--json|--regions|r.json", &text).json();
    assert_eq!(line["length"], 16);
    assert!(read(folder.path(), "r.json").contains(r#""kind":"section""#));
    assert_eq!(within(folder.path(), "analyze|-|--pieces", &text).status, 2);
}

#[test]
fn a_limit_gives_no_figures() {
    for limit in [["--max-memory", "2M"], ["--timeout", "0s"]] {
        let file = "examples/classics/climb-12a.puzzle";
        let output = taquin(&[&["analyze", file, "--json"], &limit[..]].concat());
        assert_eq!((output.status, &output.json()["status"]), (3, &json!("limit")));
        assert_eq!(figures(&output.json()), json!([null, null, null, null]));
    }
}

#[test]
fn listed_solutions_differ_and_pass_the_checker() {
    let line = analyzed(SYMMETRIC, &["--solutions"]);
    let lists: std::collections::BTreeSet<Vec<String>> =
        serde_json::from_value(line["solutions"].clone()).unwrap();
    assert_eq!(lists.len(), 4);
    for moves in lists {
        let args = ["check", "-", "--claim", "3", "--moves", &moves.join(" ")];
        assert_eq!(taquin_with(&args, SYMMETRIC).status, 0);
    }
}

#[test]
fn idle_pieces_are_named() {
    let text = "start { A 1 . / # . 2 }\ngoal A at c1\n";
    let pieces = json!([
        { "piece": "A", "still": null, "without": null },
        { "piece": "1", "still": null, "without": 1 },
        { "piece": "2", "still": 2, "without": 2 },
    ]);
    assert_eq!(analyzed(text, &["--pieces"])["pieces"], pieces);
    let words = taquin_with(&["analyze", "-", "--pieces"], text).stdout;
    assert!(words.ends_with("Never need to move: 2\nCould be removed:   2\n"), "{words}");
}

#[test]
fn the_hardest_start_is_a_puzzle_of_that_length() {
    let folder = tempfile::tempdir().unwrap();
    let unmoved = read(root(), "examples/hordern/c1.puzzle");
    let tracks =
        "track a - b - c - d\ntrack b - e\nstart W at a\nstart B at c\ngoal W at d and B at a";
    let like = format!("puzzle \"P\"\n{SYMMETRIC}puzzle like \"P\"\ngoal X at b2\n");
    for (text, pick) in
        [(&*unmoved, 1), (tracks, 1), (WAREHOUSE, 1), (&like, 2), ("#####\n#@$.#\n#####", 1)]
    {
        let line = format!("analyze|-|--json|--hardest|h.puzzle|--puzzle|{pick}");
        let line = within(folder.path(), &line, text).json();
        let solved = within(folder.path(), "solve|h.puzzle|--json", "").json();
        assert_eq!(
            line["written"],
            json!({ "length": solved["length"], "of_all": true }),
            "{text}"
        );
        assert!(solved["length"].as_u64() >= line["hardest"].as_u64());
    }
}

#[test]
fn the_hardest_start_can_be_piped() {
    let written = taquin_with(&["analyze", "-", "--hardest", "-"], WAREHOUSE).stdout;
    assert_eq!(taquin_with(&["solve", "-", "--json"], written).json()["length"], 1);
    let mixed = taquin_with(&["analyze", "-", "--hardest", "-", "--json"], WAREHOUSE);
    assert_eq!((mixed.status, &mixed.json()["status"]), (2, &json!("error")));
}

#[test]
fn the_manual_shows_the_graph_as_it_is_drawn() {
    let folder = tempfile::tempdir().unwrap();
    within(folder.path(), "analyze|hordern/c1|--graph|walton.svg", "");
    let (drawn, shown) = (read(folder.path(), "walton.svg"), "docs/pictures/walton.svg");
    if std::env::var_os("TAQUIN_BLESS").is_some() {
        std::fs::write(root().join(shown), &drawn).unwrap();
    }
    // The layout's last digits may differ by machine.
    let words = |svg: &str| svg.replace(|c: char| c.is_ascii_digit() || ".- ".contains(c), "");
    assert!(words(&drawn) == words(&read(root(), shown)), "{shown} is stale");
}

#[test]
fn graphs_are_exported_and_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let text = "start { \"<&\\\"\" . . }\noneway b1>c1\ngoal c1 is full\nmetric step\n";
    for flags in ["g.json|--regions|r.json", "g.dot|--regions|r.dot", "g.svg", "g.pdf"] {
        let output = within(folder.path(), &format!("analyze|-|--graph|{flags}"), text);
        assert_eq!((output.status, &*output.stderr), (0, ""));
    }
    let file = |name| read(folder.path(), name);
    let graph: Value = serde_json::from_str(&file("g.json")).unwrap();
    assert_eq!((&graph["path"], graph["moves"].as_array().unwrap().len()), (&json!([0, 1, 2]), 3));
    assert_eq!(graph["positions"][2]["pieces"], json!([["<&\"", "c1"]]));
    assert!(file("g.dot").contains(r#"<&amp;\""#) && file("g.dot").contains("1 -> 2 [dir=forward"));
    assert!(file("r.dot").contains("2 -> 1 [dir=forward, style=dashed"), "{}", file("r.dot"));
    assert!(file("r.json").contains(r#""from":2,"to":1,"way":"left","closed_to":["<&\""]"#));
    assert!(file("g.svg").contains("&lt;&amp;") && file("g.svg").contains("a shortest solution"));
}

#[test]
fn a_graph_that_is_too_large_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("g.svg"), "old").unwrap();
    let text = read(root(), "examples/classics/super-century.puzzle");
    let output = within(folder.path(), "analyze|-|--graph|g.svg", &text);
    assert!(output.status == 2 && output.stderr.contains("81,340 positions"), "{output:#?}");
    assert_eq!(read(folder.path(), "g.svg"), "old");
}
