//! A way from the player's position to the goal.

use super::Host;
use super::game::Game;
use crate::check::{self, write};
use crate::model::{Model, Move, Position, Puzzle};
use crate::rules::{self, Tally};
use crate::search::Outcome;

/// The moves, of which there is at least one, and a sentence about them.
pub fn way_on(game: &mut Game, host: &dyn Host) -> Result<(Vec<Move>, String), String> {
    if rules::is_solved(game.model(), game.position()) {
        return Err("It is solved already.".into());
    }
    let is_shortest = planned(game).is_none() && plan(game, host)?;
    let moves = planned(game).ok_or(
        "No solution was found in the time and memory allowed, though there may be one. \
         `taquin play --timeout` and `--max-memory` allow more.",
    )?;
    let (mut tally, mut position) = (Tally::new(game.model()), game.position().clone());
    for played in &moves {
        position = tally.play(game.model(), &position, played).unwrap_or(position);
    }
    let amount = game.metric().amount(tally.counts.get(game.metric()).unwrap_or(0));
    let remark = match is_shortest {
        true => format!("The shortest way from here takes {amount}."),
        false => format!("From here it can be done in {amount}."),
    };
    Ok((moves, remark))
}

fn planned(game: &Game) -> Option<Vec<Move>> {
    let here = game.plan.iter().rposition(|(before, _)| before == game.position())?;
    Some(game.plan[here..].iter().map(|(_, played)| played.clone()).collect())
}

/// Makes the best plan that it can, and says whether that is proved shortest.
fn plan(game: &mut Game, host: &dyn Host) -> Result<bool, String> {
    // Before the first move, every choice is still open.
    let is_fresh = game.cursor() == 0;
    let models = match is_fresh {
        true => game.puzzle.models.clone(),
        false => vec![Model { start: game.position().clone(), ..game.model().clone() }],
    };
    let rest = Puzzle { about: game.puzzle.about.clone(), models };
    for fast in [false, true] {
        let report = host.search(&rest, game.metric(), fast);
        match report.outcome {
            Outcome::Solved(solution) => {
                if is_fresh && report.model != game.choice {
                    game.choose(report.model)?;
                }
                game.plan = steps(&rest.models[report.model], &solution.moves);
                return Ok(solution.optimal);
            }
            Outcome::Unsolvable(why) if is_fresh => {
                return Err(format!("It cannot be solved: {why}."));
            }
            Outcome::Unsolvable(why) => {
                return Err(format!("It cannot be solved from here: {why}."));
            }
            Outcome::Stopped(_) if follow_kept(game) => break,
            Outcome::Stopped(_) => {}
        }
    }
    Ok(false)
}

/// Whether a solution kept in the file passes through the present position. It becomes the plan.
fn follow_kept(game: &mut Game) -> bool {
    let options = check::Options::new(game.metric());
    let kept = game.puzzle.about.solutions.iter();
    let verdicts = kept.filter_map(|kept| check::check(&game.puzzle, &kept.text, &options).ok());
    let found = verdicts
        .filter(|verdict| verdict.is_valid() && verdict.model == game.choice)
        .map(|verdict| steps(game.model(), &verdict.moves))
        .find(|plan| plan.iter().any(|(before, _)| before == game.position()));
    found.map(|plan| game.plan = plan).is_some()
}

fn steps(model: &Model, moves: &[Move]) -> Vec<(Position, Move)> {
    write::positions(model, moves).map(|(before, played)| (before, played.clone())).collect()
}
