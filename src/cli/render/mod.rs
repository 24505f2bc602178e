//! `taquin render`.

mod args;
pub mod fonts;
mod game;
mod moves;
mod outputs;
pub mod shelf;

use std::path::{Path, PathBuf};

pub use args::Args;

use super::check::List;
use super::input::Opened;
use super::{Console, Failure, Status, files, images, output};
use crate::api;
use crate::api::drawing::{self, Figure, Options, Phrasebook, View};
use crate::api::text::{Diagnostic, Source};
use outputs::Outputs;

pub fn run(args: &Args, blank_game: Option<&str>, console: &Console) -> Result<Status, Failure> {
    if !args.watch {
        return once(args, blank_game, console);
    }
    if !game::is_wanted(args) {
        args.file_type()?;
    }
    let drawn = || {
        let status = once(args, blank_game, console)?;
        if status == Status::Yes {
            console.note(format_args!("wrote {}", args.output.display()));
        }
        Ok(status)
    };
    let paths = args.files.iter().chain(&args.moves_file).chain(&args.words).cloned();
    super::watch::repeat(paths.chain(pictures_of(args)).collect(), console, &drawn)
}

/// The pictures that the files name as they stand.
fn pictures_of(args: &Args) -> Vec<PathBuf> {
    let of_file = |(path, _): (PathBuf, _)| {
        let (file, only) = path.is_file().then(|| args.reading.find(&path).ok())??;
        Some(images::paths(
            &path,
            file.compile(only).entries.iter().flat_map(|entry| &entry.puzzle),
        ))
    };
    shelf::gather(&args.files).into_iter().flatten().filter_map(of_file).flatten().collect()
}

fn once(args: &Args, blank_game: Option<&str>, console: &Console) -> Result<Status, Failure> {
    if game::is_wanted(args) {
        return game::write(args, blank_game, console);
    }
    let file_type = args.file_type()?;
    let Some(phrasebook) = phrasebook(args.words.as_deref(), console)? else {
        return Ok(Status::Error);
    };
    let fonts = fonts::named(args.typeface.as_deref(), &args.font)?;
    let mut options = Options { fonts, phrasebook, ..args.options() };
    let paths = args.files.iter().map(PathBuf::as_path);
    let (file, text) = (args.moves_file.as_deref(), args.moves.as_deref());
    let given = List::beside(paths, file, text, &args.reading, console)?;
    let shelf = shelf::gather(&args.files)?;
    let others = || args.moves_file.iter().chain(&args.words).chain(&args.font);
    let inputs = || shelf.iter().map(|file| &file.0).chain(others());
    output::check(Some(&args.output).filter(|name| outputs::pattern(name).is_none()), inputs())?;
    let opened = shelf
        .iter()
        .map(|(path, _)| args.reading.open(path, console).map_err(|failure| console.fail(failure)));
    // Every file is read, so that one run reports the faults of all.
    let mut opened: Vec<Opened> = opened.flatten().collect();
    if opened.len() < shelf.len() {
        return Ok(Status::Error);
    }
    let several = opened.iter().flat_map(|file| &file.entries).count() > 1;
    let title =
        args.files.first().filter(|_| args.files.len() == 1).and_then(|path| shelf::title(path));
    let puzzles_read = opened.iter().flat_map(|file| &file.entries).flat_map(|entry| &entry.puzzle);
    let words = options.words_of_all(puzzles_read.map(|puzzle| puzzle.about()));
    let view = args.view(file_type, several, title.unwrap_or_else(|| words.say("puzzles")));
    let mut pictures = Vec::new();
    for (file, (path, _)) in opened.iter_mut().zip(&shelf) {
        pictures.extend(images::paths(path, file.entries.iter().flat_map(|entry| &entry.puzzle)));
        if !matches!(view, View::Laser(_)) {
            file.illustrate(path, console);
        }
    }
    if opened.iter().flat_map(|file| &file.entries).any(|entry| entry.puzzle.is_none()) {
        return Ok(Status::Error);
    }

    let mut counted = Vec::new();
    for (file, place) in opened.iter().zip(&shelf) {
        for puzzle in file.entries.iter().filter_map(|entry| entry.puzzle.as_ref()) {
            counted.push((
                file,
                place,
                puzzle.with_metric(args.metric.unwrap_or(puzzle.metric()))?,
            ));
        }
    }
    let (mut figures, mut worst, mut fit_to_print) = (Vec::new(), Status::Yes, true);
    for (file, (path, chapter), puzzle) in &counted {
        let name =
            shelf::title(path).unwrap_or_else(|| options.words(puzzle.about()).say("puzzle"));
        let mut figure = Figure::new(puzzle, &name, file.total > 1, chapter.clone());
        let source = file.file.source();
        let status = moves::add(args, console, &view, given.as_ref(), source, puzzle, &mut figure);
        fit_to_print &= status == Status::Yes || figure.has_remark() && view.takes_remarks();
        worst = worst.max(status);
        figures.push(figure);
    }
    if !fit_to_print {
        return Ok(worst);
    }
    let composed =
        drawing::compose_in_fonts(figures, &view, &mut options, file_type, fonts::add_installed);
    let written = composed.and_then(|document| {
        Outputs::of(&document, &args.output, &options, file_type).map(|files| (document, files))
    });
    let (document, outputs) = match written {
        Ok(written) => written,
        Err(fault) => {
            console.diagnose(&Source::default(), &[fault.into()]);
            return Ok(Status::Error);
        }
    };
    console.diagnose(&Source::default(), &document.warnings(&options));
    outputs.write(inputs().chain(&pictures).collect(), console)?;
    Ok(worst)
}

/// The phrases of `--words`. Nothing, once any faults of that file have been shown.
fn phrasebook(path: Option<&Path>, console: &Console) -> Result<Option<Phrasebook>, Failure> {
    let Some(path) = path else { return Ok(Some(Phrasebook::default())) };
    let (source, doubts) = api::decode(&files::name_of(path), &files::read(path)?, None);
    console.diagnose(&source, &doubts);
    let read =
        Phrasebook::read(&source.text).inspect_err(|faults| console.diagnose(&source, faults));
    Ok(read.ok().filter(|_| !doubts.iter().any(Diagnostic::is_error)))
}
