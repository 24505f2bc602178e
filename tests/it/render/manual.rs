//! The pictures in the manual are what its commands make. `TAQUIN_BLESS=1` redraws them.

use std::fs;

use super::render;
use crate::binary::root;

#[test]
fn each_picture_is_current() {
    let page = fs::read_to_string(root().join("docs/printing.md")).unwrap();
    let shown: Vec<&str> = page
        .lines()
        .filter_map(|line| line.split_once("(pictures/printing-")?.1.strip_suffix(')'))
        .collect();
    assert!(!shown.is_empty());
    for name in shown {
        let made_by = |line: &'_ str| {
            Some(
                line.strip_prefix("$ taquin render ")?
                    .strip_suffix(&format!(" -o {name}"))?
                    .to_string(),
            )
        };
        let made = render("", &page.lines().find_map(made_by).unwrap(), name).bytes();
        let path = root().join(format!("docs/pictures/printing-{name}"));
        if std::env::var_os("TAQUIN_BLESS").is_some() {
            fs::write(&path, &made).unwrap();
        }
        assert!(fs::read(&path).unwrap() == made, "{} is out of date", path.display());
    }
}
