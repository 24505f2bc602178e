//! How names are spelt, in puzzles and move lists alike.

use unicode_normalization::UnicodeNormalization;

const QUOTE_MARKS: [char; 5] = ['"', '“', '”', '„', '＂'];

/// The ordinary form of a full-width character; any other is itself.
pub fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - 0xFEE0) as u8),
        _ => c,
    }
}

/// A name as it is compared: in NFC, with full-width characters made ordinary.
pub fn plain(name: &str) -> String {
    if name.is_ascii() { name.into() } else { name.chars().map(narrow).nfc().collect() }
}

/// What stands between the quotes of `quoted`, in NFC.
pub fn unquote(quoted: &str) -> String {
    let mut inside = quoted.chars();
    inside.next();
    inside.next_back();
    let mut inside = inside.peekable();
    let unescaped = std::iter::from_fn(|| {
        let c = inside.next()?;
        let escaped = |next: &char| c == '\\' && (*next == '\\' || QUOTE_MARKS.contains(next));
        Some(inside.next_if(escaped).unwrap_or(c))
    });
    unescaped.nfc().collect()
}

/// `text` between quotes.
pub fn quoted(text: &str) -> String {
    let one_line = text.replace(['\n', '\r'], " ");
    format!("\"{}\"", one_line.replace('\\', "\\\\").replace('"', "\\\""))
}

/// A label or a place as it is written: in quotes unless it is only letters and digits.
pub fn written(name: &str) -> String {
    let bare = !name.is_empty() && name.chars().all(char::is_alphanumeric);
    if bare { name.into() } else { quoted(name) }
}
