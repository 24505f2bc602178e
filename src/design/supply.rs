//! Pieces to be added to a puzzle, as they are asked for: `5 dominoes`, `0-2 {XX/X.} turned`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use itertools::Itertools;

use crate::model::Coord;
use crate::model::limits::{MOST_COLUMNS, MOST_PIECES};
use crate::spelling;

#[derive(Clone, Debug, PartialEq)]
pub struct Supply {
    pub counts: RangeInclusive<usize>,
    /// Each piece may be of any of these.
    pub sorts: Vec<Sort>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    /// Offsets from the first cell, in reading order.
    Shape(Vec<Coord>),
    /// A twin of the piece with this label.
    Twin(String),
}

const USAGE: &str = "write a count or a range and then a shape, as in `5 dominoes`, \
                     `2-4 squares`, `1 3x1 turned`, `1 {XX/X.}` or `2 like A`";

impl FromStr for Supply {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (counts, rest) = text.trim().split_once(char::is_whitespace).ok_or(USAGE)?;
        let (least, most) = counts.split_once('-').unwrap_or((counts, counts));
        let count = |text: &str| text.parse().ok().filter(|&count: &usize| count <= MOST_PIECES);
        let counts = count(least).zip(count(most)).map(|(least, most)| least..=most);
        let counts = counts.filter(|counts| !counts.is_empty()).ok_or(USAGE)?;
        if let Some(label) = rest.trim().strip_prefix("like ") {
            return Ok(Self { counts, sorts: vec![Sort::Twin(spelling::plain(label.trim()))] });
        }
        let rest: String = rest.to_lowercase().split_whitespace().collect();
        let (name, turns) = rest.strip_suffix("turned").map_or((&*rest, 1), |name| (name, 4));
        let (cells, turns) = match name {
            "square" | "squares" => (rectangle("1x1"), 1),
            "domino" | "dominoes" | "dominos" => (rectangle("2x1"), 2),
            _ => (rectangle(name).or_else(|| drawn(name)), turns),
        };
        let cells = cells.ok_or(USAGE)?;
        if !is_whole(&cells) {
            return Err("the cells of a shape must be joined edge to edge".into());
        }
        let turn = |cells: &Vec<Coord>| {
            Some(cells.iter().map(|at| Coord::new(-at.row, at.column)).sorted().collect())
        };
        let poses = std::iter::successors(Some(cells), turn).take(turns);
        let sorts =
            poses.map(|cells| Sort::Shape(cells.iter().map(|at| at.minus(cells[0])).collect()));
        Ok(Self { counts, sorts: sorts.unique().collect() })
    }
}

fn rectangle(size: &str) -> Option<Vec<Coord>> {
    let side =
        |text: &str| text.parse().ok().filter(|side| (1..=MOST_COLUMNS as i32).contains(side));
    let (columns, rows) = size.split_once(['x', '×'])?;
    let cells = (0..side(rows)?).cartesian_product(0..side(columns)?);
    Some(cells.map(|(row, column)| Coord::new(column, row)).collect())
}

fn drawn(picture: &str) -> Option<Vec<Coord>> {
    let rows = picture.strip_prefix('{')?.strip_suffix('}')?.split('/');
    let cells = (0..).zip(rows).flat_map(|(row, text)| {
        (0..)
            .zip(text.chars())
            .filter(|cell| cell.1 != '.')
            .map(move |cell| Coord::new(cell.0, row))
    });
    Some(cells.collect_vec()).filter(|cells| !cells.is_empty())
}

fn is_whole(cells: &[Coord]) -> bool {
    let mut joined = petgraph::unionfind::UnionFind::new(cells.len());
    for (index, at) in cells.iter().enumerate() {
        let sides = [Coord::new(1, 0), Coord::new(0, 1)].map(|step| at.plus(step));
        for other in sides.iter().filter_map(|side| cells.binary_search(side).ok()) {
            joined.union(index, other);
        }
    }
    joined.into_labeling().iter().all_equal()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_has_one_sort_for_each_way_round() {
        let sorts = |text: &str| text.parse::<Supply>().map(|supply| supply.sorts.len());
        let texts = ["4 squares", "5 dominoes", "1 2 x 2 turned", "0-2 {XX/X.} turned", "1 3x1"];
        assert_eq!(texts.map(sorts), [1, 2, 1, 4, 1].map(Ok));
        assert_eq!("5 dominoes".parse::<Supply>(), "5-5 {XX} turned".parse());
        for bad in ["", "squares", "3-2 squares", "1 0x2", "1 {X.X}", "1 {}", "2 blobs", "-1 2x2"] {
            assert!(sorts(bad).is_err(), "{bad}");
        }
    }
}
