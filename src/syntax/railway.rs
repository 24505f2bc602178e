//! The statements of a railway puzzle.

use pest::Parser as _;
use pest::iterators::Pair;

use super::expected;
use crate::diagnostic::{Diagnostic, Span};
use crate::model::railway::Side;
use crate::spelling::{plain, unquote};

/// Whether this statement makes its puzzle a railway.
pub fn claims(statement: &str) -> bool {
    Grammar::parse(Rule::claim, statement).is_ok()
}

/// Reads the one statement at `text[span]`.
pub fn parse(text: &str, span: Span) -> Result<Statement, Box<Diagnostic>> {
    let mut pairs = Grammar::parse(Rule::statement, &text[span.range()])
        .map_err(|error| expected::fault(error, text, span))?;
    let pair = pairs.next().expect("a statement has a kind");
    Ok(Node { pair, offset: span.start }.statement())
}

/// Where a statement stops parsing, if it does.
pub(super) fn stumble(statement: &str) -> Option<expected::Stumble> {
    Some(expected::Stumble::new(Grammar::parse(Rule::statement, statement).err()?, statement))
}

#[derive(Clone, Debug)]
pub enum Statement {
    Sections {
        names: Vec<Name>,
        capacity: Option<Number>,
        turntable: bool,
    },
    Line(Vec<Name>),
    Switch {
        toe: (Side, Name),
        legs: Vec<(Option<Side>, Name)>,
    },
    /// Rows of a sketch; `None` is a blank.
    Places(Vec<Vec<Option<Name>>>),
    Engines {
        names: Vec<Name>,
        dead: bool,
    },
    Alike(Vec<Name>),
    Set {
        names: Vec<Name>,
        attribute: String,
        value: String,
    },
    Counted(Name),
    Rule(Vec<Name>, Restriction),
    Start(Vec<Fact>),
    Goal(Vec<Fact>),
}

#[derive(Clone, Debug)]
pub enum Restriction {
    Stays { sections: Vec<Name>, inside: bool },
    Uncoupled { front: bool, rear: bool },
    Joined,
    Hauls(Number),
    SelfMoving,
}

#[derive(Clone, Debug)]
pub enum Fact {
    /// All that a section holds, from left to right.
    Standing(Vec<(Slot, Span)>, Name),
    Heading(Name, Side),
    Meets(Name, Name),
    Touches(Name, Name),
}

#[derive(Clone, Debug)]
pub enum Slot {
    Vehicle(Name, Option<Side>),
    Gap,
    Anything,
}

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Number {
    /// `usize::MAX` if it is too large to hold.
    pub value: usize,
    pub span: Span,
}

#[derive(pest_derive::Parser)]
#[grammar = "grammar/words.pest"]
#[grammar = "grammar/railway.pest"]
struct Grammar;

#[derive(Clone)]
struct Node<'a> {
    pair: Pair<'a, Rule>,
    offset: usize,
}

impl Node<'_> {
    fn statement(&self) -> Statement {
        match self.pair.as_rule() {
            kind @ (Rule::sections | Rule::turntables) => Statement::Sections {
                names: self.names(),
                capacity: self.number(),
                turntable: kind == Rule::turntables,
            },
            Rule::line => Statement::Line(self.each(Rule::name).map(|n| n.name()).collect()),
            Rule::switch => Statement::Switch {
                toe: (self.side().unwrap_or(Side::Right), self.nth_name(0)),
                legs: self.each(Rule::leg).map(|leg| (leg.side(), leg.nth_name(0))).collect(),
            },
            Rule::places => {
                let cell = |cell: Self| (cell.pair.as_rule() == Rule::name).then(|| cell.name());
                let rows = self.each(Rule::row).map(|row| row.parts().map(cell).collect());
                Statement::Places(rows.filter(|row: &Vec<_>| !row.is_empty()).collect())
            }
            kind @ (Rule::engines | Rule::dead_engines) => {
                Statement::Engines { names: self.names(), dead: kind == Rule::dead_engines }
            }
            Rule::alike => Statement::Alike(self.names()),
            Rule::set => {
                let mut words = self.parts().skip(2).map(|part| part.name().text);
                let mut word = || words.next().unwrap_or_default();
                let (attribute, value) = (word().to_lowercase(), word());
                Statement::Set { names: self.names(), attribute, value }
            }
            Rule::counted => Statement::Counted(self.nth_name(0)),
            Rule::start => Statement::Start(self.parts().filter_map(|p| p.fact()).collect()),
            Rule::goal => Statement::Goal(self.parts().filter_map(|p| p.fact()).collect()),
            _ => {
                let verb = self.parts().last().expect("a rule has a verb");
                Statement::Rule(self.names(), verb.restriction())
            }
        }
    }

    fn restriction(&self) -> Restriction {
        match (self.pair.as_rule(), self.number()) {
            (_, Some(number)) => Restriction::Hauls(number),
            (Rule::uncoupled, _) => Restriction::Uncoupled {
                front: !self.has(Rule::kw_rear),
                rear: !self.has(Rule::kw_front),
            },
            (Rule::joined, _) => Restriction::Joined,
            (Rule::self_moving, _) => Restriction::SelfMoving,
            (kind, _) => {
                Restriction::Stays { sections: self.names(), inside: kind == Rule::keeps_in }
            }
        }
    }

    fn fact(&self) -> Option<Fact> {
        Some(match self.pair.as_rule() {
            Rule::emptiness | Rule::standing => {
                let slots = self.parts().filter_map(|part| Some((part.slot()?, part.span())));
                Fact::Standing(slots.collect(), self.nth_name(0))
            }
            Rule::heading => Fact::Heading(self.nth_name(0), self.side()?),
            Rule::meeting => Fact::Meets(self.nth_name(0), self.nth_name(1)),
            Rule::touching => Fact::Touches(self.nth_name(0), self.nth_name(1)),
            _ => return None,
        })
    }

    fn slot(&self) -> Option<Slot> {
        match self.pair.as_rule() {
            Rule::vehicle => Some(Slot::Vehicle(self.nth_name(0), self.side())),
            Rule::dot => Some(Slot::Gap),
            Rule::anything => Some(Slot::Anything),
            _ => None,
        }
    }

    fn side(&self) -> Option<Side> {
        self.parts().find_map(|part| match part.pair.as_rule() {
            Rule::kw_left | Rule::faces_left => Some(Side::Left),
            Rule::kw_right | Rule::faces_right => Some(Side::Right),
            _ => None,
        })
    }

    fn number(&self) -> Option<Number> {
        let digits = self.each(Rule::number).next()?;
        let value = plain(digits.pair.as_str()).parse().unwrap_or(usize::MAX);
        Some(Number { value, span: digits.span() })
    }

    fn names(&self) -> Vec<Name> {
        let list = self.each(Rule::names).next().expect("the grammar puts a list here");
        list.each(Rule::name).map(|name| name.name()).collect()
    }

    fn nth_name(&self, index: usize) -> Name {
        self.each(Rule::name).nth(index).expect("the grammar puts a name here").name()
    }

    fn name(&self) -> Name {
        let written = self.pair.as_str();
        let is_quoted = self.pair.as_rule() == Rule::text || self.has(Rule::text);
        let text = if is_quoted { unquote(written) } else { plain(written).to_string() };
        Name { text, span: self.span() }
    }

    fn span(&self) -> Span {
        let span = self.pair.as_span();
        Span::new(self.offset + span.start(), self.offset + span.end())
    }

    fn has(&self, rule: Rule) -> bool {
        self.each(rule).next().is_some()
    }

    fn each(&self, rule: Rule) -> impl Iterator<Item = Self> {
        self.parts().filter(move |part| part.pair.as_rule() == rule)
    }

    fn parts(&self) -> impl Iterator<Item = Self> {
        self.pair.clone().into_inner().map(|pair| Self { pair, offset: self.offset })
    }
}
