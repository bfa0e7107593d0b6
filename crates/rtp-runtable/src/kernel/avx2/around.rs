//! Marking a key in a run list without leaving the vector registers.
//!
//! These methods are too large to be inlined by choice, and one with `#[target_feature]` cannot be forced
//! inline. A call would double the cost of a mark, so they have unsafe blocks instead.

use core::arch::x86_64::*;

use super::list::{biased, lens, levels, prefix_sums, splat};
use crate::part::{LEVEL_STEP, SHORT, SIGN};

/// Sixteen lanes of a list, and where a key lies to the part in each. It exists only on a CPU with AVX2.
#[derive(Clone, Copy, Debug)]
pub(super) struct Around {
    parts: __m256i,
    /// All ones in the lanes of the list. The next lane stands for the run that is not listed.
    listed: __m256i,
    lens: __m256i,
    /// The key's biased level if it lay just before the part.
    level: __m256i,
    /// The key less the part's first key.
    offset: __m256i,
    /// Negative unless the key is in the part or next to it.
    apart: __m256i,
    /// The biased key, less the keys of all these parts.
    rest: __m256i,
}

impl Around {
    /// The first sixteen lanes, in a bin of `good` keys.
    ///
    /// # Safety
    /// The CPU must have AVX2 and `popcnt`.
    #[inline(always)]
    pub(super) unsafe fn first(parts: __m256i, listed: __m256i, good: u32, key: u32) -> Self {
        // SAFETY: the caller has checked the features.
        unsafe { Self::new(parts, listed, good, biased(key)) }
    }

    #[inline(always)]
    pub(super) fn then(&self, parts: __m256i, listed: __m256i, good: u32) -> Self {
        // SAFETY: `self` proves the features.
        unsafe { Self::new(parts, listed, good, self.rest) }
    }

    /// # Safety
    /// As for [`first`](Self::first).
    #[inline(always)]
    unsafe fn new(parts: __m256i, listed: __m256i, good: u32, key: __m256i) -> Self {
        // SAFETY: the caller has checked the features.
        unsafe {
            let lens = lens(parts);
            let (through, total) = prefix_sums(lens);
            let level = _mm256_sub_epi16(_mm256_add_epi16(key, lens), through);
            let offset =
                _mm256_sub_epi16(level, _mm256_blendv_epi8(biased(good), levels(parts), listed));
            let past = _mm256_and_si256(_mm256_sub_epi16(lens, offset), listed);
            let apart = _mm256_or_si256(_mm256_add_epi16(offset, splat(1)), past);
            Self { parts, listed, lens, level, offset, apart, rest: _mm256_sub_epi16(key, total) }
        }
    }

    /// Whether the key touches no part of either.
    #[inline(always)]
    pub(super) fn is_apart_with(&self, other: &Self) -> bool {
        // SAFETY: `self` proves the features.
        unsafe { _mm256_testc_si256(_mm256_and_si256(self.apart, other.apart), splat(SIGN)) == 1 }
    }

    /// The lanes with a new part for a key that touches none.
    ///
    /// This is a step of insertion sort: each lane takes the middle one of its own part, the new one,
    /// and the part before it a level lower.
    #[inline(always)]
    pub(super) fn with_new_part(&self, previous: Option<&Self>) -> __m256i {
        // SAFETY: `self` proves the features.
        unsafe {
            let previous = if let Some(previous) = previous { previous.parts } else { splat(SIGN) };
            let across = _mm256_permute2x128_si256::<0x21>(previous, self.parts);
            let lowered =
                _mm256_subs_epi16(_mm256_alignr_epi8::<14>(self.parts, across), splat(LEVEL_STEP));
            let level = _mm256_max_epi16(self.level, biased(0));
            let new = _mm256_or_si256(_mm256_slli_epi16::<6>(level), splat(1));
            let own = _mm256_blendv_epi8(splat(!SIGN), self.parts, self.listed);
            _mm256_min_epi16(own, _mm256_max_epi16(new, lowered))
        }
    }

    /// The lanes with the key joined to a short part beside it, how many parts it joined, and how many it touches.
    #[inline(always)]
    pub(super) fn with_longer_part(&self) -> (__m256i, u32, u32) {
        // SAFETY: `self` proves the features.
        unsafe {
            let &Self { parts, listed, lens, offset, apart, .. } = self;
            let beside = _mm256_or_si256(
                _mm256_cmpeq_epi16(offset, splat(!0)),
                _mm256_cmpeq_epi16(offset, lens),
            );
            let is_short = _mm256_and_si256(listed, _mm256_cmpgt_epi16(splat(SHORT - 1), lens));
            let joins = _mm256_and_si256(beside, is_short);
            let later = _mm256_and_si256(_mm256_srai_epi16::<15>(offset), listed);
            // A lane of `joins` is -1 or 0.
            let change = _mm256_add_epi16(joins, _mm256_and_si256(later, splat(LEVEL_STEP)));
            let joined = _mm256_movemask_epi8(joins).count_ones() / 2;
            let touched = _mm256_movemask_epi8(_mm256_srai_epi16::<15>(apart)).count_zeros() / 2;
            (_mm256_sub_epi16(parts, change), joined, touched)
        }
    }
}
