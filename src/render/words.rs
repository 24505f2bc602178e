//! A puzzle's object, rules and par in plain words.

use itertools::Itertools;

use super::diagram::Subject;
use super::finish::{Extent, Finish};
use super::paraphrase::plainly;
use super::railway;
use crate::model::{
    About, Coord, Direction, Metric, Model, Pace, Par, PieceId, PlaceId, PlaceKind, Puzzle, Rule,
    RuleKind,
};

/// "Par: 81 piece moves, 90 straight moves".
pub fn par(about: &About) -> Option<String> {
    Some(match about.par.as_ref()? {
        Par::Impossible => "Impossible".into(),
        Par::Counts(counts) => {
            format!(
                "Par: {}",
                counts.iter().map(|&(metric, count)| metric.amount(count)).join(", ")
            )
        }
    })
}

/// The author's own sentence, or else one that goes with the diagrams of start and finish.
pub fn object(puzzle: &Puzzle, subject: &Subject) -> String {
    let (model, finish, cast) = (puzzle.model(), &subject.finish, &subject.cast);
    if let Some(object) = &puzzle.about.object {
        return object.clone();
    }
    if model.railway.is_some() {
        return railway::object(model);
    }
    let said = |clauses: &[crate::model::Clause], link: &str| {
        clauses.iter().map(|clause| plainly(&clause.quote.text)).dedup().join(link)
    };
    let (stages, end) =
        (said(&model.goal.waypoints, ", then "), said(&model.goal.clauses, ", and "));
    if !stages.is_empty() {
        let all = if stages.contains(&end) { stages } else { format!("{stages}, then {end}") };
        return format!("Pass through these positions in order: {all}.");
    }
    if finish.extent != Extent::All {
        return format!("Reach a position in which {end}.");
    }
    let placed: Vec<PieceId> = finish.placed(model).map(|placed| placed.0).collect();
    let out = (0..model.pieces.len()).filter(|p| finish.spots[*p].is_some() && !placed.contains(p));
    let out: Vec<PieceId> = out.filter(|&p| !model.places_of(&model.start, p).is_empty()).collect();
    let is_nameless = |&piece: &PieceId| finish.is_nameless(model, piece);
    let few = (1..=4).contains(&placed.len())
        && placed.len() < model.pieces.len()
        && !placed.iter().any(is_nameless);
    let mut object = if model.keeper().is_some() && placed.iter().all(|&piece| cast.boxes[piece]) {
        "Push the boxes on to the marked places".into()
    } else if !out.is_empty() {
        let rest = if placed.is_empty() { "" } else { ", and leave the rest as in the finish" };
        format!("Take {} off the board{rest}", names(model, &out))
    } else if few {
        let places = if placed.len() == 1 { "place" } else { "places" };
        let moved = placed.iter().map(|&piece| finish.stand_ins[piece].len()).sum::<usize>();
        let who = if moved > placed.len() {
            labels(model, &placed, "and")
        } else {
            names(model, &placed)
        };
        format!("Bring {who} to the {places} shown in the finish")
    } else {
        "Slide the pieces from the start to the finish".to_string()
    };
    if !few && out.is_empty() && model.keeper().is_none() && finish.spots.contains(&None) {
        object += "; those not shown there may end anywhere";
    }
    object + "."
}

/// What the signs in the diagram of a finish mean.
pub(super) fn key(model: &Model, subject: &Subject, finish: &Finish) -> Vec<String> {
    let blank = model.keeper().is_none()
        && finish.placed(model).any(|(piece, _)| finish.is_nameless(model, piece));
    let notes = [
        (blank, "Where a piece is blank, any of its shape will do."),
        (
            !subject.must_be_empty(model, finish).is_empty(),
            "A cross marks a place that must be empty.",
        ),
    ];
    notes.into_iter().filter(|note| note.0).map(|note| note.1.into()).collect()
}

/// One sentence for each rule, and one for what counts as a move.
pub fn rules(puzzle: &Puzzle) -> Vec<String> {
    let model = puzzle.model();
    if model.railway.is_some() {
        return railway::rules(model, puzzle.about.metric);
    }
    let mut sentences = Vec::new();
    if let Some(chosen) = &model.chosen {
        let choices = puzzle.models.iter().filter_map(|model| Some(model.chosen.as_ref()?.piece));
        let choices: Vec<PieceId> = choices.sorted().collect();
        sentences.push(match choices.len() == model.pieces.len() {
            true => format!("choose any piece, and call it {}", chosen.name),
            false => format!(
                "choose one of {}, and call it {}",
                labels(model, &choices, "and"),
                chosen.name
            ),
        });
    }
    if !model.board.tracks.is_empty() && model.board.grid.is_none() {
        sentences.push("pieces move along the lines, and never pass one another".into());
    }
    if model.board.grid.as_ref().is_some_and(|grid| grid.layers > 1) {
        sentences
            .push("the layers lie one behind another, and pieces may slide between them".into());
    }
    if model.board.places().any(|place| matches!(place.1.kind, PlaceKind::Pocket { .. })) {
        sentences.push("whatever is in a pocket rides with its piece".into());
    }
    if !model.board.walls.is_empty() {
        sentences.push("no piece may cross a heavy line".into());
    }
    sentences.extend(model.rules.iter().filter_map(|rule| sentence(puzzle, rule)));
    sentences.push(counting(model, puzzle.about.metric).into());
    sentences.into_iter().unique().map(|sentence| finished(model, &sentence)).collect()
}

fn counting(model: &Model, metric: Metric) -> &'static str {
    match (metric, model.keeper()) {
        (Metric::Piece, None) => "one move takes one piece along any path",
        (Metric::Straight, None) => "one move takes one piece any distance along one line",
        (Metric::Group, _) => "one move takes a body of touching pieces along one line",
        (_, None) => "one move takes one piece one step",
        (Metric::Piece, _) => "pushes of one box in a row count as one move",
        (Metric::Straight, _) => "pushes of one box along one line count as one move",
        (Metric::Walk, _) => "each step of the keeper counts as one move",
        (_, Some(_)) => "each push counts as one move",
    }
}

fn sentence(puzzle: &Puzzle, rule: &Rule) -> Option<String> {
    let model = puzzle.model();
    let chosen = |model: &Model| {
        let twin = model.rules.iter().find(|other| other.quote.span == rule.quote.span);
        model.chosen.as_ref().zip(twin).is_some_and(|(chosen, rule)| rule.pieces == [chosen.piece])
    };
    let who = match &model.chosen {
        Some(choice) if puzzle.models.iter().all(chosen) => choice.name.clone(),
        _ => names(model, &rule.pieces),
    };
    let all = rule.pieces.len() == model.pieces.len();
    let others: Vec<PieceId> =
        (0..model.pieces.len()).filter(|&piece| !rule.binds(piece)).collect();
    let name = |place: PlaceId| {
        let place = model.board.place(place);
        place.alias.as_ref().unwrap_or(&place.name)
    };
    let places = |places: &[PlaceId]| joined(places.iter().map(|&place| name(place)), "and");
    // A rule of which there is only one needs no names of places: its marks are enough.
    let kind = std::mem::discriminant(&rule.kind);
    let alone = model.rules.iter().filter(|r| std::mem::discriminant(&r.kind) == kind).count() == 1;
    let is_pocket =
        |&place: &PlaceId| matches!(model.board.place(place).kind, PlaceKind::Pocket { .. });
    let area = |within: &[PlaceId]| match rectangle(model, within) {
        _ if tinted(model) == Some(within) => "the tinted area".into(),
        Some(words) => words,
        None if within.iter().all(is_pocket) => "the pockets".into(),
        None => places(within),
    };
    let pockets = || model.rules.iter().filter(|rule| matches!(rule.kind, RuleKind::Pocket(_)));
    Some(match &rule.kind {
        RuleKind::Lengthwise if all => "a long piece may move only along its length".into(),
        RuleKind::Lengthwise => format!("{who} may move only lengthwise"),
        RuleKind::Directions(directions) => format!("{who} may move {}", headings(directions)),
        RuleKind::StaysIn(within) => format!("{who} must keep to {}", area(within)),
        RuleKind::Frozen => format!("{who} may never move"),
        RuleKind::Gate(pairs) => {
            let gate = if pairs.len() == 1 { "the gate" } else { "the gates" };
            let sides = pairs.iter().map(|&(a, b)| format!("{}|{}", name(a), name(b)));
            let which = if alone { String::new() } else { format!(" at {}", joined(sides, "and")) };
            match others.len() {
                0 => format!("no piece may pass {gate}{which}"),
                few if few <= rule.pieces.len() => {
                    format!("only {} may pass {gate}{which}", names(model, &others))
                }
                _ => format!("{who} may not pass {gate}{which}"),
            }
        }
        RuleKind::OneWay(_) if all => "no piece may move against an arrow".into(),
        RuleKind::OneWay(_) if alone => format!("{who} may not move against an arrow"),
        RuleKind::OneWay(pairs) => {
            let ways = pairs.iter().map(|&(a, b)| format!("from {} to {}", name(b), name(a)));
            format!("{who} may not move {}", joined(ways, "or"))
        }
        RuleKind::Exit { places: cells, .. } => {
            let which = if alone { String::new() } else { format!(" at {}", places(cells)) };
            format!(
                "{}{who} may leave by the exit{which}",
                if all || !alone { "" } else { "only " }
            )
        }
        RuleKind::Passage(within) => {
            format!(
                "{who} that enters {} must leave it by another way",
                joined(within.iter().map(|&place| name(place)), "or")
            )
        }
        RuleKind::Rotates => {
            format!(
                "{who} may make a quarter turn within a free square as wide as the piece is long"
            )
        }
        RuleKind::Pocket(_) if others.is_empty() => return None,
        RuleKind::Pocket(_) if pockets().map(|rule| &rule.pieces).all_equal() => {
            format!("only {} may enter a pocket", names(model, &others))
        }
        RuleKind::Pocket(pocket) => {
            format!("only {} may enter the pocket {}", names(model, &others), name(*pocket))
        }
        RuleKind::Lifted => {
            format!("lift {who} out before the first move, to be put back after the last")
        }
        RuleKind::Pace(Pace::Straight) => format!("{who} must stop at every corner"),
        RuleKind::Pace(Pace::Single) => format!("{who} must stop after every step"),
        RuleKind::Never { in_passing, .. } => {
            let verb = if *in_passing { "pass through" } else { "end in" };
            format!("no move may {verb} a position where {}", plainly(&rule.quote.text))
        }
        RuleKind::Turns { order, repeat_from } => {
            let round =
                |order: &[Vec<PieceId>]| order.iter().map(|who| one_of(model, who)).join(", then ");
            match order.split_at(*repeat_from) {
                ([], rest) => format!("move {}, and so on by turns", round(rest)),
                (first, rest) => format!(
                    "first move {}; after that move {}, and so on by turns",
                    round(first),
                    round(rest)
                ),
            }
        }
        RuleKind::Free => format!("moves of {who} are not counted"),
        RuleKind::CountsCrossing(within) => {
            format!("only moves into or out of {} are counted", area(within))
        }
        RuleKind::PushedBy(keeper) => {
            format!(
                "the keeper, {}, pushes one box at a time and never pulls",
                model.pieces[*keeper].label
            )
        }
    })
}

/// The places that a diagram tints: the region that the rules speak of, if there is just one.
pub(super) fn tinted(model: &Model) -> Option<&[PlaceId]> {
    let is_floor =
        |&place: &PlaceId| !matches!(model.board.place(place).kind, PlaceKind::Pocket { .. });
    let regions = model.rules.iter().filter_map(|rule| match &rule.kind {
        RuleKind::StaysIn(places) | RuleKind::CountsCrossing(places) => Some(&places[..]),
        _ => None,
    });
    let regions =
        regions.filter(|places| places.len() < model.board.len() && places.iter().all(is_floor));
    regions.unique().exactly_one().ok()
}

/// "rows 1 to 3" or "the cells from a1 to c2", if the places fill a rectangle.
fn rectangle(model: &Model, places: &[PlaceId]) -> Option<String> {
    let grid = model.board.grid.as_ref().filter(|grid| grid.layers == 1 && places.len() > 2)?;
    let cells: Vec<Coord> =
        places.iter().map(|&place| model.board.coord(place)).collect::<Option<_>>()?;
    let (left, right) = cells.iter().map(|at| at.column).minmax().into_option()?;
    let (top, bottom) = cells.iter().map(|at| at.row).minmax().into_option()?;
    let within =
        |at: &Coord| (left..=right).contains(&at.column) && (top..=bottom).contains(&at.row);
    let open = grid.coords().filter(within).filter(|&at| grid.place(at).is_some());
    (open.count() == cells.len()).then(|| match (right - left + 1) as usize == grid.columns {
        true if top == bottom => format!("row {}", top + 1),
        true => format!("rows {} to {}", top + 1, bottom + 1),
        false => {
            format!("the cells from {} to {}", Coord::new(left, top), Coord::new(right, bottom))
        }
    })
}

fn headings(directions: &[Direction]) -> String {
    let has = |set: [Direction; 4]| set.iter().all(|direction| directions.contains(direction));
    match (has(Direction::SIDES), has(Direction::DIAGONALS), directions.len()) {
        (true, true, _) => "diagonally as well as straight".into(),
        (_, true, 4) => "only diagonally".into(),
        _ => format!("only {}", joined(directions.iter().map(|direction| direction.word()), "or")),
    }
}

/// Pieces as the subject or the object of a sentence.
fn names(model: &Model, pieces: &[PieceId]) -> String {
    let others: Vec<PieceId> = (0..model.pieces.len()).filter(|p| !pieces.contains(p)).collect();
    let distinct =
        |pieces: &[PieceId]| pieces.iter().map(|&p| &model.pieces[p].label).unique().count();
    match (distinct(pieces), distinct(&others)) {
        (_, 0) if pieces.len() > 1 => "every piece".into(),
        (named, rest) if named > rest + 2 => {
            format!("every piece but {}", labels(model, &others, "and"))
        }
        (1, _) if pieces.len() > 1 => {
            format!("the pieces marked {}", model.pieces[pieces[0]].label)
        }
        _ => labels(model, pieces, "and"),
    }
}

fn one_of(model: &Model, pieces: &[PieceId]) -> String {
    if pieces.len() == model.pieces.len() {
        "any piece".into()
    } else {
        labels(model, pieces, "or")
    }
}

fn labels(model: &Model, pieces: &[PieceId], conjunction: &str) -> String {
    let labels = pieces.iter().map(|&piece| model.pieces[piece].label.as_str()).unique();
    joined(labels.sorted_by_key(|label| (label.len(), *label)), conjunction)
}

/// "a, b and c", however many there are.
pub(super) fn joined(items: impl Iterator<Item = impl ToString>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

/// With a capital and a full stop. A label keeps its case.
fn finished(model: &Model, sentence: &str) -> String {
    let first = sentence.split([' ', ',']).next().unwrap_or_default();
    let is_label =
        !sentence.starts_with("a long") && model.pieces.iter().any(|piece| piece.label == first);
    format!("{}.", if is_label { sentence.into() } else { capitalised(sentence) })
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
