//! `taquin play`.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::input::Input;
use super::limits::LimitArgs;
use super::{Console, Failure, Status, files};
use crate::api::drawing::{Fonts, Language};
use crate::api::text::{Diagnostic, capitalised};
use crate::api::{self, Images, Puzzle, ReadOptions};
use crate::play::{Document, Host, Machine, Server};

/// How long one search for a hint may take where no `--timeout` is given.
const HINT_TIME: Duration = Duration::from_secs(5);

/// Edit and play a puzzle in a browser
#[derive(clap::Args)]
#[command(after_help = "Example:\n  taquin play hordern/c27d")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The port to listen on, on this machine only [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and start no browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

struct Served<'a> {
    args: &'a Args,
    /// The text at the start. It is all there is of standard input or a built-in example.
    text: String,
    puzzle: usize,
    is_file: bool,
}

pub fn run(
    args: &Args,
    blank_game: Option<&'static str>,
    console: &Console,
) -> Result<Status, Failure> {
    let path = &args.input.file;
    let (file, puzzle) = args.input.reading.find(path)?;
    let (source, puzzle) = (file.source(), puzzle.unwrap_or(0));
    let faults = file.compile(Some(puzzle)).diagnostics;
    console.diagnose(source, &faults);
    // A file that is no text must not be shown as an empty one, and then saved.
    let is_faulty = faults.iter().any(Diagnostic::is_error);
    if is_faulty && source.text.is_empty() && path.metadata().is_ok_and(|m| m.len() > 0) {
        return Ok(Status::Error);
    }
    let served = Served {
        args,
        puzzle,
        text: source.text.clone(),
        is_file: !files::is_stream(path) && path.is_file(),
    };
    let server = Server::bind(args.port.unwrap_or(0), blank_game).map_err(|error| {
        Failure::usage(format!("cannot listen: {error}"), "name another `--port`, or leave it out")
    })?;
    console.say(server.url())?;
    console.note("Open this address in a browser. Ctrl-C stops the server.");
    if !args.no_open && io::stdout().is_terminal() {
        browse(server.url());
    }
    server.serve(&served, args.limits.within(Some(HINT_TIME)));
    Ok(Status::Yes)
}

/// If no browser starts, the address is on the screen.
fn browse(url: String) {
    let usual = match std::env::consts::OS {
        "macos" => "open",
        "windows" => "explorer",
        _ => "xdg-open",
    };
    let mut command = Command::new(std::env::var_os("BROWSER").unwrap_or(usual.into()));
    command.arg(url).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    std::thread::spawn(move || command.status());
}

impl Machine for Served<'_> {
    fn reading(&self) -> ReadOptions {
        self.args.input.reading.options()
    }

    fn images(&self, puzzles: &[&Puzzle]) -> Images {
        super::images::of(&self.args.input.file, puzzles.iter().copied())
    }

    fn add_fonts(&self, fonts: &mut Fonts, wanted: BTreeSet<char>, language: Language) {
        super::render::fonts::add_installed(fonts, wanted, language);
    }
}

impl Host for Served<'_> {
    fn open(&self) -> Result<Document, String> {
        let (path, puzzle) = (&self.args.input.file, self.puzzle);
        let name = files::name_of(path.file_name().map_or(path, Path::new));
        if !self.is_file {
            return Ok(Document { name, text: self.text.clone(), revision: None, puzzle });
        }
        let bytes = files::read(path).map_err(sentence)?;
        let (source, doubts) = api::decode(&name, &bytes, self.args.input.reading.encoding);
        if let Some(error) = doubts.into_iter().find(Diagnostic::is_error) {
            return Err(error.message);
        }
        Ok(Document { name, text: source.text, revision: Some(crc32fast::hash(&bytes)), puzzle })
    }

    fn save(&self, text: &str, expected: Option<u32>) -> Result<Option<u32>, String> {
        if !self.is_file {
            return Err("There is no file to save to. Download the text instead.".into());
        }
        let path = &self.args.input.file;
        let old = if path.exists() { files::read(path).map_err(sentence)? } else { Vec::new() };
        if expected.is_some_and(|expected| expected != crc32fast::hash(&old)) {
            return Ok(None);
        }
        let bytes = api::rewrite(&old, self.args.input.reading.encoding, text).map_err(|why| {
            format!("The file is left as it is: {why}. Download the text instead.")
        })?;
        files::write(path, &bytes).map_err(sentence)?;
        Ok(Some(crc32fast::hash(&bytes)))
    }
}

fn sentence(failure: Failure) -> String {
    let Diagnostic { message, notes, .. } = failure.into();
    capitalised(&format!("{}.", [vec![message], notes].concat().join("; ")))
}
