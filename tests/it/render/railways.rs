//! Track plans in print.

use roxmltree::{Document, Node};

use super::reading::{path, texts};
use super::render;

#[test]
fn an_empty_turntable_shows_how_many_it_holds() {
    let lines = |holds: u8, flag: &str| {
        let input = format!(
            "section L holds 1\nturntable T holds {holds}\nline L - T\nengine E\nstart E in L\ngoal E in T"
        );
        let text = render(&input, &format!("- {flag}"), "a.svg").text();
        let svg = Document::parse(&text).unwrap();
        let unfilled = svg.descendants().filter(|node| node.attribute("fill") == Some("none"));
        unfilled.map(|node| path(node).segments().count()).sum::<usize>()
    };
    for flag in ["--after 0", "--laser"] {
        assert_eq!(lines(3, flag), lines(2, flag) + 1, "{flag}");
    }
}

#[test]
fn a_bar_is_noted_beside_a_name_only_where_there_is_room() {
    for (unit, caption) in [("12mm", "B (no E)"), ("4mm", "B")] {
        let text = render("", &format!("hordern/j10 --after 0 --unit {unit}"), "a.svg").text();
        assert!(texts(&Document::parse(&text).unwrap()).contains(&caption), "{unit}");
    }
}

#[test]
fn an_animation_has_the_bridge_of_a_turntable_that_swings() {
    let drawn = |flag: &str| render("", &format!("hordern/j13b {flag}"), "a.svg").text();
    let film = drawn("--animate");
    for still in [drawn("--after 0"), drawn("--after end")] {
        let svg = Document::parse(&still).unwrap();
        let mut scenery =
            svg.root_element().children().filter_map(|node: Node| node.attribute("d"));
        assert!(scenery.all(|shape| film.contains(shape)));
    }
}
