//! Slides on whose way a `never` or a waypoint must be judged, step by step.
//!
//! Most conditions are about a few pieces, so most slides cannot change them, and stay in the hot
//! loop.

use super::bits::Bits;
use super::cpu::Cpu;
use super::moves::{Layout, Scratch, Slide};
use super::pass::{PASS, Pass};
use super::steps::StepMasks;
use super::{Bitboards, Field, Gait};
use crate::compile::class::Class;
use crate::compile::predicate::Arrangement;
use crate::compile::{Predicate, Successors};
use crate::model::{Condition, Model, PieceId, PlaceId, Properties, RuleKind, SpotId};

pub struct Watch {
    waypoints: Vec<Predicate>,
    /// One for each class.
    concerns: Vec<Concern>,
    /// For each piece.
    slots: Vec<usize>,
}

struct Concern {
    no_passing: Predicate,
    no_resting: Predicate,
    /// A bit for each stage at which the class has something to be judged.
    stages: u64,
}

/// Where the piece in hand has been.
#[derive(Default)]
pub struct Trail<const N: usize> {
    /// For each stage, a bit for each index.
    seen: Vec<Bits<N>>,
    /// Indices and stages: those to go on from, and those where it may rest.
    open: Vec<(usize, usize)>,
    rests: Vec<(usize, usize)>,
    /// For each position of the pass, the stages that some piece has reached by going out and back.
    pub returns: Vec<u64>,
}

impl Watch {
    pub fn new(model: &Model, classes: &[Class], properties: Properties) -> Self {
        let waypoints = || model.goal.waypoints.iter().map(|point| &point.condition);
        let concern = |class: &Class| {
            let never = |passing: bool| {
                let rules =
                    model.rules_of(class.pieces[0]).filter_map(|(_, rule)| match &rule.kind {
                        RuleKind::Never { condition, in_passing } if *in_passing == passing => {
                            Some(condition)
                        }
                        _ => None,
                    });
                // Where every move can be undone, no move begins in a forbidden position.
                let matters =
                    |never: &&_| !properties.reversible || can_change(model, class, never);
                Predicate::any(model, rules.filter(matters))
            };
            let (no_passing, no_resting) = (never(true), never(false));
            let always = !(no_passing.is_always_false() && no_resting.is_always_false());
            let stages =
                waypoints().enumerate().filter(|(_, point)| can_change(model, class, point));
            let stages = stages.fold(0, |all, (stage, _)| all | 1 << stage);
            Concern { no_passing, no_resting, stages: if always { u64::MAX } else { stages } }
        };
        let mut slots = vec![0; model.pieces.len()];
        for (slot, &piece) in classes.iter().flat_map(|class| &class.pieces).enumerate() {
            slots[piece] = slot;
        }
        let waypoints = waypoints().map(|point| Predicate::all(model, [point])).collect();
        Self { waypoints, concerns: classes.iter().map(concern).collect(), slots }
    }

    #[inline(always)]
    pub fn may_concern(&self, field: &Field) -> bool {
        self.concerns[field.id].stages != 0
    }
}

/// False only if no move of the class can make `condition` true, or false.
fn can_change(model: &Model, class: &Class, condition: &Condition) -> bool {
    let names = |pieces: &[PieceId]| class.kin.iter().any(|piece| pieces.contains(piece));
    let part = |part: &Condition| can_change(model, class, part);
    match condition {
        Condition::All(parts) | Condition::Any(parts) => parts.iter().any(part),
        Condition::Not(inner) => part(inner),
        Condition::At { pieces, .. } => names(pieces),
        Condition::Empty(places) => {
            (class.spots.iter().flat_map(|&spot| &model.spots[spot].places))
                .any(|place| places.binary_search(place).is_ok())
        }
        Condition::Meet { first, second, meetings } => {
            names(first)
                || names(second)
                || meetings.iter().any(|meeting| !meeting.clear.is_empty())
        }
        Condition::Compare { sum, test: _ } => {
            sum.terms.iter().any(|term| names(&term.pieces))
                || sum.truths.iter().any(|truth| part(&truth.1))
        }
    }
}

impl<const N: usize> Bitboards<'_, N> {
    /// Finishes those of the first `count` slides that must be watched. Gives how many are left.
    #[inline(always)]
    pub(super) fn move_watched<const K: usize, C: Cpu>(
        &self,
        field: &Field,
        count: usize,
        scratch: &mut Scratch<N, K>,
        out: &mut Successors,
    ) -> usize {
        let Scratch { pass, slides, first, parents, trail, .. } = scratch;
        let (layout, mut left) = (Layout::of(self, field, field.held), 0);
        trail.returns.resize(PASS, 0);
        trail.seen.resize(self.watch.waypoints.len() + 1, Bits::NONE);
        for turn in 0..count {
            let slide = slides[turn];
            let key = pass.keys[usize::from(slide.parent)];
            let stage = self.stage.get(&key.0);
            if self.watch.concerns[field.id].stages >> stage & 1 == 0 {
                slides[left] = slide;
                left += 1;
                continue;
            }
            let slider = Slider { boards: self, field, pass, slide: &slide, to: slide.from.into() };
            slider.find_rests::<C>(stage, trail);
            let (words, parents) = layout.room(trail.rests.len(), out, *first, parents);
            for (made, &(to, stage)) in trail.rests.iter().enumerate() {
                let key = layout.key::<C>(&slide, pass, to, self.stage.put(key, stage));
                key.write(&mut words[made * layout.width..]);
                parents[made] = slide.parent;
            }
            out.len += trail.rests.len();
        }
        left
    }
}

/// A position of a pass, with one piece taken to the index `to`.
#[derive(Clone, Copy)]
struct Slider<'a, const N: usize, const K: usize> {
    boards: &'a Bitboards<'a, N>,
    field: &'a Field,
    pass: &'a Pass<N, K>,
    slide: &'a Slide<N, K>,
    to: usize,
}

impl<const N: usize, const K: usize> Slider<'_, N, K> {
    #[inline(always)]
    fn find_rests<C: Cpu>(self, stage: usize, trail: &mut Trail<N>) {
        let (steps, others) = (StepMasks::of(self.boards, self.field), self.slide.others);
        trail.rests.clear();
        trail.seen[stage..].fill(Bits::NONE);
        trail.seen[stage].insert(self.to);
        if self.field.gait == Gait::Line {
            // A lap of a ring that passes no waypoint leads to nothing new.
            let longest =
                (trail.seen.len() - stage) * self.boards.classes[self.field.id].spots.len();
            for line in steps.lines(self.to, others) {
                line.take(longest)
                    .try_fold(stage, |stage, to| Self { to, ..self }.arrive(stage, trail));
            }
            trail.open.clear();
            return;
        }
        let mut next = Some((self.to, stage));
        while let Some((from, stage)) = next {
            let mut ahead = steps.beside::<C>(from, others) & !trail.seen[stage];
            while ahead.any() {
                let to = ahead.lowest();
                ahead = ahead ^ Bits::one(to);
                Self { to, ..self }.arrive(stage, trail);
            }
            if self.field.gait == Gait::Step {
                trail.open.clear();
            }
            next = trail.open.pop();
        }
    }

    /// Notes the step that has brought the piece here, and gives the stage after it, if it is legal.
    #[inline(always)]
    fn arrive(&self, mut stage: usize, trail: &mut Trail<N>) -> Option<usize> {
        let Watch { waypoints, concerns, .. } = &self.boards.watch;
        let Concern { no_passing, no_resting, .. } = &concerns[self.field.id];
        if no_passing.holds(self) {
            return None;
        }
        stage += waypoints[stage..].iter().take_while(|point| point.holds(self)).count();
        if trail.seen[stage].insert(self.to) {
            trail.open.push((self.to, stage));
            if !no_resting.holds(self) && self.is_first_here(stage, trail) {
                trail.rests.push((self.to, stage));
            }
        }
        Some(stage)
    }

    /// Any of several pieces may pass a waypoint and go back, which makes one position.
    #[inline(always)]
    fn is_first_here(&self, stage: usize, trail: &mut Trail<N>) -> bool {
        let returns = &mut trail.returns[usize::from(self.slide.parent)];
        self.to != usize::from(self.slide.from)
            || std::mem::replace(returns, *returns | 1 << stage) >> stage & 1 == 0
    }
}

impl<const N: usize, const K: usize> Arrangement for Slider<'_, N, K> {
    #[inline]
    fn spot_of(&self, piece: PieceId) -> SpotId {
        let Self { boards, field, pass, slide, to } = *self;
        let slot = boards.watch.slots[piece];
        let lie =
            usize::from(boards.slots[slot].base + pass.indices[slot][usize::from(slide.parent)]);
        let is_in_hand = lie == field.base + usize::from(slide.from);
        boards.entries[if is_in_hand { field.base + to } else { lie }].spot
    }

    #[inline]
    fn are_free(&self, places: &[PlaceId]) -> bool {
        let occupied = self.slide.others | self.boards.entries[self.field.base + self.to].cover;
        !places
            .iter()
            .filter_map(|&place| self.boards.places.bit(place))
            .any(|bit| occupied.has(bit))
    }
}
