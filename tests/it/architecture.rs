//! Data flows one way, as `docs/architecture.md` says.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::binary::root;
use crate::markdown::files;

/// Each module, and what the table of the page lets it import.
fn allowed() -> BTreeMap<String, BTreeSet<String>> {
    let page = fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let row = |line: &str| {
        let cells: Vec<&str> = line.strip_prefix("| `")?.split('|').collect();
        let name = cells[0].split('`').next()?.to_string();
        Some((
            name,
            cells
                .get(2)?
                .split([',', ' '])
                .filter(|word| !word.is_empty())
                .map(String::from)
                .collect(),
        ))
    };
    page.lines().filter_map(row).collect()
}

/// Each file of the library: its name, its module, and its text before any tests.
fn sources() -> Vec<(String, String, String)> {
    let source = |path: std::path::PathBuf| {
        let name = path.strip_prefix(root().join("src")).unwrap().with_extension("");
        let module = name.iter().next()?.to_string_lossy().into_owned();
        let is_test = name.iter().any(|part| part == "tests" || part == "samples");
        let text = fs::read_to_string(&path).unwrap();
        let text = text.split("#[cfg(test)]\nmod tests {").next()?.to_string();
        (!is_test && module != "lib" && module != "main")
            .then(|| (name.display().to_string(), module, text))
    };
    files("src", "rs").into_iter().filter_map(source).collect()
}

/// The modules that follow `crate::`, alone or in braces.
fn imports<'a>(text: &'a str) -> impl Iterator<Item = &'a str> {
    let first_word =
        |text: &'a str| text.trim_start().split(|c: char| !c.is_alphanumeric()).next().unwrap();
    text.split("crate::").skip(1).flat_map(move |rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').map(first_word).collect(),
        None => vec![first_word(rest)],
    })
}

#[test]
fn modules_import_only_what_the_page_allows() {
    let (allowed, mut faults) = (allowed(), BTreeSet::new());
    for (name, module, text) in sources() {
        let own = allowed.get(&module).unwrap_or_else(|| panic!("{module} is not in the table"));
        for used in imports(&text).filter(|used| allowed.contains_key(*used)) {
            let is_base =
                ["diagnostic", "model", "spelling"].contains(&used) && !own.contains("nothing");
            if used != module && !is_base && !own.contains(used) && !own.contains("anything") {
                faults.insert(format!("{name} imports {used}"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn only_the_command_line_prints_and_only_two_modules_parse() {
    for (name, module, text) in sources() {
        let prints =
            ["println!", "print!(", "stdout()", "stderr()"].iter().any(|call| text.contains(call));
        assert!(!prints || module == "cli", "{name} prints");
        assert!(
            !text.contains("pest::") || module == "syntax" || module == "check",
            "{name} parses"
        );
    }
}
