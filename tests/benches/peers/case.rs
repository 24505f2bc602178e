//! One case, and how each program is run on it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use serde::Deserialize;

use crate::Outcome;
use crate::measure::{Cost, measure};

pub const TAQUIN: &str = env!("CARGO_BIN_EXE_taquin");

/// The head of `cases.toml` explains the fields.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Case {
    pub name: String,
    file: Option<PathBuf>,
    outside: Option<PathBuf>,
    without: Vec<usize>,
    lines: Option<usize>,
    entries: Vec<String>,
    args: Vec<String>,
    total: Option<u64>,
    pub peers: Vec<String>,
    positions: Option<u64>,
    pub seconds: Option<u32>,
    warm: bool,
    pub library: bool,
    pub long: bool,
}

#[derive(Clone)]
pub struct Run {
    pub cost: Cost,
    /// For each puzzle, the length found, if one was.
    pub lengths: Vec<Option<u64>>,
}

#[derive(Deserialize)]
struct Answer {
    length: Option<u64>,
    #[serde(default)]
    optimal: bool,
    positions: Option<u64>,
}

pub fn all() -> Outcome<Vec<Case>> {
    #[derive(Deserialize)]
    struct Cases {
        case: Vec<Case>,
    }
    Ok(toml::from_str::<Cases>(&std::fs::read_to_string(root().join("tests/benches/cases.toml"))?)?
        .case)
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

impl Case {
    pub fn is_picked(&self, names: &[String]) -> bool {
        match self.long {
            true => names.contains(&self.name),
            false => names.is_empty() || names.iter().any(|name| self.name.contains(name)),
        }
    }

    pub fn path(&self) -> Option<PathBuf> {
        match &self.outside {
            Some(name) => Some(PathBuf::from(std::env::var_os("TAQUIN_OUTSIDE")?).join(name)),
            None => Some(root().join(self.file.as_ref()?)),
        }
    }

    /// The file that every program is given.
    fn input(&self) -> Outcome<PathBuf> {
        let path = self.path().ok_or("a case needs a file")?;
        let own = |ending: &str, text: String| {
            let path =
                Path::new(env!("CARGO_TARGET_TMPDIR")).join(&self.name).with_extension(ending);
            Ok(std::fs::write(&path, text).map(|()| path)?)
        };
        if !self.entries.is_empty() {
            return own("puzzle", self.texts(&path)?);
        } else if let Some(count) = self.lines {
            let text = std::fs::read_to_string(path)?;
            return own("txt", text.split_inclusive('\n').take(count).collect());
        } else if self.without.is_empty() {
            return Ok(path);
        }
        let mut convert = Command::new(TAQUIN);
        let (_, levels) = measure(convert.arg("convert").arg(path).args(["--to", "xsb"]))?;
        // A title stands apart, above its board.
        let boards = levels.split_inclusive("\n\n").filter(|paragraph| paragraph.contains("##"));
        let kept = (1..).zip(boards).filter(|level| !self.without.contains(&level.0));
        own("xsb", kept.map(|level| level.1).collect())
    }

    /// The puzzles of a TOML list whose ids begin with one of the case's `entries`.
    fn texts(&self, list: &Path) -> Outcome<String> {
        let list: toml::Table = std::fs::read_to_string(list)?.parse()?;
        let text = |entry: &toml::Value| {
            let id = entry.get("id")?.as_str()?;
            self.entries.iter().find(|start| id.starts_with(*start))?;
            entry.get("text")?.as_str().map(String::from)
        };
        let entries = list.get("puzzle").and_then(toml::Value::as_array).ok_or("no `puzzle`s")?;
        Ok(entries.iter().filter_map(text).collect())
    }

    /// Only lengths that are proved shortest count as answers, unless the case gives `seconds`.
    pub fn run_taquin(&self, program: &Path) -> Outcome<Run> {
        let path = self.input()?;
        let run = if self.library { in_process(&path)? } else { self.as_command(program, &path)? };
        let total = run.lengths.iter().copied().sum::<Option<u64>>();
        if run.lengths.is_empty() || self.total.is_some_and(|known| total != Some(known)) {
            return Err(format!("{}: taquin's answers are {:?}", self.name, run.lengths).into());
        }
        Ok(run)
    }

    fn as_command(&self, program: &Path, path: &Path) -> Outcome<Run> {
        let cache = tempfile::tempdir()?;
        let mut command = Command::new(program);
        let verb = if self.positions.is_some() { "analyze" } else { "solve" };
        command.arg(verb).arg(path).arg("--json").args(&self.args);
        command.env("TAQUIN_CACHE", cache.path()).stderr(Stdio::null());
        if !self.args.iter().any(|arg| arg == "--threads") {
            command.args(["--threads", "1"]);
        }
        if let Some(seconds) = self.seconds {
            command.args(["--fast", "--timeout", &format!("{seconds}s")]);
        }
        if self.warm {
            measure(&mut command)?;
        }
        let (cost, printed) = measure(&mut command)?;
        let length = |line| {
            let answer: Answer = serde_json::from_str(line).map_err(|_| line)?;
            let is_counted = self.positions.is_some() && answer.positions == self.positions;
            Ok(answer.length.filter(|_| answer.optimal || is_counted || self.seconds.is_some()))
        };
        Ok(Run { lengths: printed.lines().map(length).collect::<Outcome<_>>()?, cost })
    }

    /// A peer prints a line for each puzzle, which ends in the length if it found one. One that
    /// times itself adds `seconds 0.005`.
    pub fn run_peer(&self, command: &str) -> Outcome<Run> {
        let path = self.input()?;
        let mut shell = Command::new("sh");
        shell.args(["-c", command, "sh"]).arg(path).args(self.seconds.map(|own| own.to_string()));
        let (cost, printed) = measure(&mut shell)?;
        let mut run = Run { cost, lengths: Vec::new() };
        for line in printed.lines() {
            match line.strip_prefix("seconds ") {
                Some(seconds) => run.cost = Cost { seconds: seconds.trim().parse()?, usage: None },
                None => {
                    run.lengths.push(line.split_whitespace().last().and_then(|n| n.parse().ok()))
                }
            }
        }
        Ok(run)
    }
}

/// The fastest of many runs, each from the file's bytes to the text of the moves.
fn in_process(path: &Path) -> Outcome<Run> {
    let (contents, mut limits) = (std::fs::read(path)?, taquin::Limits::default());
    limits.threads = 1;
    let mut run = Run { cost: Cost { seconds: f64::MAX, usage: None }, lengths: Vec::new() };
    for _ in 0..200 {
        let began = Instant::now();
        let length = |puzzle: &_| match taquin::solve(puzzle, &limits) {
            taquin::Answer::Solved(solution) if solution.optimal => {
                std::hint::black_box(solution.to_string());
                Some(solution.length.into())
            }
            _ => None,
        };
        run.lengths = taquin::load(&contents)?.iter().map(length).collect();
        run.cost.seconds = run.cost.seconds.min(began.elapsed().as_secs_f64());
    }
    Ok(run)
}
