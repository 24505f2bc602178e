//! The simpler puzzle that a pattern makes. Every real move is a move of it, or changes nothing.
//!
//! A position is a *code*. Its lowest bits are the places of the filler, and then each class has a
//! field: the index of its piece's spot or, for twins, a bit for each spot. So every piece adds a
//! *weight* that depends only on its own spot, and a move takes one weight off and puts one on.

use itertools::Itertools;
use smallvec::SmallVec;

use super::pattern::{Pattern, may_ride};
use super::slides::{Lie, MOST, Numbering, Places, bottlenecks, lies, slide};
use crate::compile::Class;
use crate::model::{Condition, Metric, PieceId, Position, SpotId};
use crate::rules;

pub type Code = u128;

/// The most spots of riders that are put to the rules, over all ways for the hosts to lie.
const MOST_RIDES: usize = 1 << 15;

pub struct Abstraction<'a> {
    pub pattern: Pattern<'a>,
    pub numbering: Numbering,
    metric: Metric,
    bits: u32,
    fields: Vec<Field>,
    /// The bits of the pieces with pockets, which lie just above those of the filler.
    hosts: Code,
    /// The spots of each shape in the filler.
    shapes: Vec<Vec<Lie>>,
    /// For each place, the shapes and spots that have a step for which it is the first one needed.
    /// Steps that need none are listed last.
    entrants: Vec<Vec<(usize, usize)>>,
    /// The weights of each kind by spot, and the pieces that have any: each with its kind, and the
    /// first spot of its form.
    weights: Vec<Vec<Code>>,
    weighed: Vec<(PieceId, usize, SpotId)>,
    goal: Vec<&'a Condition>,
    /// How many of the filler's places are taken at the start.
    crowd: u32,
}

/// The spots of a piece, their weights, and the index of the one that it is on.
type Piece<'a> = (&'a [Lie], &'a [Code], usize);

struct Field {
    class: Class,
    shift: u32,
    mask: Code,
    weights: Vec<Code>,
    /// Its spots. Riders have them once for each value of the hosts' bits.
    lies: Vec<Vec<Lie>>,
}

impl Field {
    fn new(pattern: &Pattern, class: &Class, shift: u32) -> Option<Self> {
        let is_alone = class.pieces.len() == 1;
        let bits = if is_alone { class.bits() } else { class.spots.len() as u32 };
        (shift + bits <= Code::BITS).then_some(())?;
        let weight = |(index, &spot): (usize, &SpotId)| match pattern.model.spots[spot].places[..] {
            _ if is_alone => (index as Code) << shift,
            // Several twins may be out at once.
            [] => 0,
            _ => 1 << index << shift,
        };
        let weights = class.spots.iter().enumerate().map(weight).collect();
        let mask = Code::MAX >> (Code::BITS - bits);
        Some(Self { class: class.clone(), shift, mask, weights, lies: Vec::new() })
    }

    /// The indices of the spots that are taken.
    #[inline]
    fn read(&self, code: Code) -> impl Iterator<Item = usize> {
        let value = code >> self.shift & self.mask;
        ones(if self.class.pieces.len() == 1 { 1 << value } else { value })
    }
}

impl<'a> Abstraction<'a> {
    /// `None` if its codes or its masks would be too wide.
    pub fn new(pattern: Pattern<'a>, metric: Metric) -> Option<Self> {
        let model = pattern.model;
        pattern
            .kept()
            .chain(pattern.dissolved())
            .all(|class| class.spots.len() <= MOST)
            .then_some(())?;
        let numbering = Numbering::new(&pattern)?;
        let (mut bits, mut hosts, mut fields) = (numbering.area.count_ones(), 0, Vec::new());
        for class in pattern.kept() {
            let field = Field::new(&pattern, class, bits)?;
            if model.board.hosts().any(|host| class.pieces.contains(&host)) {
                hosts |= field.mask << field.shift;
            }
            bits += field.mask.count_ones();
            fields.push(field);
        }
        let shapes = pattern.dissolved().unique_by(|class| &class.spots);
        let shapes =
            shapes.map(|class| lies(model, &numbering, class, model.start.clone())).collect_vec();
        let taken = model.start.spots.iter().map(|&spot| numbering.mask(&model.spots[spot].places));
        let mut abstraction = Self {
            crowd: taken.map(|cover| (cover & numbering.area).count_ones()).sum(),
            goal: pattern.goal(),
            entrants: entrants(&shapes),
            weights: Vec::new(),
            weighed: Vec::new(),
            pattern,
            numbering,
            metric,
            bits,
            fields,
            hosts,
            shapes,
        };
        abstraction.add_steps()?;
        abstraction.add_weights();
        Some(abstraction)
    }

    fn add_steps(&mut self) -> Option<()> {
        let model = self.pattern.model;
        for field in 0..self.fields.len() {
            let class = &self.fields[field].class;
            let cases = if may_ride(model, class.pieces[0]) {
                self.case_of(Code::MAX).checked_add(1)?
            } else {
                1
            };
            (cases <= MOST_RIDES / class.spots.len()).then_some(())?;
            let in_case = |case: usize| {
                let mut position = model.start.clone();
                self.lay_out((case as Code) << self.numbering.area.count_ones(), &mut position);
                lies(model, &self.numbering, class, position)
            };
            self.fields[field].lies = (0..cases).map(in_case).collect();
        }
        Some(())
    }

    /// A search may swap twins, even between classes, so weights go by kind.
    fn add_weights(&mut self) {
        let model = self.pattern.model;
        let cover = |&spot: &SpotId| self.numbering.mask(&model.spots[spot].places);
        let kept = self.fields.iter().map(|field| (&field.class, field.weights.clone()));
        let dissolved =
            self.pattern.dissolved().map(|class| (class, class.spots.iter().map(cover).collect()));
        self.weights.resize(model.kinds().len(), Vec::new());
        for (class, weights) in kept.chain(dissolved) {
            let piece = &model.pieces[class.pieces[0]];
            let (spots, table) = (&model.forms[piece.form].spots, &mut self.weights[piece.kind]);
            if table.is_empty() {
                table.resize(spots.len(), 0);
                self.weighed.extend(class.kin.iter().map(|&twin| (twin, piece.kind, spots.start)));
            }
            class
                .spots
                .iter()
                .zip(weights)
                .for_each(|(spot, weight)| table[spot - spots.start] = weight);
        }
    }

    /// The words of a code.
    pub fn width(&self) -> usize {
        self.bits.div_ceil(64) as usize
    }

    #[inline]
    pub fn code_of(&self, position: &Position) -> Code {
        let weight = |&(piece, kind, first): &(PieceId, usize, SpotId)| {
            self.weights[kind][position.spots[piece] - first]
        };
        self.weighed.iter().map(weight).sum()
    }

    /// Which of a rider's lists of spots holds.
    fn case_of(&self, code: Code) -> usize {
        usize::try_from((code & self.hosts) >> self.numbering.area.count_ones())
            .unwrap_or(usize::MAX)
    }

    /// Puts the pattern's pieces where `code` has them.
    fn lay_out(&self, code: Code, position: &mut Position) {
        for field @ Field { class, .. } in &self.fields {
            let mut spots = field.read(code).filter_map(|index| class.spots.get(index).copied());
            for &piece in &class.pieces {
                let out = || self.pattern.model.out_spot(class.spots[0]);
                position.spots[piece] = spots.next().unwrap_or_else(out);
            }
        }
    }

    /// Whether `code` meets the goal. `scratch` is a position with the fixed pieces in place.
    pub fn is_goal(&self, code: Code, scratch: &mut Position) -> bool {
        self.lay_out(code, scratch);
        self.goal.iter().all(|part| rules::holds(self.pattern.model, scratch, part))
    }

    /// Calls `visit` with each code one move on, and the places on the way there.
    ///
    /// Gives false, and calls nothing, if there are more gaps in the filler than at the start. Each
    /// would multiply the size of a table, and they come when a piece is nearly out of the tray.
    #[inline]
    pub fn moves(&self, code: Code, mut visit: impl FnMut(Code, Places)) -> bool {
        let (area, (occupied, pieces)) = (self.numbering.area, self.pieces(code));
        let filler = code & area;
        if (occupied & area).count_ones() < self.crowd {
            return false;
        }
        for (lies, weights, from) in pieces {
            let lifted = code - weights[from];
            slide(self.metric, lies, from, occupied, |to, passed| {
                visit(lifted + weights[to], passed)
            });
        }
        let mut moved = SmallVec::<[_; 32]>::new();
        let gaps = ones(area & !occupied).chain([MOST]);
        for &(shape, from) in gaps.flat_map(|gap| &self.entrants[gap]) {
            let lies = &self.shapes[shape];
            if lies[from].cover & !filler == 0 && !moved.contains(&(shape, from)) {
                moved.push((shape, from));
                let lifted = code - lies[from].cover;
                slide(self.metric, lies, from, occupied, |to, passed| {
                    visit(lifted + lies[to].cover, passed)
                });
            }
        }
        true
    }

    /// The moves of the pattern's pieces, each with the places that some other piece could bar it at.
    pub fn barrable_moves(&self, code: Code) -> Vec<(Code, Places)> {
        let ((occupied, pieces), mut moves) = (self.pieces(code), Vec::new());
        for (lies, weights, from) in pieces {
            bottlenecks(self.metric, lies, from, occupied, |to, passed| {
                moves.push((code - weights[from] + weights[to], passed));
            });
        }
        moves
    }

    /// The places that the pattern's pieces and the filler cover.
    pub fn occupied(&self, code: Code) -> Places {
        self.pieces(code).0
    }

    /// The same, and each of the pattern's pieces.
    #[inline]
    fn pieces(&self, code: Code) -> (Places, SmallVec<[Piece<'_>; 32]>) {
        let (mut occupied, mut pieces) = (code & self.numbering.area, SmallVec::new());
        let case = self.case_of(code);
        for field in &self.fields {
            let lies = &field.lies[case.min(field.lies.len() - 1)];
            for from in field.read(code) {
                occupied |= lies[from].cover;
                pieces.push((&lies[..], &field.weights[..], from));
            }
        }
        (occupied, pieces)
    }
}

fn entrants(shapes: &[Vec<Lie>]) -> Vec<Vec<(usize, usize)>> {
    let mut entrants = vec![Vec::new(); MOST + 1];
    for (shape, lies) in shapes.iter().enumerate() {
        for (from, lie) in lies.iter().enumerate() {
            for step in &lie.steps {
                entrants[step.needs.trailing_zeros() as usize].push((shape, from));
            }
        }
    }
    entrants
}

#[inline]
fn ones(bits: u128) -> impl Iterator<Item = usize> {
    let low = crate::compile::ones(bits as u64);
    low.chain(crate::compile::ones((bits >> 64) as u64).map(|index| index + 64))
}
