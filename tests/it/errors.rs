//! Each code is in the manual, and each example there gives the message in its snapshot.

use std::collections::BTreeSet;
use std::fs;

use crate::binary::taquin_with;
use crate::markdown::{fences, files, is_code};

fn manual() -> String {
    files("docs/errors", "md").iter().map(|page| fs::read_to_string(page).unwrap()).collect()
}

#[test]
fn the_manual_describes_exactly_the_codes_in_use() {
    let source: String =
        files("src", "rs").iter().map(|file| fs::read_to_string(file).unwrap()).collect();
    let codes = |text: &str, before: &str| -> BTreeSet<String> {
        let words = text.split(before).filter_map(|rest| rest.get(..5));
        words.filter(|word| is_code(word)).map(String::from).collect()
    };
    assert_eq!(codes(&source, "code("), codes(&manual(), "\n## "));
}

#[test]
fn each_example_has_its_fault_and_no_other() {
    for fence in fences(&manual()).iter().filter(|fence| fence.language == "puzzle") {
        let Some(code) = fence.code() else { continue };
        let output = taquin_with(&["lint", "-"], &fence.text);
        let found: BTreeSet<&str> =
            output.stderr.split(['[', ']']).filter(|word| is_code(word)).collect();
        assert_eq!(found, BTreeSet::from([code]), "{}", output.stderr);
        assert_eq!(output.status, if code.starts_with('E') { 2 } else { 0 });
        insta::assert_snapshot!(code, format!("{}\n{}", fence.text, output.stderr));
    }
}

#[test]
fn one_run_reports_every_fault() {
    let text =
        "start { A B / . . }\nwal a1|a2\ngoal C at a1\ngoal A at z9\nmetric strait\nwall a1|b2\n";
    let output = taquin_with(&["lint", "-", "--diagnostics", "short"], text);
    let places: Vec<&str> =
        output.stderr.lines().map(|line| line.split("]").next().unwrap()).collect();
    let expected = [
        "2:1: error[E0102",
        "3:6: error[E0205",
        "4:11: error[E0206",
        "5:8: error[E0214",
        "6:6: error[E0210",
    ];
    assert_eq!(places, expected.map(|place| format!("<stdin>:{place}")));
}

#[test]
fn a_line_that_does_not_parse_causes_no_further_errors() {
    let output = taquin_with(
        &["lint", "-", "--diagnostics", "short"],
        "start { A . }\ngroup g = = A\ngoal g at b1",
    );
    assert_eq!((output.status, output.stderr.lines().count()), (2, 1), "{}", output.stderr);
}
