//! Words a parser's error, so that no rule's name reaches the user.

use itertools::Itertools;
use pest::RuleType;
use pest::error::{Error, ErrorVariant, InputLocation};

use super::fault::Fault;
use crate::diagnostic::{Span, listed, nearest};
use crate::spelling::{QUOTE_MARKS, abridged};

pub const NO_OPEN_BRACE: &str = "there is no `{` for it to close";

/// Where a statement went wrong, and what could have stood there.
pub struct Stumble {
    /// The offending word, within the text that was parsed.
    pub at: Span,
    /// Names of rules, as the grammar spells them.
    pub rules: Vec<String>,
}

impl Stumble {
    pub fn new<R: RuleType>(error: Error<R>, parsed: &str) -> Self {
        let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
        let start = parsed.len() - parsed[at..].trim_start().len();
        let rest = &parsed[start..];
        let word = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len());
        let length = word.max(rest.chars().next().map_or(0, char::len_utf8));
        let rules = match error.variant {
            ErrorVariant::ParsingError { positives, .. } => positives,
            ErrorVariant::CustomError { .. } => Vec::new(),
        };
        let rules = rules.iter().map(|rule| format!("{rule:?}")).collect();
        Self { at: Span::new(start, start + length), rules }
    }

    /// The keywords that could have stood there.
    pub fn keywords(&self) -> Vec<String> {
        self.rules
            .iter()
            .filter_map(|rule| Some(rule.strip_prefix("kw_")?.replace('_', " ")))
            .collect()
    }

    /// `usage` shows the statement written rightly.
    pub fn fault(&self, parsed: &str, span: Span, usage: Option<&str>) -> Fault {
        let word = &parsed[self.at.range()];
        if word.starts_with(QUOTE_MARKS)
            && !self.rules.is_empty()
            && is_open(&parsed[self.at.end..])
        {
            return Fault::UnclosedQuote(span);
        }
        let keywords = self.keywords();
        let hint = match (nearest(word, keywords.iter().map(String::as_str)), usage) {
            (Some(keyword), _) if !keyword.eq_ignore_ascii_case(word) => {
                format!("did you mean `{keyword}`?")
            }
            _ if word == "}" => NO_OPEN_BRACE.into(),
            (_, Some(usage)) => format!("for example: {usage}"),
            (_, None) => "a statement ends with its line, and a comment starts with `//`".into(),
        };
        let found = match word {
            "" => "the end of the line".into(),
            _ => format!("`{}`", abridged(word)),
        };
        let words = self.rules.iter().map(|rule| describe(rule)).unique();
        let expected = listed(words.sorted_by_key(|words| words.starts_with("the end")), "or");
        let expected = if expected.is_empty() { "something else".into() } else { expected };
        Fault::Unexpected { expected, found, span, hint }
    }
}

fn is_open(after_quote: &str) -> bool {
    let line = after_quote.lines().next().unwrap_or_default();
    !line.replace("\\\"", "").contains(QUOTE_MARKS)
}

fn describe(rule: &str) -> String {
    if let Some(keyword) = rule.strip_prefix("kw_") {
        return format!("`{}`", keyword.replace('_', " "));
    }
    let known = match rule {
        "EOI" => "the end of the line",
        "comma" => "`,`",
        "colon" => "`:`",
        "equals" => "`=`",
        "bar" => "`|`",
        "dash" => "`-`",
        "plus" => "`+`",
        "dot" => "`.`",
        "arrow" => "`>`",
        "times" => "`x`",
        "open_paren" => "`(`",
        "close_paren" => "`)`",
        "braces" | "picture" | "move_list" => "`{`",
        "text" => "text in quotes",
        "word" | "name" => "a name",
        "label" | "piece_set" | "labels" => "a label",
        "place" | "area" | "rectangle" | "spaced_rectangle" | "region" | "partition"
        | "crossing" | "side" => "a cell or a place",
        "digits" | "integer" | "decimal" | "score" => "a number",
        "size" => "a size such as `2 x 3`",
        "metric_name" => "a metric",
        "direction" => "a direction",
        "condition" | "conjunction" | "journey" => "a condition",
        "amount" | "constant" => "a value",
        "comparator" => "a comparison such as `=`",
        "domain" | "member" => "pieces or regions",
        _ => "",
    };
    match known {
        "" if rule.starts_with(['a', 'e', 'i', 'o', 'u']) => {
            format!("an {}", rule.replace('_', " "))
        }
        "" => format!("a {}", rule.replace('_', " ")),
        known => known.into(),
    }
}
