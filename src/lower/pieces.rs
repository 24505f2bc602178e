//! The pieces, where the author put them.

use foldhash::HashMap;
use itertools::Itertools;

use super::board::{add_place, cells_in};
use super::places::Places;
use super::shape::{body, coords_of, offsets};
use super::{Fault, Plan, Report};
use crate::diagnostic::{Span, did_you_mean};
use crate::model::limits::MOST_PIECES;
use crate::model::{Board, Cell, Coord, PieceId, PlaceId, PlaceKind};
use crate::syntax::tree::{Area, Glyph, Kind, Name, Picture, Size};

/// A piece before it has a form.
pub struct Drawn {
    pub label: String,
    /// In reading order. Empty for a piece that could not be put down, which is still a name.
    pub places: Vec<PlaceId>,
    pub shape: Vec<Coord>,
    pub span: Span,
}

#[derive(Default)]
pub struct Cast {
    pub pieces: Vec<Drawn>,
    pub labels: HashMap<String, Vec<PieceId>>,
    /// The labels after `tiles`; `None` is every label.
    tiles: Option<Vec<String>>,
    occupants: HashMap<PlaceId, PieceId>,
}

/// Puts the pieces on the board, and gives the board their pockets.
pub fn cast(plan: &Plan, board: &mut Board, report: &Report) -> Option<Cast> {
    let tiles = || {
        plan.all().filter_map(
            |(kind, _)| if let Kind::Tiles(labels) = kind { Some(labels) } else { None },
        )
    };
    let named = || tiles().flatten().map(|label| label.text.clone()).sorted().collect();
    let mut cast =
        Cast { tiles: tiles().all(|labels| !labels.is_empty()).then(named), ..Cast::default() };
    if let Some(picture) = plan.picture() {
        cast.draw(plan, picture, board, report)?;
    }
    let pockets: Vec<&str> = (plan.all())
        .filter_map(
            |(kind, _)| if let Kind::Pocket { name, .. } = kind { Some(&*name.text) } else { None },
        )
        .sorted()
        .collect();
    let from_goal = plan.shuffled().is_some() && plan.whole_goal().is_some();
    let is_pocket = |place: &Name| pockets.binary_search(&&*place.text).is_ok();
    cast.place_all(plan, board, report, |place| !from_goal && !is_pocket(place))?;
    if !pockets.is_empty() {
        cast.hollow(plan, board, report);
        cast.place_all(plan, board, report, is_pocket)?;
    }
    if cast.pieces.is_empty() {
        let hint = "give a cell of the picture a label, or add `piece A at a1`";
        return report.missing("piece", plan.span, hint);
    }
    tiles().flatten().for_each(|label| _ = cast.find(label, report));
    Some(cast)
}

impl Cast {
    pub fn is_tile(&self, label: &str) -> bool {
        self.tiles
            .as_ref()
            .is_none_or(|tiles| tiles.binary_search_by(|tile| (**tile).cmp(label)).is_ok())
    }

    pub fn known(&self) -> impl Iterator<Item = &str> {
        self.pieces.iter().map(|piece| &*piece.label)
    }

    fn find(&self, label: &Name, report: &Report) -> Option<&Vec<PieceId>> {
        self.labels.get(&label.text).or_else(|| {
            let hint = || did_you_mean(&label.text, "labels", self.known());
            report.unknown(label, || Fault::UnknownLabel {
                name: label.text.clone(),
                span: label.span,
                hint: hint(),
            })
        })
    }

    fn add(&mut self, piece: Drawn, report: &Report) -> Option<()> {
        let id = self.pieces.len();
        report.at_most(id + 1, MOST_PIECES, "many pieces", piece.span)?;
        self.occupants.extend(piece.places.iter().map(|&place| (place, id)));
        self.labels.entry(piece.label.clone()).or_default().push(id);
        self.pieces.push(piece);
        Some(())
    }

    fn draw(
        &mut self,
        plan: &Plan,
        picture: &Picture,
        board: &Board,
        report: &Report,
    ) -> Option<()> {
        let grid = board.grid.as_ref()?;
        let mut taken = vec![false; picture.cells.len()];
        for (index, (at, (glyph, span))) in coords_of(picture).enumerate() {
            let (Glyph::Label(label), false) = (glyph, taken[index]) else { continue };
            let alike =
                |side: Coord| grid.index(side).is_some_and(|side| picture.cells[side].0 == *glyph);
            let cells = if self.is_tile(label) { vec![at] } else { body(grid, at, alike) };
            cells.iter().filter_map(|&cell| grid.index(cell)).for_each(|cell| taken[cell] = true);
            let places = self.room(plan, label, &cells, *span, board, report).unwrap_or_default();
            self.add(
                Drawn { label: label.clone(), places, shape: offsets(&cells), span: *span },
                report,
            )?;
        }
        Some(())
    }

    fn place_all(
        &mut self,
        plan: &Plan,
        board: &Board,
        report: &Report,
        wanted: impl Fn(&Name) -> bool,
    ) -> Option<()> {
        let known = Places::of(board);
        for (kind, statement) in plan.all() {
            let Kind::Placing { label, size, places } = kind else { continue };
            let size = size.unwrap_or(Size { columns: 1, rows: 1, span: statement });
            let count = cells_in(size, report).unwrap_or(1);
            let columns = size.columns.clamp(1, count);
            let shape: Vec<Coord> = (0..count)
                .map(|n| Coord::new((n % columns) as i32, (n / columns) as i32))
                .collect();
            for name in places.iter().filter(|place| wanted(place)) {
                report.spend(count, statement)?;
                let span = if places.len() == 1 { label.span.to(name.span) } else { name.span };
                let lies =
                    self.put(plan, &label.text, &shape, (name, span), (board, &known), report);
                let piece = Drawn {
                    label: label.text.clone(),
                    places: lies.unwrap_or_default(),
                    shape: shape.clone(),
                    span,
                };
                self.add(piece, report)?;
            }
        }
        Some(())
    }

    /// The places that a declared piece covers.
    fn put(
        &self,
        plan: &Plan,
        label: &str,
        shape: &[Coord],
        (name, span): (&Name, Span),
        (board, known): (&Board, &Places),
        report: &Report,
    ) -> Option<Vec<PlaceId>> {
        let is_fixed =
            |at: &Coord| board.grid.as_ref().is_some_and(|grid| grid.cell(*at) == Cell::Fixed);
        let on_block = Coord::parse(&name.text)
            .filter(is_fixed)
            .filter(|_| known.get(board, &name.text).is_none());
        let first = match on_block {
            Some(at) => at,
            None => {
                let place = known.find(board, name, report)?;
                match board.coord(place) {
                    Some(at) => at,
                    None if shape.len() == 1 => {
                        return self.vacant(label, vec![place], span, board, report);
                    }
                    None => {
                        let hint =
                            "a place on a track holds a piece of one cell: leave out the size";
                        return report.fail(Fault::Needs {
                            what: "a large piece",
                            needs: "cells of a grid",
                            span,
                            hint,
                        });
                    }
                }
            }
        };
        let cells: Vec<Coord> = shape.iter().map(|offset| first.plus(*offset)).collect();
        self.room(plan, label, &cells, span, board, report)
    }

    /// The places of these cells, if all are open and free.
    fn room(
        &self,
        plan: &Plan,
        label: &str,
        cells: &[Coord],
        span: Span,
        board: &Board,
        report: &Report,
    ) -> Option<Vec<PlaceId>> {
        let grid = board.grid.as_ref()?;
        if let Some(&at) = cells.iter().find(|&&at| grid.cell(at) == Cell::Absent) {
            let hint = format!(
                "it would cover {at}; `at` names a piece's top left cell, and a size is columns x rows"
            );
            return report.fail(Fault::Overhang {
                label: label.into(),
                place: cells[0].to_string(),
                span,
                hint,
            });
        }
        if let Some(&at) = cells.iter().find(|&&at| grid.cell(at) == Cell::Fixed) {
            let drawn = plan.picture().and_then(|picture| Some(picture.cells[grid.index(at)?].1));
            return report.fail(Fault::Overlap {
                what: format!("`{label}`"),
                other: "a fixed block".into(),
                place: at.to_string(),
                span,
                first: fixed_by(plan, at).or(drawn).unwrap_or(plan.span),
                hint: "no piece can lie on a fixed block: move one of the two".into(),
            });
        }
        self.vacant(
            label,
            cells.iter().filter_map(|&at| grid.place(at)).collect(),
            span,
            board,
            report,
        )
    }

    fn vacant(
        &self,
        label: &str,
        places: Vec<PlaceId>,
        span: Span,
        board: &Board,
        report: &Report,
    ) -> Option<Vec<PlaceId>> {
        let taken = places
            .iter()
            .find_map(|place| Some((*place, &self.pieces[*self.occupants.get(place)?])));
        let Some((place, other)) = taken else { return Some(places) };
        let distance = |free: &PlaceId| {
            let apart = board.coord(*free).zip(board.coord(place)).map(|(a, b)| a.minus(b));
            apart.map_or(i32::MAX, |apart| apart.column.abs() + apart.row.abs())
        };
        let free =
            (0..board.len()).filter(|free| !self.occupants.contains_key(free)).min_by_key(distance);
        report.fail(Fault::Overlap {
            what: format!("`{label}`"),
            other: format!("`{}`", other.label),
            place: board.place(place).name.clone(),
            span,
            first: other.span,
            hint: free.map_or("the board is full".into(), |free| {
                format!("the nearest free place is {}", board.place(free).name)
            }),
        })
    }

    fn hollow(&self, plan: &Plan, board: &mut Board, report: &Report) {
        let mut known = Places::of(board);
        for (kind, _) in plan.all() {
            let &Kind::Pocket { ref name, ref host, ref cell, opens, .. } = kind else { continue };
            let Some((hosts, place)) = self.find(host, report).zip(known.find(board, cell, report))
            else {
                continue;
            };
            let under = |&host: &PieceId| {
                Some((host, self.pieces[host].places.iter().position(|&p| p == place)?))
            };
            let Some((host, cell)) =
                hosts.iter().find_map(under).filter(|_| board.coord(place).is_some())
            else {
                let hint = "after `at`, name a cell that the piece covers at the start";
                report.add(Fault::Needs {
                    what: "a pocket",
                    needs: "a cell of its own piece",
                    span: cell.span,
                    hint,
                });
                continue;
            };
            if let Some(other) = known.get(board, &name.text) {
                report.add(Fault::NameTaken {
                    name: name.text.clone(),
                    span: name.span,
                    first: board.place(other).span,
                });
                continue;
            }
            let pocket = add_place(
                board,
                name.text.clone(),
                PlaceKind::Pocket { host, cell, opens },
                name.span,
            );
            known.insert(name.text.clone(), pocket);
        }
    }
}

/// The part of a `fixed` statement that covers `at`.
fn fixed_by(plan: &Plan, at: Coord) -> Option<Span> {
    let covers = |area: &&Area| {
        let corners = match area {
            Area::Named(name) => std::slice::from_ref(name),
            Area::Rectangle(corners) => corners,
            Area::AllDiagonals(_) => &[],
        };
        let corners = || corners.iter().filter_map(|corner| Coord::parse(&corner.text));
        Coord::bounds(corners().chain([at])) == Coord::bounds(corners())
    };
    plan.all().find_map(|(kind, _)| match kind {
        Kind::Fixed(areas) => areas.iter().find(covers).map(Area::span),
        _ => None,
    })
}
