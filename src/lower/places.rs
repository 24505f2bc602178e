//! The names of single places.

use foldhash::HashMap;

use super::{Fault, Report};
use crate::diagnostic::{did_you_mean, suggestion};
use crate::model::{Board, Cell, Coord, Grid, PlaceId};
use crate::syntax::tree::Name;

/// The places that the author named. Cells also go by their spreadsheet names.
pub struct Places(HashMap<String, PlaceId>);

impl Places {
    pub fn of(board: &Board) -> Self {
        Self(given_names(board).map(|(name, place)| (name.into(), place)).collect())
    }

    pub fn insert(&mut self, name: String, place: PlaceId) {
        self.0.insert(name, place);
    }

    pub fn get(&self, board: &Board, name: &str) -> Option<PlaceId> {
        self.0.get(name).copied().or_else(|| board.cell(Coord::parse(name)?))
    }

    /// The address of a cell, by either of its names, whether or not it is open.
    pub fn coord(&self, board: &Board, name: &Name, report: &Report) -> Option<Coord> {
        let open = self.get(board, &name.text).and_then(|place| board.coord(place));
        open.or_else(|| coord(board.grid.as_ref()?, name, report))
    }

    pub fn find(&self, board: &Board, name: &Name, report: &Report) -> Option<PlaceId> {
        self.get(board, &name.text).or_else(|| unknown(board, name, &[], report))
    }
}

fn given_names(board: &Board) -> impl Iterator<Item = (&str, PlaceId)> {
    board.places().filter_map(|(id, place)| Some((place.given_name()?, id)))
}

/// Reports a name that is no place, nor one of these regions.
pub fn unknown<T>(board: &Board, name: &Name, regions: &[&str], report: &Report) -> Option<T> {
    let known = || given_names(board).map(|given| given.0).chain(regions.iter().copied());
    report.unknown(name, || {
        let near = suggestion(&name.text, known());
        let (what, hint) = match (&board.grid, Coord::parse(&name.text)) {
            (Some(grid), Some(at)) if grid.cell(at) == Cell::Fixed => {
                ("open cell", format!("{at} is a fixed block"))
            }
            (Some(grid), Some(at)) if grid.index(at).is_some() => {
                ("cell", format!("the board has a hole at {at}"))
            }
            (Some(grid), at) if at.is_some() || regions.is_empty() => {
                ("cell", near.unwrap_or_else(|| extent(grid, name)))
            }
            _ if regions.is_empty() => ("place", did_you_mean(&name.text, "places", known())),
            _ => ("place or region", did_you_mean(&name.text, "names", known())),
        };
        Fault::UnknownPlace { what, name: name.text.clone(), span: name.span, hint }
    })
}

/// Where the cells run, and the one that was probably meant.
fn extent(grid: &Grid, name: &Name) -> String {
    let last = grid.coords().last().unwrap_or_default();
    let backwards: String = name.text.chars().rev().collect();
    let meant = Coord::parse(&backwards).filter(|&at| grid.index(at).is_some()).or_else(|| {
        let at = Coord::parse(&name.text)?;
        let (column, row) = (at.column.min(last.column), at.row.clamp(0, last.row));
        let near = Coord { column, row, ..at };
        ((at.column - column).abs() + (at.row - row).abs() == 1).then_some(near)
    });
    let guess = meant.map(|at| format!("did you mean `{at}`? ")).unwrap_or_default();
    format!("{guess}the cells run from a1, top left, to {last}: the letter is the column")
}

/// A cell's address, whether or not the cell is open.
fn coord(grid: &Grid, name: &Name, report: &Report) -> Option<Coord> {
    Coord::parse(&name.text).filter(|&at| grid.index(at).is_some()).or_else(|| {
        report.fail(Fault::UnknownPlace {
            what: "cell",
            name: name.text.clone(),
            span: name.span,
            hint: extent(grid, name),
        })
    })
}

/// The cells from one corner to the other, row by row.
pub fn rectangle(grid: &Grid, from: &Name, to: &Name, report: &Report) -> Option<Vec<Coord>> {
    let (a, b) = (coord(grid, from, report), coord(grid, to, report));
    let (a, b) = (a?, b?);
    let run =
        |from: i32, to: i32| (0..=(to - from).abs()).map(move |n| from + n * (to - from).signum());
    let cells =
        itertools::iproduct!(run(a.layer, b.layer), run(a.row, b.row), run(a.column, b.column));
    let cells: Vec<_> = cells.map(|(layer, row, column)| Coord { layer, row, column }).collect();
    report.spend(cells.len(), from.span)?;
    Some(cells)
}
