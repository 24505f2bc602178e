//! A game as the page shows it. Lengths are those of the board's SVG.

use itertools::Itertools;
use kurbo::Point;
use serde_json::{Value, json};

use super::Game;
use super::handling::{self, Sight, Targets};
use super::motion::{Frame, rounded};
use crate::check::{self, write};
use crate::model::{Move, PieceId, RuleId, Tiling};
use crate::render::words::{self, Words};
use crate::render::{Diagram, Flips, Style, svg};
use crate::rules;

/// The side of a cell.
pub const UNIT: f64 = 20.0;

pub fn diagram(game: &Game) -> Diagram<'_> {
    let words = Words::of(&game.puzzle.about);
    Diagram::new(game.model(), UNIT, Style::Colour).with_words(&words).with_coordinates(true)
}

pub fn sketch(game: &Game) -> Value {
    let scene = diagram(game).with_coordinates(false).scene(game.position());
    json!({ "svg": svg::write(&scene), "images": svg::images(game.model()) })
}

/// All that stays the same through a game, and its first state.
pub fn setup(game: &Game) -> Value {
    let (puzzle, model, diagram) = (&game.puzzle, game.model(), diagram(game));
    let arrow = |(lever, line): (RuleId, Vec<Point>)| json!({ "lever": lever, "line": line.into_iter().map(rounded).collect_vec() });
    json!({
        "title": puzzle.about.title,
        "by": puzzle.about.by,
        "language": puzzle.about.language.map(|tag| tag.to_string()),
        "difficulty": puzzle.about.difficulty,
        "notes": puzzle.about.notes,
        "hints": puzzle.about.hints,
        "object": words::object(&Words::of(&puzzle.about), puzzle, &diagram.subject),
        "finish": diagram.finish(&diagram.subject.finish).map(|scene| svg::write(&scene)),
        "choices": puzzle.models.iter().filter_map(write::choice).collect_vec(),
        "keeper": model.keeper(),
        "pulls": model.keeping().is_some_and(|keeper| keeper.pulls),
        "tilts": handling::is_tilted(model),
        "hexagons": model.board.grid.as_ref().is_some_and(|grid| grid.tiling == Tiling::Hexagons),
        "arrows": diagram.lever_lines().into_iter().map(arrow).collect_vec(),
        "small": game.handling.has_small_pieces(),
        "unit": UNIT,
        "images": svg::images(model),
        "state": state(game, &[], &[], None),
    })
}

/// The present position, with arrows for the moves of a `hint`, and the `motion` that led to it.
pub fn state(game: &Game, hint: &[Move], motion: &[Frame], remark: Option<String>) -> Value {
    let (model, position, diagram) = (game.model(), game.position(), diagram(game));
    let mut flips = Flips::default();
    flips.play(&diagram, &model.start, &game.played());
    let mut scene = flips.mended(diagram.scene(position));
    scene.items.extend(diagram.arrows(position, hint));
    let piece = |(id, at): (PieceId, Option<Point>)| {
        let label = &model.pieces[id].label;
        let name = [Some(label.clone()), game.handling.whereabouts(game, id)];
        let name = name.into_iter().flatten().join(" ");
        let host = position.spots.get(id).and_then(|&spot| model.host_at(spot));
        Some(json!({ "id": id, "label": label, "name": name, "host": host, "at": rounded(at?) }))
    };
    let count = |metric| {
        let (count, par) = (game.tally().counts.get(metric), game.puzzle.about.par_in(metric));
        json!({ "metric": metric, "count": count, "par": par })
    };
    let amount = game.tally().counts.get(game.metric()).map(|count| game.metric().amount(count));
    json!({
        "svg": svg::write(&scene),
        "pieces": diagram.centres(position).into_iter().enumerate().filter_map(piece).collect_vec(),
        "motion": motion,
        "counts": model.metrics().into_iter().map(count).collect_vec(),
        "metric": game.metric(),
        "amount": amount,
        "choice": game.choice,
        "solved": rules::is_solved(model, position),
        "rules": words::rules(&Words::of(&game.puzzle.about), &game.puzzle),
        "unmet": check::unmet(model, position),
        "turn": model.turns().map(|(order, _)| &order[position.turn]),
        "prompt": game.handling.prompt(game),
        "listing": game.listing.as_ref().map(|listing| listing.after(game.cursor())),
        "entries": game.entries(),
        "cursor": game.cursor(),
        "score": game.score(),
        "remark": remark,
    })
}

/// The game's offers, and how a drag of `piece` chooses among them.
pub fn offers(game: &Game, piece: Option<PieceId>) -> Value {
    let moves = game.offers.iter().map(|(_, moves)| &moves[..]).collect_vec();
    let targets = piece.map(|piece| game.handling.targets(&Sight::of(game), piece, &moves));
    let Targets { aims, rails, barred } = targets.unwrap_or_default();
    let stop = |(index, (words, _)): (usize, &(String, _))| json!({ "words": words, "aims": aims.get(index).map_or(&[][..], Vec::as_slice) });
    let stops = game.offers.iter().enumerate().map(stop).collect_vec();
    json!({ "stops": stops, "rails": rails, "barred": barred })
}
