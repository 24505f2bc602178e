//! From one layer to the next, on every thread.
//!
//! Successors are first dealt into buckets by hash. Each bucket is then sifted by itself against
//! the same bucket of the layers before. So memory is read and written in order, threads share no
//! table, and a bucket may as well be on disk.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::disk::Folder;
use super::layer::{Format, Layer, Store};
use super::outbox::Outbox;
use super::sieve::Sieve;
use crate::compile::{Key, Space, Successors};
use crate::search::crew::{self, Tasks, lock};
use crate::search::{Limit, Limits, Progress};

/// The words that a sieve should see, and that a batch of successors should fill.
const BUCKET_WORDS: usize = if cfg!(test) { 256 } else { 8 << 10 };
const BATCH_WORDS: usize = 4 << 10;
/// With more buckets than this, dealing misses the cache too often.
const MOST_BITS: u32 = 11;
const MOST_BITS_ON_DISK: u32 = 16;
/// Starting a thread costs about as much as sifting a bucket.
const BUCKETS_A_THREAD: usize = 2;

/// What a new layer is searched for.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    Nothing,
    Goal,
    /// A position of the last layer from the other end.
    Meeting(&'a Layer),
}

pub struct Sweeper<'a> {
    pub space: &'a dyn Space,
    pub format: Format,
    pub limits: &'a Limits,
    pub folder: Option<Folder>,
    /// As at the last finished layer; `memory` counts the layers alone.
    pub progress: Progress,
    /// It never falls, so an older bucket always holds a newer one whole.
    pub bits: u32,
    /// The words of successors that a position of the last layer had.
    yield_each: usize,
    workers: Vec<Worker>,
    outboxes: Vec<Outbox>,
}

struct Worker {
    successors: Successors,
    sieve: Sieve,
    buffer: Vec<u64>,
}

/// A new layer, and the least of its keys that is a target.
pub type Swept = (Layer, Option<Key>);

impl<'a> Sweeper<'a> {
    pub fn new(space: &'a dyn Space, limits: &'a Limits) -> Self {
        Self {
            space,
            format: Format { width: space.width(), marks: space.marks() },
            limits,
            folder: None,
            progress: Progress::default(),
            bits: 0,
            yield_each: 8 * space.width(),
            workers: Vec::new(),
            outboxes: Vec::new(),
        }
    }

    /// A first layer, of `keys` less their repeats.
    pub fn gather(&mut self, keys: &[u64], target: Target) -> Result<Swept, Limit> {
        self.prepare(keys.len());
        self.outboxes[0].post(keys, self.format);
        self.sift(&[], &[], target, false)
    }

    /// The successors of the last of `known` that are in none of `known`.
    pub fn sweep(&mut self, known: &[Layer], target: Target) -> Result<Swept, Limit> {
        let source = known.last().expect("a search begins with a layer");
        let known: Vec<&Layer> = known.iter().collect();
        let known_words = known.iter().map(|l| l.len as usize).sum::<usize>() * self.format.width;
        self.prepare(known_words + source.len as usize * self.yield_each);
        let (tasks, words) = (Tasks::new(1 << source.bits), AtomicUsize::new(0));
        let (mut runs, mut found) = (Vec::<Layer>::new(), None);
        let held = self.progress.memory;
        // Where the successors would take too much memory at once, they come in waves.
        let swept = loop {
            let so_far = runs.first().map_or(0, |run| run.len as usize * self.format.width);
            self.deal(source, &tasks, &words, 8 * (known_words + so_far))?;
            if self.folder.is_none() {
                let known: Vec<&Layer> = known.iter().copied().chain(&runs).collect();
                let (mut layer, least) = self.sift(&known, &[], target, false)?;
                found = found.into_iter().chain(least).min();
                if let Some(mut earlier) = runs.pop() {
                    earlier.absorb(layer);
                    layer = earlier;
                }
                if tasks.are_done() {
                    break (layer, found);
                }
                self.progress.memory = held + layer.bytes(self.format);
                runs.push(layer);
            } else if tasks.are_done() {
                break self.sift(&known, &runs, target, true)?;
            } else {
                let (run, _) = self.sift(&[], &[], Target::Nothing, true)?;
                self.progress.memory += run.bytes(self.format);
                runs.push(run);
            }
            self.empty_outboxes();
        };
        self.progress.memory = held;
        self.yield_each = words.into_inner().div_ceil(source.len.max(1) as usize).max(1);
        Ok(swept)
    }

    /// Keeps of `layer` only what is needed to find the way back.
    pub fn shrink(&mut self, layer: &mut Layer) {
        let (format, bytes) = (self.format, layer.bytes(self.format));
        let Store::Keys(buckets) = &mut layer.store else { return };
        let prints = |keys: Vec<u64>| match format.width {
            1 => keys.iter().map(|&key| format.hash(&[key]) as u32).collect(),
            _ => keys.chunks_exact(format.width).map(|key| format.hash(key) as u32).collect(),
        };
        layer.store = Store::Prints(buckets.drain(..).map(prints).collect());
        self.progress.memory -= bytes - layer.bytes(format);
    }

    /// Picks the numbers of buckets and of threads for `words` words of keys.
    fn prepare(&mut self, words: usize) {
        let Limits { max_memory, threads, stop, .. } = self.limits;
        let chunks = (max_memory / 16 / Outbox::BUCKET_BYTES).max(1);
        let most = if self.folder.is_some() { MOST_BITS_ON_DISK } else { MOST_BITS };
        let wanted = (words / BUCKET_WORDS + 1).next_power_of_two().ilog2();
        self.bits = self.bits.max(wanted.min(most).min(chunks.ilog2()));
        let crew = (words / BUCKET_WORDS + 1).min(1 << self.bits) / BUCKETS_A_THREAD;
        let crew = crew.min(*threads).min((2 * chunks) >> self.bits).max(1);
        self.outboxes.resize_with(crew, Outbox::default);
        self.empty_outboxes();
        self.workers.resize_with(crew, || Worker {
            successors: Successors::bounded(max_memory / 16 / threads, stop).in_any_order(),
            sieve: Sieve::default(),
            buffer: Vec::new(),
        });
    }

    fn empty_outboxes(&mut self) {
        self.outboxes.iter_mut().for_each(|outbox| outbox.reset(self.bits, self.format));
    }

    fn ledger(&self) -> Ledger<'a> {
        let own = |w: &Worker| w.successors.bytes() + w.sieve.bytes() + 8 * w.buffer.len();
        let working = self.workers.iter().map(own).chain(self.outboxes.iter().map(Outbox::bytes));
        Ledger { used: (self.progress.memory + working.sum::<usize>()).into(), limits: self.limits }
    }

    /// Expands buckets of `source` until none is left or the outboxes are full enough: a wave
    /// should be a few times the `known` bytes against which it will be sifted.
    fn deal(
        &mut self,
        source: &Layer,
        tasks: &Tasks,
        words: &AtomicUsize,
        known: usize,
    ) -> Result<(), Limit> {
        let room = self.limits.max_memory.saturating_sub(self.progress.memory) / 3;
        let wave = room.min((4 * known).max(BUCKET_WORDS << 10));
        if self.outboxes.iter().map(Outbox::bytes).sum::<usize>() > room + room / 4 {
            self.outboxes.fill_with(Outbox::default);
            self.empty_outboxes();
        }
        let (ledger, share) = (self.ledger(), wave / self.outboxes.len());
        let Self { space, format, limits, progress, bits, .. } = *self;
        let batch = (BATCH_WORDS / self.yield_each).max(1) * format.width;
        let mut crew: Vec<_> = self.workers.iter_mut().zip(&mut self.outboxes).collect();
        crew::each(&mut crew, |(worker, outbox)| {
            let Worker { successors, buffer, .. } = worker;
            while let Some(task) = tasks.take() {
                let mut dealt = 0;
                for keys in source.read(task, source.bits, buffer)?.chunks(batch) {
                    let before = outbox.bytes() + successors.bytes();
                    space.expand(keys, successors);
                    limits.check_successors(successors)?;
                    outbox.post(successors.keys(), format);
                    dealt += successors.keys().len();
                    ledger.take((outbox.bytes() + successors.bytes()).saturating_sub(before))?;
                }
                words.fetch_add(dealt, Relaxed);
                if task % 64 == 63 {
                    limits.report(Progress { memory: ledger.used.load(Relaxed), ..progress });
                }
                if outbox.filled() > share + (Outbox::BUCKET_BYTES << bits) {
                    break;
                }
            }
            Ok(())
        })
    }

    /// The keys of the outboxes and of `runs` that are in none of `known`.
    fn sift(
        &mut self,
        known: &[&Layer],
        runs: &[Layer],
        target: Target,
        to_disk: bool,
    ) -> Result<Swept, Limit> {
        let ledger = self.ledger();
        let Self { space, format, bits, ref outboxes, .. } = *self;
        let file = self.folder.as_ref().filter(|_| to_disk).map(|f| f.create(bits)).transpose()?;
        let buckets = Mutex::new(vec![Vec::new(); if file.is_some() { 0 } else { 1 << bits }]);
        let (tasks, words, least) = (Tasks::new(1 << bits), AtomicUsize::new(0), Mutex::new(None));
        let hit = |key: &[u64]| {
            let mut least = lock(&least);
            *least = least.take().into_iter().chain([format.bare(key)]).min();
        };
        crew::each(&mut self.workers, |Worker { sieve, buffer, .. }| {
            while let Some(task) = tasks.take() {
                let dealt = outboxes.iter().flat_map(|outbox| outbox.keys(task));
                let stored = known.iter().copied().chain(runs).map(|layer| layer.words(task, bits));
                let all = stored.chain(dealt.clone().map(<[u64]>::len)).sum();
                ledger.take(Sieve::need(all, format).saturating_sub(sieve.bytes()))?;
                sieve.reset(all, format);
                for layer in known {
                    sieve.add(layer.read(task, bits, buffer)?, format);
                }
                let old = sieve.len();
                for run in runs {
                    sieve.add(run.read(task, bits, buffer)?, format);
                }
                dealt.for_each(|keys| sieve.add(keys, format));
                let new = sieve.since(old, format);
                words.fetch_add(new.len(), Relaxed);
                match target {
                    Target::Nothing => {}
                    Target::Goal => space
                        .find_goals(&new, &mut |at| hit(&new[at * format.width..][..format.width])),
                    Target::Meeting(other) => {
                        sieve.find_common(other.read(task, bits, buffer)?, format, &hit);
                    }
                }
                if let Some(file) = &file {
                    file.append(task, &new)?;
                } else {
                    ledger.take(8 * new.len())?;
                    lock(&buckets)[task] = new;
                }
            }
            Ok(())
        })?;
        let store = match file {
            Some(file) => Store::Filed(file.finish()),
            None => Store::Keys(std::mem::take(&mut lock(&buckets))),
        };
        let len = (words.into_inner() / format.width) as u64;
        Ok((Layer { bits, len, store }, lock(&least).take()))
    }
}

/// The memory in use, as threads add to it.
struct Ledger<'a> {
    used: AtomicUsize,
    limits: &'a Limits,
}

impl Ledger<'_> {
    fn take(&self, bytes: usize) -> Result<(), Limit> {
        match bytes {
            0 => self.limits.check(0),
            _ => self.limits.check_with_headroom(self.used.fetch_add(bytes, Relaxed) + bytes),
        }
    }
}
