//! `taquin solve`.

mod answer;

use std::time::Duration;

use super::input::{Input, Opened, metric_for};
use super::limits::LimitArgs;
use super::{Console, Failure, Status};
use crate::check::write::{Notation, write};
use crate::model::{Metric, Puzzle};
use crate::search::{self, Options, Outcome};
use answer::Answer;

/// How long `--fast` goes on improving a solution where no `--timeout` is given.
const FAST_TIME: Duration = Duration::from_secs(10);

/// Find a shortest solution, or prove that there is none
#[derive(clap::Args)]
#[command(after_help = "Example:\n  taquin solve hordern/c27d --metric straight")]
pub struct Args {
    #[command(flatten)]
    pub input: Input,
    /// What counts as one move: piece, straight, step, group, ... [default: the puzzle's own]
    #[arg(long, value_name = "METRIC")]
    metric: Option<Metric>,
    /// How the moves are written
    #[arg(long, value_name = "NOTATION")]
    notation: Option<Notation>,
    /// Settle for a good solution, and improve it until the time is up [default: 10s]
    #[arg(long)]
    fast: bool,
    /// Say which method of search was picked, and why
    #[arg(long)]
    explain: bool,
    /// Print one JSON object for each puzzle
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args, console: &Console) -> Result<Status, Failure> {
    args.input.each(console, args.json, |opened, puzzle| solve(args, console, opened, puzzle))
}

fn solve(
    args: &Args,
    console: &Console,
    opened: &Opened,
    puzzle: &Puzzle,
) -> Result<Status, Failure> {
    let metric = metric_for(puzzle, args.metric)?;
    let notation = args.notation.unwrap_or_default();
    let running = args.limits.start_within(args.fast.then_some(FAST_TIME));
    let options = Options { metric, limits: running.limits.clone(), fast: args.fast, disk: None };
    let report = search::solve_puzzle(puzzle, &options);
    drop(running);

    let moves = match &report.outcome {
        Outcome::Solved(solution) => {
            write(&puzzle.models[report.model], &solution.moves, notation, metric)
                .map_err(|why| Failure::usage(why, "leave out `--notation`"))?
        }
        _ => Vec::new(),
    };
    let answer = Answer { puzzle, metric, report: &report, moves, explain: args.explain };
    if args.json {
        console.json(&answer.line())?;
    } else {
        console.say(answer.text(opened.entries.len() > 1))?;
    }
    Ok(answer.status())
}
