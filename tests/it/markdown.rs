//! The fenced blocks of the manual.

use std::path::PathBuf;

use crate::binary::root;

pub struct Fence {
    /// `puzzle`, `console`, `text`, ...
    pub language: String,
    /// What follows the language, split at commas.
    pub tags: Vec<String>,
    pub text: String,
    /// The first line after the fence that is neither blank nor HTML.
    pub next: String,
}

impl Fence {
    /// The name under which later commands of the page find it.
    pub fn file(&self) -> Option<&str> {
        self.tags.iter().find_map(|tag| tag.strip_prefix("file="))
    }

    /// The error or warning that it is an example of.
    pub fn code(&self) -> Option<&str> {
        self.tags.iter().map(String::as_str).find(|tag| is_code(tag))
    }
}

pub fn is_code(word: &str) -> bool {
    word.len() == 5 && word.starts_with(['E', 'W']) && word[1..].bytes().all(|b| b.is_ascii_digit())
}

/// The files under a folder of the project that end so, in order.
pub fn files(folder: &str, ending: &str) -> Vec<PathBuf> {
    let all = walkdir::WalkDir::new(root().join(folder)).sort_by_file_name().into_iter();
    let paths = all.map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|end| end == ending)).collect()
}

pub fn pages() -> Vec<PathBuf> {
    [vec![root().join("README.md")], files("docs", "md")].concat()
}

pub fn fences(page: &str) -> Vec<Fence> {
    let (mut fences, mut lines) = (Vec::new(), page.lines());
    while let Some(line) = lines.next() {
        let Some(info) = line.strip_prefix("```") else { continue };
        let mut tags = info.split(',').map(String::from);
        let language = tags.next().unwrap();
        let text = lines
            .by_ref()
            .take_while(|line| *line != "```")
            .flat_map(|line| [line, "\n"])
            .collect();
        let next = lines.clone().find(|line| !line.is_empty() && !line.starts_with('<'));
        let next = next.unwrap_or_default().into();
        fences.push(Fence { language, tags: tags.collect(), text, next });
    }
    fences
}
