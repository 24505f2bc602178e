//! A random position that legal moves can undo.
//!
//! Files keep solutions to their shuffles, so no change here may alter what a seed gives.

use super::{Tally, is_solved, slide, slides};
use crate::model::{Metric, Model, PieceId, Position};

/// Most tries are blocked, and those cost little.
const MOST_TRIES: usize = 2_000_000;
/// A step that is put to the rules looks at every piece. This bounds steps times pieces.
const MOST_WORK: usize = 20_000_000;
const MOST_WHOLE_SLIDES: usize = 5_000;

/// The end of a long random walk from the start. The same seed gives the same position.
///
/// The model must be reversible, so that the result is solvable wherever the start is.
pub fn shuffle(model: &Model, seed: u64) -> Position {
    let count = model.start.spots.len();
    if count == 0 {
        return model.start.clone();
    }
    // Single steps may be unable to cross a place where resting is forbidden.
    let whole_slides = model.has_nevers();
    let tries = shuffle_tries(count);
    let most_judged = MOST_WORK / count.max(100);
    let most_judged = if whole_slides { most_judged.min(MOST_WHOLE_SLIDES) } else { most_judged };

    let mut walk = Walk::new(model, seed);
    for tried in 0.. {
        let rounds = (tried / tries).max(walk.judged / most_judged);
        // A walk that ends on the goal goes on, for as long again at most.
        if rounds == 2 || rounds == 1 && !is_solved(model, &walk.position) {
            break;
        }
        let piece = walk.below(count);
        if whole_slides { walk.try_slide(piece) } else { walk.try_step(piece) }
    }
    walk.position
}

/// A gap needs about n^2 steps to mix n tiles, and one try in n picks a tile beside it.
pub fn shuffle_tries(pieces: usize) -> usize {
    pieces.saturating_pow(3).saturating_mul(30).clamp(2_000, MOST_TRIES)
}

struct Walk<'a> {
    model: &'a Model,
    position: Position,
    random: fastrand::Rng,
    /// The piece on each place, kept by `try_step` to pass over blocked steps quickly.
    occupants: Vec<Option<PieceId>>,
    /// How many tries were put to the rules.
    judged: usize,
}

impl<'a> Walk<'a> {
    fn new(model: &'a Model, seed: u64) -> Self {
        let (position, random) = (model.start.clone(), fastrand::Rng::with_seed(seed));
        Self { model, occupants: model.occupants(&position), position, random, judged: 0 }
    }

    /// By way of `u32`, so that it is the same on every machine.
    fn below(&mut self, bound: usize) -> usize {
        self.random.u32(..bound as u32) as usize
    }

    fn cover(&mut self, piece: PieceId, with: Option<PieceId>) {
        for &place in self.model.places_of(&self.position, piece) {
            self.occupants[place] = with;
        }
    }

    fn try_slide(&mut self, piece: PieceId) {
        self.judged += 1;
        let tally = Tally::new(self.model);
        let mut slides = slides(self.model, &self.position, piece, &tally, Metric::Piece);
        if !slides.is_empty() {
            self.position = slides.swap_remove(self.below(slides.len())).1;
        }
    }

    fn try_step(&mut self, piece: PieceId) {
        let strides = slide::strides(self.model, &self.position, piece);
        if strides.is_empty() {
            return;
        }
        let stride = strides[self.below(strides.len())];
        if !self.model.is_free(&self.occupants, piece, stride.to) {
            return;
        }
        self.judged += 1;
        self.cover(piece, None);
        // A refused step changes nothing.
        slide::advance(self.model, &mut self.position, piece, None, stride, &mut |_| {}).ok();
        self.cover(piece, Some(piece));
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_tiles_of_a_large_board_stray_far() {
        let rows: Vec<String> = (0..8)
            .map(|row| (1..=8).map(|column| format!("{} ", row * 8 + column)).collect())
            .collect();
        let text = format!("start {{ {} }}\ngoal 1 at h8", rows.join("/").replace("64", "."));
        let puzzle = crate::lower::puzzle(&text);
        let model = puzzle.model();
        let cell = |position, piece| model.places_of(position, piece)[0];
        let shuffled = super::shuffle(model, 0);
        let distance = |piece| {
            let (from, to) = (cell(&model.start, piece), cell(&shuffled, piece));
            (from / 8).abs_diff(to / 8) + (from % 8).abs_diff(to % 8)
        };
        // An even draw averages 5.25 a tile.
        assert!((0..63).map(distance).sum::<usize>() > 63 * 9 / 2);
    }
}
