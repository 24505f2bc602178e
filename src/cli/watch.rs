//! `--watch`: a command run again each time that one of its files is saved.

use std::path::PathBuf;
use std::sync::mpsc;
use std::time::{Duration, SystemTime};

use super::render::shelf;
use super::{Console, Failure, Status, files, limits};

/// Files are polled, which works on every file system and however an editor saves.
const INTERVAL: Duration = Duration::from_millis(100);

/// Runs `job` now, and again after each change, until Ctrl-C.
pub fn repeat(
    paths: Vec<PathBuf>,
    console: &Console,
    job: &dyn Fn() -> Result<Status, Failure>,
) -> Result<Status, Failure> {
    if paths.iter().any(|path| files::is_stream(path)) {
        return Err(Failure::usage("standard input cannot be watched", "name a file"));
    }
    let mut seen = stamps(&paths);
    if seen.is_empty() {
        return Err(Failure::usage("there is no file to watch", "name a file that exists"));
    }
    let (changed, changes) = mpsc::channel();
    std::thread::spawn(move || {
        let mut last = seen.clone();
        loop {
            std::thread::sleep(INTERVAL);
            let now = stamps(&paths);
            // A file that is still being written is left until it is quiet.
            if now != seen && now == last {
                seen.clone_from(&now);
                limits::outdate(true);
                changed.send(()).ok();
            }
            last = now;
        }
    });
    loop {
        if let Err(failure) = job() {
            console.fail(failure);
        }
        limits::exit_if_interrupted();
        console.note("watching for changes; Ctrl-C stops\n");
        if changes.recv().is_err() {
            return Ok(Status::Error);
        }
        while changes.try_recv().is_ok() {}
        limits::outdate(false);
    }
}

/// Each file that is named or is in a folder that is, with when it changed and its length.
fn stamps(paths: &[PathBuf]) -> Vec<(PathBuf, Option<SystemTime>, u64)> {
    let stamp = |(path, _): (PathBuf, _)| {
        let facts = path.metadata().ok()?;
        Some((path, facts.modified().ok(), facts.len()))
    };
    shelf::gather(paths).into_iter().flatten().filter_map(stamp).collect()
}
