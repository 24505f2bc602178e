//! Other people's files.

mod convert;

use crate::binary::{outside, taquin, taquin_with};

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
        let again = taquin_with(&["lint", "-"], &output.stdout);
        assert_eq!(again.status, 0, "{}", again.stderr);
    }
}
