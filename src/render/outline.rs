//! The outline of a set of cells: grown or shrunk, with rounded corners.
//!
//! Cells meet corner to corner, so the outline is exact and needs no polygon clipping.

use std::collections::BTreeMap;

use itertools::Itertools;
use kurbo::{BezPath, Point};

use super::plane::turn;

/// The outline of `cells`, moved `outwards` (or inwards, if negative).
///
/// Each cell is a list of corners, clockwise on the page. Holes come out as loops of their own.
pub fn around(cells: &[Vec<Point>], outwards: f64, radius: f64) -> BezPath {
    let loops = boundary(cells, outwards > 0.0);
    loops.iter().flat_map(|corners| rounded(&offset(corners, outwards), radius)).collect()
}

/// The loops of sides that belong to one cell only.
///
/// Cells that touch only at a corner are `joined` there, as they will be once grown, or kept apart.
pub fn boundary(cells: &[Vec<Point>], joined: bool) -> Vec<Vec<Point>> {
    let key = |point: Point| [point.y, point.x].map(|v| (v * 1e4 + 0.123).round() as i64);
    let mut sides = BTreeMap::new();
    for (&from, &to) in cells.iter().flat_map(|cell| cell.iter().circular_tuple_windows()) {
        if sides.remove(&(key(to), key(from))).is_none() {
            sides.insert((key(from), key(to)), (from, to));
        }
    }
    let mut loops = Vec::new();
    while let Some((&first, _)) = sides.first_key_value() {
        let (mut corners, mut here) = (Vec::new(), first);
        loop {
            let (from, to) = sides[&here];
            let onward = sides.range((here.1, [i64::MIN; 2])..=(here.1, [i64::MAX; 2]));
            let turns = onward.map(|(&next, side)| (next, turn(to - from, side.1 - side.0)));
            let sign = if joined { -1.0 } else { 1.0 };
            let Some((next, angle)) = turns.max_by(|a, b| (sign * a.1).total_cmp(&(sign * b.1)))
            else {
                break;
            };
            corners.extend((angle.abs() > 1e-6).then_some(to));
            if here != first {
                sides.remove(&here);
            }
            if next == first {
                break;
            }
            here = next;
        }
        sides.remove(&first);
        loops.push(corners);
    }
    loops
}

fn offset(corners: &[Point], outwards: f64) -> Vec<Point> {
    let moved = |(&before, &corner, &after): (&Point, &Point, &Point)| {
        let [a, b] = [corner - before, after - corner].map(|side| side.normalize().turn_90());
        corner - (a + b) * (outwards / (1.0 + a.dot(b)))
    };
    corners.iter().circular_tuple_windows().map(moved).collect()
}

fn rounded(corners: &[Point], radius: f64) -> BezPath {
    let mut path = BezPath::new();
    for (&before, &corner, &after) in corners.iter().circular_tuple_windows() {
        bend(&mut path, [before, corner, after], radius);
    }
    if !path.elements().is_empty() {
        path.close_path();
    }
    path
}

/// Carries `path` round the middle point on an arc, which is tighter where a side is short.
pub fn bend(path: &mut BezPath, [before, corner, after]: [Point; 3], radius: f64) {
    let (a, b) = (corner - before, after - corner);
    let angle = turn(a, b).abs();
    let reach = (radius * (angle / 2.0).tan()).min(a.length() / 2.0).min(b.length() / 2.0);
    let (a, b) = (a.normalize(), b.normalize());
    let (start, end) = (corner - a * reach, corner + b * reach);
    if path.elements().is_empty() {
        path.move_to(start)
    } else {
        path.line_to(start)
    }
    if reach > 1e-6 {
        let handle = 4.0 / 3.0 * (angle / 4.0).tan() * reach / (angle / 2.0).tan();
        path.curve_to(start + a * handle, end - b * handle, end);
    }
}

#[cfg(test)]
mod tests {
    use kurbo::{PathEl, Shape};

    use super::*;

    fn squares(picture: &str) -> Vec<Vec<Point>> {
        let rows = picture.split('/').enumerate();
        let cells = rows.flat_map(|(y, row)| row.match_indices('x').map(move |(x, _)| (x, y)));
        let corners = [(0, 0), (1, 0), (1, 1), (0, 1)];
        let at = |x: usize, y: usize| Point::new(x as f64 * 10.0, y as f64 * 10.0);
        cells.map(|(x, y)| corners.iter().map(|c| at(x + c.0, y + c.1)).collect()).collect()
    }

    fn loops(path: &BezPath) -> usize {
        path.iter().filter(|element| *element == PathEl::ClosePath).count()
    }

    #[test]
    fn an_l_is_one_loop_shrunk_on_every_side() {
        let path = around(&squares("x./xx"), -1.0, 0.0);
        assert_eq!(loops(&path), 1);
        assert!((path.area() - (18.0 * 18.0 - 100.0)).abs() < 1e-9);
    }

    #[test]
    fn a_hole_grows_as_its_piece_shrinks() {
        let path = around(&squares("xxx/x.x/xxx"), -1.0, 0.0);
        assert_eq!(loops(&path), 2);
        assert!((path.area() - (28.0 * 28.0 - 12.0 * 12.0)).abs() < 1e-9);
    }

    #[test]
    fn cells_that_touch_at_a_corner_join_only_when_grown() {
        assert_eq!(loops(&around(&squares("x./.x"), -1.0, 1.0)), 2);
        assert_eq!(loops(&around(&squares("x./.x"), 1.0, 1.0)), 1);
    }

    #[test]
    fn corners_are_arcs_of_the_radius() {
        let area = around(&squares("x"), 0.0, 2.0).area();
        assert!((area - (100.0 - 4.0 * (4.0 - std::f64::consts::PI))).abs() < 0.01);
    }
}
