//! What a sentence calls pieces and places.

use itertools::Itertools;

use crate::model::{Coord, Model, PieceId, PlaceId};
use crate::spelling::joined;

/// Pieces as the subject or the object of a sentence.
pub fn names(model: &Model, pieces: &[PieceId]) -> String {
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

pub fn one_of(model: &Model, pieces: &[PieceId]) -> String {
    if pieces.len() == model.pieces.len() {
        "any piece".into()
    } else {
        labels(model, pieces, "or")
    }
}

pub fn labels(model: &Model, pieces: &[PieceId], conjunction: &str) -> String {
    let labels = pieces.iter().map(|&piece| model.pieces[piece].label.as_str()).unique();
    joined(labels.sorted_by_key(|label| (label.len(), *label)), conjunction)
}

pub fn place_name(model: &Model, place: PlaceId) -> &str {
    let place = model.board.place(place);
    place.alias.as_ref().unwrap_or(&place.name)
}

/// "rows 1 to 3" or "the cells from a1 to c2", if the places fill a rectangle.
pub fn rectangle(model: &Model, places: &[PlaceId]) -> Option<String> {
    let grid = model.board.grid.as_ref().filter(|grid| grid.layers == 1 && places.len() > 2)?;
    let cells: Vec<Coord> =
        places.iter().map(|&place| model.board.coord(place)).collect::<Option<_>>()?;
    let (first, last) = Coord::bounds(cells.iter().copied())?;
    let (left, right, top, bottom) = (first.column, last.column, first.row, last.row);
    let within =
        |at: &Coord| (left..=right).contains(&at.column) && (top..=bottom).contains(&at.row);
    let open = grid.coords().filter(within).filter(|&at| grid.place(at).is_some());
    (open.count() == cells.len()).then(|| match (right - left + 1) as usize == grid.columns {
        true if top == bottom => format!("row {}", top + 1),
        true => format!("rows {} to {}", top + 1, bottom + 1),
        false => {
            format!("the cells from {first} to {last}")
        }
    })
}

/// Where each region and track lies that `text` calls by name, since a diagram does not say.
pub fn legend(model: &Model, text: &str) -> Vec<String> {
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
