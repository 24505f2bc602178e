//! The characters that people type, as those that the grammar knows.

use unicode_normalization::UnicodeNormalization;

use crate::spelling::{is_space, ordinary};

/// A word as the grammar takes it: in NFC and, outside quotes, plain, unspaced and not underlined.
pub fn folded(word: &str) -> String {
    let (mut out, mut quoted, mut escaped) = (String::new(), false, false);
    for raw in word.nfc() {
        let c = ordinary(raw);
        match c {
            '"' if !escaped => {
                quoted = !quoted;
                out.push(c);
            }
            _ if quoted => out.push(raw),
            '→' => out.push('>'),
            '\u{305}' | '\u{332}' | '\u{333}' | '{' | '}' => {}
            _ if is_space(c) => {}
            _ => out.push(c),
        }
        escaped = quoted && c == '\\' && !escaped;
    }
    out
}

/// `6ᴰ` as `6^D`, `9½` as `9^1/2`, and `②` as `(2)`.
pub fn spelt_out(word: &str) -> String {
    let (mut out, mut raised) = (String::new(), false);
    for c in word.chars() {
        let spelling = superscript(c);
        if spelling.is_some() && !raised && !out.ends_with('^') {
            out.push('^');
        }
        raised = spelling.is_some();
        match (spelling, c) {
            (Some(spelling), _) => out.push_str(&spelling),
            (None, '①'..='⑳') => out.push_str(&format!("({})", c as u32 - '①' as u32 + 1)),
            (None, _) => out.push(c),
        }
    }
    out
}

/// The ordinary characters for a raised one or a fraction.
pub fn superscript(c: char) -> Option<String> {
    let raised = matches!(c, '¹' | '²' | '³' | '¼'..='¾' | '⅓' | '⅔' | '⁄' | '⁰'..='₉' | 'ʰ'..='ʸ' | 'ˡ' | 'ˢ' | 'ᴬ'..='ᶿ');
    raised.then(|| c.nfkc().map(|c| if c == '⁄' { '/' } else { c }).collect())
}
