//! The moves of a warehouse: one step of the keeper, or all the pushes that count as one move.

use std::collections::VecDeque;

use foldhash::HashSet;

use super::{Job, Tables};
use crate::model::{Metric, Model, Move, PieceId, Position, SpotId, Step, Stride, Way};
use crate::rules::{self, Tally};

#[derive(Clone, Copy)]
pub struct Keeper {
    piece: PieceId,
    /// Pushing is the only rule, and every piece takes one cell.
    is_plain: bool,
}

/// A step of the keeper's, or a push with what may follow it at no further cost.
#[derive(Clone)]
pub struct Errand {
    pub path: Vec<Stride>,
    pub after: Position,
    pub cost: u32,
}

impl Keeper {
    pub fn of(model: &Model) -> Option<Self> {
        let is_plain = model.rules.len() == 1
            && model.goal.waypoints.is_empty()
            && model.spots.iter().enumerate().all(|(id, spot)| {
                spot.places.len() <= 1
                    && model.pocket_at(id).is_none()
                    && spot.steps.iter().all(|step| step.swept.is_empty())
            });
        model.keeper().map(|piece| Self { piece, is_plain })
    }
}

/// Every errand from a position, straight from the rules. One that pushes ends with a push.
pub fn errands(model: &Model, metric: Metric, from: &Position) -> Vec<Errand> {
    let Some(keeper) = model.keeper() else { return Vec::new() };
    let onward = |errand: &Errand, tally: &Tally| -> Vec<(Errand, Tally, Option<PieceId>)> {
        let take = |stride| {
            let (mut tally, before) = (tally.clone(), &errand.after);
            let step = Move::Slide { piece: keeper, path: vec![stride] };
            let after = tally.play(model, before, &step).ok()?;
            let pushed = (0..after.spots.len())
                .find(|&piece| piece != keeper && after.spots[piece] != before.spots[piece]);
            let path = [&errand.path[..], &[stride]].concat();
            Some((Errand { path, after, cost: tally.counts.get(metric)? }, tally, pushed))
        };
        rules::strides(model, &errand.after, keeper).into_iter().filter_map(take).collect()
    };
    let mut found = Vec::new();
    let idle = Errand { path: Vec::new(), after: from.clone(), cost: 0 };
    for (first, tally, pushed) in onward(&idle, &Tally::new(model)) {
        found.push(first.clone());
        if first.cost == 0 || !matches!(metric, Metric::Piece | Metric::Straight) {
            continue;
        }
        let mut seen = HashSet::default();
        let mut open = VecDeque::from([(first, tally)]);
        while let Some((errand, tally)) = open.pop_front() {
            for (next, tally, moved) in onward(&errand, &tally) {
                if next.cost == errand.cost
                    && (moved.is_none() || moved == pushed)
                    && seen.insert((next.after.clone(), tally.run.clone()))
                {
                    found.extend(moved.map(|_| next.clone()));
                    open.push_back((next, tally));
                }
            }
        }
    }
    found
}

impl Tables<'_> {
    pub(super) fn keeper_moves(&self, job: &mut Job, keeper: Keeper) {
        let (model, first) = (self.model, job.out.len);
        if !keeper.is_plain {
            for Errand { after, cost, .. } in errands(model, self.metric, &job.spread.position) {
                job.out.push(&self.packing.pack(&after).expect("pieces keep to their spots"), cost);
            }
            return job.out.drop_repeats(first);
        }
        let home = job.spread.position.spots[keeper.piece];
        job.spread.lift(model, keeper.piece);
        for step in &model.spots[home].steps {
            match job.spread.holder(self.place_of(step.to)) {
                None => {
                    job.spread.position.spots[keeper.piece] = step.to;
                    self.emit(job, &[keeper.piece], 0, u32::from(self.metric == Metric::Walk));
                }
                Some(piece) if model.rules[0].binds(piece) => {
                    self.pushes(job, [keeper.piece, piece], step);
                }
                Some(_) => {}
            }
        }
        job.spread.put(model, keeper.piece, home);
        if self.metric == Metric::Piece {
            job.out.drop_repeats(first);
        }
    }

    /// The push by `first`, and those of the same box that the metric counts with it.
    fn pushes(&self, job: &mut Job, movers @ [keeper, piece]: [PieceId; 2], first: &Step) {
        let (model, home) = (self.model, job.spread.position.spots[piece]);
        job.spread.lift(model, piece);
        let mut seen = HashSet::default();
        let mut open = Vec::new();
        open.extend(self.shoved(job, home, first.way).map(|to| (first.to, to, true)));
        while let Some((stand, at, has_pushed)) = open.pop() {
            if has_pushed {
                (job.spread.position.spots[keeper], job.spread.position.spots[piece]) = (stand, at);
                self.emit(job, &movers, 0, 1);
            }
            let goes_on = |step: &&Step| match self.metric {
                Metric::Piece => true,
                Metric::Straight => step.way == first.way,
                _ => false,
            };
            for step in model.spots[stand].steps.iter().filter(goes_on) {
                let next = if self.place_of(step.to) == self.place_of(at) {
                    self.shoved(job, at, step.way).map(|to| (step.to, to, true))
                } else {
                    let is_free = job.spread.holder(self.place_of(step.to)).is_none();
                    (is_free && self.metric == Metric::Piece).then_some((step.to, at, false))
                };
                open.extend(next.filter(|&next| seen.insert(next)));
            }
        }
        job.spread.put(model, piece, home);
    }

    fn shoved(&self, job: &Job, at: SpotId, way: Way) -> Option<SpotId> {
        let step = self.model.spots[at].steps.iter().find(|step| step.way == way)?;
        job.spread.holder(self.place_of(step.to)).is_none().then_some(step.to)
    }

    fn place_of(&self, spot: SpotId) -> usize {
        self.model.spots[spot].places[0]
    }
}
