//! A key in registers.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

pub trait Word:
    Copy
    + Default
    + Send
    + 'static
    + Ord
    + From<u64>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Sub<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const WORDS: usize;
    const ZERO: Self;

    /// As many of the low bits of `value` as fit.
    fn cut(value: u128) -> Self;
    fn low(self) -> u64;
    fn read(words: &[u64]) -> Self;
    fn write(self, words: &mut [u64]);

    /// Its bits below the `bit`th.
    #[inline(always)]
    fn below(self, bit: u32) -> Self {
        self & ((Self::from(1) << bit) - Self::from(1))
    }
}

impl Word for u64 {
    const WORDS: usize = 1;
    const ZERO: Self = 0;

    #[inline(always)]
    fn cut(value: u128) -> Self {
        value as u64
    }

    #[inline(always)]
    fn low(self) -> u64 {
        self
    }

    #[inline(always)]
    fn read(words: &[u64]) -> Self {
        words[0]
    }

    #[inline(always)]
    fn write(self, words: &mut [u64]) {
        words[0] = self;
    }
}

impl Word for u128 {
    const WORDS: usize = 2;
    const ZERO: Self = 0;

    #[inline(always)]
    fn cut(value: u128) -> Self {
        value
    }

    #[inline(always)]
    fn low(self) -> u64 {
        self as u64
    }

    #[inline(always)]
    fn read(words: &[u64]) -> Self {
        Self::from(words[0]) | Self::from(words[1]) << 64
    }

    #[inline(always)]
    fn write(self, words: &mut [u64]) {
        (words[0], words[1]) = (self as u64, (self >> 64) as u64);
    }
}
