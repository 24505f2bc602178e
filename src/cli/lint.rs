//! `taquin lint`.

use std::path::PathBuf;

use super::input::Reading;
use super::{Console, Failure, Status};

/// Compile only: report errors and warnings
#[derive(clap::Args)]
#[command(after_help = "Example:\n  taquin lint hordern/c27d classics/quzzle")]
pub struct Args {
    /// Puzzle files in any format, or `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: &Args, console: &Console) -> Result<Status, Failure> {
    let statuses = args.files.iter().map(|file| match args.reading.open(file, console) {
        Ok(opened) if opened.entries.iter().all(|entry| entry.puzzle.is_some()) => Status::Yes,
        Ok(_) => Status::Error,
        Err(failure) => console.fail(failure),
    });
    Ok(statuses.max().unwrap_or(Status::Yes))
}
