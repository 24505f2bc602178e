//! Checkpoints that a release wrote. Their words are little-endian.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use tempfile::TempDir;

use super::disk::layers;
use super::moves_of;
use crate::binary::{Output, command, root, run};

fn frozen() -> PathBuf {
    root().join("tests/frozen/checkpoints")
}

fn solve(file: &str, puzzle: &str, folder: &Path, flags: &[&str]) -> Output {
    let mut solve = command();
    solve.current_dir(frozen()).args(["solve", file, "--puzzle", puzzle, "--json", "--explain"]);
    run(solve.args(["--timeout", "100s", "--disk"]).arg(folder).args(flags), b"")
}

fn resume(name: &str, folder: &TempDir) -> Output {
    solve("searches.puzzle", name, folder.path(), &["--resume"])
}

fn thawed(name: &str) -> TempDir {
    let (from, folder) = (frozen().join(name), tempfile::tempdir().unwrap());
    for layer in layers(&from) {
        let copy = folder.path().join(layer.strip_prefix(&from).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::write(copy, fs::read(layer).unwrap()).unwrap();
    }
    folder
}

fn reuses(output: &Output, count: usize) -> bool {
    output.stdout.contains(&format!(", {count} of them from an earlier run"))
}

/// What that release went on to find. A search that begins today has other keys, and other moves.
const OLD_MOVES: [(&str, &str); 4] = [
    (
        "tables",
        "6:L 7:L 6:L 7:L 1:D 2:L 5:U 1:R 7:R 4:R 3:R 3:D A:D 2:L 4:U 7:U 2:L 4:L 7:U A:R 6:U 3:L \
         A:D 7:D 5:L 1:U A:R",
    ),
    ("one-way", "4:R 3:D 1:R A:R A:D 1:L 1:L 1:L 4:U 7:U 4:L 7:U A:R 3:U 6:L A:D"),
    ("turns", "W@a2:RU B@c2:L2D B@c1:D2L W@a1:DR2U B@b3:ULU B@a3:U W@b1:DR"),
    ("waypoints", "1:R A:R 1:D A:R A:L A:L 3:U 2:R A:D A:U"),
];

/// A change to the layout of keys fails here, since layers that make no sense are not reused.
#[test]
fn every_layer_of_each_kind_of_key_is_reused() {
    for (name, length, method) in [
        ("bitboards", 58, "bitboards, with 64-bit keys"),
        ("wide-bitboards", 16, "bitboards, with 128-bit keys"),
        ("mirrored", 81, "mirror images merged"),
        ("alleys", 7, "blind alley"),
        ("tables", 27, "from tables"),
        ("groups", 16, "from tables"),
        ("both-ends", 12, "both ends"),
        ("one-way", 16, "for good"),
        ("turns", 7, "for good"),
        ("waypoints", 10, "for good"),
    ] {
        let folder = thawed(name);
        let saved = layers(folder.path()).len();
        let resumed = resume(name, &folder);
        assert!(reuses(&resumed, saved) && resumed.stdout.contains(method), "{resumed:?}");
        assert_eq!(resumed.json()["length"], length, "{name}");
        let afresh = resume(name, &folder);
        assert_eq!(afresh.json()["length"], length, "{name}");
        match OLD_MOVES.iter().find(|old| old.0 == name) {
            Some(old) => assert_eq!(moves_of(&resumed), old.1, "{name}"),
            None => {
                assert_eq!(resumed.json()["searched"], afresh.json()["searched"], "{name}");
                assert_eq!(moves_of(&resumed), moves_of(&afresh), "{name}");
            }
        }
    }
}

#[test]
fn a_layer_under_the_name_of_another_is_made_again() {
    for name in ["one-way", "groups", "both-ends"] {
        let expected = moves_of(&resume(name, &thawed(name)));
        let saved = layers(&frozen().join(name)).len();
        for (from, to) in (0..saved).cartesian_product(0..saved).filter(|(from, to)| from != to) {
            let folder = thawed(name);
            let files = layers(folder.path());
            fs::copy(&files[from], &files[to]).unwrap();
            let resumed = resume(name, &folder);
            assert!(reuses(&resumed, saved - 1), "{name}: {from} over {to}: {resumed:?}");
            assert_eq!(moves_of(&resumed), expected, "{name}: {from} over {to}");
        }
    }
}

#[test]
fn a_layer_beyond_the_last_is_not_believed() {
    for name in ["one-way", "both-ends"] {
        let expected = moves_of(&resume(name, &thawed(name)));
        let saved = layers(&frozen().join(name));
        for (from, side) in (0..saved.len()).cartesian_product(["start", "goal"]) {
            let folder = thawed(name);
            let layer = &layers(folder.path())[from];
            let mut names =
                (1..).map(|depth| layer.with_file_name(format!("{side}-{depth}.layer")));
            fs::copy(layer, names.find(|name| !name.exists()).unwrap()).unwrap();
            let resumed = resume(name, &folder);
            assert!(reuses(&resumed, saved.len()), "{name}: {from} after {side}: {resumed:?}");
            assert_eq!(moves_of(&resumed), expected, "{name}: {from} after {side}");
        }
    }
}

#[test]
fn every_rule_and_condition_keeps_its_stamp() {
    let table = fs::read_to_string(frozen().join("stamps.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let (file, puzzle, metric, expected) = row.split('\t').collect_tuple().unwrap();
        let folder = tempfile::tempdir().unwrap();
        solve(file, puzzle, folder.path(), &["--metric", metric, "--max-disk", "0"]);
        let names = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name());
        assert_eq!(
            names.map(|name| name.into_string().unwrap()).sorted().join(" "),
            expected,
            "{row}"
        );
    }
}
