//! `taquin show`.

use super::{BOARDS, SMALL};
use crate::binary::{taquin, taquin_with};

#[test]
fn every_kind_of_board() {
    let output = taquin(&["show", BOARDS]);
    assert_eq!(output.status, 0);
    insta::assert_snapshot!(output.stdout);
}

#[test]
fn wide_characters_keep_their_columns() {
    let output = taquin_with(&["show", "-"], "start {\n曹曹甲\n曹曹乙\n丙..\n}\ngoal 曹 at b2");
    insta::assert_snapshot!(output.stdout);
}

#[test]
fn the_position_after_some_moves() {
    let after = |moves: &str| taquin_with(&["show", "-", "--moves", moves], SMALL);
    let shown = after("1:D A:R").stdout;
    assert!(
        shown.contains("1 │ . A A │\n2 │ 2 . 1 │") && shown.contains("2 piece moves: not solved"),
        "{shown}"
    );
    assert_eq!([after("A:R").status, after("Z:R").status], [1, 2]);
}

#[test]
fn objects_and_rules_in_words() {
    let mut report = String::new();
    for statements in [
        "group cars = 1, 2\nregion dock = b1:c2\ngoal cars in dock",
        "region dock = b1:c2\ngoal count(pieces in dock) = 3",
        "goal A above 1 and not 1 touches 2\nA stays in a1:b2\n1 stays in b1:c2",
        "goal A at c2 and others unmoved by shape\nturns A then repeat 1, 2\ncount no moves of 2",
        "choose P in 1, 2\nP never moves\ngoal A at c2\nA moves diagonally",
    ] {
        let output =
            taquin_with(&["show", "-"], format!("start {{ A 1 2 / . . . }}\n{statements}"));
        let words = output.stdout.split_once("object").unwrap_or_else(|| panic!("{output:?}")).1;
        report += &format!("{statements}\n\nobject{words}\n");
    }
    insta::assert_snapshot!(report);
}

#[test]
fn the_credit_stands_as_it_was_written() {
    let shown = taquin_with(&["show", "-"], SMALL.replace("Ann's", "Designer unknown;")).stdout;
    assert!(shown.starts_with("Tom & <b>\nDesigner unknown; "), "{shown}");
}

#[test]
fn standard_input_holds_the_puzzle_or_the_moves() {
    let output = taquin_with(&["show", "-", "--moves-file", "-"], SMALL);
    assert!(output.status == 2 && output.stderr.contains("cannot both"), "{output:?}");
}

#[test]
fn a_railways_rules_name_every_vehicle() {
    let wagons = (1..=20).map(|number| number.to_string()).collect::<Vec<_>>();
    let text = format!(
        "sections L, R\nline L - R\nengine E\nstart E {} in L\n{} stay out of R\ngoal E in R",
        wagons.join(" "),
        wagons.join(", ")
    );
    let output = taquin_with(&["show", "-"], text);
    assert!(output.stdout.contains("19 and 20"), "{output:?}");
    assert!(taquin(&["show", "hordern/j7"]).stdout.contains("The vehicles marked x have no"));
}
