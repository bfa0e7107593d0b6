//! The searches of a run list, with a part in each 16-bit lane.

#![deny(unsafe_code)]

use core::arch::x86_64::*;

use crate::part::{CODE, LEVEL_STEP, Part, SHORT, SIGN};

/// The signed shift that gives a part's level leaves it this much too low.
const LEVEL_BIAS: u16 = SIGN / LEVEL_STEP;

#[inline]
#[target_feature(enable = "avx2,popcnt")]
pub(super) fn covered_to_level(parts: [__m256i; 2], listed: [__m256i; 2], level: u32) -> u32 {
    let limit = splat(Part::short(level, CODE.into()).0);
    let counted = |at: usize| {
        let codes = _mm256_and_si256(_mm256_and_si256(listed[at], splat(CODE)), parts[at]);
        _mm256_andnot_si256(_mm256_cmpgt_epi16(parts[at], limit), codes)
    };
    // `Part::len`, with each of its two terms summed over bytes.
    let codes = _mm256_packus_epi16(counted(0), counted(1));
    let sum = |bytes| _mm256_sad_epu8(bytes, _mm256_setzero_si256());
    let long = sum(_mm256_subs_epu8(codes, _mm256_set1_epi8(SHORT as i8)));
    let four = _mm256_add_epi16(_mm256_sub_epi16(sum(codes), long), _mm256_slli_epi16::<5>(long));
    let two = _mm_add_epi16(_mm256_castsi256_si128(four), _mm256_extracti128_si256::<1>(four));
    _mm_cvtsi128_si32(_mm_add_epi16(two, _mm_unpackhi_epi64(two, two))).cast_unsigned()
}

/// The first lane whose part ends after `key`, and for each lane the keys in the parts before it.
#[inline]
#[target_feature(enable = "avx2,bmi1")]
pub(super) fn parts_before(parts: [__m256i; 2], key: u32) -> (usize, [__m256i; 2]) {
    let scan = |parts, carried| {
        let lens = lens(parts);
        let (through, total) = prefix_sums(lens);
        let through = _mm256_add_epi16(through, carried);
        let after = _mm256_cmpgt_epi16(_mm256_add_epi16(levels(parts), through), biased(key));
        (_mm256_movemask_epi8(after).cast_unsigned(), _mm256_sub_epi16(through, lens), total)
    };
    let (low, before_low, total) = scan(parts[0], _mm256_setzero_si256());
    let (high, before_high, _) = scan(parts[1], total);
    let after = u64::from(high) << 32 | u64::from(low);
    (after.trailing_zeros() as usize / 2, [before_low, before_high])
}

/// [`Part::len`] of each lane.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn lens(parts: __m256i) -> __m256i {
    let codes = _mm256_and_si256(parts, splat(CODE));
    let long = _mm256_sub_epi16(_mm256_slli_epi16::<5>(codes), splat(SHORT * (SHORT - 1)));
    _mm256_max_epi16(codes, long)
}

/// [`Part::level`] of each lane, less [`LEVEL_BIAS`].
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn levels(parts: __m256i) -> __m256i {
    _mm256_srai_epi16::<6>(parts)
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn biased(key: u32) -> __m256i {
    splat((key as u16).wrapping_sub(LEVEL_BIAS))
}

/// The sum up to and with each 16-bit lane, and the last of these in every lane.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn prefix_sums(lanes: __m256i) -> (__m256i, __m256i) {
    let twos = _mm256_add_epi16(lanes, _mm256_slli_si256::<2>(lanes));
    let fours = _mm256_add_epi16(twos, _mm256_slli_si256::<4>(twos));
    let halves = _mm256_add_epi16(fours, _mm256_slli_si256::<8>(fours));
    let totals = _mm256_shuffle_epi8(halves, splat(0x0f0e));
    let all = _mm256_add_epi16(halves, _mm256_permute2x128_si256::<0x08>(totals, totals));
    (all, _mm256_add_epi16(totals, _mm256_permute2x128_si256::<0x01>(totals, totals)))
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn splat(lane: u16) -> __m256i {
    _mm256_set1_epi16(lane.cast_signed())
}
