//! Track plans.

use itertools::Itertools;

use super::examples::EXAMPLES;
use super::random::sample;
use crate::binary::{taquin, taquin_with};

#[test]
fn every_example_has_a_clean_plan_in_the_terminal() {
    let plan = |example: &str| {
        let shown = taquin(&["show", example]).stdout;
        shown.split("\nobject").next().unwrap().to_string()
    };
    insta::assert_snapshot!(EXAMPLES.iter().map(|row| plan(row.0)).join("\n"));
}

#[test]
fn a_sketch_decides_the_lanes() {
    let row_of_b = |sketch: &str| {
        let text = format!(
            "sections H, A, B hold 2\nswitch right of H to A, B\nplaces {{ {sketch} }}\n\
             engine E\nstart E in H, 1 in A, 2 in B\ngoal E in B"
        );
        let shown = taquin_with(&["show", "-"], text).stdout;
        ["[1 .]", "[2 .]"].map(|list| shown.lines().position(|line| line.contains(list)).unwrap())
    };
    let ([a, b], [c, d]) = (row_of_b("H A / . B"), row_of_b(". B / H A"));
    assert!(a < b && c > d);
}

#[test]
fn any_layout_can_be_drawn_with_all_its_vehicles() {
    for sample in (0..30).map(|seed| sample(seed, 1 + seed as usize % 2)) {
        let svg = taquin_with(&["render", "-", "-o", "-", "--to", "svg"], &sample.text);
        let vehicles = svg.stdout.matches("data-piece").count();
        assert_eq!(vehicles, 2 * sample.world.vehicles.len(), "{}{}", sample.text, svg.stderr);
        assert!(!svg.stdout.contains("NaN"), "{}", sample.text);
        assert_eq!(taquin_with(&["show", "-"], &sample.text).status, 0);
    }
}
