//! The few operations that some processors do in one instruction, chosen at run time.

use super::bits::{Bits, WIDEST};
use super::{Bitboards, Row};
use crate::compile::{StateSpace, Successors, ones};

pub(super) trait Cpu: Sized {
    /// The bits of `value` under `mask`, packed together.
    fn extract(value: u64, mask: u64) -> u64;
    /// The low bits of `value`, spread out under `mask`.
    fn deposit(value: u64, mask: u64) -> u64;
    /// A bit for each of the four steps that nothing in `occupied` blocks.
    fn open<const N: usize>(row: &Row<N>, occupied: Bits<N>) -> u32;
    /// Where those steps lead.
    fn reached<const N: usize>(row: &Row<N>, occupied: Bits<N>) -> Bits<N>;
    /// Does `work` in a function of its own, which is compiled for this processor.
    fn apart<T>(work: impl FnOnce() -> T) -> T;

    /// [`Bitboards::upright`], out of the hot loop's way.
    #[inline(always)]
    fn upright<const N: usize, const K: usize>(
        boards: &Bitboards<N>,
        key: Bits<K>,
        lean: i64,
    ) -> Bits<K> {
        Self::apart(
            #[inline(always)]
            move || boards.upright::<K, Self>(key, lean),
        )
    }
}

pub(super) fn expand<const N: usize>(boards: &Bitboards<N>, keys: &[u64], out: &mut Successors) {
    #[cfg(target_arch = "x86_64")]
    if crate::compile::has_bit_instructions() {
        return x86::expand(boards, keys, out);
    }
    expand_with::<N, Portable>(boards, keys, out);
}

pub(super) fn expand_with<const N: usize, C: Cpu>(
    boards: &Bitboards<N>,
    keys: &[u64],
    out: &mut Successors,
) {
    match boards.width() {
        1 => expand_keys::<N, 1, C>(boards, keys, out),
        2 => expand_keys::<N, 2, C>(boards, keys, out),
        _ => expand_keys::<N, WIDEST, C>(boards, keys, out),
    }
}

fn expand_keys<const N: usize, const K: usize, C: Cpu>(
    boards: &Bitboards<N>,
    keys: &[u64],
    out: &mut Successors,
) {
    C::apart(
        #[inline(always)]
        || boards.moves::<K, C>(keys, out),
    );
}

pub(super) struct Portable;

impl Cpu for Portable {
    #[inline]
    fn extract(value: u64, mask: u64) -> u64 {
        ones(mask).enumerate().fold(0, |packed, (to, from)| packed | (value >> from & 1) << to)
    }

    #[inline]
    fn deposit(value: u64, mask: u64) -> u64 {
        ones(mask).enumerate().fold(0, |spread, (from, to)| spread | (value >> from & 1) << to)
    }

    #[inline]
    fn open<const N: usize>(row: &Row<N>, occupied: Bits<N>) -> u32 {
        (0..4).fold(0, |open, step| open | u32::from(row.is_open(step, occupied)) << step)
    }

    #[inline]
    fn reached<const N: usize>(row: &Row<N>, occupied: Bits<N>) -> Bits<N> {
        let to = |step| row.leads_to(step) & Bits::all_if(row.is_open(step, occupied));
        to(0) | to(1) | to(2) | to(3)
    }

    #[inline(never)]
    fn apart<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::{Bitboards, Bits, Cpu, Row, Successors};

    pub fn expand<const N: usize>(boards: &Bitboards<N>, keys: &[u64], out: &mut Successors) {
        assert!(crate::compile::has_bit_instructions());
        super::expand_with::<N, Avx2>(boards, keys, out);
    }

    #[inline(never)]
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn with_features<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    /// Named only by [`expand`], so wherever its methods run the features are present. That is what
    /// makes each `unsafe` block below sound.
    struct Avx2;

    impl Avx2 {
        /// All ones in the lane of each open step.
        #[inline(always)]
        fn clear<const N: usize>(row: &Row<N>, occupied: Bits<N>) -> __m256i {
            unsafe {
                let mut blocked = _mm256_setzero_si256();
                for word in 0..N {
                    let occupied = _mm256_set1_epi64x(occupied.0[word] as i64);
                    blocked = _mm256_or_si256(
                        blocked,
                        _mm256_and_si256(bytemuck::cast(row.needs[word]), occupied),
                    );
                }
                _mm256_cmpeq_epi64(blocked, _mm256_setzero_si256())
            }
        }
    }

    impl Cpu for Avx2 {
        #[inline(always)]
        fn extract(value: u64, mask: u64) -> u64 {
            unsafe { _pext_u64(value, mask) }
        }

        #[inline(always)]
        fn deposit(value: u64, mask: u64) -> u64 {
            unsafe { _pdep_u64(value, mask) }
        }

        #[inline(always)]
        fn open<const N: usize>(row: &Row<N>, occupied: Bits<N>) -> u32 {
            unsafe { _mm256_movemask_pd(_mm256_castsi256_pd(Self::clear(row, occupied))) as u32 }
        }

        #[inline(always)]
        fn reached<const N: usize>(row: &Row<N>, occupied: Bits<N>) -> Bits<N> {
            let (clear, mut reached) = (Self::clear(row, occupied), Bits::NONE);
            for word in 0..N {
                reached.0[word] = unsafe {
                    let to = _mm256_and_si256(clear, bytemuck::cast(row.to[word]));
                    let to =
                        _mm_or_si128(_mm256_castsi256_si128(to), _mm256_extracti128_si256(to, 1));
                    _mm_cvtsi128_si64(_mm_or_si128(to, _mm_unpackhi_epi64(to, to))) as u64
                };
            }
            reached
        }

        #[inline(always)]
        fn apart<T>(work: impl FnOnce() -> T) -> T {
            unsafe { with_features(work) }
        }
    }
}
