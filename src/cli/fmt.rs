//! `taquin fmt`.

use std::path::{Path, PathBuf};

use super::{Console, Failure, Status, files};
use crate::formats::{self, Format};
use crate::syntax;

/// Tidy puzzle files in place: align pictures and comments
#[derive(clap::Args)]
#[command(after_help = "Example:\n  taquin fmt my.puzzle\n  taquin fmt --check *.puzzle")]
pub struct Args {
    /// Puzzle files, or `-` to go from standard input to standard output
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Change nothing: name the files that differ, and exit with 1 if any does
    #[arg(long)]
    check: bool,
}

pub fn run(args: &Args, console: &Console) -> Result<Status, Failure> {
    let status = |path| tidy(path, args.check, console).unwrap_or_else(|why| console.fail(why));
    Ok(args.files.iter().map(PathBuf::as_path).map(status).max().unwrap_or(Status::Yes))
}

fn tidy(path: &Path, check: bool, console: &Console) -> Result<Status, Failure> {
    let (name, bytes) = (files::name_of(path), files::read(path)?);
    let (source, doubts) = formats::decode(&name, &bytes);
    console.diagnose(&source, &doubts);
    if doubts.iter().any(|doubt| doubt.is_error()) {
        return Ok(Status::Error);
    }
    let formatted = match syntax::format(&source.text) {
        Ok(formatted) => formatted,
        Err(faults) => {
            let loaded = formats::load(&name, &bytes, None, 0);
            let is_read = loaded.compiled.entries.iter().any(|entry| entry.puzzle.is_some());
            if loaded.format == Format::Puzzle || !is_read {
                console.diagnose(&source, &faults);
                return Ok(Status::Error);
            }
            console.note(format_args!("{name} is left as it is: its format is {}", loaded.format));
            source.text.clone()
        }
    };
    let differs = formatted != source.text;
    if check {
        if differs {
            console.say(format_args!("{name} is not formatted"))?;
        }
        return Ok(if differs { Status::No } else { Status::Yes });
    }
    // Writing back a guess at the encoding could spoil the text for good.
    if differs && !doubts.is_empty() {
        return Err(Failure::usage(format!("{name} is left as it is"), "save it as UTF-8 first"));
    }
    let bytes = if differs { files::encoded_like(&bytes, &formatted) } else { bytes };
    if files::is_stream(path) {
        console.write(&bytes)?;
    } else if differs {
        files::write(path, &bytes)?;
    }
    Ok(Status::Yes)
}
