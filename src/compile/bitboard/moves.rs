//! The hot loop: every move from each of a batch of keys.

use super::cpu::Cpu;
use super::word::{Word, ones};
use super::{Bitboards, Field, Gait, Lies, MOST};
use crate::compile::Successors;

/// What is known of a position once its key has been read.
struct Seen {
    /// The places of all pieces, and of the filler's alone.
    occupied: u64,
    filled: u64,
    lean: i64,
}

/// Room for the successors by one piece.
struct Sink<'a> {
    words: &'a mut [u64],
    len: usize,
}

impl Bitboards<'_> {
    #[inline(always)]
    pub(super) fn moves<K: Word, C: Cpu>(&self, keys: &[u64], out: &mut Successors) {
        let mut lies: Lies = [0; MOST];
        let room = self.slots.len() * MOST * K::WORDS;
        for words in keys.chunks_exact(K::WORDS) {
            if out.words.len() < out.len * K::WORDS + room {
                out.words.resize(out.len * K::WORDS + 2 * room, 0);
            }
            let mut sink = Sink { words: &mut out.words, len: out.len };
            let marked = K::read(words);
            let key = if self.marked { marked.below(self.key_bits) } else { marked };
            let seen = self.survey::<K, C>(key, &mut lies);
            let movers = self.movers::<C>(&lies, seen.occupied) & !self.marks_of(marked);
            let fillers = movers.below(self.fillers as u32 % 64);
            for slot in ones(fillers) {
                self.move_filler::<K, C>(key, &seen, usize::from(lies[slot]), &mut sink);
            }
            for slot in ones(movers ^ fillers) {
                self.move_piece::<K, C>(key, &seen, slot, &lies, &mut sink);
            }
            out.len = sink.len;
            out.ends.push(out.len as u32);
        }
    }

    #[inline(always)]
    fn survey<K: Word, C: Cpu>(&self, key: K, lies: &mut Lies) -> Seen {
        let mut seen = Seen { occupied: 0, filled: 0, lean: i64::from(self.mirrored.is_empty()) };
        let (small, large) = lies.split_at_mut(self.fillers);
        for (slot, lie) in self.slots[self.fillers..].iter().zip(large) {
            *lie = slot.base + u16::from((key >> slot.shift).low() as u8 & slot.mask);
            let entry = &self.entries[usize::from(*lie)];
            seen.occupied |= entry.cover;
            seen.lean += entry.lean;
        }
        if self.fillers > 0 {
            seen.filled =
                C::deposit(key.low() & self.filler_mask, self.filler_places & !seen.occupied);
            seen.occupied |= seen.filled;
            let mut rest = seen.filled;
            for lie in small {
                *lie = rest.trailing_zeros() as u16;
                seen.lean += self.entries[usize::from(*lie)].lean;
                rest &= rest.wrapping_sub(1);
            }
        }
        seen
    }

    /// A bit for each slot whose piece can take a step.
    #[inline(always)]
    fn movers<C: Cpu>(&self, lies: &Lies, occupied: u64) -> u64 {
        let (mut movers, mut rows) = (0, &self.rows[..]);
        while !rows.is_empty() {
            movers |= lies[..self.slots.len()].iter().rfold(0_u64, |bits, &lie| {
                2 * bits + u64::from(C::open(&rows[usize::from(lie)], occupied) != 0)
            });
            rows = &rows[self.entries.len()..];
        }
        movers
    }

    #[inline(always)]
    fn move_filler<K: Word, C: Cpu>(&self, key: K, seen: &Seen, from: usize, sink: &mut Sink) {
        let field = &self.fields[0];
        let (others, twins) = (seen.occupied ^ 1 << from, seen.filled ^ 1 << from);
        let left = self.filler_places & !(seen.occupied ^ seen.filled);
        let (rest, lean) = (key & !K::cut(field.mask), seen.lean - self.entries[from].lean);
        for to in ones(self.destinations::<C>(field, from, others)) {
            let mark = K::cut(field.mark) << twins.below(to as u32).count_ones();
            let next = rest | K::from(C::extract(twins | 1 << to, left)) | mark;
            self.emit::<K, C>(next, lean + self.entries[to].lean, sink);
        }
    }

    #[inline(always)]
    fn move_piece<K: Word, C: Cpu>(
        &self,
        key: K,
        seen: &Seen,
        slot: usize,
        lies: &Lies,
        sink: &mut Sink,
    ) {
        let (own, lie) = (&self.slots[slot], usize::from(lies[slot]));
        let (field, entry) = (&self.fields[usize::from(own.field)], &self.entries[lie]);
        let (others, lean) = (seen.occupied ^ entry.cover, seen.lean - entry.lean);
        let mask = K::cut(field.mask);
        // Its twins' indices, closed up over its own.
        let list = key & mask;
        let list = list.below(own.shift) | (list >> field.bits) >> own.shift << own.shift;
        let rest = key & !mask & !K::from(self.filler_mask);
        let left = self.filler_places & !(others ^ seen.filled);
        let index = |lie: &u16| 1_u64 << (usize::from(*lie) - field.base);
        let twins = lies[field.slots.clone()].iter().map(index).sum::<u64>() ^ index(&lies[slot]);
        for to in ones(self.destinations::<C>(field, lie - field.base, others)) {
            let (entry, rank) =
                (&self.entries[field.base + to], twins.below(to as u32).count_ones());
            let shift = field.shift + rank * field.bits;
            let low = list.below(shift);
            let list = low | K::from(to as u64) << shift | (list ^ low) << field.bits;
            let mut next = rest | list | K::cut(field.mark) << rank;
            if self.fillers > 0 {
                next = next | K::from(C::extract(seen.filled, left & !entry.cover));
            }
            self.emit::<K, C>(next, lean + entry.lean, sink);
        }
    }

    #[inline(always)]
    fn emit<K: Word, C: Cpu>(&self, key: K, lean: i64, sink: &mut Sink) {
        let key = if lean > 0 { key } else { C::upright(self, key, lean) };
        key.write(&mut sink.words[sink.len * K::WORDS..]);
        sink.len += 1;
    }

    /// A bit for each index that a piece at `from` reaches in one move.
    #[inline(always)]
    fn destinations<C: Cpu>(&self, field: &Field, from: usize, others: u64) -> u64 {
        let mut found = 1 << from;
        match field.gait {
            Gait::Step => found |= self.beside::<C>(field.base + from, others),
            Gait::Flood => {
                let mut open = self.beside::<C>(field.base + from, others) & !found;
                while open != 0 {
                    let at = open.trailing_zeros() as usize;
                    found |= 1 << at;
                    open = (open | self.beside::<C>(field.base + at, others)) & !found;
                }
            }
            Gait::Line => {
                let mut row = field.base + from;
                while let Some(steps) = self.rows.get(row) {
                    for step in ones(C::open(steps, others).into()) {
                        found |= self.along(field, from, (row, step), others);
                    }
                    row += self.entries.len();
                }
            }
        }
        found ^ 1 << from
    }

    #[inline(always)]
    fn beside<C: Cpu>(&self, entry: usize, others: u64) -> u64 {
        let mut reached = C::reached(&self.rows[entry], others);
        let mut row = entry + self.entries.len();
        while let Some(steps) = self.rows.get(row) {
            reached |= C::reached(steps, others);
            row += self.entries.len();
        }
        reached
    }

    /// The indices on the line that begins with one open step.
    #[inline(always)]
    fn along(&self, field: &Field, from: usize, first: (usize, usize), others: u64) -> u64 {
        let ((mut row, mut step), mut found) = (first, 1 << from);
        while self.rows[row].needs[step] & others == 0 && self.rows[row].to[step] & !found != 0 {
            let (to, next) = self.lines[row][step];
            found |= 1 << to;
            let Some(next) = next.map(usize::from) else { break };
            (row, step) = (field.base + usize::from(to) + next / 4 * self.entries.len(), next % 4);
        }
        found
    }
}
