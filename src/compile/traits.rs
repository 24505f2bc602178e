//! What a search may assume about the moves.

use super::class::Class;
use crate::model::{Metric, Model, Position, Rule, RuleKind, SpotId};
use crate::rules;

#[derive(Clone, Copy, Debug)]
pub struct Traits {
    /// Every move costs 1.
    pub unit_cost: bool,
    /// Every move costs 1, and can be undone by one move.
    pub reversible: bool,
}

impl Traits {
    pub(super) fn of(
        model: &Model,
        metric: Metric,
        classes: &[Class],
        starts: &[Position],
    ) -> Self {
        let reprices = |rule: &Rule| match rule.kind {
            RuleKind::Free | RuleKind::CountsCrossing(_) => true,
            // A piece that may not stop takes several steps, or lines, in one move.
            RuleKind::Turns { .. } | RuleKind::Never { in_passing: false, .. } => {
                metric != Metric::Piece
            }
            RuleKind::PushedBy(_) => metric != Metric::Walk,
            _ => false,
        };
        let unit_cost = !model.rules.iter().any(reprices);

        // A piece can leave a forbidden position, if it is ever in one, and cannot go back to it.
        let lasts = |rule: &Rule| match &rule.kind {
            RuleKind::Turns { .. } | RuleKind::PushedBy(_) => true,
            RuleKind::Never { condition, .. } => {
                rule.pieces.len() < model.pieces.len()
                    || starts.iter().any(|start| rules::holds(model, start, condition))
            }
            _ => false,
        };
        let two_way = |&from: &SpotId| model.pocket_at(from).is_none() && model.is_two_way(from);
        // A partition may come between the pieces of a group.
        let parts_groups = metric == Metric::Group && !model.board.walls.is_empty();
        let reversible = unit_cost
            && !parts_groups
            && model.goal.waypoints.is_empty()
            && !model.rules.iter().any(lasts)
            && classes.iter().flat_map(|class| &class.spots).all(two_way);
        Self { unit_cost, reversible }
    }
}

/// Whether a piece may take any step that is not blocked, at the plain price.
pub fn steps_say_all(model: &Model) -> bool {
    // Rests make no difference where nothing is judged at them.
    let is_plain = |rule: &Rule| rule.kind.is_standing() || matches!(rule.kind, RuleKind::Pace(_));
    model.rules.iter().all(is_plain)
}
