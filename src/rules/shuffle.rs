//! A random position that legal moves can undo.

use super::{Tally, is_solved, slide, slides};
use crate::model::{Metric, Model, Position, RuleKind};

/// The end of a long random walk from the start. The same seed gives the same position.
///
/// The model must be reversible, so that the result is solvable wherever the start is.
pub fn shuffle(model: &Model, seed: u64) -> Position {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut below = |bound: usize| random.u32(..bound as u32) as usize;
    let mut position = model.start.clone();
    let count = position.spots.len();
    if count == 0 {
        return position;
    }
    // Single steps may be unable to cross a place where resting is forbidden.
    let whole_slides = model.rules.iter().any(|rule| matches!(rule.kind, RuleKind::Never { .. }));
    // A gap needs about n^2 steps to mix n tiles, and one try in n picks a tile beside it.
    let tries = (30 * count.pow(3)).clamp(2_000, 20_000_000 / count.max(100));
    let tries = if whole_slides { tries.min(5_000) } else { tries };
    let tally = Tally::new(model);
    for tried in 0..2 * tries {
        if tried >= tries && !is_solved(model, &position) {
            break;
        }
        let piece = below(count);
        if whole_slides {
            let mut slides = slides(model, &position, piece, &tally, Metric::Piece);
            if !slides.is_empty() {
                position = slides.swap_remove(below(slides.len())).1;
            }
            continue;
        }
        let strides = slide::strides(model, &position, piece);
        if !strides.is_empty() {
            // A refused step changes nothing.
            let stride = strides[below(strides.len())];
            slide::advance(model, &mut position, piece, None, stride, &mut |_| {}).ok();
        }
    }
    position
}
