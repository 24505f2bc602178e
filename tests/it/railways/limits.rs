//! Railways that are too large for tables, or for the memory allowed.

use crate::binary::taquin_with;

#[test]
fn twin_engines_may_end_on_either_side_of_a_wagon() {
    let text = "sections A, B, C, D, F, G, H hold 12\nline A - B - C - D - F - G - H\nengine E\n\
                start E 1 E 2 3 4 5 6 7 8 9 in A\ngoal E 1 E 2 3 4 5 6 7 8 9 in B";
    let line = taquin_with(&["solve", "-", "--json", "--explain"], text).json();
    assert!(line["method"].as_str().unwrap().contains("too many positions for tables"), "{line}");
    assert_eq!((line["length"].as_u64(), line["optimal"].as_bool()), (Some(0), Some(true)));
}

#[test]
fn a_search_with_no_room_for_its_proof_comes_to_an_end() {
    let text = "sections A, B, C hold 3\nline A - B - C\nengines E, F\n\
                start E 1 2 in A, 3 F in B\ngoal E 2 1 in A, 3 F in B";
    for memory in (10..=80).step_by(5).map(|size| format!("{size}k")) {
        let args = ["solve", "-", "--json", "--max-memory", &memory, "--timeout", "30s"];
        let line = taquin_with(&args, text).json();
        let is_full = line["reason"] == "the memory limit was reached";
        assert!(is_full || line["status"] == "unsolvable", "{memory}: {line}");
    }
}
