//! One piece, step by step from one rest to the next.

use super::route::Route;
use super::warehouse::is_box;
use super::{Refusal, holds, pocket, stage_after};
use crate::model::{
    Model, Pace, PieceId, PlaceId, Position, RuleId, RuleKind, SpotId, Step, Stride, Way,
};

/// One step of one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift {
    pub piece: PieceId,
    pub from: SpotId,
    pub to: SpotId,
    pub way: Way,
}

pub(super) fn play(
    model: &Model,
    from: &Position,
    piece: PieceId,
    path: &[Stride],
    seen: &mut dyn FnMut(Shift),
) -> Result<Position, Refusal> {
    if path.is_empty() {
        return Err(Refusal::NoWay);
    }
    may_start(model, from, piece)?;
    let mut position = from.clone();
    let mut last = None;
    for &stride in path {
        advance(model, &mut position, piece, last, stride, seen)?;
        last = Some(stride.way);
    }
    // Going out and back would be a way to pass one's turn.
    if let Some(rule) = turn_order(model).filter(|_| position == *from) {
        return Err(Refusal::Rule(rule));
    }
    finish(model, &mut position, &[piece])?;
    Ok(position)
}

/// The steps that the board allows `piece` from where it lies, whether or not they are blocked.
pub fn strides(model: &Model, position: &Position, piece: PieceId) -> Vec<Stride> {
    let steps = steps(model, position, piece);
    steps.map(|step| Stride { way: step.way, to: step.to }).collect()
}

/// The step along `way`, or what on the board forbids it. Other pieces are not looked at.
pub fn stride_along(
    model: &Model,
    position: &Position,
    piece: PieceId,
    way: Way,
) -> Result<Stride, Refusal> {
    step_along(model, position, piece, way).map(|step| Stride { way, to: step.to })
}

/// The steps of `piece` along `way`, for as long as the board allows: on a ring, without end.
pub fn line<'a>(
    model: &'a Model,
    from: &Position,
    piece: PieceId,
    way: Way,
) -> impl Iterator<Item = Stride> + use<'a> {
    let mut ahead = from.clone();
    std::iter::from_fn(move || {
        let stride = stride_along(model, &ahead, piece, way).ok()?;
        ahead.spots[piece] = stride.to;
        Some(stride)
    })
}

/// Pocket steps come first: at a pocket's mouth, the plain step the same way is always blocked.
fn steps<'a>(
    model: &'a Model,
    position: &Position,
    piece: PieceId,
) -> impl Iterator<Item = Step> + use<'a> {
    let standing = model.spots[position.spots[piece]].steps.iter().cloned();
    pocket::steps(model, position, piece).into_iter().chain(standing)
}

pub(super) fn step_along(
    model: &Model,
    position: &Position,
    piece: PieceId,
    way: Way,
) -> Result<Step, Refusal> {
    let found = steps(model, position, piece).find(|step| step.way == way);
    found.ok_or_else(|| why_not(model, position, piece, way))
}

fn why_not(model: &Model, position: &Position, piece: PieceId, way: Way) -> Refusal {
    let route = Route::new(&model.board, &model.rules, piece);
    let places = model.places_of(position, piece);
    match (places, route.may_head(places, way)) {
        (_, Err(refusal @ Refusal::Rule(_))) => refusal,
        ([], _) => Refusal::Out,
        _ => match route.slide(places, way) {
            Err(refusal) => refusal,
            Ok(_) => route.passage(places[0]).map_or(Refusal::NoWay, Refusal::Rule),
        },
    }
}

/// Whether it is this piece's turn, and it moves by itself.
pub(super) fn may_start(model: &Model, position: &Position, piece: PieceId) -> Result<(), Refusal> {
    let forbids = |kind: &RuleKind| match kind {
        RuleKind::Turns { order, .. } => !order[position.turn].contains(&piece),
        RuleKind::PushedBy(keeper) => *keeper != piece,
        _ => false,
    };
    let rule = model.rules.iter().position(|rule| forbids(&rule.kind));
    rule.map_or(Ok(()), |rule| Err(Refusal::Rule(rule)))
}

/// Takes one step of a slide whose last step was along `last`.
pub(super) fn advance(
    model: &Model,
    position: &mut Position,
    piece: PieceId,
    last: Option<Way>,
    stride: Stride,
    seen: &mut dyn FnMut(Shift),
) -> Result<(), Refusal> {
    if let Some(last) = last {
        pause(model, position, &[piece], last != stride.way)?;
    }
    let step = steps(model, position, piece)
        .find(|step| step.way == stride.way && step.to == stride.to)
        .ok_or_else(|| why_not(model, position, piece, stride.way))?;
    let mut movers = smallvec::SmallVec::<[PieceId; 2]>::from_slice(&[piece]);
    if let Some((by, at)) = obstacle(model, position, &[piece], &step) {
        if !is_box(model, by) {
            return Err(Refusal::Blocked { by, at });
        }
        push(model, position, by, step.way, seen)
            .map_err(|why| Refusal::Stuck { piece: by, why: Box::new(why) })?;
        movers.push(by);
    }
    shift(position, piece, &step, seen);
    pass(model, position, &movers)
}

fn push(
    model: &Model,
    position: &mut Position,
    piece: PieceId,
    way: Way,
    seen: &mut dyn FnMut(Shift),
) -> Result<(), Refusal> {
    let step = step_along(model, position, piece, way)?;
    if let Some((by, at)) = obstacle(model, position, &[piece], &step) {
        return Err(Refusal::Blocked { by, at });
    }
    shift(position, piece, &step, seen);
    Ok(())
}

pub(super) fn shift(
    position: &mut Position,
    piece: PieceId,
    step: &Step,
    seen: &mut dyn FnMut(Shift),
) {
    seen(Shift { piece, from: position.spots[piece], to: step.to, way: step.way });
    position.spots[piece] = step.to;
}

/// A piece that is not one of `movers` and lies where `step` needs room.
pub(super) fn obstacle(
    model: &Model,
    position: &Position,
    movers: &[PieceId],
    step: &Step,
) -> Option<(PieceId, PlaceId)> {
    let needed = |place: &&PlaceId| {
        step.swept.contains(place) || model.spots[step.to].places.contains(place)
    };
    (0..position.spots.len()).filter(|other| !movers.contains(other)).find_map(|other| {
        model.places_of(position, other).iter().find(needed).map(|&at| (other, at))
    })
}

/// Judges the position that a step has just made.
pub(super) fn pass(
    model: &Model,
    position: &mut Position,
    movers: &[PieceId],
) -> Result<(), Refusal> {
    // A keeper and its box rest after every step, since a move list may stop at any of them.
    judge(model, position, movers, model.keeper().is_some())?;
    position.stage = stage_after(model, position);
    Ok(())
}

/// Between two steps of one move: makes the rest that a rule of pace demands there.
pub(super) fn pause(
    model: &Model,
    position: &Position,
    movers: &[PieceId],
    at_corner: bool,
) -> Result<(), Refusal> {
    let demands = |kind: &RuleKind| match kind {
        RuleKind::Pace(pace) => at_corner || *pace == Pace::Single,
        _ => false,
    };
    let mut rules = movers.iter().flat_map(|&piece| model.rules_of(piece));
    match rules.find(|rule| demands(&rule.1.kind)) {
        None => Ok(()),
        Some((rule, _)) if turn_order(model).is_some() => Err(Refusal::Rule(rule)),
        Some(_) => judge(model, position, movers, true),
    }
}

/// Ends a move: judges the rest, and passes the turn on.
pub(super) fn finish(
    model: &Model,
    position: &mut Position,
    movers: &[PieceId],
) -> Result<(), Refusal> {
    judge(model, position, movers, true)?;
    for rule in &model.rules {
        if let RuleKind::Turns { order, repeat_from } = &rule.kind {
            let next = position.turn + 1;
            position.turn = if next < order.len() { next } else { *repeat_from };
        }
    }
    Ok(())
}

pub(super) fn turn_order(model: &Model) -> Option<RuleId> {
    model.rules.iter().position(|rule| matches!(rule.kind, RuleKind::Turns { .. }))
}

fn judge(
    model: &Model,
    position: &Position,
    movers: &[PieceId],
    resting: bool,
) -> Result<(), Refusal> {
    let broken = model.rules.iter().position(|rule| match &rule.kind {
        RuleKind::Never { condition, in_passing } => {
            (resting || *in_passing)
                && movers.iter().any(|&piece| rule.binds(piece))
                && holds(model, position, condition)
        }
        _ => false,
    });
    broken.map_or(Ok(()), |rule| Err(Refusal::Rule(rule)))
}
