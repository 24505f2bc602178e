//! A bound above the table's: a piece that the table has taken off must move if it is in the way.
//!
//! ```text
//! . . B B     With B and C taken off, the table says 2: A goes up or down, and X goes right.
//! . . . .     One route needs a place of B's and the other one of C's, so either costs 3.
//! X X A .     A table that kept only B, or only C, would still say 2.
//! . . A .
//! . . C C
//! ```
//!
//! The table counts no move of such a piece, so the two counts add. The routes from a code are found
//! when they are first wanted: a search meets few codes, and each of them many times.

use std::ops::Range;

use foldhash::HashMap;

use super::abstraction::Code;
use super::database::Database;
use super::pattern::Rest;
use super::slides::Places;
use crate::model::Position;

/// The most that is added to the table's bound. Routes that are longer still are too many.
const MOST_GAIN: u8 = 4;
const MOST_ROUTES: usize = 32;
/// The moves and routes that may be looked at for each position, and how many of them ahead of time.
const INCOME: i64 = 4;
const OVERDRAFT: i64 = 1 << 16;

/// It stands for solutions of the table that take at least `extra` moves more than the shortest, and
/// that need these places.
#[derive(Clone, Copy)]
struct Route {
    extra: u8,
    places: Places,
}

impl Route {
    fn covers(&self, other: &Self) -> bool {
        self.extra <= other.extra && self.places & !other.places == 0
    }
}

/// The routes from one code.
#[derive(Clone)]
struct Choice {
    distance: Option<u8>,
    /// They stand for every solution with fewer extra moves than this.
    horizon: u8,
    /// In [`Routes::all`], the shortest first.
    routes: Range<usize>,
}

pub struct Routes {
    /// For each spot.
    covers: Vec<Places>,
    choices: HashMap<Code, Choice>,
    all: Vec<Route>,
    credit: i64,
}

impl Routes {
    pub fn new(table: &Database) -> Self {
        let (pattern, numbering) = (&table.abstraction.pattern, &table.abstraction.numbering);
        let covers = pattern.model.spots.iter().map(|spot| numbering.mask(&spot.places)).collect();
        Self { covers, choices: HashMap::default(), all: Vec::new(), credit: 0 }
    }

    /// No solution from `position` is shorter. `None` if there is none.
    #[inline]
    pub fn bound(&mut self, table: &Database, position: &Position) -> Option<u8> {
        let code = table.abstraction.code_of(position);
        if table.abstraction.pattern.rest == Rest::Dissolved {
            return table.distance(code);
        }
        self.credit = (self.credit + INCOME).min(OVERDRAFT);
        let mut choice = self.known(table, code);
        loop {
            let (distance, gain) = (choice.distance?, self.gain(&choice, position));
            let may_gain_more = gain == choice.horizon && gain < MOST_GAIN && self.credit >= 0;
            match may_gain_more.then(|| self.find(table, code, gain + 1)).flatten() {
                Some(wider) => choice = wider,
                None => return Some(distance.saturating_add(gain)),
            }
        }
    }

    /// The least of any route's extra moves and pieces in the way.
    #[inline]
    fn gain(&self, choice: &Choice, position: &Position) -> u8 {
        let mut least = usize::from(choice.horizon);
        for route in &self.all[choice.routes.clone()] {
            if usize::from(route.extra) >= least {
                break;
            }
            let is_in_the_way = |spot: &&usize| self.covers[**spot] & route.places != 0;
            let pieces = position.spots.iter().filter(is_in_the_way).count();
            least = least.min(usize::from(route.extra) + pieces);
        }
        least as u8
    }

    fn known(&self, table: &Database, code: Code) -> Choice {
        let unknown = || Choice { distance: table.distance(code), horizon: 0, routes: 0..0 };
        self.choices.get(&code).cloned().unwrap_or_else(unknown)
    }

    /// With at least that horizon. `None` if the credit runs out; what was finished by then is kept.
    fn find(&mut self, table: &Database, code: Code, horizon: u8) -> Option<Choice> {
        let known = self.known(table, code);
        let distance = known.distance;
        if known.horizon >= horizon {
            return Some(known);
        }
        (self.credit > -OVERDRAFT).then_some(())?;
        let mut routes = match distance {
            Some(distance @ 1..) => self.onward(table, code, distance, horizon)?,
            _ => vec![Route { extra: 0, places: 0 }],
        };
        routes.sort_by_key(|route| route.extra);
        let first = self.all.len();
        self.all.append(&mut routes);
        let choice = Choice { distance, horizon, routes: first..self.all.len() };
        self.choices.insert(code, choice.clone());
        Some(choice)
    }

    /// Each move brings the goal nearer or draws the horizon in, so this comes to an end.
    fn onward(
        &mut self,
        table: &Database,
        code: Code,
        distance: u8,
        horizon: u8,
    ) -> Option<Vec<Route>> {
        let (mut routes, own) = (Vec::new(), table.abstraction.occupied(code));
        for (next, passed) in table.abstraction.barrable_moves(code) {
            self.credit -= 1;
            let loss = table.distance(next).map(|after| after + 1 - distance);
            let Some(loss) = loss.filter(|&loss| loss < horizon) else { continue };
            let rest = self.find(table, next, horizon - loss)?.routes;
            for route in self.all[rest].iter().take_while(|route| route.extra < horizon - loss) {
                let (extra, places) = (route.extra + loss, (route.places | passed) & !own);
                add(&mut routes, Route { extra, places });
                self.credit -= 1;
            }
        }
        Some(routes)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.all[..]) + self.choices.capacity() * size_of::<(Code, Choice)>()
    }
}

/// Where there are too many, it is merged with the route that is most like it.
fn add(routes: &mut Vec<Route>, new: Route) {
    if routes.iter().any(|route| route.covers(&new)) {
        return;
    }
    routes.retain(|route| !new.covers(route));
    if routes.len() < MOST_ROUTES {
        return routes.push(new);
    }
    let unlikeness =
        |own: &&Route| (own.extra.abs_diff(new.extra), (own.places ^ new.places).count_ones());
    let Route { extra, places } = *routes.iter().min_by_key(unlikeness).expect("there are many");
    add(routes, Route { extra: extra.min(new.extra), places: places & new.places });
}
