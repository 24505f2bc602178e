use super::input::{Input, metric_for};
use super::limits::LimitArgs;
use super::{Console, Failure, Status};
use crate::check::write::{Notation, write};
use crate::model::Metric;
use crate::search::{self, Options, Outcome};

/// Find a shortest solution
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub input: Input,
    #[arg(long)]
    metric: Option<Metric>,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args, console: &Console) -> Result<Status, Failure> {
    args.input.each(console, false, |_, puzzle| {
        let metric = metric_for(puzzle, args.metric)?;
        let running = args.limits.start();
        let options = Options { metric, limits: running.limits.clone(), ..Options::default() };
        let report = search::solve_puzzle(puzzle, &options);
        drop(running);
        let Outcome::Solved(solution) = &report.outcome else {
            console.say(format_args!("{report:?}"))?;
            return Ok(Status::No);
        };
        let tokens = write(&puzzle.models[report.model], &solution.moves, Notation::Full);
        console.say(format_args!(
            "{}\n{}",
            metric.amount(solution.length),
            tokens.unwrap_or_default().join(" ")
        ))?;
        Ok(Status::Yes)
    })
}
