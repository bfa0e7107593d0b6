//! Thirty-two neighbouring bins, with their counts. Keys here are relative to the page.

use alloc::{boxed::Box, vec::Vec};
use core::{mem, ops::Range};

use crate::{
    bitmap::{BIN_KEYS, BitRuns, Bitmap, Bits},
    run_list::{self, ListRuns, Patch, Run, RunList, WINDOW},
};

#[cfg(test)]
mod validate;

const BINS: usize = 32;

/// The keys in a page.
pub(crate) const PAGE_KEYS: u32 = BINS as u32 * BIN_KEYS;

/// A list of more runs than this would be nearly as large as a bitmap.
const MAX_LIST: usize = 32;

/// A bitmap of this many runs becomes a list again.
const SPARSE_BITMAP: usize = MAX_LIST / 2;

/// Free runs that the lists gain when they outgrow their buffer.
const SPARE_RUNS: usize = 16;

/// A sum over the bins before each bin, and last over all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Sums([u16; BINS + 1]);

impl Sums {
    #[inline]
    fn before(&self, bin: usize) -> usize {
        self.0[bin].into()
    }

    #[inline]
    fn of(&self, bin: usize) -> usize {
        self.before(bin + 1) - self.before(bin)
    }

    /// Adds `delta` to the share of `bin`. Every sum is written, which makes this vector code.
    #[inline]
    fn add(&mut self, bin: usize, delta: i16) {
        for (at, sum) in (0..).zip(&mut self.0[1..]) {
            *sum = sum.wrapping_add_signed(delta & -i16::from(at >= bin as i16));
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Page {
    good: Sums,
    /// Where each bin's list starts in `runs`.
    listed: Sums,
    /// A set bit is a bin that is a bitmap. Its list is empty.
    is_bitmap: u32,
    /// All the lists, end to end, then padding.
    runs: Box<[Run]>,
    /// In the order of their bins.
    bitmaps: Box<[Bitmap]>,
}

#[derive(Clone, Copy)]
enum Bin<'a> {
    List(RunList<'a>),
    Bitmap(&'a Bitmap),
}

#[inline]
fn split(key: u32) -> (usize, u32) {
    ((key / BIN_KEYS) as usize % BINS, key % BIN_KEYS)
}

/// Each bin that `keys` touch, with its part of them.
fn by_bin(keys: Range<u32>) -> impl Iterator<Item = (usize, Range<u32>)> {
    (keys.start / BIN_KEYS..keys.end.div_ceil(BIN_KEYS)).map(move |bin| {
        let base = bin * BIN_KEYS;
        (bin as usize, keys.start.saturating_sub(base)..BIN_KEYS.min(keys.end - base))
    })
}

impl Page {
    /// A page of these covered runs, none of them empty.
    pub(crate) fn from_runs(runs: impl IntoIterator<Item = Range<u32>>) -> Box<Self> {
        let mut bins = [Bits::default(); BINS];
        runs.into_iter().flat_map(by_bin).for_each(|(bin, keys)| bins[bin].set(keys, true));
        Box::new(Self::from_bins(&bins))
    }

    fn from_bins(bins: &[Bits; BINS]) -> Self {
        let mut page = Self {
            good: Sums(core::array::from_fn(|bin| (bin as u32 * BIN_KEYS) as u16)),
            listed: Sums([0; BINS + 1]),
            is_bitmap: 0,
            runs: Box::default(),
            bitmaps: Box::default(),
        };
        for (bin, bits) in bins.iter().enumerate().filter(|(_, bits)| **bits != Bits::default()) {
            page.store(bin, bits);
        }
        page
    }

    #[inline]
    pub(crate) fn good_count(&self) -> u32 {
        self.good.before(BINS) as u32
    }

    #[inline]
    pub(crate) fn covered_count(&self) -> u32 {
        PAGE_KEYS - self.good_count()
    }

    pub(crate) fn heap_size(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.runs) + size_of_val(&*self.bitmaps)
    }

    #[inline]
    fn has_bitmap(&self, bin: usize) -> bool {
        self.is_bitmap >> bin & 1 == 1
    }

    #[inline]
    fn bitmap_index(&self, bin: usize) -> usize {
        if self.is_bitmap == u32::MAX {
            return bin;
        }
        (self.is_bitmap & !(u32::MAX << bin)).count_ones() as usize
    }

    #[inline]
    fn list(&self, bin: usize) -> RunList<'_> {
        RunList { padded: &self.runs[self.listed.before(bin)..], len: self.listed.of(bin) }
    }

    #[inline]
    fn bin(&self, bin: usize) -> Bin<'_> {
        if self.has_bitmap(bin) {
            Bin::Bitmap(&self.bitmaps[self.bitmap_index(bin)])
        } else {
            Bin::List(self.list(bin))
        }
    }

    #[inline]
    pub(crate) fn contains(&self, key: u32) -> bool {
        let (bin, key) = split(key);
        match self.bin(bin) {
            Bin::List(list) => list.place(key).covered,
            Bin::Bitmap(bitmap) => bitmap.bits().contains(key),
        }
    }

    #[inline]
    pub(crate) fn rank(&self, key: u32) -> u32 {
        let (bin, key) = split(key);
        let in_bin = match self.bin(bin) {
            Bin::List(list) => list.place(key).rank,
            Bin::Bitmap(bitmap) => bitmap.rank(key),
        };
        self.good.before(bin) as u32 + in_bin
    }

    /// The good key of this rank, which exists.
    #[inline]
    pub(crate) fn select(&self, rank: u32) -> u32 {
        // All but the last sum fit in an `i16`, which SSE2 can compare.
        let passed = self.good.0[..BINS].iter().map(|&good| u16::from(good as i16 <= rank as i16));
        let bin = usize::from(passed.sum::<u16>() - 1) % BINS;
        let rank = rank - self.good.before(bin) as u32;
        let in_bin = match self.bin(bin) {
            Bin::List(list) => list.select(rank),
            Bin::Bitmap(bitmap) => bitmap.select(rank),
        };
        bin as u32 * BIN_KEYS + in_bin
    }

    /// Covers or uncovers one key.
    #[inline]
    pub(crate) fn set_key(&mut self, key: u32, covered: bool) {
        let (bin, key) = split(key);
        let gained = if covered { -1 } else { 1 };
        let (run_count, was_bitmap) = if self.has_bitmap(bin) {
            let bitmap = &mut self.bitmaps[self.bitmap_index(bin)];
            if bitmap.bits().contains(key) == covered {
                return;
            }
            bitmap.flip(key, covered);
            (bitmap.run_count(), true)
        } else {
            let list = self.list(bin);
            let (place, len) = (list.place(key), list.len);
            if place.covered == covered {
                return;
            }
            let first = self.listed.before(bin);
            run_list::add_good(&mut self.runs[first + place.index..], len - place.index, gained);
            let len = match place.flip(key) {
                Patch::Keep => len,
                Patch::Replace(at, run) => {
                    self.runs[first + at] = run;
                    len
                }
                Patch::Insert(at, run) => {
                    self.splice(bin, at..at, &[run]);
                    len + 1
                }
                Patch::Remove(at) => {
                    self.splice(bin, at..at + 1, &[]);
                    len - 1
                }
            };
            (len, false)
        };
        self.good.add(bin, gained);
        if wants_bitmap(run_count, was_bitmap) != was_bitmap {
            self.rewrite(bin, |_| ());
        }
    }

    /// Covers or uncovers `keys`, which are not empty.
    pub(crate) fn set_range(&mut self, keys: Range<u32>, covered: bool) {
        by_bin(keys).for_each(|(bin, keys)| self.rewrite(bin, |bits| bits.set(keys, covered)));
    }

    pub(crate) fn union_with(&mut self, other: &Self) {
        for bin in (0..BINS).filter(|&bin| other.good.of(bin) < BIN_KEYS as usize) {
            self.rewrite(bin, |bits| bits.union_with(&other.load(bin)));
        }
    }

    #[inline(never)]
    fn rewrite(&mut self, bin: usize, change: impl FnOnce(&mut Bits)) {
        let mut bits = self.load(bin);
        change(&mut bits);
        self.store(bin, &bits);
    }

    fn load(&self, bin: usize) -> Bits {
        match self.bin(bin) {
            Bin::Bitmap(bitmap) => *bitmap.bits(),
            Bin::List(list) => {
                let mut bits = Bits::default();
                list.runs_from(0).for_each(|keys| bits.set(keys, true));
                bits
            }
        }
    }

    /// Replaces a bin, in the form that suits it.
    fn store(&mut self, bin: usize, bits: &Bits) {
        let (was_bitmap, index) = (self.has_bitmap(bin), self.bitmap_index(bin));
        let bitmap = wants_bitmap(bits.run_count(), was_bitmap).then(|| Bitmap::new(*bits));
        let (mut list, mut len) = ([Run::default(); MAX_LIST + 1], 0);
        if bitmap.is_none() {
            for keys in bits.runs_from(0) {
                list[len + 1] = list[len].then(keys);
                len += 1;
            }
        }
        self.splice(bin, 0..self.listed.of(bin), &list[1..=len]);
        match (was_bitmap, bitmap) {
            (false, None) => {}
            (true, Some(bitmap)) => self.bitmaps[index] = bitmap,
            _ => {
                let mut bitmaps = Vec::from(mem::take(&mut self.bitmaps));
                bitmaps.reserve_exact(bitmap.iter().len());
                bitmaps.splice(index..index + usize::from(was_bitmap), bitmap);
                self.bitmaps = bitmaps.into();
                self.is_bitmap ^= 1 << bin;
            }
        }
        self.good.add(bin, bits.good_count() as i16 - self.good.of(bin) as i16);
    }

    /// Replaces some of the runs in the list of `bin`.
    #[inline(always)]
    fn splice(&mut self, bin: usize, old: Range<usize>, new: &[Run]) {
        let (first, used) = (self.listed.before(bin), self.listed.before(BINS));
        let (start, end) = (first + old.start, first + old.end);
        let needed = used - old.len() + new.len();
        if needed > used && needed + WINDOW > self.runs.len() {
            self.resize_runs(needed);
        }
        self.runs.copy_within(end..used, start + new.len());
        self.runs[start..start + new.len()].copy_from_slice(new);
        self.listed.add(bin, new.len() as i16 - old.len() as i16);
        if needed < used && (needed == 0 || needed + WINDOW + 2 * SPARE_RUNS < self.runs.len()) {
            self.resize_runs(needed);
        }
    }

    #[cold]
    fn resize_runs(&mut self, needed: usize) {
        let len = if needed == 0 { 0 } else { needed + WINDOW + SPARE_RUNS };
        let mut runs = Vec::from(mem::take(&mut self.runs));
        runs.reserve_exact(len.saturating_sub(runs.len()));
        runs.resize(len, Run::default());
        self.runs = runs.into();
    }

    /// Whether the page has at most `limit` runs, where a run may cross bins.
    #[inline]
    pub(crate) fn has_at_most(&self, limit: usize) -> bool {
        // A run is listed in at most two bins besides those that it fills.
        let most_listed = 2 * limit + (self.covered_count() / BIN_KEYS) as usize;
        self.is_bitmap == 0 && self.listed.before(BINS) <= most_listed && self.count_runs() <= limit
    }

    fn count_runs(&self) -> usize {
        let mut end = None;
        self.pieces(0..PAGE_KEYS)
            .filter(|piece| end.replace(piece.end) != Some(piece.start))
            .count()
    }

    /// The covered runs of each bin, in order. They include all of `keys`, and may reach past them.
    pub(crate) fn pieces(&self, keys: Range<u32>) -> Pieces<'_> {
        let (bin, key) = split(keys.start);
        let end = keys.end.div_ceil(BIN_KEYS) as usize;
        Pieces { page: self, bin, end, runs: self.bin(bin).runs_from(key) }
    }
}

/// The one rule for the form of a bin.
#[inline]
fn wants_bitmap(run_count: usize, is_bitmap: bool) -> bool {
    run_count > if is_bitmap { SPARSE_BITMAP } else { MAX_LIST }
}

impl<'a> Bin<'a> {
    fn runs_from(self, key: u32) -> BinRuns<'a> {
        match self {
            Self::List(list) => BinRuns::List(list.runs_from(key)),
            Self::Bitmap(bitmap) => BinRuns::Bitmap(bitmap.bits().runs_from(key)),
        }
    }
}

#[derive(Clone, Debug)]
enum BinRuns<'a> {
    List(ListRuns<'a>),
    Bitmap(BitRuns<'a>),
}

#[derive(Clone, Debug)]
pub(crate) struct Pieces<'a> {
    page: &'a Page,
    bin: usize,
    end: usize,
    runs: BinRuns<'a>,
}

impl Iterator for Pieces<'_> {
    type Item = Range<u32>;

    #[inline]
    fn next(&mut self) -> Option<Range<u32>> {
        loop {
            let run = match &mut self.runs {
                BinRuns::List(runs) => runs.next(),
                BinRuns::Bitmap(runs) => runs.next(),
            };
            if let Some(run) = run {
                let base = self.bin as u32 * BIN_KEYS;
                return Some(base + run.start..base + run.end);
            }
            if self.bin + 1 >= self.end {
                return None;
            }
            self.bin += 1;
            self.runs = self.page.bin(self.bin).runs_from(0);
        }
    }
}
