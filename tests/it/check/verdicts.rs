//! What is said about a list, to people and to scripts.

use insta::assert_snapshot;
use serde_json::json;

use super::{BLOCKS, BLOCKS_MOVES, EIGHT, RUSH, WAREHOUSE, check, expect, seen};

#[test]
fn a_solution_is_held_against_par_and_its_claims() {
    let puzzle = format!("puzzle \"Corner\"\n{BLOCKS}par 7 piece, 9 straight, 12 step\n");
    assert_snapshot!(seen(&check(&puzzle, "b X d a b X. 6 moves (9).", &["--full"])));
    expect(
        &puzzle,
        BLOCKS_MOVES,
        &[],
        0,
        json!({"puzzle": "Corner", "par": 7, "records": ["piece"]}),
    );
}

#[test]
fn a_claim_is_an_upper_bound_in_the_chosen_metric() {
    for (claim, status) in [("5", 1), ("6", 0), ("7", 0)] {
        let fields = json!({"status": "valid", "claim_ok": status == 0});
        expect(BLOCKS, BLOCKS_MOVES, &["--claim", claim], status, fields);
    }
    expect(
        BLOCKS,
        BLOCKS_MOVES,
        &["--claim", "6", "--metric", "step"],
        1,
        json!({"claim_ok": false}),
    );
    expect(BLOCKS, "b:D", &["--claim", "6"], 1, json!({"claim_ok": false}));
    expect(BLOCKS, BLOCKS_MOVES, &[], 0, json!({"claim_ok": null, "optimal": null}));
}

#[test]
fn an_illegal_move_is_shown_where_it_stands() {
    assert_snapshot!(seen(&check(BLOCKS, "b:D X:D\nd:L2 a:L b:RU2\n", &[])));
}

#[test]
fn a_forbidding_rule_is_quoted() {
    let row = "start { A . . / . . B }\ngoal A at c1\n";
    for (rule, moves) in [
        ("gate b1|c1 except A", "A:R2"),
        ("never A touches B", "A:R A:D"),
        ("turns repeat B, A", "A"),
    ] {
        let output = check(&format!("{row}{rule}\n"), moves, &["--json"]);
        let reason = output.json()["reason"].to_string();
        assert!(output.status == 1 && reason.contains(&format!("`{rule}`")), "{output:#?}");
    }
}

#[test]
fn an_unfinished_list_is_told_what_is_left() {
    assert_snapshot!(seen(&check(BLOCKS, "b:D X:D d:L2 a:UR", &[])));
    expect(EIGHT, "", &[], 1, json!({"status": "incomplete", "remaining": {"length": 2}}));
    let lost = check(WAREHOUSE, "drruL", &[]);
    assert!(lost.stdout.contains("cannot be reached from here"), "{lost:#?}");
}

#[test]
fn optimal_is_proved_or_refuted_by_a_shorter_list() {
    expect(BLOCKS, BLOCKS_MOVES, &["--optimal"], 0, json!({"status": "valid", "optimal": true}));
    let beaten = check(BLOCKS, BLOCKS_MOVES, &["--optimal", "--metric", "step", "--json"]);
    assert_eq!((beaten.status, &beaten.json()["optimal"]), (1, &json!(false)));
    let shorter = beaten.json()["shorter"]["moves"].to_string();
    expect(BLOCKS, shorter, &[], 0, json!({"counts": {"step": 10}}));
}

#[test]
fn a_proof_that_meets_a_limit_says_so() {
    // A long shuffle, undone: a solution, of a position far too deep to solve.
    let size = 6;
    let mut tiles: Vec<usize> = (1..size * size).chain([0]).collect();
    let (mut gap, mut moves, mut random) =
        (size * size - 1, Vec::new(), fastrand::Rng::with_seed(1));
    for _ in 0..2000 {
        let sides = [
            (gap % size > 0, gap.wrapping_sub(1)),
            (gap % size < size - 1, gap + 1),
            (true, gap.wrapping_sub(size)),
            (true, gap + size),
        ];
        let (inside, next) = sides[random.usize(..4)];
        if inside && next < tiles.len() {
            moves.insert(0, tiles[next].to_string());
            tiles.swap(gap, next);
            gap = next;
        }
    }
    let rows: Vec<String> = tiles.chunks(size).map(|row| itertools::join(row, " ")).collect();
    let fields = json!({"status": "limit", "optimal": false});
    expect(&rows.join("/"), moves.join(" "), &["--optimal", "--timeout", "1s"], 3, fields);
}

#[test]
fn each_kind_of_misprint_is_repaired() {
    let misprints = [
        ("M+1 F-1 C+2 K+2 A+4", 1, json!({"edit": "add"})),
        ("M+1 F-1 C+2 H-1 K+2 K+2 A+4", 1, json!({"edit": "drop", "old": "K+2"})),
        ("M+1 F-1 C+2 H~1 K+2 A+4", 2, json!({"edit": "change", "move": 4, "new": "H-1"})),
        ("M+1 C+2 F-1 H-1 K+2 A+4", 1, json!({"edit": "swap", "move": 2})),
    ];
    for (moves, status, edit) in misprints {
        let output = check(RUSH, moves, &["--repair", "--json"]);
        let repair = &output.json()["repair"];
        let edits = repair["edits"].as_array().unwrap();
        assert!(
            output.status == status && edits.len() == 1 && super::holds(&edits[0], &edit),
            "{output:#?}"
        );
        expect(RUSH, repair["moves"].to_string(), &[], 0, json!({"counts": repair["counts"]}));
    }
}

#[test]
fn a_repair_may_take_several_edits_or_be_ruled_out() {
    assert_snapshot!(seen(&check(BLOCKS, "b X\nb X\n", &["--repair", "--diagnostics", "short"])));
    let hopeless = check(BLOCKS, "c", &["--repair"]);
    assert!(hopeless.stdout.contains("No 3 edits or fewer"), "{hopeless:#?}");
    expect(WAREHOUSE, "RRllddlRR", &["--repair"], 1, json!({"repair": {"moves": ["RRllddRR"]}}));
}

#[test]
fn a_stray_count_or_bracket_takes_an_edit_to_drop() {
    for (moves, old) in [("RRll 3 ddRR", "3"), ("RRllddRR3", "3"), ("RR(llddRR", "(")] {
        let output = check(WAREHOUSE, moves, &["--repair", "--notation", "lurd", "--json"]);
        let edit = &output.json()["repair"]["edits"][0];
        assert!(super::holds(edit, &json!({"edit": "drop", "old": old})), "{output:#?}");
    }
}

#[test]
fn each_fault_of_a_list_has_its_code() {
    let choice = "start { 1 2 . }\nchoose P in 1, 2\nP never moves\ngoal 2 at c1\n";
    let faults = [
        ("E0501", BLOCKS, "b:D X;;~ d:L2", &[][..]),
        ("E0502", BLOCKS, "b:D x:D", &[]),
        ("E0503", BLOCKS, "b@e9:D", &[]),
        ("E0504", choice, "Q=1 2:R", &[]),
        ("E0505", WAREHOUSE, "1000(1001(rl))", &[]),
        ("E0506", BLOCKS, "b:D", &["--notation", "lurd"]),
    ];
    for (code, puzzle, moves, flags) in faults {
        let output = check(puzzle, moves, flags);
        assert!(output.status == 2 && output.stderr.contains(code), "{output:#?}");
        assert_snapshot!(code, format!("{moves}\n\n{}", output.stderr));
    }
}

#[test]
fn a_rider_with_no_way_out_is_told_so() {
    let output =
        crate::binary::taquin(&["check", "hordern/c69", "--moves", "R", "--notation", "book"]);
    assert!(output.stdout.contains("its pocket opens on no place"), "{output:#?}");
}
