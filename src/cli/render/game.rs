//! `taquin render -o game.html`.

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};

use super::{Args, shelf};
use crate::cli::{Console, Failure, Status, files, output};
use crate::play::Bundle;

/// The flags that bear on a game. Any other is about pictures.
const FLAGS: &str = "files output watch title no_solutions puzzle from goal encoding seed";

/// The name of each flag that is on the command line. It adds none of its own.
pub struct Given(Vec<String>);

pub fn is_wanted(args: &Args) -> bool {
    let ending = args.output.extension().unwrap_or_default();
    ["html", "htm"].iter().any(|html| ending.eq_ignore_ascii_case(html))
}

pub fn write(args: &Args, blank: Option<&str>, console: &Console) -> Result<Status, Failure> {
    if let Some(flag) = args.given.0.iter().find(|flag| !FLAGS.split(' ').any(|f| f == *flag)) {
        let message = format!("`--{}` does not apply to a game", flag.replace('_', "-"));
        return Err(Failure::usage(message, "leave it out, or write a picture"));
    }
    let blank = blank.ok_or_else(|| {
        Failure::usage(
            "this build of taquin has no WebAssembly to put in a game",
            "in a clone, `src/bindings/build` makes a wheel in target/dist whose `taquin` has it",
        )
    })?;
    let shelf = shelf::gather(&args.files)?;
    output::check([&args.output], shelf.iter().map(|file| &file.0))?;
    let named = args.files.first().filter(|_| args.files.len() == 1).and_then(|f| shelf::title(f));
    let title = args.title.clone().or(named).unwrap_or("Puzzles".into());
    let (mut bundle, mut worst) = (Bundle::new(title, args.reading.seed), Status::Yes);
    bundle.solves = !args.no_solutions;
    // Every file is read, so that one run reports the faults of all.
    for (path, _) in &shelf {
        let opened = args.reading.open(path, console).map_err(|failure| console.fail(failure));
        let Ok(mut opened) = opened.inspect_err(|&status| worst = worst.max(status)) else {
            continue;
        };
        let images = opened.illustrate(path, console);
        if opened.entries.iter().any(|entry| entry.puzzle.is_none()) {
            worst = worst.max(Status::Error);
        }
        bundle.add(&opened.file, &opened.entries, &images)?;
    }
    if worst == Status::Yes {
        files::write_or_print(Some(&args.output), bundle.fill(blank).as_bytes(), console)?;
    }
    Ok(worst)
}

impl clap::FromArgMatches for Given {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let flags = <Args as clap::Args>::augment_args(Command::new("render"));
        let ids = matches.ids().filter(|&id| flags.get_arguments().any(|flag| flag.get_id() == id));
        let typed =
            ids.filter(|id| matches.value_source(id.as_str()) == Some(ValueSource::CommandLine));
        Ok(Self(typed.map(ToString::to_string).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}

impl clap::Args for Given {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}
