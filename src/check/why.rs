//! Why no reading of a token is legal, and what would have been.

use foldhash::HashMap;
use itertools::Itertools;

use super::action::{Action, Course, Want, Who};
use super::readings::Scene;
use super::{Notation, railway, warehouse, write};
use crate::diagnostic::listed;
use crate::model::{Direction, Move, PieceId, PlaceId, Stride, Way};
use crate::rules::warehouse::is_box;
use crate::rules::{self, Refusal};

/// How many legal moves are listed, and how many reasons.
const MOST_MOVES: usize = 15;
const MOST_REASONS: usize = 4;

/// The reason in plain words.
pub fn why(scene: Scene, action: &Action, notation: Notation) -> String {
    let Scene { model, position, .. } = scene;
    if let Some(who) = action.movers().iter().find(|who| who.among(model, position).is_empty()) {
        return absent(scene, who);
    }
    match action {
        Action::Slide(who, Course::Line { directions, .. })
            if who.pieces.len() > 1 && notation.is_letters() =>
        {
            let direction = directions[0];
            match notation {
                Notation::Gap => format!("the gap cannot move {}", direction.opposite().word()),
                _ => format!("no piece can move {}", direction.word()),
            }
        }
        Action::Slide(who, course) => match who.among(model, position)[..] {
            [piece] => slide(scene, piece, course),
            ref twins => {
                let reason = |&piece: &PieceId| {
                    let at = model.places_of(position, piece).iter().min();
                    let at =
                        at.map_or("off the board".into(), |&at| format!("at {}", name(scene, at)));
                    format!("for the one {at}, {}", slide(scene, piece, course))
                };
                format!(
                    "no {} can: {}",
                    model.pieces[twins[0]].label,
                    some(twins.iter().map(reason))
                )
            }
        },
        Action::Group(members, wants) => {
            let refusals =
                scene.groups(members, wants).into_iter().map(|group| scene.play(group).err());
            match refusals.min_by_key(|why| why.as_ref().map(|why| *why == Refusal::NotJoined)) {
                Some(Some(refusal)) => refusal.describe(model),
                Some(None) => {
                    "these pieces can only move together, which only the metric `group` counts"
                        .into()
                }
                None => "these are not different pieces with one line to follow".into(),
            }
        }
        Action::Shunt(order) => railway::readings(model, position, order)
            .err()
            .unwrap_or_else(|| "it cannot be done".into()),
        Action::Unread => "it cannot be read".into(),
    }
}

/// The moves that could have been made instead, those of the same piece first.
pub fn legal_moves(scene: Scene, action: &Action, notation: Notation) -> String {
    let Scene { model, position, .. } = scene;
    let token = |played: &Move| write::single(scene, played, notation);
    let meant = |other: &Action| {
        let named = action.movers().iter().flat_map(|who| &who.pieces);
        other.movers().iter().any(|who| named.clone().any(|piece| who.pieces.contains(piece)))
    };
    let mut tokens: Vec<String> = if model.railway.is_some() {
        let order = if let Action::Shunt(order) = action { Some(order) } else { None };
        railway::suggestions(model, position, order, MOST_MOVES + 1)
    } else {
        let actions =
            any_move(scene, notation, true).into_iter().sorted_by_key(|other| !meant(other));
        let readings = actions.flat_map(|action| scene.readings(&action));
        let distinct = readings.unique_by(|played| played.position.clone());
        distinct.map(|played| token(&played.made)).unique().take(MOST_MOVES + 1).collect()
    };
    if tokens.len() > MOST_MOVES {
        tokens[MOST_MOVES] = "more".into();
    }
    match tokens.len() {
        0 => "no move is legal here".into(),
        1 => format!("the only legal move here is {}", tokens[0]),
        _ => format!("the legal moves here are {}", listed(tokens, "and")),
    }
}

/// Actions that between them stand for every token of a notation, group moves apart.
///
/// With `briefly`, a box is pushed just one step.
pub fn any_move(scene: Scene, notation: Notation, briefly: bool) -> Vec<Action> {
    let model = scene.model;
    if notation.is_letters() {
        return super::read::steps(model, notation, true);
    }
    let by_boxes = notation == Notation::Book && model.keeper().is_some();
    let movers = if by_boxes { warehouse::boxes(model) } else { (0..model.pieces.len()).collect() };
    let courses = |piece: PieceId| match is_box(model, piece) {
        true if !by_boxes => Vec::new(),
        true if briefly => {
            let push =
                |d| Course::Route(vec![Want::Leg { way: Way::Grid(d), steps: 1, lands: None }]);
            Direction::SIDES.map(push).into()
        }
        _ if notation == Notation::Rush => {
            vec![Course::Line { directions: Direction::SIDES.into(), steps: None }]
        }
        _ => vec![Course::ANY],
    };
    let actions =
        |piece| courses(piece).into_iter().map(move |c| Action::Slide(Who::of(vec![piece]), c));
    movers.into_iter().flat_map(actions).collect()
}

fn absent(scene: Scene, who: &Who) -> String {
    let at = who.at.unwrap_or_default();
    let label = |piece: PieceId| &scene.model.pieces[piece].label;
    match scene.model.occupants(scene.position)[at] {
        Some(other) => format!(
            "the piece at {} is {}, not {}",
            name(scene, at),
            label(other),
            label(who.pieces[0])
        ),
        None => format!("there is no piece at {}", name(scene, at)),
    }
}

fn slide(scene: Scene, piece: PieceId, course: &Course) -> String {
    let label = &scene.model.pieces[piece].label;
    match course {
        Course::Route(wants) if is_box(scene.model, piece) => {
            warehouse::along(scene, piece, wants).err().unwrap_or_default()
        }
        Course::Hinted { directions, short } if is_box(scene.model, piece) => {
            match directions.is_empty() && !short {
                true => format!("the keeper cannot push {label} at all"),
                false => "a box's move is its pushes, such as `R3U1`".into(),
            }
        }
        Course::Route(wants) => route(scene, piece, wants),
        Course::Line { directions, steps } => {
            let leg = |&d: &Direction| {
                [Want::Leg { way: Way::Grid(d), steps: steps.unwrap_or(1), lands: None }]
            };
            some(directions.iter().map(|direction| route(scene, piece, &leg(direction))))
        }
        Course::Hinted { directions, short } => {
            let can = |directions: &[Direction]| {
                let course = Course::Hinted { directions: directions.into(), short: false };
                !scene.readings(&Action::Slide(Who::of(vec![piece]), course)).is_empty()
            };
            match directions[..] {
                _ if *short && can(directions) => {
                    format!("{label} has no room to stop part of the way")
                }
                [first, ..] if !can(&[first]) => route(
                    scene,
                    piece,
                    &[Want::Leg { way: Way::Grid(first), steps: 1, lands: None }],
                ),
                [] => hemmed_in(scene, piece),
                _ => format!(
                    "{label} cannot go {}",
                    directions.iter().map(|d| d.word()).join(" and then ")
                ),
            }
        }
    }
}

fn hemmed_in(scene: Scene, piece: PieceId) -> String {
    let Scene { model, position, .. } = scene;
    let refusal = |stride| scene.play(Move::Slide { piece, path: vec![stride] }).err();
    let mut refusals: Vec<Refusal> =
        rules::strides(model, position, piece).into_iter().filter_map(refusal).collect();
    if refusals.is_empty() {
        let way = |d| rules::stride_along(model, position, piece, Way::Grid(d)).err();
        refusals.extend(Direction::SIDES.into_iter().filter_map(way));
    }
    let reasons = some(refusals.iter().map(|refusal| refusal.describe(model)));
    format!("{} cannot move: {reasons}", model.pieces[piece].label)
}

/// Plays the most direct path that `wants` allow, to see what stops it.
fn route(scene: Scene, piece: PieceId, wants: &[Want]) -> String {
    let Scene { model, position, .. } = scene;
    let label = &model.pieces[piece].label;
    let (mut ahead, mut path) = (position.clone(), Vec::new());
    let mut end = format!("{label} would end where it began");
    for &want in wants {
        let stretch = match want {
            Want::Place(place) => direct(Scene { position: &ahead, ..scene }, piece, place)
                .ok_or_else(|| match model.spots[ahead.spots[piece]].anchor() == Some(place) {
                    true => format!("{label} is at {} already", name(scene, place)),
                    false => {
                        format!("no route that {label} may take leads to {}", name(scene, place))
                    }
                }),
            Want::Leg { way: way @ Way::Turn { .. }, lands, .. } => {
                let lands_well =
                    |s: &Stride| lands.is_none_or(|at| model.spots[s.to].anchor() == Some(at));
                let turn = rules::strides(model, &ahead, piece)
                    .into_iter()
                    .find(|s| s.way == way && lands_well(s));
                turn.map(|turn| vec![turn])
                    .ok_or_else(|| format!("{label} cannot turn so from there"))
            }
            Want::Leg { .. } => {
                let legs = Scene { position: &ahead, ..scene }.exact(piece, &[want]);
                legs.unwrap_or(Err(Refusal::NoWay)).map_err(|refusal| refusal.describe(model))
            }
        };
        match stretch {
            Ok(strides) => path.extend(strides),
            Err(why) => {
                end = why;
                break;
            }
        }
        ahead.spots[piece] = path.last().map_or(ahead.spots[piece], |stride| stride.to);
    }
    // A path of legs alone, boxes pushed included, is judged whole.
    let whole = scene.exact(piece, wants).and_then(Result::err);
    let sooner =
        || scene.play(Move::Slide { piece, path: path.clone() }).err().filter(|_| !path.is_empty());
    whole.or_else(sooner).map_or(end, |refusal| refusal.describe(model))
}

/// The shortest path to `place` on an otherwise empty board.
fn direct(scene: Scene, piece: PieceId, place: PlaceId) -> Option<Vec<Stride>> {
    let mut ahead = scene.position.clone();
    let start = ahead.spots[piece];
    let (mut came_by, mut found, mut next) = (HashMap::default(), vec![start], 0);
    while let Some(&spot) = found.get(next) {
        if spot != start && scene.model.spots[spot].anchor() == Some(place) {
            let back = std::iter::successors(came_by.get(&spot), |(before, _)| came_by.get(before));
            return Some(back.map(|&(_, stride)| stride).collect_vec().into_iter().rev().collect());
        }
        ahead.spots[piece] = spot;
        for stride in rules::strides(scene.model, &ahead, piece) {
            if stride.to != start && !came_by.contains_key(&stride.to) {
                came_by.insert(stride.to, (spot, stride));
                found.push(stride.to);
            }
        }
        next += 1;
    }
    None
}

fn name(scene: Scene<'_>, place: PlaceId) -> &str {
    &scene.model.board.place(place).name
}

fn some(reasons: impl Iterator<Item = String>) -> String {
    let mut reasons: Vec<String> = reasons.unique().take(MOST_REASONS + 1).collect();
    reasons.iter_mut().skip(MOST_REASONS).for_each(|reason| *reason = "and so on".into());
    reasons.join("; ")
}
