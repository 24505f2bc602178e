//! One file that plays puzzles: the page, its WebAssembly, and a bundle of their texts.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use crate::api::{Entry, Error, File, Format, Images};

/// What stands where the bundle goes in a *blank* game, the file that `src/bindings/web/assemble.py`
/// makes. `page/downloads.js` knows it too.
const SLOT: &str = "\"no puzzles yet\"";

#[derive(Serialize)]
pub struct Bundle {
    title: String,
    texts: Vec<Text>,
    puzzles: Vec<Listed>,
    seed: String,
    /// Whether the page offers to search for hints and solutions.
    pub solves: bool,
}

#[derive(Serialize)]
struct Text {
    /// In the puzzle language, so that it is read here and there alike.
    text: String,
    /// In base64, by their paths.
    pictures: BTreeMap<String, String>,
}

#[derive(Serialize)]
struct Listed {
    title: Option<String>,
    /// Which text it is in, and its place there.
    text: usize,
    puzzle: usize,
}

impl Bundle {
    pub fn new(title: String, seed: u64) -> Self {
        Self { title, texts: Vec::new(), puzzles: Vec::new(), seed: seed.to_string(), solves: true }
    }

    /// Adds those of a file's entries that have compiled.
    pub fn add(&mut self, file: &File, entries: &[Entry], images: &Images) -> Result<(), Error> {
        let is_foreign = file.foreign_format().is_some();
        // A puzzle may be `like` another, so the text stays whole.
        if !is_foreign {
            let pictures =
                images.iter().map(|(path, bytes)| (path.into(), BASE64_STANDARD.encode(bytes)));
            self.texts
                .push(Text { text: file.source().text.clone(), pictures: pictures.collect() });
        }
        for Entry { number, title, puzzle, .. } in entries {
            let Some(puzzle) = puzzle else { continue };
            if is_foreign {
                let text = file.convert(puzzle, Format::Puzzle, false)?;
                self.texts.push(Text { text, pictures: BTreeMap::new() });
            }
            let (text, puzzle) = (self.texts.len() - 1, if is_foreign { 0 } else { number - 1 });
            self.puzzles.push(Listed { title: title.clone(), text, puzzle });
        }
        Ok(())
    }

    /// JSON with no `<`, so that no text can end the element that holds it.
    pub fn json(&self) -> String {
        serde_json::json!(self).to_string().replace('<', "\\u003c")
    }

    pub fn fill(&self, blank: &str) -> String {
        blank.replacen(SLOT, &self.json(), 1)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn filled(text: &str) -> String {
        let (file, mut bundle) =
            (File::read("a", text.as_bytes(), &Default::default()), Bundle::new("A".into(), 7));
        bundle.add(&file, &file.compile(None).entries, &Images::default()).unwrap();
        bundle.fill(SLOT)
    }

    #[test]
    fn a_text_cannot_end_its_script() {
        let text = "puzzle \"</script><!--\"\nstart { A . }\ngoal A at b1\n";
        let json = filled(text);
        assert!(!json.contains('<'));
        assert_eq!(serde_json::from_str::<Value>(&json).unwrap()["texts"][0]["text"], text);
    }

    #[test]
    fn each_level_of_another_format_has_a_text_of_its_own() {
        let levels = "#####\n#@$.#\n#####\n\n#####\n#.$@#\n#####\n";
        let bundle: Value = serde_json::from_str(&filled(levels)).unwrap();
        let second = &bundle["puzzles"][1];
        assert_eq!((&second["text"], &second["puzzle"]), (&json!(1), &json!(0)));
        assert!(bundle["texts"][1]["text"].as_str().unwrap().contains("pushes"));
    }
}
