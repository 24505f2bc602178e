//! Folders of small files, each with the answers that `taquin` must give in `expected.toml`.

use serde_json::Value;

use crate::binary::{command, root, run};

#[test]
fn faults_reported_in_other_programs() {
    all_pass("tests/cases/language");
    all_pass("tests/cases/formats");
}

/// Nothing under `tests/frozen` is ever edited: it stands for what users have stored and scripted.
#[test]
fn files_and_scripts_of_language_1_still_work() {
    all_pass("tests/frozen/1");
}

fn all_pass(folder: &str) {
    let folder = root().join(folder);
    let text = std::fs::read_to_string(folder.join("expected.toml")).unwrap();
    let expected: Value = toml::from_str(&text).unwrap();
    let failure = |case: &Value| {
        let args = case["run"].as_str().unwrap().split(' ');
        let output = run(command().current_dir(&folder).args(args).arg("--json"), b"");
        let each_line = |name: &Value| {
            let text = std::fs::read_to_string(folder.join(name.as_str().unwrap())).unwrap();
            let wanted: Vec<Value> =
                text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
            let found = output.lines();
            found.len() == wanted.len() && found.iter().zip(&wanted).all(|(a, b)| holds(a, b))
        };
        let passes = case["exit"] == output.status
            && case.get("json").is_none_or(|wanted| holds(&output.json(), wanted))
            && case.get("lines").is_none_or(each_line)
            && case["message"].as_str().is_none_or(|wanted| output.stderr.contains(wanted));
        (!passes).then(|| format!("{case}: {output:#?}"))
    };
    let failed: Vec<String> =
        expected["case"].as_array().unwrap().iter().filter_map(failure).collect();
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}

/// Whether `found` has all that `wanted` has.
fn holds(found: &Value, wanted: &Value) -> bool {
    match wanted.as_object() {
        Some(fields) => fields.iter().all(|(key, value)| holds(&found[key], value)),
        None => found == wanted,
    }
}
