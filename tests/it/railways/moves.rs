//! Move lists as people write them.

use serde_json::json;

use crate::binary::{Output, taquin, taquin_with};

const YARD: &str = "section H holds 3\nsections A, B, C hold 2\nswitch right of H to A, B, C\n\
                    engine E\nstart E in H, 1 2 in A, 3 in B\ngoal E in H, 1 2 in C";

fn in_yard(command: &str, flags: &[&str]) -> Output {
    taquin_with(&[&[command, "-"], flags].concat(), YARD)
}

#[test]
fn one_solution_can_be_worded_in_many_ways() {
    for moves in [
        "E runs right and couples to 1 2\nE pulls 1 2 into H\nE pushes 1 2 into C and leaves them\nE draws clear",
        "1. E picks up 1 and 2.  // from A\n2. E draws 1, 2 into H.\n3. E propels 1 2 to C.\n4. E backs left.",
        "> E goes right; E takes 1 ... 2 to H; E runs right, pushing 1 2 into C; E backs into H",
        "E:right E+1+2>H, E+1+2>C E:left\n3 reversals",
    ] {
        let output = in_yard("check", &["--moves", moves, "--claim", "3", "--optimal", "--json"]);
        let line = output.json();
        assert_eq!(
            (output.status, &line["counts"]),
            (0, &json!({"reversal": 3, "run": 4})),
            "{output:#?}"
        );
        assert_eq!(line["optimal"], true);
    }
}

#[test]
fn a_refused_move_says_why() {
    let cases = [
        (
            "classics/inglenook-reverse",
            "E:right E+1+2+3+4>H",
            "there is no room for 4 in H, which holds 4",
        ),
        (
            "classics/inglenook-reverse",
            "E pulls 6 into H",
            "E is not coupled to 6, which stands in B",
        ),
        (
            "classics/inglenook-reverse",
            "E runs into C. E runs into B",
            "E cannot reach B in one run",
        ),
        ("hordern/j1", "E>R E+B>S\nE runs into S", "there is no room for E in S"),
        ("hordern/j1", "E>L\nE runs into P", "A is in the way in P"),
        ("hordern/j10", "E+1>L E+1>L/E>L\nE runs into B", "E may not enter B"),
        (
            "hordern/j4",
            "F runs into S. E runs into R. E pulls a into L",
            "E has no front coupling to hold a",
        ),
        (
            "hordern/j6",
            "F runs into L",
            "the switch is fouled by the train that stands across it, from L to M",
        ),
        ("hordern/j7", "A1 runs into S. A1 pulls x into L", "x has no coupling to hold A1"),
        (
            "hordern/j8",
            "E pulls 1 into M and leaves 2 in L. E pulls 1 into R and leaves 2 in L",
            "are joined",
        ),
        ("hordern/j9", "E:left\nE pulls 4 3 into R", "E hauls at most 1, and would have to move 2"),
        ("hordern/j12", "1 runs into T. 1 runs into R. T turns round with 2", "2 is not on T"),
        ("hordern/j13b", "T turns round. E pushes 1 into R", "the turntable T is not lined up"),
        ("hordern/j3", "4 runs into M", "4 is not an engine"),
    ];
    let mut wrong = Vec::new();
    for (example, moves, why) in cases {
        let output = taquin(&["check", example, "--moves", moves]);
        if output.status != 1 || !output.stderr.contains(why) {
            wrong.push(format!("{why}\n{}{}", output.stderr, output.stdout));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_list_that_cannot_be_read_is_an_error_at_the_word() {
    for (moves, fault) in [
        ("E runs into C\nE shoves 1 into B", ":2:3: error[E0501]"),
        ("E runs into Z", ":1:13: error[E0503]"),
        ("E+9>C", ":1:3: error[E0502]"),
        ("H turns round", ":1:1: error[E0503]"),
    ] {
        let output = in_yard("check", &["--moves", moves, "--diagnostics", "short"]);
        assert!(output.status == 2 && output.stderr.contains(fault), "{output:#?}");
    }
}

#[test]
fn an_unfinished_list_says_what_is_left() {
    let output = in_yard("check", &["--moves", "E:right E+1+2>H E+1+2>C"]);
    let said = output.stdout + &output.stderr;
    assert!(
        output.status == 1 && said.contains("still stands across the switch between H and C"),
        "{said}"
    );
}

#[test]
fn a_list_can_be_repaired_and_continued() {
    let output = in_yard("check", &["--moves", "E:right E+1+2>C E:left", "--repair"]);
    assert!(output.stdout.contains("E pulls 1 2 into H"), "{output:#?}");
    let line = in_yard("solve", &["--after", "E:right E+1+2>H", "--json"]).json();
    assert_eq!(
        [&line["length"], &line["moves"][0]],
        [&json!(2), &json!("E pushes 1 2 into C and leaves them")]
    );
}

#[test]
fn labels_that_are_keywords_are_quoted() {
    let text =
        "sections to, B hold 2\nline to - B\nengine runs\nstart runs it in to\ngoal runs it in B";
    let line = taquin_with(&["solve", "-", "--json"], text).json();
    let said = line["moves"][0].as_str().unwrap();
    assert!(said.starts_with("\"runs\" pushes \"it\" into B"), "{said}");
    assert_eq!(taquin_with(&["check", "-", "--moves", said], text).status, 0);
}
