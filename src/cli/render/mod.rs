//! `taquin render`.

mod args;
mod fonts;
pub mod shelf;

use std::path::Path;

pub use args::Args;

use super::check::List;
use super::input::{Opened, metric_for};
use super::limits::limit_words;
use super::{Console, Failure, Status, files};
use crate::check::Outcome as Judged;
use crate::diagnostic::Source;
use crate::diagnostic::capitalised;
use crate::model::{Par, Puzzle};
use crate::render::{self, Document, Entry, FileType, Options, Solution, View};
use crate::search::{self, Outcome};

pub fn run(args: &Args, console: &Console) -> Result<Status, Failure> {
    if !args.watch {
        return once(args, console);
    }
    args.file_type()?;
    let drawn = || {
        let status = once(args, console)?;
        if status == Status::Yes {
            console.note(format_args!("wrote {}", args.output.display()));
        }
        Ok(status)
    };
    let paths = args.files.iter().chain(&args.moves_file).cloned();
    super::watch::repeat(paths.collect(), console, &drawn)
}

fn once(args: &Args, console: &Console) -> Result<Status, Failure> {
    let file_type = args.file_type()?;
    let mut options = Options { fonts: fonts::named(&args.font)?, ..args.options() };
    let given = List::given(args.moves_file.as_deref(), args.moves.as_deref(), console)?;
    let shelf = shelf::gather(&args.files)?;
    let opened = shelf
        .iter()
        .map(|(path, _)| args.reading.open(path, console).map_err(|failure| console.fail(failure)));
    // Every file is read, so that one run reports the faults of all.
    let opened: Vec<Result<Opened, Status>> = opened.collect();
    let opened: Vec<Opened> = opened.into_iter().flatten().collect();
    let puzzles = || opened.iter().flat_map(|file| &file.entries);
    if opened.len() < shelf.len() || puzzles().any(|entry| entry.puzzle.is_none()) {
        return Ok(Status::Error);
    }
    let title =
        args.files.first().filter(|_| args.files.len() == 1).and_then(|path| shelf::title(path));
    let view = args.view(file_type, puzzles().count() > 1, title.unwrap_or("Puzzles".into()));

    let (mut entries, mut worst, mut fit_to_print) = (Vec::new(), Status::Yes, true);
    for (file, (path, chapter)) in opened.iter().zip(&shelf) {
        for puzzle in file.entries.iter().filter_map(|entry| entry.puzzle.as_ref()) {
            let name = shelf::title(path).unwrap_or("Puzzle".into());
            let mut entry =
                Entry { chapter: chapter.clone(), ..Entry::in_file(puzzle, &name, file.total > 1) };
            let status = add_moves(args, console, &view, given.as_ref(), &file.source, &mut entry)?;
            // A booklet says at the back that a puzzle was not solved. Nothing else can do without.
            fit_to_print &= status == Status::Yes
                || entry.remark.is_some() && matches!(view, View::Booklet { .. });
            worst = worst.max(status);
            entries.push(entry);
        }
    }
    if !fit_to_print {
        return Ok(worst);
    }
    let written = render::compose(&entries, &view, &options, file_type).and_then(|document| {
        let missing = document.missing(&options.fonts);
        fonts::add_installed(&mut options.fonts, missing);
        outputs(&document, &args.output, &options, file_type).map(|files| (document, files))
    });
    let (document, outputs) = match written {
        Ok(written) => written,
        Err(fault) => {
            console.diagnose(&Source::default(), &[fault.into()]);
            return Ok(Status::Error);
        }
    };
    console.diagnose(&Source::default(), &document.warnings(&options, file_type));
    for (path, bytes) in outputs {
        if path == Path::new("-") { console.write(&bytes)? } else { files::write(&path, &bytes)? }
    }
    Ok(worst)
}

/// Each file to write, with its bytes.
fn outputs(
    document: &Document,
    name: &Path,
    options: &Options,
    file_type: FileType,
) -> Result<Vec<(std::path::PathBuf, Vec<u8>)>, render::Fault> {
    let Some(pattern) = name.to_str().filter(|name| name.contains("{n}")) else {
        return Ok(vec![(name.into(), document.write(options, file_type)?)]);
    };
    let pages = document.write_pages(options, file_type)?;
    let digits = pages.len().to_string().len();
    let named = |(page, bytes)| (pattern.replace("{n}", &format!("{page:0digits$}")).into(), bytes);
    Ok((1..).zip(pages).map(named).collect())
}

/// Gives the entry the moves that the view needs: those given, those kept, or those found.
fn add_moves(
    args: &Args,
    console: &Console,
    view: &View,
    given: Option<&List>,
    source: &Source,
    entry: &mut Entry,
) -> Result<Status, Failure> {
    let puzzle = entry.puzzle;
    let needed = match view {
        View::After(Some(0)) => given.is_some(),
        View::After(_) | View::Strip(_) | View::Film(_) => true,
        View::Booklet { .. } => args.solution,
        _ => false,
    };
    let at_the_back = matches!(view, View::Booklet { .. }) && !args.no_solutions;
    let metric = metric_for(puzzle, args.metric)?;
    let kept = puzzle.about.solutions.first().map(|kept| List::kept(source, kept));
    if let (View::Sheet | View::Cutout { .. }, Some(kept)) = (view, puzzle.about.solutions.first())
    {
        // It only shows a finish where the goal is no picture, so a fault in it stops nothing.
        let verdict =
            || crate::check::check(puzzle, &kept.text, &crate::check::Options::new(metric)).ok();
        let verdict = render::lacks_finish(puzzle)
            .then(verdict)
            .flatten()
            .filter(|verdict| verdict.is_valid());
        entry.solution =
            verdict.map(|verdict| Solution::new(puzzle, verdict.model, &verdict.moves, metric));
    }
    if !needed && !at_the_back {
        return Ok(Status::Yes);
    }
    let Some(list) = given.or(kept.as_ref()) else {
        if puzzle.about.par == Some(Par::Impossible) && at_the_back {
            entry.remark = Some("It cannot be solved.".into());
        }
        return Ok(if needed { solve(args, console, puzzle, entry)? } else { Status::Yes });
    };
    let verdict =
        match list.legal(console, puzzle, metric, args.notation.filter(|_| given.is_some())) {
            Ok(verdict) => verdict,
            Err(status) => return Ok(status),
        };
    if given.is_none() && !matches!(verdict.outcome, Judged::Valid) {
        console.note(format_args!("the solution kept with {} does not reach the goal", entry.name));
        return Ok(Status::No);
    }
    entry.solution = Some(Solution::new(puzzle, verdict.model, &verdict.moves, metric));
    Ok(Status::Yes)
}

fn solve(
    args: &Args,
    console: &Console,
    puzzle: &Puzzle,
    entry: &mut Entry,
) -> Result<Status, Failure> {
    let (metric, running) = (metric_for(puzzle, args.metric)?, args.limits.start());
    let options = search::Options {
        metric,
        limits: running.limits.clone(),
        cache: files::cache(),
        ..Default::default()
    };
    let report = search::solve_puzzle(puzzle, &options);
    drop(running);
    let (status, remark) = match report.outcome {
        Outcome::Solved(solution) => {
            entry.solution = Some(Solution::new(puzzle, report.model, &solution.moves, metric));
            return Ok(Status::Yes);
        }
        Outcome::Unsolvable(why) => (Status::No, format!("it cannot be solved: {why}")),
        Outcome::Stopped(limit) => (
            Status::Limit,
            format!("the search for a solution did not finish: {}", limit_words(limit)),
        ),
    };
    console.note(format_args!("{}: {remark}", entry.name));
    entry.remark = Some(format!("{}.", capitalised(remark.trim_end_matches('.'))));
    Ok(status)
}
