//! The pieces that a condition names, which `others` leaves out.

use super::reading::words;
use crate::syntax::tree::{Amount, Area, Binding, Condition, ConditionKind, Figure, Operand, Verb};

/// Adds each word that may be a label or a group.
pub fn subjects<'a>(condition: &'a Condition, found: &mut Vec<&'a str>) {
    match &condition.kind {
        ConditionKind::And(parts) | ConditionKind::Or(parts) => {
            parts.iter().for_each(|part| subjects(part, found))
        }
        ConditionKind::Not(inner) => subjects(inner, found),
        ConditionKind::Every(binding) | ConditionKind::Some(binding) => of_binding(binding, found),
        ConditionKind::Compare { left, right, .. } => {
            [left, right].into_iter().for_each(|side| of_amount(side, found))
        }
        ConditionKind::Parity { amount, .. } => of_amount(amount, found),
        ConditionKind::Claim { verb: Verb::Empty | Verb::Full | Verb::Differs(_), .. } => {}
        ConditionKind::Claim { verb: Verb::Reads { text, .. }, .. } => {
            found.extend(words(&text.text))
        }
        ConditionKind::Claim { subject, verb, .. } => {
            found.extend(word(subject));
            if let Verb::Meets { other, .. } = verb {
                found.push(&other.text);
            }
        }
        ConditionKind::Figure(Figure { picture: Some(picture), by_shape: false, .. }) => {
            found.extend(picture.cells.iter().filter_map(|cell| cell.0.label()));
        }
        ConditionKind::Figure(_) => {}
    }
}

fn word(area: &Area) -> Option<&str> {
    match area {
        Area::Named(name) => Some(&name.text),
        _ => None,
    }
}

fn of_binding<'a>(binding: &'a Binding, found: &mut Vec<&'a str>) {
    let mut inner = Vec::new();
    subjects(&binding.body, &mut inner);
    inner.retain(|word| binding.names.iter().all(|name| name.text != *word));
    found.extend(inner.into_iter().chain(binding.domain.iter().filter_map(word)));
}

fn of_amount<'a>(amount: &'a Amount, found: &mut Vec<&'a str>) {
    for (_, operand) in &amount.operands {
        match operand {
            Operand::Property { piece, .. } => found.push(&piece.text),
            Operand::CountIn { pieces, .. } => {
                found.extend(pieces.iter().map(|name| name.text.as_str()))
            }
            Operand::CountWhere(binding) => of_binding(binding, found),
            Operand::Constant(_) | Operand::Sum { .. } => {}
        }
    }
}
