//! The spots and steps of one class as masks, and the slides that they make up.

use smallvec::SmallVec;

use super::pattern::{Pattern, places_of};
use crate::compile::Class;
use crate::model::{Metric, Model, PlaceId, Position, SpotId, Way};
use crate::rules;

/// A bit for each place that a pattern's puzzle uses.
pub type Places = u128;

/// The bits of a mask, and so the most places of a pattern and the most spots of a class.
pub const MOST: usize = Places::BITS as usize;

/// Gives places their bits, those that the filler can reach first.
pub struct Numbering {
    bits: Vec<Places>,
    is_wall: Vec<bool>,
    /// Where the filler can be.
    pub area: Places,
}

impl Numbering {
    /// `None` if there are too many places.
    pub fn new(pattern: &Pattern) -> Option<Self> {
        let (model, mut is_wall) = (pattern.model, vec![false; pattern.model.board.len()]);
        pattern.walls().into_iter().for_each(|place| is_wall[place] = true);
        let mut bits = vec![0; model.board.len()];
        let used = places_of(model, pattern.dissolved().chain(pattern.kept()));
        for (place, bit) in used.into_iter().filter(|&place| !is_wall[place]).zip(0..) {
            bits[place] = Places::checked_shl(1, bit)?;
        }
        let numbering = Self { bits, is_wall, area: 0 };
        Some(Self { area: numbering.mask(&places_of(model, pattern.dissolved())), ..numbering })
    }

    pub fn mask(&self, places: &[PlaceId]) -> Places {
        places.iter().fold(0, |mask, &place| mask | self.bits[place])
    }

    /// `None` if the places are never all free.
    fn needs(&self, places: &[PlaceId]) -> Option<Places> {
        places.iter().all(|&place| !self.is_wall[place]).then(|| self.mask(places))
    }
}

/// One spot of a class.
#[derive(Default)]
pub struct Lie {
    pub cover: Places,
    pub steps: SmallVec<[Step; 4]>,
}

pub struct Step {
    /// The places that it newly takes or sweeps.
    pub needs: Places,
    to: usize,
    way: Way,
}

/// The spots of a class. The steps through pockets are those that it has in `position`.
pub fn lies(
    model: &Model,
    numbering: &Numbering,
    class: &Class,
    mut position: Position,
) -> Vec<Lie> {
    let piece = class.pieces[0];
    let lie = |&spot: &SpotId| {
        position.spots[piece] = spot;
        let Some(cover) = numbering.needs(&model.spots[spot].places) else { return Lie::default() };
        let steps = rules::strides(model, &position, piece).into_iter().filter_map(|stride| {
            let mut own = model.spots[spot].steps.iter();
            let own = own.find(|step| (step.way, step.to) == (stride.way, stride.to));
            let swept = numbering.needs(own.map_or(&[], |step| &step.swept))?;
            let touches = numbering.needs(&model.spots[stride.to].places)? | swept;
            Some(Step { needs: touches & !cover, to: class.index_of(stride.to)?, way: stride.way })
        });
        Lie { cover, steps: steps.collect() }
    };
    class.spots.iter().map(lie).collect()
}

/// Calls `visit` with each spot that one move leads to, and the places on a way there.
#[inline]
pub fn slide(
    metric: Metric,
    lies: &[Lie],
    from: usize,
    occupied: Places,
    visit: impl FnMut(usize, Places),
) {
    let mut slide =
        Slide { metric, lies, others: occupied & !lies[from].cover, seen: 1 << from, visit };
    for step in lies[from].steps.iter().filter(|step| step.needs & occupied == 0) {
        // Two lines may cross, and each must go on from there.
        if metric != Metric::Piece {
            slide.seen = 1 << from;
        }
        slide.take(step, 0);
    }
}

struct Slide<'a, F> {
    metric: Metric,
    lies: &'a [Lie],
    others: Places,
    /// A bit for each spot.
    seen: u128,
    visit: F,
}

impl<F: FnMut(usize, Places)> Slide<'_, F> {
    fn take(&mut self, step: &Step, passed: Places) {
        if self.seen >> step.to & 1 != 0 {
            return;
        }
        self.seen |= 1 << step.to;
        let passed = passed | step.needs;
        (self.visit)(step.to, passed);
        for next in &self.lies[step.to].steps {
            if next.needs & self.others == 0 && goes_on(self.metric, step, next) {
                self.take(next, passed);
            }
        }
    }
}

/// As [`slide`], but with only the places that are on every way to the spot.
pub fn bottlenecks(
    metric: Metric,
    lies: &[Lie],
    from: usize,
    occupied: Places,
    mut visit: impl FnMut(usize, Places),
) {
    let is_open = |step: &&Step| step.needs & occupied & !lies[from].cover == 0;
    let first = lies[from].steps.iter().filter(is_open).map(|step| (step, step.needs));
    let (mut waiting, mut reached) =
        (SmallVec::<[_; 8]>::from_iter(first), SmallVec::<[_; 8]>::new());
    while let Some((step, mut passed)) = waiting.pop() {
        let is_alike = |(own, _): &&mut (&Step, Places)| {
            own.to == step.to && (metric == Metric::Piece || own.way == step.way)
        };
        match reached.iter_mut().find(is_alike) {
            Some((_, known)) if *known & !passed == 0 => continue,
            Some((_, known)) => {
                *known &= passed;
                passed = *known;
            }
            None => reached.push((step, passed)),
        }
        let onward = lies[step.to].steps.iter().filter(|next| goes_on(metric, step, next));
        waiting.extend(onward.filter(is_open).map(|next| (next, passed | next.needs)));
    }
    let elsewhere = reached.into_iter().filter(|(step, _)| step.to != from);
    elsewhere.for_each(|(step, passed)| visit(step.to, passed));
}

/// Whether two steps in a row are one move.
#[inline]
fn goes_on(metric: Metric, step: &Step, next: &Step) -> bool {
    match metric {
        Metric::Piece => true,
        Metric::Straight => next.way == step.way,
        _ => false,
    }
}
