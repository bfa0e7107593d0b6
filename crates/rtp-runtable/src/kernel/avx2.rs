//! The searches in AVX2. This is the crate's only unsafe code; tests compare it to the portable kernel.

#![allow(unsafe_code)]

use core::{arch::x86_64::*, mem::transmute};

use super::{Kernel, LANES, TOP_BIT};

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
    fn last_u64(self, lanes: &[u64; LANES], flip: u64, len: usize, limit: u64) -> usize {
        // A tree that has just gained a level has a root this small.
        if len <= 3 {
            let passes = |lane: usize| usize::from(lanes[lane] ^ flip <= limit);
            return passes(1) + passes(2);
        }
        // SAFETY: `self` proves the features, and any integers of a vector's size are a vector.
        unsafe { last_u64(transmute::<[u64; LANES], [__m256i; 8]>(*lanes), flip, len, limit) }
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
fn last_u64(lanes: [__m256i; 8], flip: u64, len: usize, limit: u64) -> usize {
    let signed = |value: u64| _mm256_set1_epi64x((value ^ TOP_BIT).cast_signed());
    let (flip, bound) = (signed(flip), signed(limit + 1));
    let below = |at: usize| _mm256_cmpgt_epi64(bound, _mm256_xor_si256(lanes[at], flip));
    // Counting all passing lanes but the first gives the last of them.
    let passing = if len <= LANES / 2 {
        // Each lane has two bits here.
        bits([below(0), below(1), below(2), below(3)]) & 0x5555_5554
    } else {
        let pair = |at: usize| _mm256_packs_epi32(below(at), below(at + 1));
        bits([pair(0), pair(2), pair(4), pair(6)]) & !1
    };
    passing.count_ones() as usize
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
    bits([below(a), below(b), below(c), below(d)]).count_ones() as usize
}

#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn count_sums([a, b, c, d]: [__m256i; 4], limit: u32) -> usize {
    let sums = |lanes| _mm256_madd_epi16(lanes, _mm256_set1_epi16(1));
    count_u32([sums(a), sums(b), sums(c), sums(d)], limit)
}

/// A bit for each of these 32-bit lanes, which are all ones or zero. The first four keep their order.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn bits([a, b, c, d]: [__m256i; 4]) -> u32 {
    let bytes = _mm256_packs_epi16(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d));
    _mm256_movemask_epi8(bytes).cast_unsigned()
}
