//! Thirty-two neighbouring bins, with their counts. Keys here are relative to the page.

use alloc::{boxed::Box, vec::Vec};
use core::{iter, mem, ops::Range};

use crate::{
    bitmap::{BIN_KEYS, BitRuns, Bitmap, Bits},
    kernel::{Kernel, Portable, with_kernel},
    lists::Lists,
    run_list::{ListRuns, MAX_LIST, RunList},
    sums::{BINS, Sums},
};

#[cfg(test)]
mod validate;

/// The keys in a page.
pub(crate) const PAGE_KEYS: u32 = BINS as u32 * BIN_KEYS;

/// Flipping this many bits one by one is quicker than counting a bitmap again.
const FEW_KEYS: usize = 16;

/// The one rule for the form of a bin. The gap between the limits keeps a bin from going to and fro.
#[inline(always)]
fn wants_bitmap(run_count: usize, is_bitmap: bool) -> bool {
    run_count > if is_bitmap { MAX_LIST / 2 } else { MAX_LIST }
}

#[derive(Clone, Debug)]
pub(crate) struct Page {
    good: Sums,
    /// An empty bin is an empty list, and a full one is a list of one run.
    lists: Lists,
    /// A set bit is a bin that is a bitmap. Its list is empty.
    is_bitmap: u32,
    /// In the order of their bins.
    bitmaps: Box<[Bitmap]>,
}

#[derive(Clone, Copy)]
enum Bin<'a> {
    List(RunList<'a>),
    Bitmap(&'a Bitmap),
}

#[inline(always)]
fn bin_of(key: u32) -> usize {
    (key / BIN_KEYS) as usize % BINS
}

#[inline(always)]
fn first_key(bin: usize) -> u32 {
    bin as u32 * BIN_KEYS
}

/// Each bin that `keys` touch, with its part of them, relative to the bin.
fn by_bin(keys: Range<u32>) -> impl Iterator<Item = (usize, Range<u32>)> {
    (bin_of(keys.start)..=bin_of(keys.end - 1)).map(move |bin| {
        let base = first_key(bin);
        (bin, keys.start.saturating_sub(base)..BIN_KEYS.min(keys.end - base))
    })
}

/// `keys`, which lie in one page, relative to it.
pub(crate) fn in_page(keys: Range<u64>) -> Range<u32> {
    let start = (keys.start % u64::from(PAGE_KEYS)) as u32;
    start..start + (keys.end - keys.start) as u32
}

impl Page {
    /// A page of these covered runs, none of them empty.
    pub(crate) fn from_runs(runs: impl IntoIterator<Item = Range<u32>>) -> Box<Self> {
        let mut bins = [Bits::default(); BINS];
        runs.into_iter().flat_map(by_bin).for_each(|(bin, keys)| bins[bin].set(keys, true));
        let (good, lists) = (Sums::even(BIN_KEYS), Lists::new());
        let mut page = Box::new(Self { good, lists, is_bitmap: 0, bitmaps: Box::default() });
        for (bin, bits) in bins.iter().enumerate().filter(|(_, bits)| **bits != Bits::default()) {
            page.store(bin, bits);
        }
        page
    }

    #[inline(always)]
    pub(crate) fn good_count(&self) -> u32 {
        self.good.total() as u32
    }

    #[inline(always)]
    pub(crate) fn covered_count(&self) -> u32 {
        PAGE_KEYS - self.good_count()
    }

    pub(crate) fn heap_size(&self) -> usize {
        size_of::<Self>() + self.lists.heap_size() + size_of_val(&*self.bitmaps)
    }

    #[inline(always)]
    fn has_bitmap(&self, bin: usize) -> bool {
        self.is_bitmap >> bin & 1 == 1
    }

    #[inline(always)]
    fn bitmap_index(&self, bin: usize) -> usize {
        (self.is_bitmap & !(u32::MAX << bin)).count_ones() as usize
    }

    #[inline(always)]
    fn bin(&self, bin: usize) -> Bin<'_> {
        if self.has_bitmap(bin) {
            Bin::Bitmap(&self.bitmaps[self.bitmap_index(bin)])
        } else {
            Bin::List(self.lists.list(bin))
        }
    }

    #[inline(always)]
    pub(crate) fn contains(&self, kernel: impl Kernel, key: u32) -> bool {
        match self.bin(bin_of(key)) {
            Bin::List(list) => list.place(kernel, key).covered,
            Bin::Bitmap(bitmap) => bitmap.bits().contains(key % BIN_KEYS),
        }
    }

    #[inline(always)]
    pub(crate) fn rank(&self, kernel: impl Kernel, key: u32) -> u32 {
        let bin = bin_of(key);
        let in_bin = match self.bin(bin) {
            Bin::List(list) => list.place(kernel, key).level - first_key(bin),
            Bin::Bitmap(bitmap) => bitmap.rank(key % BIN_KEYS),
        };
        self.good.before(bin) as u32 + in_bin
    }

    /// The good key of this rank, which exists.
    #[inline(always)]
    pub(crate) fn select(&self, kernel: impl Kernel, rank: u32) -> u32 {
        let bin = self.good.bin_of(kernel, rank);
        let rank = rank - self.good.before(bin) as u32;
        match self.bin(bin) {
            Bin::List(list) => list.select(kernel, first_key(bin) + rank),
            Bin::Bitmap(bitmap) => first_key(bin) + bitmap.select(rank),
        }
    }

    /// Covers or uncovers one key. Like the other edits, it returns the change in covered keys.
    #[inline(always)]
    pub(crate) fn set_key(&mut self, kernel: impl Kernel, key: u32, covered: bool) -> i32 {
        let bin = bin_of(key);
        if self.has_bitmap(bin) {
            let bitmap = &mut self.bitmaps[self.bitmap_index(bin)];
            if bitmap.bits().contains(key % BIN_KEYS) == covered {
                return 0;
            } else if !wants_bitmap(bitmap.run_count() - 1, true) {
                return self.set_key_near_limit(key, covered);
            }
            bitmap.flip(key % BIN_KEYS, covered);
        } else {
            let list = self.lists.list(bin);
            let place = list.place(kernel, key);
            if place.covered == covered {
                return 0;
            } else if wants_bitmap(list.len + 1, false) {
                return self.set_key_near_limit(key, covered);
            }
            self.lists.flip(bin, key, place);
        }
        let delta = if covered { 1 } else { -1 };
        self.good.add(bin, -delta);
        delta.into()
    }

    /// For a bin that one run more or less would give another form.
    #[cold]
    fn set_key_near_limit(&mut self, key: u32, covered: bool) -> i32 {
        self.rewrite(bin_of(key), |bits| bits.set(key % BIN_KEYS..key % BIN_KEYS + 1, covered))
    }

    /// Covers or uncovers `keys`, which are not empty.
    pub(crate) fn set_range(&mut self, keys: Range<u32>, covered: bool) -> i32 {
        if keys.len() <= FEW_KEYS && self.has_bitmap(bin_of(keys.start)) {
            return keys.map(|key| self.set_key(Portable, key, covered)).sum();
        }
        by_bin(keys).map(|(bin, keys)| self.rewrite(bin, |bits| bits.set(keys, covered))).sum()
    }

    /// Covers each of `keys` by itself.
    pub(crate) fn cover_each(&mut self, keys: impl Iterator<Item = u32>) -> i32 {
        with_kernel!(|kernel| {
            let mut delta = 0;
            for key in keys {
                delta += self.set_key(kernel, key, true);
            }
            delta
        })
    }

    /// Replaces each word of 64 keys by what `words` makes of it and the other page's.
    pub(crate) fn combine(&mut self, other: &Self, words: impl Fn(u64, u64) -> u64 + Copy) -> i32 {
        let keeps_ours = |theirs| words(0, theirs) == 0 && words(!0, theirs) == !0;
        let changes = |bin: &usize| match other.good.share(*bin) as u32 {
            0 => !keeps_ours(!0),
            BIN_KEYS => !keeps_ours(0),
            _ => true,
        };
        let edit = |bin| self.rewrite(bin, |bits| bits.combine(&other.load(bin), words));
        (0..BINS).filter(changes).map(edit).sum()
    }

    pub(crate) fn rewrite(&mut self, bin: usize, change: impl FnOnce(&mut Bits)) -> i32 {
        let (mut bits, good) = (self.load(bin), self.good.share(bin));
        change(&mut bits);
        self.store(bin, &bits);
        good as i32 - self.good.share(bin) as i32
    }

    fn load(&self, bin: usize) -> Bits {
        match self.bin(bin) {
            Bin::Bitmap(bitmap) => *bitmap.bits(),
            Bin::List(list) => {
                let (mut bits, base) = (Bits::default(), first_key(bin));
                list.runs_from(base)
                    .for_each(|run| bits.set(run.start - base..run.end - base, true));
                bits
            }
        }
    }

    /// Replaces a bin, in the form that suits it.
    fn store(&mut self, bin: usize, bits: &Bits) {
        let (was_bitmap, index) = (self.has_bitmap(bin), self.bitmap_index(bin));
        let bitmap = wants_bitmap(bits.run_count(), was_bitmap).then(|| Bitmap::new(*bits));
        match bitmap {
            Some(_) => self.lists.replace(bin, iter::empty()),
            None => self.lists.replace(bin, bits.runs_from(first_key(bin))),
        }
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
        self.good.add(bin, bits.good_count() as i16 - self.good.share(bin) as i16);
    }

    /// False only if the page has more than `limit` runs, where a run may cross bins.
    #[inline(always)]
    pub(crate) fn may_have_at_most(&self, limit: usize) -> bool {
        // A run is listed in at most two bins besides those that it fills.
        let most_listed = 2 * limit + (self.covered_count() / BIN_KEYS) as usize;
        (self.is_bitmap == 0) & (self.lists.run_count() <= most_listed)
    }

    pub(crate) fn has_at_most(&self, limit: usize) -> bool {
        self.may_have_at_most(limit) && self.count_runs() <= limit
    }

    pub(crate) fn count_runs(&self) -> usize {
        let (pieces, mut end) = (self.pieces(0..PAGE_KEYS), None);
        pieces.filter(|piece| end.replace(piece.end) != Some(piece.start)).count()
    }

    /// The covered runs of each bin, in order. They include all of `keys`, and may reach past them.
    pub(crate) fn pieces(&self, keys: Range<u32>) -> Pieces<'_> {
        let later = bin_of(keys.start) + 1..bin_of(keys.end - 1) + 1;
        Pieces { page: self, runs: self.runs_in_bin_from(keys.start), later }
    }

    fn runs_in_bin_from(&self, key: u32) -> BinRuns<'_> {
        match self.bin(bin_of(key)) {
            Bin::List(list) => BinRuns::List(list.runs_from(key)),
            Bin::Bitmap(bitmap) => BinRuns::Bitmap(bitmap.bits().runs_from(key)),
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
    runs: BinRuns<'a>,
    /// The bins after that of `runs`.
    later: Range<usize>,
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
            if run.is_some() {
                return run;
            }
            self.runs = self.page.runs_in_bin_from(first_key(self.later.next()?));
        }
    }
}
