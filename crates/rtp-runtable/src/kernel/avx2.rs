//! The searches in AVX2. This is the crate's only unsafe code; tests compare it to the portable kernel.

#![allow(unsafe_code)]

use core::{arch::x86_64::*, mem::transmute};

use super::{Kernel, LANES};

cpufeatures::new!(features, "avx2", "bmi1", "bmi2", "popcnt");

/// Proof that the CPU has the features above: only [`detect`](Self::detect) makes one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    #[inline(always)]
    pub(crate) fn detect() -> Option<Self> {
        features::get().then_some(Self(()))
    }

    /// Runs `work`, which is compiled for these features as far as it is inlined.
    #[inline(always)]
    pub(crate) fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` proves the features.
        unsafe { enabled(work) }
    }
}

impl Kernel for Avx2 {
    #[inline(always)]
    fn last_u64(self, starts: &[u64; LANES], less: &[u64; LANES], len: usize, limit: u64) -> usize {
        // A tree that has just gained a level has a root this small.
        if len <= 3 {
            let passes = |lane: usize| usize::from(starts[lane] - less[lane] <= limit);
            return passes(1) + passes(2);
        }
        // SAFETY: `self` proves the features, and any integers of a vector's size are a vector.
        unsafe {
            let starts = transmute::<[u64; LANES], [__m256i; 8]>(*starts);
            let less = transmute::<[u64; LANES], [__m256i; 8]>(*less);
            count_u64(starts, less, len, limit).saturating_sub(1) % LANES
        }
    }

    #[inline(always)]
    fn last_u16(self, lanes: &[u16; LANES], limit: u16) -> usize {
        // SAFETY: `self` proves the features, and any integers of a vector's size are a vector.
        unsafe { last_u16(transmute::<[u16; LANES], [__m256i; 2]>(*lanes), limit) }
    }

    #[inline(always)]
    fn count_u32(self, lanes: &[u32; LANES], limit: u32) -> usize {
        // SAFETY: `self` proves the features, and any integers of a vector's size are a vector.
        unsafe { count_u32(transmute::<[u32; LANES], [__m256i; 4]>(*lanes), limit) }
    }

    #[inline(always)]
    fn count_sums(self, lanes: &[u32; LANES], limit: u32) -> usize {
        // SAFETY: `self` proves the features, and any integers of a vector's size are a vector.
        unsafe { count_sums(transmute::<[u32; LANES], [__m256i; 4]>(*lanes), limit) }
    }
}

#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn count_u64(starts: [__m256i; 8], less: [__m256i; 8], len: usize, limit: u64) -> usize {
    // The comparison is signed, so both sides have their top bit flipped.
    let flip = |lanes| _mm256_xor_si256(lanes, _mm256_set1_epi64x(i64::MIN));
    let limit = flip(_mm256_set1_epi64x(limit.cast_signed()));
    let above = |at: usize| _mm256_cmpgt_epi64(flip(_mm256_sub_epi64(starts[at], less[at])), limit);
    if len <= LANES / 2 {
        // Both halves of each lane are counted.
        (LANES - count_set([above(0), above(1), above(2), above(3)])) / 2
    } else {
        let pair = |at: usize| _mm256_packs_epi32(above(at), above(at + 1));
        LANES - count_set([pair(0), pair(2), pair(4), pair(6)])
    }
}

#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn last_u16([a, b]: [__m256i; 2], limit: u16) -> usize {
    let above = |lanes| _mm256_cmpgt_epi16(lanes, _mm256_set1_epi16(limit.cast_signed()));
    !_mm256_movemask_epi8(_mm256_packs_epi16(above(a), above(b))).count_ones() as usize % LANES
}

#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn count_u32([a, b, c, d]: [__m256i; 4], limit: u32) -> usize {
    let below = |lanes| _mm256_cmpgt_epi32(_mm256_set1_epi32(limit.cast_signed() + 1), lanes);
    count_set([below(a), below(b), below(c), below(d)])
}

#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn count_sums([a, b, c, d]: [__m256i; 4], limit: u32) -> usize {
    let sums = |lanes| _mm256_madd_epi16(lanes, _mm256_set1_epi16(1));
    count_u32([sums(a), sums(b), sums(c), sums(d)], limit)
}

/// How many of these 32-bit lanes are all ones. The others are zero.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn count_set([a, b, c, d]: [__m256i; 4]) -> usize {
    let bytes = _mm256_packs_epi16(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d));
    _mm256_movemask_epi8(bytes).count_ones() as usize
}
