//! The hash of a key. It is the same on every machine, since files on disk are laid out by it.

/// Both the high and the low bits are fit for use. `marks` in the last word are left out.
#[inline(always)]
pub fn hash(key: &[u64], marks: u64) -> u64 {
    let mix = |hash: u64, word: u64| {
        let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
        product as u64 ^ (product >> 64) as u64
    };
    let (last, others) = key.split_last().unwrap_or((&0, &[]));
    mix(others.iter().fold(0x243F_6A88_85A3_08D3, |hash, &word| mix(hash, word)), last & !marks)
}

/// Asks for memory that will be read soon, so that several such waits overlap.
#[inline(always)]
pub fn prefetch<T: Copy>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    std::hint::black_box(*value);
}
