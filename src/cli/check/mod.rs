//! `taquin check`.

mod json;
mod list;
mod review;
mod summary;
mod words;

use std::path::PathBuf;

pub use list::List;

use super::input::{Input, Opened, metric_for};
use super::limits::LimitArgs;
use super::{Console, Failure, Status};
use crate::check::Notation;
use crate::model::{Metric, Puzzle};
use json::Line;
use review::Review;
use summary::Summary;

/// Judge a list of moves, or every solution kept in the file
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  taquin check hordern/c27d moves.txt --claim 81 --optimal\n  \
                        taquin check hordern/c27d --moves '9:L 5:D'")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// A file of moves in any notation, or `-` for standard input [default: the solutions kept in FILE]
    #[arg(value_name = "MOVES-FILE")]
    list: Option<PathBuf>,
    /// The moves themselves
    #[arg(long, value_name = "TEXT", conflicts_with = "list", allow_hyphen_values = true)]
    moves: Option<String>,
    /// What counts as one move: piece, straight, step, group, ... [default: the puzzle's own]
    #[arg(long, value_name = "METRIC")]
    metric: Option<Metric>,
    /// Fail unless the list takes at most this many moves
    #[arg(long, value_name = "N")]
    claim: Option<u32>,
    /// Prove that nothing is shorter, or print something shorter
    #[arg(long)]
    optimal: bool,
    /// Find the fewest edits that make a misprinted list valid
    #[arg(long)]
    repair: bool,
    /// How the moves are written [default: whichever fits]
    #[arg(long, value_name = "NOTATION")]
    notation: Option<Notation>,
    /// Print the reading that was counted, in the full notation
    #[arg(long)]
    full: bool,
    /// Print one JSON object for each puzzle
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args, console: &Console) -> Result<Status, Failure> {
    let (file, text) = (args.list.as_deref(), args.moves.as_deref());
    let given = List::beside(&args.input, file, text, args.json, console)?;
    let mut summary = None;
    let status = args.input.each(console, args.json, |opened, puzzle| {
        let summary = summary.get_or_insert_with(|| Summary::new(opened));
        check(args, console, opened, puzzle, given.as_ref(), summary)
    })?;
    if let Some(table) = summary.filter(|_| !args.json).and_then(Summary::table) {
        console.say(table)?;
    }
    Ok(status)
}

fn check(
    args: &Args,
    console: &Console,
    opened: &Opened,
    puzzle: &Puzzle,
    given: Option<&List>,
    summary: &mut Summary,
) -> Result<Status, Failure> {
    let metric = metric_for(puzzle, args.metric)?;
    let kept = puzzle.about.solutions.iter().filter(|_| given.is_none());
    let kept: Vec<List> = kept.map(|solution| List::kept(&opened.source, solution)).collect();
    if given.is_none() && !summary.any_kept {
        return Err(Failure::usage(
            format!("there are no moves to check for {}", puzzle.about.name()),
            "give a file of moves or `--moves`, or keep a `solution { ... }` with the puzzle",
        ));
    }
    let several = opened.entries.len() > 1 || kept.len() > 1;
    let mut reviews = Vec::new();
    for (list, number) in given.into_iter().chain(&kept).zip(1..) {
        let name = list.name().map(String::from);
        let name = name.or_else(|| (kept.len() > 1).then(|| format!("solution {number}")));
        let review = Review { name, ..Review::new(args, console, puzzle, metric, list) };
        if !args.json {
            console.say(words::text(&review, several))?;
        }
        reviews.push(review);
    }
    if args.json {
        console.json(&Line::of(puzzle, &reviews))?;
    }
    summary.add(puzzle, &reviews);
    Ok(reviews.iter().map(Review::status).max().unwrap_or(Status::Yes))
}
