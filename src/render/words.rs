//! A puzzle's object, rules and par in plain words.

use itertools::Itertools;

use super::diagram::Subject;
use super::diagram::cast::Cast;
use super::finish::{Extent, Finish};
use super::paraphrase::plainly;
use super::railway;
use crate::diagnostic::capitalised;
use crate::model::{
    About, Clause, Coord, Direction, Metric, Model, Pace, Par, PieceId, PlaceId, PlaceKind, Puzzle,
    Rule, RuleKind, SpotId,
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
    let said = |clauses: &[Clause], link: &str| {
        clauses.iter().map(|clause| plainly(&clause.quote.text)).dedup().join(link)
    };
    let (stages, end) =
        (said(&model.goal.waypoints, ", then "), said(&model.goal.clauses, ", and "));
    let object = if stages.is_empty() {
        pictured(model, finish, cast).unwrap_or_else(|| format!("Reach a position in which {end}"))
    } else {
        format!("Pass through these positions in order: {stages}, then {end}")
    };
    std::iter::once(format!("{object}.")).chain(legend(model, &object)).join(" ")
}

/// The goal in terms of the diagrams, if they tell all of it.
fn pictured(model: &Model, finish: &Finish, cast: &Cast) -> Option<String> {
    let placed: Vec<PieceId> = finish.placed(model).map(|placed| placed.0).collect();
    let rest = if placed.is_empty() { "" } else { ", and leave the rest as in the finish" };
    let out = (0..model.pieces.len()).filter(|p| finish.spots[*p].is_some() && !placed.contains(p));
    let out: Vec<PieceId> = out.filter(|&p| !model.places_of(&model.start, p).is_empty()).collect();
    // A rider cannot be drawn without the piece that it rides in.
    let host = |spot: SpotId| match model.board.place(model.pocket_at(spot)?).kind {
        PlaceKind::Pocket { host, .. } => finish.spots[host].is_none().then_some(host),
        _ => None,
    };
    let hosts: Vec<PieceId> = finish.placed(model).filter_map(|(_, spot)| host(spot)).collect();
    if let (Some(area), true) = (finish.sole_area(model), out.is_empty() && hosts.is_empty()) {
        let what = if model.keeper().is_some() {
            "on to the marked places"
        } else {
            "into the marked area"
        };
        return Some(format!("Bring {} {what}{rest}", names(model, &area.0)));
    }
    let is_nameless = |&piece: &PieceId| finish.is_nameless(model, piece);
    let few = (1..=4).contains(&placed.len()) && placed.len() < model.pieces.len();
    Some(match (model.keeper(), &placed[..], &hosts[..]) {
        _ if finish.extent != Extent::All => return None,
        (_, [rider], [host]) if out.is_empty() => {
            format!(
                "Bring {} into a pocket of {}",
                model.pieces[*rider].label, model.pieces[*host].label
            )
        }
        (_, _, [_, ..]) => return None,
        _ if !out.is_empty() => format!("Take {} off the board{rest}", names(model, &out)),
        (Some(_), ..) if placed.iter().all(|&piece| cast.boxes[piece]) => {
            "Push the boxes on to the marked places".into()
        }
        (Some(_), ..) => "Push the boxes home, and end as in the finish".into(),
        _ if few && !placed.iter().any(is_nameless) => {
            let places = if placed.len() == 1 { "place" } else { "places" };
            format!("Bring {} to the {places} shown in the finish", labels(model, &placed, "and"))
        }
        _ if finish.spots.contains(&None) => {
            "Slide the pieces from the start to the finish; those not shown there may end anywhere"
                .into()
        }
        _ => "Slide the pieces from the start to the finish".into(),
    })
}

/// Where each region and track lies that `text` calls by name, since a diagram does not say.
fn legend(model: &Model, text: &str) -> Vec<String> {
    let regions = model.board.regions.iter().map(|region| (&region.name, &region.places));
    let tracks =
        model.board.tracks.iter().filter_map(|track| Some((track.name.as_ref()?, &track.places)));
    let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let quoted = ["Reach ", "Pass ", "no move "].iter().any(|opening| text.starts_with(opening));
    let named = regions.chain(tracks).filter(|named| quoted && words.contains(&named.0.as_str()));
    let sentence = |(name, places): (&String, &Vec<PlaceId>)| {
        let listed = || places.iter().map(|&place| place_name(model, place)).join(", ");
        let area = rectangle(model, places).filter(|_| places.is_sorted());
        format!("Here {name} is {}.", area.unwrap_or_else(listed))
    };
    named.map(sentence).unique().collect()
}

fn place_name(model: &Model, place: PlaceId) -> &str {
    let place = model.board.place(place);
    place.alias.as_ref().unwrap_or(&place.name)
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
    if model.board.has_pockets() {
        sentences.push("whatever is in a pocket rides with its piece".into());
    }
    if !model.board.walls.is_empty() {
        sentences.push("no piece may cross a heavy line".into());
    }
    sentences.extend(model.rules.iter().filter_map(|rule| sentence(puzzle, rule)));
    sentences.push(counting(model, puzzle.about.metric).into());
    let legends = sentences.iter().flat_map(|sentence| legend(model, sentence));
    sentences.iter().map(|sentence| finished(model, sentence)).chain(legends).unique().collect()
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
    let name = |place: PlaceId| place_name(model, place);
    let places = |places: &[PlaceId]| joined(places.iter().map(|&place| name(place)), "and");
    // A rule of which there is only one needs no names of places: its marks are enough.
    let kind = std::mem::discriminant(&rule.kind);
    let alone = model.rules.iter().filter(|r| std::mem::discriminant(&r.kind) == kind).count() == 1;
    let area = |within: &[PlaceId]| match rectangle(model, within) {
        _ if tinted(model) == Some(within) => "the tinted area".into(),
        Some(words) => words,
        None if within.iter().all(|&place| model.board.is_pocket(place)) => "the pockets".into(),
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
    let is_floor = |&place: &PlaceId| !model.board.is_pocket(place);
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
