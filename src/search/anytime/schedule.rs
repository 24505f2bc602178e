//! The scheduler: shares the work among solvers. Each try of one is larger than its last, and
//! those that have done best get most of the work.

use crate::search::table::Maker;

/// A solver, and its part in an anytime search.
#[derive(Clone, Copy)]
pub enum Method {
    /// The solver that would run alone. Its turns are parts of one run.
    Prove,
    /// It looks for a solution from the start. `first_price` is the work expected of its first try.
    Find { maker: Maker, first_price: u64 },
    /// It looks for a solution near the best.
    Shorten(Maker),
}

/// One try.
#[derive(Clone, Copy)]
pub struct Turn {
    pub method: Method,
    /// It should be `2^level` times as large as the method's first.
    pub level: u32,
    /// The index of the method.
    pub account: usize,
    advance: u64,
}

struct Account {
    method: Method,
    level: u32,
    /// With an advance on the tries under way.
    spent: u64,
    /// The work that its next try is expected to take.
    price: u64,
    length: Option<u32>,
    is_closed: bool,
}

/// Far beyond any memory, and low enough that no size overflows.
const LAST_LEVEL: u32 = if usize::BITS < 64 { 18 } else { 32 };

pub struct Schedule(Vec<Account>);

impl Schedule {
    /// Of methods that are equally due, the first is taken.
    pub fn new(methods: &[Method]) -> Self {
        let open = |&method| Account {
            method,
            level: 0,
            spent: 0,
            price: if let Method::Find { first_price, .. } = method { first_price } else { 0 },
            length: None,
            is_closed: false,
        };
        Self(methods.iter().map(open).collect())
    }

    /// The next try, of the methods that are `allowed`.
    pub fn take(&mut self, allowed: impl Fn(Method) -> bool) -> Option<Turn> {
        let best = self.best_found();
        let due = |account: &Account| {
            let share = match (account.method, account.length.zip(best)) {
                (Method::Shorten(_), _) => 2,
                (Method::Prove, _) if best.is_none() => 2,
                (Method::Prove, _) => 1,
                (_, Some((own, best))) if own == best => 16,
                (_, Some((own, best))) if own <= best + best / 8 => 4,
                _ if best.is_none() => 4,
                _ => 1,
            };
            (account.spent + account.price) / share
        };
        let open = self.0.iter_mut().enumerate().filter(|(_, a)| !a.is_closed && allowed(a.method));
        let (index, account) = open.min_by_key(|(_, account)| due(account))?;
        let turn = Turn {
            method: account.method,
            level: account.level,
            account: index,
            advance: account.price,
        };
        account.level += 1;
        account.is_closed = account.level > LAST_LEVEL;
        account.spent += account.price;
        account.price = 2 * account.price + 64;
        Some(turn)
    }

    /// Charges a try, which found a solution of `length`.
    pub fn settle(&mut self, turn: &mut Turn, work: u64, length: Option<u32>) {
        let (before, account) = (self.best_found(), &mut self.0[turn.account]);
        account.spent = account.spent - std::mem::take(&mut turn.advance) + work;
        account.price = work.max(1) << account.level.saturating_sub(turn.level).min(4);
        account.length = account.length.into_iter().chain(length).min();
        // A fresh solution has short cuts that a small try finds, and a large one may never end.
        if self.best_found() != before {
            for own in self.0.iter_mut().filter(|own| matches!(own.method, Method::Shorten(_))) {
                (own.level, own.price, own.is_closed) = (0, 0, false);
            }
        }
    }

    fn best_found(&self) -> Option<u32> {
        let finders = self.0.iter().filter(|account| matches!(account.method, Method::Find { .. }));
        finders.filter_map(|account| account.length).min()
    }

    /// The method does not suit the puzzle, or has met a limit, and is not tried again.
    pub fn close(&mut self, turn: Turn) {
        self.0[turn.account].is_closed = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortening_begins_small_again_only_on_a_better_solution() {
        let maker: Maker = |_, _| Err("it is never made");
        let mut schedule =
            Schedule::new(&[Method::Find { maker, first_price: 0 }, Method::Shorten(maker)]);
        let mut level_after = |length| {
            let mut find = schedule.take(|method| matches!(method, Method::Find { .. })).unwrap();
            schedule.settle(&mut find, 100, Some(length));
            let mut shorten = schedule.take(|method| matches!(method, Method::Shorten(_))).unwrap();
            schedule.settle(&mut shorten, 100, Some(length));
            shorten.level
        };
        assert_eq!([50, 50, 60, 40, 40].map(&mut level_after), [0, 1, 2, 0, 1]);
    }
}
