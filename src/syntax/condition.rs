//! Conditions, from the parser's rules to the tree.

use super::node::Node;
use super::tree::{
    Amount, Binding, Comparator, Condition, ConditionKind, Figure, Many, Operand, Relation, Verb,
};
use super::{Rule, picture};
use crate::model::Direction;

pub fn read(node: Node) -> Condition {
    let span = node.span();
    let joints = [Rule::kw_or, Rule::kw_and, Rule::kw_not, Rule::open_paren, Rule::close_paren];
    let parts = || {
        node.children().filter(|part| !joints.contains(&part.rule())).map(read).collect::<Vec<_>>()
    };
    let not = |kind| ConditionKind::Not(Box::new(Condition { kind, span }));
    let kind = match node.rule() {
        Rule::condition | Rule::conjunction => match parts() {
            mut parts if parts.len() == 1 => return Condition { span, ..parts.remove(0) },
            parts if node.rule() == Rule::condition => ConditionKind::Or(parts),
            parts => ConditionKind::And(parts),
        },
        Rule::negation => ConditionKind::Not(Box::new(parts().remove(0))),
        Rule::quantified if node.has(Rule::kw_every) => ConditionKind::Every(binding(&node)),
        Rule::quantified if node.has(Rule::kw_no) => not(ConditionKind::Some(binding(&node))),
        Rule::quantified => ConditionKind::Some(binding(&node)),
        Rule::comparison => comparison(&node),
        Rule::claim => ConditionKind::Claim {
            many: (node.has(Rule::kw_all).then_some(Many::All))
                .or(node.has(Rule::kw_any).then_some(Many::Any)),
            subject: node.the(Rule::member).area(),
            verb: verb(&node),
        },
        _ => ConditionKind::Figure(figure(&node)),
    };
    Condition { kind, span }
}

fn binding(node: &Node) -> Binding {
    Binding {
        names: node.the(Rule::labels).names(Rule::label),
        domain: node.the(Rule::domain).areas(),
        body: Box::new(read(node.the(Rule::condition))),
    }
}

fn comparison(node: &Node) -> ConditionKind {
    let left = amount(node.the(Rule::amount));
    let (Some(sign), Some(right)) = (node.find(Rule::comparator), node.all(Rule::amount).nth(1))
    else {
        return ConditionKind::Parity { amount: left, even: node.has(Rule::kw_even) };
    };
    let comparator = match sign.text() {
        "=" => Comparator::Equal,
        "!=" | "≠" => Comparator::Unequal,
        "<" => Comparator::Less,
        "<=" | "≤" => Comparator::AtMost,
        ">" => Comparator::Greater,
        _ => Comparator::AtLeast,
    };
    ConditionKind::Compare { left, comparator, right: amount(right) }
}

fn amount(node: Node) -> Amount {
    let (mut operands, mut sign) = (Vec::new(), 1);
    for part in node.children() {
        match part.rule() {
            Rule::plus => sign = 1,
            Rule::dash => sign = -1,
            _ => operands.push((sign, operand(&part))),
        }
    }
    Amount { operands, span: node.span() }
}

fn operand(node: &Node) -> Operand {
    match node.rule() {
        Rule::count if node.has(Rule::condition) => Operand::CountWhere(binding(node)),
        Rule::count => Operand::CountIn {
            pieces: node.the(Rule::labels).names(Rule::label),
            areas: node.the(Rule::domain).areas(),
        },
        Rule::sum => Operand::Sum {
            attribute: node.names(Rule::name).pop(),
            areas: node.the(Rule::region).areas(),
        },
        Rule::property => Operand::Property {
            piece: node.the(Rule::label).name(),
            attribute: node.the(Rule::name).name(),
        },
        _ => Operand::Constant(node.value()),
    }
}

fn verb(claim: &Node) -> Verb {
    let areas = || claim.the(Rule::domain).areas();
    let meets = |relation| Verb::Meets { relation, other: claim.the(Rule::label).name() };
    let verb = claim.children().skip_while(|part| part.rule() != Rule::member).nth(1);
    match verb.map_or(Rule::EOI, |verb| verb.rule()) {
        Rule::kw_at => Verb::At([claim.names(Rule::side), claim.names(Rule::place)].concat()),
        Rule::kw_in | Rule::kw_partly => {
            Verb::In { areas: areas(), partly: claim.has(Rule::kw_partly) }
        }
        Rule::kw_is if claim.has(Rule::kw_empty) => Verb::Empty,
        Rule::kw_is if claim.has(Rule::kw_full) => Verb::Full,
        Rule::kw_is => Verb::Out,
        Rule::kw_unmoved => Verb::Unmoved { by_shape: claim.has(Rule::kw_by_shape) },
        Rule::kw_touches => meets(Relation::Touches { diagonally: claim.has(Rule::kw_diagonally) }),
        Rule::kw_sees => meets(Relation::Sees),
        Rule::kw_matches => meets(Relation::Matches),
        Rule::kw_above => meets(Relation::Next(Direction::Down)),
        Rule::kw_below => meets(Relation::Next(Direction::Up)),
        Rule::kw_left_of => meets(Relation::Next(Direction::Right)),
        Rule::kw_right_of => meets(Relation::Next(Direction::Left)),
        Rule::kw_reads => Verb::Reads {
            text: claim.the(Rule::text).name(),
            either_way: claim.has(Rule::kw_either_way),
            from_anywhere: claim.has(Rule::kw_from_anywhere),
        },
        _ => Verb::Differs(areas()),
    }
}

fn figure(node: &Node) -> Figure {
    let quarters = |part: Node| match part.rule() {
        Rule::kw_right => 1,
        Rule::kw_round => 2,
        Rule::kw_left => 3,
        _ => 0,
    };
    let turned = node.children().fold(0, |sum, part| (sum + quarters(part)) % 4);
    Figure {
        picture: node.has(Rule::picture).then(|| picture::read(node)),
        by_shape: node.has(Rule::kw_by_shape),
        mirrored: node.all(Rule::kw_mirrored).count() % 2 == 1,
        turns: if node.has(Rule::kw_any_way) { vec![0, 1, 2, 3] } else { vec![turned] },
        anywhere: node.has(Rule::kw_anywhere),
        at: node.names(Rule::place).pop(),
    }
}
