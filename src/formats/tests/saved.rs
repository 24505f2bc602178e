//! Files as people save and type them read as clean ones do.

use itertools::Itertools;

use super::{GRID, HUARONG, KORF, LEVEL, RUSH, TILES, boards, loaded, puzzles};

const ROWS: &str = "1 2 3\n4 0 5\n7 8 6\n";
const SAMPLES: [&str; 7] = [LEVEL, RUSH, GRID, TILES, ROWS, KORF, HUARONG];

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn encodings() {
    for clean in SAMPLES {
        let marked = format!("\u{feff}{clean}");
        for saved in [
            marked.clone().into_bytes(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(clean, u16::to_le_bytes),
            utf16(clean, u16::to_be_bytes),
            [b"Caf\xe9 du coin\n", clean.as_bytes(), b"\x1a"].concat(),
        ] {
            assert_eq!(boards(&saved), boards(clean), "{saved:?}");
        }
    }
}

#[test]
fn line_ends_spaces_and_titles() {
    let wide = |c: char| match c {
        '!'..='~' => char::from_u32(c as u32 + 0xfee0).unwrap(),
        _ => c,
    };
    for clean in SAMPLES {
        for typed in [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', " \t\n"),
            clean.replace('\n', "\n\n"),
            clean.replace(' ', "\u{a0}"),
            clean.chars().map(wide).collect(),
            clean.trim_end().into(),
            clean.lines().map(|line| format!("   {line}")).join("\n"),
            format!("\n\n{clean}\n\n"),
            format!("My first puzzle\n{clean}"),
            format!("Level 12\n\n{clean}\nMade on 3 May 1999\n"),
            format!("EASY\n{clean}"),
            format!("```\n{clean}```\n"),
        ] {
            assert_eq!(boards(&typed), boards(clean), "{typed}");
        }
    }
}

#[test]
fn letter_case() {
    for clean in [RUSH, &GRID.replace('x', ".")] {
        assert_eq!(boards(clean.to_uppercase()), boards(clean));
        assert_eq!(boards(clean.to_lowercase()), boards(clean));
    }
}

#[test]
fn a_guessed_encoding_is_told() {
    let bytes = [b"; Caf\xe9\n", LEVEL.as_bytes()].concat();
    assert_eq!(puzzles(&bytes)[0].about.title.as_deref(), Some("Café"));
    assert_eq!(loaded(&bytes).compiled.diagnostics[0].code, "W0401");
}
