//! Lists the layouts that meet a goal, by filling the cells one by one.

use super::formula::{Formula, UNKNOWN};
use super::tiles::{Cell, GAP, Layout, Tiles, Token};
use crate::model::Condition;
use crate::search::Limits;

/// The goal's one layout, if it is a picture that leaves no choice.
pub fn picture(tiles: &Tiles) -> Option<Layout> {
    let (pinned, rest) = pins(tiles);
    let mut left = tiles.counts();
    left.push(tiles.gaps());
    for &token in pinned.iter().flatten() {
        let count = &mut left[usize::from(token).min(tiles.kinds.len())];
        *count = count.checked_sub(1)?;
    }
    let mut spare = (0..left.len()).filter(|&index| left[index] > 0);
    let filler = spare.next().map_or(GAP, |index| token(tiles, index));
    if spare.next().is_some() {
        return None;
    }
    let layout: Layout = pinned.iter().map(|pin| pin.unwrap_or(filler)).collect();
    let on_route = |(cell, &token): (Cell, &Token)| may_hold(tiles, cell, token);
    let mut filling = Filling::new(tiles);
    layout.iter().enumerate().for_each(|(cell, &token)| filling.put(cell, token));
    let met = |condition: &&Condition| Formula::new(tiles, condition).judge(&filling.board);
    (layout.iter().enumerate().all(on_route) && rest.iter().all(|c| met(c) == Some(true)))
        .then_some(layout)
}

/// The layouts that meet the goal, in a fixed order, and whether those are all.
///
/// It gives up past `most` layouts, or about `effort` looks at a cell.
pub fn list(tiles: &Tiles, most: usize, effort: u64, limits: &Limits) -> (Vec<Layout>, bool) {
    if let Some(goal) = picture(tiles) {
        return (vec![goal], true);
    }
    let (pinned, _) = pins(tiles);
    let conjuncts = tiles.model.goal.conjuncts();
    let formulas: Vec<Formula> = conjuncts.map(|part| Formula::new(tiles, part)).collect();
    let mut watchers = vec![Vec::new(); tiles.len()];
    let mut looks = Vec::new();
    for (index, formula) in formulas.iter().enumerate() {
        let mut cells = Vec::new();
        formula.cells(&mut cells);
        looks.push(cells.len() as u64);
        cells.sort_unstable();
        cells.dedup();
        cells.into_iter().for_each(|cell| watchers[cell].push(index));
    }
    let mut filling = Filling::new(tiles);
    if formulas.iter().any(|formula| formula.judge(&filling.board) == Some(false)) {
        return (Vec::new(), true);
    }
    let order = order(&mut watchers, formulas.len());
    let (mut found, mut spent) = (Vec::new(), 0);
    // For each cell being filled, the next token to try there.
    let mut next = vec![0];
    while let Some(choice) = next.last().copied() {
        let depth = next.len() - 1;
        let Some(&cell) = order.get(depth) else {
            found.push(filling.layout.clone());
            next.pop();
            continue;
        };
        if found.len() > most || spent > effort || limits.check(0).is_err() {
            return (found, false);
        }
        filling.clear(cell);
        let fits = |&index: &usize| {
            let token = token(tiles, index);
            filling.has_spare(index)
                && pinned[cell].is_none_or(|pin| pin == token)
                && may_hold(tiles, cell, token)
        };
        let Some(index) = (choice..=tiles.kinds.len()).find(fits) else {
            next.pop();
            continue;
        };
        next[depth] = index + 1;
        filling.put(cell, token(tiles, index));
        spent += 1;
        let allowed = watchers[cell].iter().all(|&formula| {
            spent += looks[formula];
            formulas[formula].judge(&filling.board) != Some(false)
        });
        if allowed {
            next.push(0);
        }
    }
    (found, true)
}

/// The cells in an order that settles conditions early. Each cell's watchers are put in order too,
/// the nearest to being settled first.
fn order(watchers: &mut [Vec<usize>], formulas: usize) -> Vec<Cell> {
    let mut unknown = vec![0; formulas];
    watchers.iter().flatten().for_each(|&formula| unknown[formula] += 1);
    let mut left: Vec<Cell> = (0..watchers.len()).collect();
    let mut order = Vec::new();
    loop {
        let urge = |index: usize| -> u64 {
            watchers[left[index]].iter().map(|&f| 1 << (48 - 3 * unknown[f].min(16))).sum()
        };
        let Some(index) = (0..left.len()).rev().max_by_key(|&index| urge(index)) else {
            return order;
        };
        let cell = left.remove(index);
        watchers[cell].sort_by_key(|&formula| unknown[formula]);
        watchers[cell].iter().for_each(|&formula| unknown[formula] -= 1);
        order.push(cell);
    }
}

/// What the goal demands of single cells, and its other parts.
fn pins<'a>(tiles: &Tiles<'a>) -> (Vec<Option<Token>>, Vec<&'a Condition>) {
    let mut pinned = vec![None; tiles.len()];
    let mut rest = Vec::new();
    for part in tiles.model.goal.conjuncts() {
        let pins: Option<Vec<(Cell, Token)>> = match part {
            Condition::At { pieces, spots } if spots.len() == 1 => {
                let kind = tiles.kinds.iter().position(|kind| kind.pieces == *pieces);
                (kind.zip(tiles.cell_of(spots[0])))
                    .filter(|&(kind, cell)| tiles.kinds[kind].spots[cell] == Some(spots[0]))
                    .map(|(kind, cell)| vec![(cell, kind as Token)])
            }
            Condition::Empty(places) => {
                places.iter().map(|&place| Some((tiles.cells[place]?, GAP))).collect()
            }
            _ => None,
        };
        match pins.filter(|pins| pins.iter().all(|pin| pinned[pin.0].is_none())) {
            Some(pins) => pins.into_iter().for_each(|(cell, token)| pinned[cell] = Some(token)),
            None => rest.push(part),
        }
    }
    (pinned, rest)
}

/// The kinds, and then the gap.
fn token(tiles: &Tiles, index: usize) -> Token {
    if index < tiles.kinds.len() { index as Token } else { GAP }
}

fn may_hold(tiles: &Tiles, cell: Cell, token: Token) -> bool {
    tiles.kinds.get(usize::from(token)).is_none_or(|kind| kind.spots[cell].is_some())
}

/// A part-filled board. Twins are dealt in order, since no whole goal tells them apart.
struct Filling {
    /// For each kind and then the gap, what there is to deal, and how many have been dealt.
    stock: Vec<(Vec<usize>, usize)>,
    board: Vec<usize>,
    layout: Layout,
}

impl Filling {
    fn new(tiles: &Tiles) -> Self {
        let gaps = vec![tiles.model.pieces.len(); tiles.gaps()];
        let stock = tiles.kinds.iter().map(|kind| kind.pieces.clone()).chain([gaps]);
        Self {
            stock: stock.map(|pieces| (pieces, 0)).collect(),
            board: vec![UNKNOWN; tiles.len()],
            layout: vec![GAP; tiles.len()],
        }
    }

    fn has_spare(&self, index: usize) -> bool {
        self.stock[index].1 < self.stock[index].0.len()
    }

    fn pile(&mut self, token: Token) -> &mut (Vec<usize>, usize) {
        let last = self.stock.len() - 1;
        &mut self.stock[usize::from(token).min(last)]
    }

    fn put(&mut self, cell: Cell, token: Token) {
        let (pieces, dealt) = self.pile(token);
        *dealt += 1;
        self.board[cell] = pieces[*dealt - 1];
        self.layout[cell] = token;
    }

    fn clear(&mut self, cell: Cell) {
        if std::mem::replace(&mut self.board[cell], UNKNOWN) != UNKNOWN {
            self.pile(self.layout[cell]).1 -= 1;
        }
    }
}
