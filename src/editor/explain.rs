//! What each error code means, from the pages under `docs/errors`.

use include_dir::{Dir, include_dir};
use itertools::Itertools;

static PAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/docs/errors");

/// One `## E0101: title` of a page, with all that stands under it.
pub struct Section {
    pub code: &'static str,
    pub title: &'static str,
    body: &'static str,
}

/// In the order of their numbers.
pub fn sections() -> Vec<Section> {
    let pages = PAGES.files().filter_map(include_dir::File::contents_utf8);
    let section = |text: &'static str| {
        let (heading, body) = text.split_once('\n')?;
        let (code, title) = heading.trim_end().split_once(": ")?;
        let is_code = code.starts_with(['E', 'W']) && code[1..].parse::<u16>().is_ok();
        is_code.then_some(Section { code, title, body })
    };
    let sections = pages.flat_map(|page| page.split("\n## ")).filter_map(section);
    sections.sorted_by_key(|section| (&section.code[1..], section.code)).collect()
}

impl Section {
    /// `E0101`, `e101`, `[E0101]` and `101` all name E0101.
    pub fn is_named(&self, name: &str) -> bool {
        let name = name.trim_matches(['[', ']']).to_uppercase();
        let (letter, number) = self.code.split_at(1);
        name.strip_prefix(letter).unwrap_or(&name).parse::<u16>() == number.parse()
    }

    /// For a terminal: an example is indented, not fenced.
    pub fn text(&self) -> String {
        let mut is_example = false;
        let line = |line: &str| {
            if line.starts_with("```") {
                is_example = !is_example;
                return None;
            }
            Some(if is_example && !line.is_empty() { format!("    {line}") } else { line.into() })
        };
        format!(
            "{}: {}\n\n{}",
            self.code,
            self.title,
            self.body.trim().lines().filter_map(line).join("\n")
        )
    }
}
