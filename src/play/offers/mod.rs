//! What can be done with the piece in hand. The rules judge every move that is put forward.

mod railway;
mod warehouse;

use itertools::Itertools;

use super::game::Game;
use crate::model::{Metric, Model, Move, PieceId, Position, Way};
use crate::rules::{self, Refusal};

const MOST_OFFERS: usize = 1000;

/// The ways to move the first of `pieces`, the simplest first. Any others go with it as a group.
pub fn offers(game: &Game, pieces: &[PieceId]) -> Result<Vec<Vec<Move>>, String> {
    let (model, position) = (game.model(), game.position());
    let known = pieces.iter().all(|&piece| piece < model.pieces.len());
    let &piece = pieces.first().filter(|_| known).ok_or("There is no such piece.")?;
    if model.railway.is_some() {
        return Ok(railway::offers(model, position, piece));
    }
    let mut moves = match model.keeper() {
        Some(keeper) => warehouse::offers(model, position, keeper, piece),
        None if pieces.len() > 1 && game.metric() == Metric::Group => Vec::new(),
        None => slides(game, piece),
    };
    if game.metric() == Metric::Group {
        for way in rules::strides(model, position, piece).iter().map(|step| step.way).unique() {
            moves.extend(shoves(model, position, pieces, way));
        }
    }
    Ok(moves.into_iter().take(MOST_OFFERS).map(|played| vec![played]).collect())
}

/// Each offer with words that no other has.
pub fn worded(game: &Game, offers: Vec<Vec<Move>>) -> Vec<(String, Vec<Move>)> {
    let words = offers.iter().map(|moves| game.words(moves)).collect_vec();
    let counts = words.iter().counts();
    let word = |(words, moves): (&String, Vec<Move>)| match game.model().railway {
        // A sentence leaves unsaid whether the train closes up or draws clear.
        Some(_) if counts[words] > 1 => (
            format!("{words} ({})", railway::contacts(game.model(), game.position(), &moves)),
            moves,
        ),
        _ => (words.clone(), moves),
    };
    words.iter().zip(offers).map(word).unique_by(|(words, _)| words.clone()).collect()
}

fn slides(game: &Game, piece: PieceId) -> Vec<Move> {
    let slides = rules::slides(game.model(), game.position(), piece, game.tally(), game.metric());
    let ends = slides.into_iter().unique_by(|(_, after, _)| (after.spots[piece], after.stage));
    ends.map(|(slide, _, _)| slide).collect()
}

/// For each distance along `way`, the move of `pieces` and of all that stands in their way.
fn shoves(model: &Model, position: &Position, pieces: &[PieceId], way: Way) -> Vec<Move> {
    let mut body: Vec<PieceId> = pieces.iter().copied().sorted().dedup().collect();
    let (mut found, mut distance) = (Vec::new(), 1);
    // A ring has no end to stop at.
    while distance < model.board.len() {
        let shove = Move::Group { pieces: body.clone(), way, distance };
        match rules::play(model, position, &shove) {
            Err(Refusal::Blocked { by, .. }) => {
                body.insert(body.partition_point(|&other| other < by), by);
                continue;
            }
            Ok(_) => found.extend((body.len() > 1).then_some(shove)),
            // It may be allowed to pass where it may not rest.
            Err(Refusal::Rule(_)) => {}
            Err(_) => break,
        }
        distance += 1;
    }
    found
}
