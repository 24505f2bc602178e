//! Arguments, printing and exit status. Not part of the library's API.

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "this is no part of the core"
)]

mod analyze;
mod check;
mod console;
mod convert;
mod design;
mod examples;
mod explain;
mod failure;
mod files;
mod fmt;
mod images;
mod input;
mod layers;
mod limits;
mod lint;
mod lsp;
mod manual;
mod names;
mod new;
mod output;
mod panic;
mod play;
mod render;
mod save;
mod shorten;
mod show;
mod solve;
mod watch;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;

use console::{Console, DiagnosticStyle};
use failure::{Failure, Status};

const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), " (language 1)");

/// Write sliding-piece puzzles as text; solve them, check solutions, and print diagrams.
#[derive(Parser)]
#[command(name = "taquin", version = VERSION)]
#[command(after_help = "Example:\n  taquin solve hordern/c27d")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// How errors and warnings are shown
    #[arg(long, global = true, value_name = "STYLE", default_value = "rich", display_order = 900)]
    diagnostics: DiagnosticStyle,
}

/// Each command's help is the doc comment of its `Args`.
#[derive(clap::Subcommand)]
enum Command {
    Solve(solve::Args),
    Check(check::Args),
    Render(Box<render::Args>),
    Show(show::Args),
    Lint(lint::Args),
    Analyze(analyze::Args),
    Shorten(shorten::Args),
    Convert(convert::Args),
    Design(design::Args),
    New(new::Args),
    Fmt(fmt::Args),
    Play(play::Args),
    Explain(explain::Args),
    Lsp(lsp::Args),
    Examples(examples::Args),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    fn run(&self, blank_game: Option<&'static str>, console: &Console) -> Result<Status, Failure> {
        match self {
            Self::Solve(args) => solve::run(args, console),
            Self::Check(args) => check::run(args, console),
            Self::Render(args) => render::run(args, blank_game, console),
            Self::Show(args) => show::run(args, console),
            Self::Lint(args) => lint::run(args, console),
            Self::Analyze(args) => analyze::run(args, console),
            Self::Shorten(args) => shorten::run(args, console),
            Self::Convert(args) => convert::run(args, console),
            Self::Design(args) => design::run(args, console),
            Self::New(args) => new::run(args, console),
            Self::Fmt(args) => fmt::run(args, console),
            Self::Play(args) => play::run(args, blank_game, console),
            Self::Explain(args) => explain::run(args, console),
            Self::Lsp(args) => lsp::run(args, console),
            Self::Examples(args) => examples::run(args, console),
            Self::Completions(args) => manual::completions(args, console),
            Self::Man(args) => manual::man(args, console),
        }
    }
}

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    run(std::env::args_os(), None).into()
}

/// Runs a command line, whose first word names the program, and gives its exit status. It takes
/// the process for its own: it sets handlers for signals and panics, and may exit.
///
/// Only with a `blank_game`, which holds WebAssembly, can it write games.
pub fn run(arguments: impl IntoIterator<Item = OsString>, blank_game: Option<&'static str>) -> u8 {
    panic::ask_for_reports();
    let cli = Cli::parse_from(arguments);
    let console = Console::new(cli.diagnostics);
    cli.command.run(blank_game, &console).unwrap_or_else(|failure| console.fail(failure)).code()
}
