//! `taquin._native`: the library's types, barely wrapped. The package around it gives them their
//! Python manners, and `_native.pyi` has the same shapes.

mod position;
mod puzzle;
mod search;

use std::ffi::OsString;
use std::io::Write;

use pyo3::prelude::*;

pyo3::import_exception!(taquin._error, Error);

/// The exit status of a Rust program that panics.
const PANICKED: u8 = 101;
/// From `build.rs`. It may be empty.
const BLANK_GAME: &str = include_str!(concat!(env!("OUT_DIR"), "/blank.html"));

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{example, examples, main};
    #[pymodule_export]
    use crate::position::Position;
    #[pymodule_export]
    use crate::puzzle::{Collection, Puzzle};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MOST_BYTES: usize = taquin::Collection::MOST_BYTES;
}

#[pyfunction]
fn example(name: &str) -> PyResult<&'static str> {
    taquin::example(name).map_err(raised)
}

#[pyfunction]
fn examples() -> Vec<String> {
    taquin::examples()
}

#[pyfunction]
fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    let blank_game = Some(BLANK_GAME).filter(|blank| !blank.is_empty());
    let status = py.detach(|| std::panic::catch_unwind(|| taquin::cli::run(arguments, blank_game)));
    // Python's exit knows nothing of Rust's buffer.
    std::io::stdout().flush().ok();
    status.unwrap_or(PANICKED)
}

fn raised(error: taquin::Error) -> PyErr {
    let first = &error.diagnostics()[0];
    let (line, column) = first.span.map(|span| (span.line, span.column)).unzip();
    Error::new_err((error.to_string(), first.code.clone(), line, column))
}

/// A metric, a notation, a style or a file type, by its name.
fn named<T: std::str::FromStr<Err: ToString>>(name: &str) -> PyResult<T> {
    name.parse().map_err(|why: T::Err| Error::new_err(why.to_string()))
}
