//! Other people's files.

mod convert;

use serde_json::Value;

use crate::binary::{command, outside, root, run, taquin};

/// Whether `found` has all that `wanted` has.
fn holds(found: &Value, wanted: &Value) -> bool {
    match wanted.as_object() {
        Some(fields) => fields.iter().all(|(key, value)| holds(&found[key], value)),
        None => found == wanted,
    }
}

#[test]
fn faults_reported_in_other_programs() {
    let folder = root().join("tests/cases/formats");
    let text = std::fs::read_to_string(folder.join("expected.toml")).unwrap();
    let expected: Value = toml::from_str(&text).unwrap();
    let fails = |case: &&Value| {
        let args = case["run"].as_str().unwrap().split(' ');
        let output = run(command().current_dir(&folder).args(args).arg("--json"), b"");
        let passes = case["exit"] == output.status
            && case.get("json").is_none_or(|wanted| holds(&output.json(), wanted))
            && case["message"].as_str().is_none_or(|wanted| output.stderr.contains(wanted));
        !passes
    };
    let failed: Vec<&Value> = expected["case"].as_array().unwrap().iter().filter(fails).collect();
    assert!(failed.is_empty(), "{failed:#?}");
}

#[test]
fn published_collections_load_unchanged() {
    let Some(folder) = outside() else { return };
    for (name, count) in [
        ("microban.xsb", 155),
        ("rush-hour.txt", 305),
        ("korf100.txt", 100),
        ("korf-felner-24.txt", 50),
    ] {
        let output = taquin(&["convert", folder.join(name).to_str().unwrap()]);
        assert_eq!(output.status, 0, "{}", output.stderr);
        assert!(!output.stderr.contains("warning"), "{}", output.stderr);
        assert_eq!(output.stdout.lines().filter(|line| line.starts_with("puzzle ")).count(), count);
        let again = crate::binary::taquin_with(&["lint", "-"], &output.stdout);
        assert_eq!(again.status, 0, "{}", again.stderr);
    }
}
