//! The hot loop: every move from each of a batch of keys.
//!
//! Which pieces can move, and how far, cannot be foreseen, and a wrong guess costs a processor
//! more than the move. So the work goes class by class in stages, each a plain loop over many
//! positions: list the pieces that can take a step, lift each from its key, and then take every
//! one of them to one more place, round after round, until none has a place left.

use super::bits::Bits;
use super::cpu::Cpu;
use super::key::extract;
use super::pass::{Entries, PASS, Pass};
use super::steps::StepMasks;
use super::watch::Trail;
use super::{Bitboards, Field, Gait, Held};
use crate::compile::Successors;

/// What one thread needs while it finds moves.
pub struct Scratch<const N: usize, const K: usize> {
    pub pass: Pass<N, K>,
    /// For the class in hand, a bit for each index that is taken.
    taken: [Bits<N>; PASS],
    /// The positions in which the piece in hand can take a step.
    movers: [u8; PASS],
    pub slides: Vec<Slide<N, K>>,
    /// The first successor of this pass, and the parent of each from there on.
    pub first: usize,
    pub parents: Vec<u8>,
    pub trail: Trail<N>,
}

/// One piece, lifted from its position.
#[derive(Clone, Copy, Default)]
pub struct Slide<const N: usize, const K: usize> {
    /// Its field without it.
    list: Bits<K>,
    /// The places of all other pieces.
    pub others: Bits<N>,
    /// A bit for each index: of its twins, of where it has been, and of where it has yet to go.
    twins: Bits<N>,
    found: Bits<N>,
    open: Bits<N>,
    pub from: u16,
    pub parent: u8,
}

impl<const N: usize, const K: usize> Scratch<N, K> {
    fn new(slots: usize) -> Self {
        Self {
            pass: Pass::new(slots),
            taken: [Bits::NONE; PASS],
            movers: [0; PASS],
            slides: Vec::new(),
            first: 0,
            parents: Vec::new(),
            trail: Trail::default(),
        }
    }
}

impl<const N: usize> Bitboards<'_, N> {
    #[inline(always)]
    pub(super) fn moves<const K: usize, C: Cpu>(&self, keys: &[u64], out: &mut Successors) {
        let mut owned = out.take_scratch(|| Scratch::<N, K>::new(self.slots.len()));
        let scratch = &mut *owned;
        for keys in keys.chunks(PASS * self.words::<K>()) {
            scratch.first = out.len;
            scratch.trail.returns.clear();
            self.survey::<K, C>(keys, &mut scratch.pass);
            for field in &self.fields {
                // Where sets and keys are short, it pays to have a copy of the loops for each case.
                if const { N + K <= 3 } {
                    match field.held {
                        Held::Filler => self.move_class::<K, C>(field, Held::Filler, scratch, out),
                        Held::Single => self.move_class::<K, C>(field, Held::Single, scratch, out),
                        Held::Twins => self.move_class::<K, C>(field, Held::Twins, scratch, out),
                    }
                } else {
                    self.move_class::<K, C>(field, field.held, scratch, out);
                }
            }
            out.sort_by_parent(&scratch.parents[..out.len - scratch.first], scratch.pass.len);
        }
        out.scratch = Some(owned);
    }

    /// Makes every move of one class.
    #[inline(always)]
    fn move_class<const K: usize, C: Cpu>(
        &self,
        field: &Field,
        held: Held,
        scratch: &mut Scratch<N, K>,
        out: &mut Successors,
    ) {
        let mut count = self.lift::<K, C>(field, held, scratch);
        if self.watch.may_concern(field) {
            count = C::apart(
                #[inline(always)]
                || self.move_watched::<K, C>(field, count, scratch, out),
            );
        }
        let Scratch { pass, slides, first, parents, .. } = scratch;
        let (steps, entries) = (StepMasks::of(self, field), self.entries_from(field.base));
        let floods = Bits::all_if(field.gait == Gait::Flood);
        let layout = Layout::of(self, field, held);
        while count > 0 {
            let slides = &mut slides[..count];
            let (words, parents) = layout.room(count, out, *first, parents);
            let mut made = 0;
            count = 0;
            for turn in 0..slides.len() {
                let mut slide = slides[turn];
                let to = slide.open.lowest();
                let key = layout.key::<C>(&slide, pass, to, pass.keys[usize::from(slide.parent)]);
                key.write(&mut words[made * layout.width..]);
                parents[made] = slide.parent;
                made += usize::from(!entries.get(to).beyond.meets(!slide.others));

                slide.found = slide.found | Bits::one(to);
                let onward = steps.beside::<C>(to, slide.others) & floods;
                slide.open = (slide.open | onward) & !slide.found;
                slides[count] = slide;
                count += usize::from(slide.open.any());
            }
            out.len += made;
        }
    }

    /// Begins a slide for each piece of the class that can take a step, and gives their number.
    #[inline(always)]
    fn lift<const K: usize, C: Cpu>(
        &self,
        field: &Field,
        held: Held,
        scratch: &mut Scratch<N, K>,
    ) -> usize {
        let Scratch { pass, taken, movers, slides, .. } = scratch;
        let (steps, entries) = (StepMasks::of(self, field), self.entries_from(field.base));
        let (len, mask, mut count) = (pass.len.min(PASS), Bits::read(&field.mask.0), 0);
        if held == Held::Twins {
            taken[..len].fill(Bits::NONE);
            for indices in &pass.indices[field.slots.clone()] {
                (0..len).for_each(|at| taken[at] = taken[at] | Bits::one(indices[at].into()));
            }
        }
        for slot in field.slots.clone() {
            let (indices, shift, mut found) = (&pass.indices[slot], self.slots[slot].shift, 0);
            for (at, &index) in indices[..len].iter().enumerate() {
                let can_step = steps.is_open::<C>(index.into(), pass.occupied[at]);
                movers[found % PASS] = at as u8;
                found += usize::from(can_step & !pass.waiting[at].has(slot));
            }
            let begun = &mut room(slides, count + found)[count..];
            for (slide, &parent) in begun.iter_mut().zip(&*movers) {
                let (at, from) = (usize::from(parent), indices[usize::from(parent)]);
                let others = pass.occupied[at] ^ entries.get(from).cover;
                let found = Bits::one(from.into());
                let (twins, list) = match held {
                    Held::Filler => (pass.filled[at] ^ found, Bits::NONE),
                    Held::Single => (Bits::NONE, Bits::NONE),
                    Held::Twins => {
                        // Its twins' indices, closed up over its own.
                        let (list, lower) = (pass.keys[at] & mask, (!Bits::NONE).below(shift));
                        (taken[at] ^ found, list & lower | list.down(field.bits) & !lower)
                    }
                };
                let open = match field.gait {
                    Gait::Line => steps.in_line::<C>(from.into(), others),
                    Gait::Flood | Gait::Step => steps.beside::<C>(from.into(), others),
                };
                *slide = Slide { list, others, twins, found, open, from, parent };
            }
            count += found;
        }
        count
    }
}

/// What it takes to put a piece of one class back into a key, copied to where the loop can keep it.
pub struct Layout<'a, const N: usize, const K: usize> {
    boards: &'a Bitboards<'a, N>,
    entries: Entries<'a, N>,
    held: Held,
    pub width: usize,
    /// The bits that stay as they are.
    kept: Bits<K>,
    mark: u64,
    shift: usize,
    bits: usize,
    filler_places: Bits<N>,
    has_filler: bool,
    mirrors: bool,
}

impl<'a, const N: usize, const K: usize> Layout<'a, N, K> {
    #[inline(always)]
    pub fn of(boards: &'a Bitboards<N>, field: &Field, held: Held) -> Self {
        let &Field { shift, bits, mark, .. } = field;
        Self {
            boards,
            entries: boards.entries_from(field.base),
            held,
            width: boards.words::<K>(),
            kept: !Bits::read(&(field.mask | boards.filler_mask).0),
            mark,
            shift,
            bits,
            filler_places: boards.filler_places,
            // With one word it is quicker to pack no bits than to ask.
            has_filler: N == 1 || boards.fillers > 0,
            mirrors: !boards.mirrored.is_empty(),
        }
    }

    /// Room for the keys and the parents of `count` more successors, and for all `K` words of the last.
    #[inline(always)]
    pub fn room<'r>(
        &self,
        count: usize,
        out: &'r mut Successors,
        first: usize,
        parents: &'r mut Vec<u8>,
    ) -> (&'r mut [u64], &'r mut [u8]) {
        let (from, to) = (out.len, out.len + count);
        let words = &mut room(&mut out.words, to * self.width + K)[from * self.width..];
        (words, &mut room(parents, to - first)[from - first..])
    }

    /// `key`, which is the parent's but for its stage, with the piece at index `to`.
    #[inline(always)]
    pub fn key<C: Cpu>(
        &self,
        slide: &Slide<N, K>,
        pass: &Pass<N, K>,
        to: usize,
        key: Bits<K>,
    ) -> Bits<K> {
        let (at, entry) = (usize::from(slide.parent), self.entries.get(to));
        let rank = if self.held == Held::Single { 0 } else { slide.twins.below(to).count() };
        // Only one word holds fewer than 64 pieces for certain.
        let mark = if N == 1 { self.mark << rank } else { self.mark.unbounded_shl(rank as u32) };
        let mut key = key & self.kept | Bits::placed(mark, 64 * (self.width - 1));
        let (filled, covered) = match self.held {
            Held::Filler => (slide.twins | entry.cover, slide.others ^ slide.twins),
            _ => (pass.filled[at], slide.others ^ pass.filled[at] | entry.cover),
        };
        if self.has_filler {
            key = key | extract::<N, K, C>(filled, self.filler_places & !covered);
        }
        let shift = self.shift + rank * self.bits;
        if self.held != Held::Filler {
            key = key | Bits::placed(to as u64, shift);
        }
        if self.held == Held::Twins {
            let low = slide.list.below(shift);
            key = key | low | (slide.list ^ low).up(self.bits);
        }
        let lean = || pass.lean[at] + entry.lean - self.entries.get(slide.from).lean;
        if self.mirrors && lean() <= 0 { C::upright(self.boards, key, lean()) } else { key }
    }
}

/// The first `len` items of a list that never shrinks, and so is never cleared twice.
#[inline(always)]
fn room<T: Copy + Default>(list: &mut Vec<T>, len: usize) -> &mut [T] {
    if list.len() < len {
        list.resize(len, T::default());
    }
    &mut list[..len]
}
