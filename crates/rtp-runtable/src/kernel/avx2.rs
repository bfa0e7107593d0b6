//! The searches in AVX2. This module has the crate's only unsafe code; tests compare it to the portable kernel.

#![allow(unsafe_code)]

mod around;
mod list;

use core::{
    arch::x86_64::*,
    mem::{transmute, transmute_copy},
};

use self::{around::Around, list::splat};
use super::contract::{FEW_LANES, Kernel, LANES, Marked, TOP_BIT};
use crate::masks::masks;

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
        // SAFETY: `self` proves the features.
        unsafe { last_u16(vectors(*lanes), limit) }
    }

    #[inline(always)]
    fn covered_to_level(self, parts: &[u16; LANES], len: usize, level: u32) -> u32 {
        let listed = masks!([u16; LANES], !0, len);
        // SAFETY: `self` proves the features.
        unsafe { list::covered_to_level(vectors(*parts), vectors(listed), level) }
    }

    #[inline(always)]
    fn parts_before(self, parts: &[u16; LANES], len: usize, key: u32) -> (usize, u32) {
        // SAFETY: `self` proves the features.
        let (passed, before) = unsafe { list::parts_before(vectors(*parts), key) };
        let index = passed.min(len);
        (index, lanes(before).as_flattened()[index].into())
    }

    #[inline(always)]
    fn cover<T>(
        self,
        parts: &[u16; LANES],
        len: usize,
        good: u32,
        key: u32,
        store: impl FnOnce(Marked<'_>) -> T,
    ) -> Option<T> {
        let (parts, listed) = (vectors(*parts), vectors(masks!([u16; LANES], !0, len)));
        // SAFETY: `self` proves the features.
        unsafe {
            let low = Around::first(parts[0], listed[0], good, key);
            // Most lists fit one vector, and half the work repays a branch.
            if len < LANES / 2 {
                if low.is_apart_with(&low) {
                    return Some(store(Marked::Alone(
                        lanes([low.with_new_part(None)]).as_flattened(),
                    )));
                }
                let (low, joined, touched) = low.with_longer_part();
                if joined != 1 || touched != 1 {
                    return None;
                }
                return Some(store(Marked::Joined(lanes([low]).as_flattened())));
            }
            let high = low.then(parts[1], listed[1], good);
            if low.is_apart_with(&high) {
                let parts = [low.with_new_part(None), high.with_new_part(Some(&low))];
                return Some(store(Marked::Alone(lanes(parts).as_flattened())));
            }
            let (low, high) = (low.with_longer_part(), high.with_longer_part());
            let (joined, touched) = (low.1 + high.1, low.2 + high.2);
            if joined != 1 || touched != 1 {
                return None;
            }
            Some(store(Marked::Joined(lanes([low.0, high.0]).as_flattened())))
        }
    }
}

#[inline(always)]
fn lanes<const N: usize>(vectors: [__m256i; N]) -> [[u16; LANES / 2]; N] {
    // SAFETY: the arrays have the same size, and any vector is integers.
    unsafe { transmute_copy(&vectors) }
}

#[inline(always)]
fn vectors(lanes: [u16; LANES]) -> [__m256i; 2] {
    // SAFETY: any integers of a vector's size are a vector.
    unsafe { transmute(lanes) }
}

#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn last_u64(lanes: [__m256i; 8], flip: u64, len: usize, limit: u64) -> usize {
    let signed = |value: u64| _mm256_set1_epi64x((value ^ TOP_BIT).cast_signed());
    let (flip, bound) = (signed(flip), signed(limit + 1));
    let below = |at: usize| _mm256_cmpgt_epi64(bound, _mm256_xor_si256(lanes[at], flip));
    // Counting all passing lanes but the first gives the last of them.
    let passing = if len <= FEW_LANES {
        let both = _mm256_packs_epi32(below(0), below(1));
        _mm256_movemask_ps(_mm256_castsi256_ps(both)).cast_unsigned() & !1
    } else if len <= LANES / 2 {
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
    let above = |lanes| _mm256_cmpgt_epi16(lanes, splat(limit));
    !_mm256_movemask_epi8(_mm256_packs_epi16(above(a), above(b))).count_ones() as usize % LANES
}

/// A bit for each of these 32-bit lanes, which are all ones or zero. The first four keep their order.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn bits([a, b, c, d]: [__m256i; 4]) -> u32 {
    let bytes = _mm256_packs_epi16(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d));
    _mm256_movemask_epi8(bytes).cast_unsigned()
}
