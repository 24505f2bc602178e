//! The steps and the runs that an engine can make.

use std::collections::VecDeque;
use std::rc::Rc;

use foldhash::HashMap;
use smallvec::smallvec;

use super::margins::{engine_beyond, engine_from, is_held};
use super::step::is_touchable;
use super::train::{Train, are_joined, couples};
use super::{Price, drive};
use crate::model::railway::{Action, Exit, Railway, Shunt, Side, Step, Yard};

/// Offers each legal step from a yard, with the yard after it and its price.
pub struct Choices<'a> {
    pub railway: &'a Railway,
    pub yard: &'a Yard,
    /// Space to work in.
    pub after: &'a mut Yard,
    /// Whether to offer setting off without going anywhere.
    pub edges: bool,
    pub visit: &'a mut dyn FnMut(&Step, &mut Yard, Price),
}

impl Choices<'_> {
    pub fn offer(&mut self, engine: usize, toward: Side) {
        let (railway, yard) = (self.railway, self.yard);
        let own = yard.cars[engine].segment;
        let mut step = Step {
            engine: engine as u8,
            toward,
            action: Action::Edge,
            pulled: 0,
            route: smallvec![],
        };
        if self.edges {
            self.attempt(&mut step, Action::Edge);
        }
        let can_push = engine_beyond(railway, yard, engine, toward).is_none();
        let mut train = Train::new(engine, toward);
        let mut is_drawn_up = false;
        loop {
            let behind = train.behind(railway, yard);
            let rear = &yard.cars[train.rear];
            let leads = yard.beside(train.rear, train.toward).is_none();
            let span = behind.and_then(|behind| behind.1);
            is_drawn_up &= !leads;
            // Once one vehicle stays at the front of the rearmost segment, it makes no difference
            // how many more are drawn up to it, unless something holds them from behind.
            let differs = !is_drawn_up
                || span.is_some()
                || (railway.places_matter
                    && is_held(railway, yard, train.rear, train.toward.opposite()));
            if differs
                && !behind.is_some_and(|(next, _)| are_joined(railway, rear, &yard.cars[next]))
            {
                is_drawn_up = !leads;
                if span.is_some_and(|exit| railway.tie(exit.tie).bit != 0) {
                    self.attempt(&mut step, Action::Clear);
                }
                if !train.hops.is_empty() && !yard.is_full(railway, own) {
                    self.attempt(&mut step, Action::Shift);
                } else if can_push {
                    let vacated = train.hops.last().map_or(own, |hop| hop.from);
                    self.push(&mut step, own, toward, vacated);
                }
            }
            if train.lengthen(railway, yard).is_err() {
                return;
            }
            step.pulled += 1;
        }
    }

    /// Tries every route on from the end of `segment`. The train's tail leaves room in `vacated`.
    fn push(&mut self, step: &mut Step, segment: u8, toward: Side, vacated: u8) {
        let (railway, yard) = (self.railway, self.yard);
        for &exit in railway.exits(segment, toward) {
            let is_taken = |earlier: &Exit| earlier.segment == exit.segment;
            if yard.spans & railway.tie(exit.tie).rivals != 0
                || !yard.is_open(railway, exit.tie)
                || step.route.iter().any(is_taken)
            {
                continue;
            }
            step.route.push(exit);
            let is_full = yard.is_full(railway, exit.segment);
            if !is_full || exit.segment == vacated {
                self.attempt(step, Action::Shift);
            }
            if self.is_worth_touching(segment, toward, exit) {
                self.attempt(step, Action::Touch);
            }
            if is_full && engine_from(railway, yard, exit.segment, exit.side).is_none() {
                self.push(step, exit.segment, exit.side.opposite(), vacated);
            }
            step.route.pop();
        }
    }

    /// Touching serves only to couple.
    fn is_worth_touching(&self, segment: u8, toward: Side, exit: Exit) -> bool {
        let (railway, yard) = (self.railway, self.yard);
        let Some(far) = yard.outermost(exit.segment, exit.side) else { return false };
        let Some(near) = yard.outermost(segment, toward) else { return false };
        let (near, far) = (&yard.cars[near], &yard.cars[far]);
        !(railway.traits(near).powered && railway.traits(far).powered)
            && couples(railway, near, toward, far).is_ok()
            && couples(railway, far, exit.side, near).is_ok()
            && !yard.is_spanned(railway, exit.tie)
            && is_touchable(railway, yard, exit)
    }

    fn attempt(&mut self, step: &mut Step, action: Action) {
        step.action = action;
        self.after.copy_from(self.yard);
        if let Ok(price) = drive(self.railway, self.after, step) {
            (self.visit)(step, self.after, price);
        }
    }
}

/// Everywhere that one engine can get to in one run.
pub struct Runs {
    stops: Vec<Stop>,
}

struct Stop {
    yard: Rc<Yard>,
    /// The stop before, and the step from it; none for the start.
    link: Option<(usize, Step)>,
    transfers: u32,
    /// A way here with fewer transfers has been found.
    is_beaten: bool,
}

impl Runs {
    pub fn new(railway: &Railway, from: &Yard, engine: usize, toward: Side) -> Self {
        Self::within(railway, from, engine, toward, usize::MAX)
    }

    /// The first `most` or so of the runs.
    pub fn within(
        railway: &Railway,
        from: &Yard,
        engine: usize,
        toward: Side,
        most: usize,
    ) -> Self {
        let start =
            Stop { yard: Rc::new(from.clone()), link: None, transfers: 0, is_beaten: false };
        let mut stops = vec![start];
        let mut known: HashMap<Rc<Yard>, usize> = HashMap::default();
        let (mut open, mut after) = (VecDeque::from([0]), Yard::default());
        while let Some(index) = open.pop_front().filter(|_| stops.len() < most) {
            let (yard, so_far) = (stops[index].yard.clone(), stops[index].transfers);
            let running = yard.cars.iter().position(|car| car.running).filter(|_| index > 0);
            let heading = running.and_then(|car| yard.cars[car].heading);
            let visit = &mut |step: &Step, after: &mut Yard, price: Price| {
                let transfers = so_far + u32::from(price.transfers);
                match known.get(after) {
                    Some(&old) if stops[old].transfers <= transfers => return,
                    Some(&old) => stops[old].is_beaten = true,
                    None => {}
                }
                let (yard, link) = (Rc::new(after.clone()), Some((index, step.clone())));
                known.insert(yard.clone(), stops.len());
                open.push_back(stops.len());
                stops.push(Stop { yard, link, transfers, is_beaten: false });
            };
            Choices { railway, yard: &yard, after: &mut after, edges: index == 0, visit }
                .offer(running.unwrap_or(engine), heading.unwrap_or(toward));
        }
        Self { stops }
    }

    /// The yard at the end of each run, the shortest runs first, with an index for [`Self::shunt`].
    pub fn ends(&self) -> impl Iterator<Item = (usize, &Yard)> {
        let stops = self.stops.iter().enumerate().skip(1).filter(|(_, stop)| !stop.is_beaten);
        stops.map(|(index, stop)| (index, &*stop.yard))
    }

    pub fn shunt(&self, index: usize) -> Shunt {
        let link = |index: usize| self.stops[index].link.as_ref();
        let back = std::iter::successors(link(index), |(before, _)| link(*before));
        let mut steps: Vec<Step> = back.map(|(_, step)| step.clone()).collect();
        steps.reverse();
        Shunt::Run(steps)
    }
}
