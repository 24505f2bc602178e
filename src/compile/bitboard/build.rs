//! Lays out the key, and turns steps into masks.

use super::bits::{Bits, WIDEST};
use super::watch::Watch;
use super::{Bitboards, Entry, Field, Gait, Held, Places, Row, Slot};
use crate::compile::class::Class;
use crate::compile::{Predicate, Reduction};
use crate::model::{Condition, Metric, Model, Properties, Rule, RuleKind, Way};

/// A word has a bit for each step of a spot, and for each stage of a goal.
const MOST_STEPS: usize = 64;
const MOST_STAGES: usize = 64;
const MOST_TURNS: usize = 1 << 12;

pub fn suits(model: &Model, metric: Metric, classes: &[Class], properties: Properties) -> bool {
    let is_known = |rule: &Rule| {
        rule.nature(model).standing
            || matches!(rule.kind, RuleKind::Never { .. } | RuleKind::Turns { .. })
    };
    metric != Metric::Group
        && (properties.steps_say_all || model.rules.iter().all(is_known))
        && properties.unit_cost
        && properties.moves_one_piece
        && properties.keeps_to_own_steps
        && model.goal.waypoints.len() < MOST_STAGES
        && model.turns().is_none_or(|(order, _)| order.len() <= MOST_TURNS)
        && !classes.is_empty()
        && !classes.iter().any(|class| class.shares_spots(model))
}

impl<'a, const N: usize> Bitboards<'a, N> {
    /// `None` where the puzzle needs the tables.
    pub fn new(
        model: &'a Model,
        metric: Metric,
        classes: &[Class],
        places: Places,
        properties: Properties,
        reduction: Reduction,
    ) -> Option<Self> {
        let mut classes = classes.to_vec();
        classes.sort_by_key(|class| (class.spots.len() == 1, size(model, class)));
        let covered = classes.iter().map(|class| size(model, class) * class.pieces.len());
        let gaps = places.len() - covered.sum::<usize>();
        let filler = pick_filler::<N>(model, &classes, &places, gaps);
        if let Some((index, _)) = filler {
            classes[..=index].rotate_right(1);
        }
        let mut boards = Self {
            model,
            properties,
            fillers: filler.map_or(0, |_| classes[0].pieces.len()),
            filler_places: filler.map_or(Bits::NONE, |_| places.reach(model, &classes[0])),
            filler_mask: filler.map_or(Bits::NONE, |(_, bits)| (0..bits).collect()),
            watch: Watch::new(model, &classes, properties),
            places,
            classes,
            fields: Vec::new(),
            slots: Vec::new(),
            entries: Vec::new(),
            rows: Vec::new(),
            lines: Vec::new(),
            turn: Slot::default(),
            stage: Slot::default(),
            turns: Vec::new(),
            key_bits: 0,
            marked: false,
            mirrored: Vec::new(),
            goal_fields: Vec::new(),
            goal: Predicate::all(model, model.goal.conjuncts()),
        };
        boards.lay_out(metric, gaps)?;
        boards.add_steps()?;
        boards.add_turns();
        boards.add_goal_fields();
        let prunes = reduction.prunes() && properties.reversible;
        // Two moves of one piece use two turns, so one move cannot stand for them.
        if prunes || reduction == Reduction::MirrorAndMarks && boards.turns.is_empty() {
            boards.add_marks();
        }
        if prunes && metric == Metric::Piece && properties.steps_say_all {
            boards.find_alleys();
        }
        if prunes || reduction.always_mirrors() {
            boards.find_mirror();
        }
        Some(boards)
    }

    fn lay_out(&mut self, metric: Metric, gaps: usize) -> Option<()> {
        let model = self.model;
        for id in 0..self.classes.len() {
            let (count, bits) = (self.classes[id].pieces.len(), self.classes[id].bits() as usize);
            let (held, len, entries) = match count {
                _ if id == 0 && self.fillers > 0 => {
                    (Held::Filler, self.filler_mask.count(), self.places.len())
                }
                1 => (Held::Single, bits, self.classes[id].spots.len()),
                _ => (Held::Twins, bits * count, self.classes[id].spots.len()),
            };
            let (base, shift) = (self.entries.len(), self.take_bits(len)?);
            let (slots, mask) =
                (self.slots.len()..self.slots.len() + count, (shift..shift + len).collect());
            let gait = self.gait(metric, id, gaps);
            self.fields.push(Field { id, base, slots, shift, bits, mask, held, gait, mark: 0 });
            let slot = |rank| Slot {
                shift: shift + rank * bits,
                mask: (1 << bits) - 1,
                base: base as u16,
            };
            self.slots.extend((0..count).map(slot));
            u16::try_from(base + entries + Bits::<N>::LEN).ok()?;
            self.entries.resize(base + entries, Entry::default());
            for (index, &spot) in self.classes[id].spots.iter().enumerate() {
                let (entry, cover) = (self.entry_of(id, index), self.places.cover(model, spot));
                self.entries[entry] = Entry { cover, spot, field: id, ..Entry::default() };
            }
        }
        // With these to spare, any index of any class can be looked up unchecked.
        self.entries.resize(self.entries.len() + Bits::<N>::LEN, Entry::default());
        self.turn = self.counter(model.turns().map_or(0, |(order, _)| order.len()))?;
        self.stage = self.counter(model.goal.waypoints.len() + 1)?;
        Some(())
    }

    /// Where the next `len` bits of the key begin, if it has room for them.
    fn take_bits(&mut self, len: usize) -> Option<usize> {
        // A field of no bits must not lie past the end of the word.
        let shift = if len == 0 { 0 } else { self.key_bits };
        self.key_bits += len;
        (self.key_bits <= Bits::<WIDEST>::LEN).then_some(shift)
    }

    fn counter(&mut self, values: usize) -> Option<Slot> {
        let bits = values.next_power_of_two().ilog2() as usize;
        Some(Slot { shift: self.take_bits(bits)?, mask: (1 << bits) - 1, base: 0 })
    }

    fn gait(&self, metric: Metric, id: usize, gaps: usize) -> Gait {
        let (model, class) = (self.model, &self.classes[id]);
        let steps = || class.spots.iter().flat_map(|&spot| &model.spots[spot].steps);
        let line = |way: Way| way.min(way.reversed());
        let first = steps().next().map(|step| line(step.way));
        let one_line = self.properties.reversible
            && steps().all(|step| Some(line(step.way)) == first)
            && !matches!(first, Some(Way::Turn { .. }));
        let spot_each = self.places.reach::<N>(model, class).count() == class.spots.len();
        // With one gap to go to, a step is all that a move can be, unless a way back is of use.
        let one_step = gaps == 1 && size(model, class) == 1 && spot_each;
        match metric {
            Metric::Piece => Gait::Flood,
            _ if one_step && model.goal.waypoints.is_empty() => Gait::Flood,
            Metric::Straight if one_line => Gait::Flood,
            Metric::Straight => Gait::Line,
            _ => Gait::Step,
        }
    }

    fn add_steps(&mut self) -> Option<()> {
        let (model, entries) = (self.model, self.entries.len());
        let spots = self.classes.iter().flat_map(|class| &class.spots);
        let most = spots.map(|&spot| model.spots[spot].steps.len()).max()?.max(1);
        (most <= MOST_STEPS).then_some(())?;
        self.rows = vec![Row::SHUT; entries * most.div_ceil(4)];
        self.lines = vec![[(0, None); 4]; self.rows.len()];
        for (id, class) in self.classes.iter().enumerate() {
            for (index, &spot) in class.spots.iter().enumerate() {
                let entry = self.entry_of(id, index);
                for (number, step) in model.spots[spot].steps.iter().enumerate() {
                    let to = self.entry_of(id, class.index_of(step.to)?);
                    if to == entry {
                        continue;
                    }
                    let (row, lane) = (entry + number / 4 * entries, number % 4);
                    let touched = self.entries[to].cover | self.places.mask(&step.swept);
                    let to = to - self.fields[id].base;
                    self.rows[row].set(lane, touched & !self.entries[entry].cover, to);
                    let mut ahead = model.spots[step.to].steps.iter().map(|next| next.way);
                    let next = ahead.position(|way| way == step.way).map(|next| next as u8);
                    // An oblong has several turns each way, and a line cannot fork.
                    if ahead.any(|way| way == step.way) && self.fields[id].gait == Gait::Line {
                        return None;
                    }
                    self.lines[row][lane] = (to as u16, next);
                }
            }
        }
        Some(())
    }

    fn add_turns(&mut self) {
        let Some((order, repeat_from)) = self.model.turns() else { return };
        for (turn, movers) in order.iter().enumerate() {
            let slots = self.classes.iter().flat_map(|class| &class.pieces).enumerate();
            let waiting = slots.filter(|(_, piece)| !movers.contains(piece)).map(|(slot, _)| slot);
            let next = if turn + 1 < order.len() { turn + 1 } else { repeat_from };
            self.turns.push((waiting.collect(), next));
        }
    }

    fn add_goal_fields(&mut self) {
        for part in self.model.goal.conjuncts() {
            let Condition::At { pieces, spots } = part else { continue };
            let alone = |class: &Class| class.kin.len() == 1 && class.kin == *pieces;
            let Some(id) = self.classes.iter().position(alone) else { continue };
            let values = spots.iter().filter_map(|&spot| self.classes[id].index_of(spot));
            self.goal_fields.push((self.slots[self.fields[id].slots.start], values.collect()));
        }
        if let stage @ 1.. = self.model.goal.waypoints.len() {
            self.goal_fields.push((self.stage, Bits::one(stage)));
        }
    }

    /// All that a piece reaches by flooding from here, it reached from where it was before.
    fn add_marks(&mut self) {
        self.marked = !self.key_bits.is_multiple_of(64);
        for field in self.fields.iter_mut().filter(|field| field.gait == Gait::Flood) {
            let bit = self.key_bits % 64 + field.slots.start;
            field.mark = u64::from(self.marked).unbounded_shl(bit as u32);
        }
    }
}

/// The class that saves most bits as the filler, and the bits that it then takes.
fn pick_filler<const N: usize>(
    model: &Model,
    classes: &[Class],
    places: &Places,
    gaps: usize,
) -> Option<(usize, usize)> {
    let saving = |(index, class): (usize, &Class)| {
        let reach = places.reach::<N>(model, class).count();
        let one_cell = class.spots.iter().all(|&spot| model.spots[spot].places.len() == 1);
        let bits = reach.min(gaps + class.pieces.len());
        let saved = (class.bits() as usize * class.pieces.len()).saturating_sub(bits);
        (one_cell && reach == class.spots.len() && class.pieces.len() > 1 && saved > 0)
            .then_some((saved, index, bits))
    };
    classes.iter().enumerate().filter_map(saving).max().map(|(_, index, bits)| (index, bits))
}

/// The fewest places that a piece of the class covers.
fn size(model: &Model, class: &Class) -> usize {
    class.spots.iter().map(|&spot| model.spots[spot].places.len()).min().unwrap_or(0)
}
