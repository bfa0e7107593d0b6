//! A bin with a bit for each key.

use core::{hint::select_unpredictable, ops::Range};

use crate::masks::masks;

/// The keys in a bin.
pub(crate) const BIN_KEYS: u32 = 1024;

const WORDS: usize = BIN_KEYS as usize / 64;

/// The keys of one bin; a set bit is a covered key. Bins pass through this form to be rewritten.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bits([u64; WORDS]);

/// A bit at each end of each run. Those at the end of the bin fall into the second half, which is ignored.
#[derive(Default)]
pub(crate) struct Edges([u64; 2 * WORDS]);

impl Edges {
    #[inline(always)]
    pub(crate) fn flip(&mut self, key: u32) {
        self.0[key as usize / 64 % (2 * WORDS)] ^= 1 << (key % 64);
    }

    /// A key is covered if an odd number of edges lie at or below it. No branch depends on them.
    #[inline(always)]
    pub(crate) fn fill(&self) -> Bits {
        let parity =
            |word| [1, 2, 4, 8, 16, 32].iter().fold(word, |word: u64, by| word ^ word << by);
        let (mut words, mut below) = (core::array::from_fn(|at| parity(self.0[at])), 0);
        for word in &mut words {
            *word ^= below;
            below = (word.cast_signed() >> 63).cast_unsigned();
        }
        Bits(words)
    }
}

impl Bits {
    #[inline(always)]
    pub(crate) fn contains(&self, key: u32) -> bool {
        self.0.get(key as usize / 64).is_some_and(|word| word >> (key % 64) & 1 == 1)
    }

    /// Covers or uncovers `keys`, which are not empty.
    pub(crate) fn set(&mut self, keys: Range<u32>, covered: bool) {
        let (first, last) = (keys.start / 64, (keys.end - 1) / 64);
        for at in first..=last {
            let low = if at == first { keys.start % 64 } else { 0 };
            let high = if at == last { (keys.end - 1) % 64 } else { 63 };
            let mask = (u64::MAX << low) & (u64::MAX >> (63 - high));
            let word = &mut self.0[at as usize];
            *word = if covered { *word | mask } else { *word & !mask };
        }
    }

    /// Covers the keys of the set bits of the word that starts at `key`.
    #[inline]
    pub(crate) fn cover_word(&mut self, key: u32, word: u64) {
        self.0[key as usize / 64] |= word;
    }

    #[inline]
    pub(crate) fn combine(&mut self, other: &Self, words: impl Fn(u64, u64) -> u64) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word = words(*word, other));
    }

    pub(crate) fn good_count(&self) -> u32 {
        self.0.iter().map(|word| word.count_zeros()).sum()
    }

    #[inline(always)]
    pub(crate) fn run_count(&self) -> usize {
        let below = |at: usize| at.checked_sub(1).map_or(0, |below| self.0[below] >> 63);
        let starts = |at: usize| self.0[at] & !(self.0[at] << 1 | below(at));
        (0..WORDS).map(|at| starts(at).count_ones() as usize).sum()
    }

    /// The covered runs, cut to the keys from `key` on. Both are relative to the page, not the bin.
    pub(crate) fn runs_from(&self, key: u32) -> BitRuns<'_> {
        BitRuns { bits: self, base: key - key % BIN_KEYS, key: key % BIN_KEYS }
    }

    /// The first key from `key` on that is in the given state, or the end of the bin.
    #[inline(always)]
    fn find(&self, mut key: u32, covered: bool) -> u32 {
        while let Some(&word) = self.0.get(key as usize / 64) {
            let rest = (if covered { word } else { !word }) >> (key % 64);
            if rest != 0 {
                return key + rest.trailing_zeros();
            }
            key = (key | 63) + 1;
        }
        BIN_KEYS
    }
}

#[derive(Clone, Debug)]
pub(crate) struct BitRuns<'a> {
    bits: &'a Bits,
    base: u32,
    key: u32,
}

impl Iterator for BitRuns<'_> {
    type Item = Range<u32>;

    #[inline(always)]
    fn next(&mut self) -> Option<Range<u32>> {
        let start = self.bits.find(self.key, true);
        self.key = self.bits.find(start, false);
        (start < BIN_KEYS).then_some(self.base + start..self.base + self.key)
    }
}

/// [`Bits`] with the counts that make rank and select quick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bitmap {
    bits: Bits,
    /// The good keys up to the end of each pair of words but the last.
    good_through: [u16; WORDS / 2 - 1],
    runs: u16,
}

impl Bitmap {
    #[inline(always)]
    pub(crate) fn new(bits: Bits) -> Self {
        let (mut good_through, mut good) = ([0; WORDS / 2 - 1], 0);
        for (through, [low, high]) in good_through.iter_mut().zip(bits.0.as_chunks().0) {
            good += low.count_zeros() + high.count_zeros();
            *through = good as u16;
        }
        Self { bits, good_through, runs: bits.run_count() as u16 }
    }

    #[inline(always)]
    pub(crate) fn bits(&self) -> &Bits {
        &self.bits
    }

    #[inline(always)]
    pub(crate) fn run_count(&self) -> usize {
        self.runs.into()
    }

    /// Changes the state of `key` to `covered`, from the other one.
    #[inline(always)]
    pub(crate) fn flip(&mut self, key: u32, covered: bool) {
        let neighbours = i16::from(self.bits.contains(key.wrapping_sub(1)))
            + i16::from(self.bits.contains(key + 1));
        let sign = if covered { 1 } else { -1 };
        self.runs = self.runs.wrapping_add_signed(sign * (1 - neighbours));
        self.bits.0[key as usize / 64] ^= 1 << (key % 64);
        let later = masks!([u16; WORDS / 2], 0, key as usize / 128);
        for (good, mask) in self.good_through.iter_mut().zip(later) {
            *good = good.wrapping_sub(sign.cast_unsigned() & mask);
        }
    }

    #[inline(always)]
    fn good_before(&self, pair: usize) -> u32 {
        let through = self.good_through[pair.saturating_sub(1)];
        select_unpredictable(pair == 0, 0, through.into())
    }

    #[inline(always)]
    pub(crate) fn rank(&self, key: u32) -> u32 {
        let at = key as usize / 64;
        let pair = u128::from(self.bits.0[at | 1]) << 64 | u128::from(self.bits.0[at & !1]);
        self.good_before(at / 2) + (!pair & ((1 << (key % 128)) - 1)).count_ones()
    }

    /// The good key of this rank, which exists.
    #[inline(always)]
    pub(crate) fn select(&self, rank: u32) -> u32 {
        let step = |pair: usize, by| {
            select_unpredictable(
                u32::from(self.good_through[pair + by - 1]) <= rank,
                pair + by,
                pair,
            )
        };
        let pair = step(step(step(0, 4), 2), 1);
        let rank = rank - self.good_before(pair);
        let in_first = self.bits.0[2 * pair].count_zeros();
        let second = rank >= in_first;
        let at = 2 * pair + usize::from(second);
        let rank = rank - select_unpredictable(second, in_first, 0);
        at as u32 * 64 + select_in_word(!self.bits.0[at], rank)
    }
}

/// The position of the set bit with `rank` set bits below it, by Vigna's broadword method.
#[inline(always)]
fn select_in_word(word: u64, rank: u32) -> u32 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    const HIGHS: u64 = ONES << 7;
    let pairs = word - (word >> 1 & 0x5555_5555_5555_5555);
    let nibbles = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
    let through = ((nibbles + (nibbles >> 4)) & 0x0f0f_0f0f_0f0f_0f0f).wrapping_mul(ONES);
    // A byte keeps its high bit if the bit that we want lies in a later byte.
    let passed = ((u64::from(rank) * ONES) | HIGHS) - through;
    let shift = (!passed & HIGHS).trailing_zeros() & 56;
    let rank = rank - u32::from((through << 8 >> shift) as u8);
    shift + u32::from(SELECT_IN_BYTE[usize::from((word >> shift) as u8)][rank as usize % 8])
}

static SELECT_IN_BYTE: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut rest, mut rank) = (byte, 0);
        while rest != 0 {
            table[byte][rank] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
            rank += 1;
        }
        byte += 1;
    }
    table
};
