//! A puzzle's object, rules and par in plain words.

use itertools::Itertools;

use super::diagram::Subject;
use super::finish::Extent;
use super::railway;
use crate::model::{
    About, Direction, Metric, Model, Pace, Par, PieceId, PlaceId, Puzzle, Rule, RuleKind,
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
pub(super) fn object(puzzle: &Puzzle, subject: &Subject) -> String {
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
    let is_hero = |piece: &PieceId| cast.heroes.contains(piece);
    let heroes = names(model, &cast.heroes);
    let mut object = if model.keeper().is_some() && placed.iter().all(|&piece| cast.boxes[piece]) {
        "Push the boxes on to the marked places".into()
    } else if !out.is_empty() {
        let rest = if placed.is_empty() { "" } else { ", and leave the rest as in the finish" };
        format!("Take {} off the board{rest}", names(model, &out))
    } else if placed.iter().any(is_hero)
        && placed.iter().all(is_hero)
        && placed.len() == cast.heroes.len()
    {
        format!(
            "Bring {heroes} to the {} shown in the finish",
            if placed.len() == 1 { "place" } else { "places" }
        )
    } else {
        "Slide the pieces from the start to the finish".to_string()
    };
    object += ".";
    if model.keeper().is_none() && placed.iter().any(is_nameless) {
        object += " Where a piece is blank, any of its shape will do.";
    }
    if !subject.must_be_empty(model, finish).is_empty() {
        object += " A cross marks a place that must be empty.";
    }
    object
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
    let shaded = model.rules.iter().filter_map(|rule| shading(model, rule)).all_equal();
    let area = |within: &[PlaceId]| if shaded { "the tinted area".into() } else { places(within) };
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
            format!("{who} must go on through {}, and not turn back there", places(within))
        }
        RuleKind::Rotates => {
            format!(
                "{who} may make a quarter turn within a free square as wide as the piece is long"
            )
        }
        RuleKind::Pocket(_) if others.is_empty() => return None,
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
            format!("no move may {verb} a position in which {}", plainly(&rule.quote.text))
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

/// The places that a diagram tints for a rule.
pub(super) fn shading<'a>(model: &Model, rule: &'a Rule) -> Option<&'a [PlaceId]> {
    match &rule.kind {
        RuleKind::StaysIn(places) | RuleKind::CountsCrossing(places) => {
            (places.len() < model.board.len()).then_some(places)
        }
        _ => None,
    }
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
fn joined(items: impl Iterator<Item = impl ToString>, conjunction: &str) -> String {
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

/// A condition as its author wrote it, eased into a sentence.
fn plainly(quote: &str) -> String {
    let lines = quote.lines().map(|line| line.split("//").next().unwrap_or(line).trim());
    let text = lines.filter(|line| !line.is_empty()).join(" / ");
    let mut text = text.replace("{ / ", "{ ").replace(" / }", " }").split_whitespace().join(" ");
    for opener in ["goal ", "never ", "in passing "] {
        if text.get(..opener.len()).is_some_and(|start| start.eq_ignore_ascii_case(opener)) {
            text.drain(..opener.len());
        }
    }
    let words: Vec<&str> = text.split(' ').collect();
    let mut eased = Vec::new();
    let mut quantified = false;
    for (index, &word) in words.iter().enumerate() {
        let follows_verb = index > 0 && ["is", "partly", "differs"].contains(&words[index - 1]);
        eased.push(match word {
            "every" | "some" | "no" if !std::mem::replace(&mut quantified, true) => {
                format!("for {word}")
            }
            "at" | "in" | "unmoved" | "above" | "below" | "partly"
                if !quantified && !follows_verb =>
            {
                let plural = index > 0 && words[index - 1] == "others"
                    || index > 1 && words[index - 2] == "all";
                format!("{} {word}", if plural { "are" } else { "is" })
            }
            "{" => "the pieces lie as {".into(),
            "others" => "the others".into(),
            "=" => "is".into(),
            "!=" | "≠" => "is not".into(),
            _ if word.starts_with("count(") || word.starts_with("sum(") => {
                quantified = true;
                word.replacen("count(", "the number of (", 1).replacen("sum(", "the sum of (", 1)
            }
            _ => word.into(),
        });
        quantified &= !word.ends_with([':', ')']);
    }
    eased.join(" ")
}
