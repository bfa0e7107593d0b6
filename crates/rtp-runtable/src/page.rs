//! Sixty-four neighbouring bins, with their counts. Keys here are relative to the page.

use alloc::{boxed::Box, vec::Vec};
use core::{mem, ops::Range};

use crate::{
    bitmap::{BIN_KEYS, Bitmap, Bits},
    kernel::{Kernel, Portable, with_kernel},
    lists::{Lists, Quick},
    run_list::{MAX_LIST, RunList, list_of},
    sums::{BINS, Sums},
};

mod pieces;
#[cfg(test)]
mod validate;

pub(crate) use pieces::Pieces;

/// The keys in a page.
pub(crate) const PAGE_KEYS: u32 = BINS as u32 * BIN_KEYS;

/// Flipping this many bits one by one is quicker than counting a bitmap again.
const FEW_KEYS: usize = 16;

/// A list of more than [`MAX_LIST`] parts becomes a bitmap, and a bitmap becomes a list again at this
/// many. The gap keeps a bin from going to and fro. It is narrow, since a bitmap is twice as large.
const BACK_TO_LIST: usize = MAX_LIST - 3;

#[derive(Clone, Debug)]
pub(crate) struct Page {
    good: Sums,
    lists: Lists,
    /// A set bit is a bin that is a bitmap. Its list is empty.
    is_bitmap: u64,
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
        let (good, lists) = (Sums::new(), Lists::new());
        let mut page = Box::new(Self { good, lists, is_bitmap: 0, bitmaps: Box::default() });
        for (bin, bits) in bins.iter().enumerate().filter(|(_, bits)| **bits != Bits::default()) {
            page.store(bin, bits);
        }
        page.shrink_to_fit();
        page
    }

    #[inline(always)]
    pub(crate) fn good_count(&self) -> u32 {
        self.good.total()
    }

    #[inline(always)]
    pub(crate) fn covered_count(&self) -> u32 {
        PAGE_KEYS - self.good_count()
    }

    pub(crate) fn heap_size(&self) -> usize {
        size_of::<Self>() + self.lists.heap_size() + size_of_val(&*self.bitmaps)
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.lists.shrink_to_fit();
    }

    #[inline(always)]
    fn has_bitmap(&self, bin: usize) -> bool {
        self.is_bitmap >> bin & 1 == 1
    }

    #[inline(always)]
    fn bitmap_index(&self, bin: usize) -> usize {
        (self.is_bitmap & !(u64::MAX << bin)).count_ones() as usize
    }

    #[inline(always)]
    fn bin(&self, bin: usize) -> Bin<'_> {
        if self.has_bitmap(bin) {
            Bin::Bitmap(&self.bitmaps[self.bitmap_index(bin)])
        } else {
            Bin::List(self.list(bin))
        }
    }

    #[inline(always)]
    fn list(&self, bin: usize) -> RunList<'_> {
        self.lists.list(bin, self.good.share(bin))
    }

    #[inline(always)]
    pub(crate) fn contains(&self, kernel: impl Kernel, key: u32) -> bool {
        match self.bin(bin_of(key)) {
            Bin::List(list) => list.place(kernel, key % BIN_KEYS).is_covered(),
            Bin::Bitmap(bitmap) => bitmap.bits().contains(key % BIN_KEYS),
        }
    }

    #[inline(always)]
    pub(crate) fn rank(&self, kernel: impl Kernel, key: u32) -> u32 {
        let bin = bin_of(key);
        let in_bin = match self.bin(bin) {
            Bin::List(list) => list.place(kernel, key % BIN_KEYS).rank(),
            Bin::Bitmap(bitmap) => bitmap.rank(key % BIN_KEYS),
        };
        self.good.before(bin) + in_bin
    }

    /// The good key of this rank, which exists.
    #[inline(always)]
    pub(crate) fn select(&self, kernel: impl Kernel, rank: u32) -> u32 {
        let (bin, rank) = self.good.find(kernel, rank);
        let in_bin = match self.bin(bin) {
            Bin::List(list) => list.select(kernel, rank),
            Bin::Bitmap(bitmap) => bitmap.select(rank),
        };
        first_key(bin) + in_bin
    }

    /// Covers `key` if it is good, and if that is simple and takes no run from the page. Returns whether it did.
    #[inline(always)]
    pub(crate) fn cover_quickly(&mut self, kernel: impl Kernel, key: u32) -> bool {
        let (bin, key) = (bin_of(key), key % BIN_KEYS);
        let done = if self.has_bitmap(bin) {
            let bitmap = &mut self.bitmaps[self.bitmap_index(bin)];
            let is_simple = bitmap.run_count() > BACK_TO_LIST + 1 && !bitmap.bits().contains(key);
            if is_simple {
                bitmap.flip(key, true);
            }
            is_simple
        } else {
            // The first key may join a run of the bin before.
            key > 0
                && match self.lists.cover_quickly(kernel, bin, self.good.share(bin), key) {
                    Quick::Done => true,
                    Quick::Declined => false,
                    Quick::NoRoom => {
                        self.overflow(bin, key, true);
                        true
                    }
                }
        };
        if done {
            self.good.add(bin, -1);
        }
        done
    }

    /// Covers or uncovers one key. Like the other edits, it returns the change in covered keys.
    #[inline(always)]
    pub(crate) fn set_key(&mut self, kernel: impl Kernel, key: u32, covered: bool) -> i32 {
        if covered && self.cover_quickly(kernel, key) {
            return 1;
        }
        let (bin, key) = (bin_of(key), key % BIN_KEYS);
        let delta = if covered { 1 } else { -1 };
        if self.has_bitmap(bin) {
            let bitmap = &mut self.bitmaps[self.bitmap_index(bin)];
            let runs = bitmap.run_count();
            if bitmap.bits().contains(key) == covered {
                return 0;
            }
            bitmap.flip(key, covered);
            if (runs <= BACK_TO_LIST + 1) & (bitmap.run_count() < runs) {
                self.set_key_near_limit(bin, key, covered);
                return delta;
            }
        } else {
            let list = self.list(bin);
            let place = list.place(kernel, key);
            if place.is_covered() == covered {
                return 0;
            }
            let patch = list.flip(place);
            if list.len + patch.parts.len() > MAX_LIST + patch.old.len() {
                self.overflow(bin, key, covered);
            } else {
                self.lists.patch(bin, &patch, covered);
            }
        }
        self.good.add(bin, -delta);
        delta
    }

    /// Flips a key in a list that has no room for that, and so becomes a bitmap. On speckled terrain
    /// one mark in twenty does, which is too often for [`Self::store`].
    #[cold]
    fn overflow(&mut self, bin: usize, key: u32, covered: bool) {
        // The kernel brings the instructions that count bits.
        let list = self.list(bin);
        let mut bitmap = with_kernel!(|_kernel| Bitmap::new(list.bits()));
        bitmap.flip(key, covered);
        self.lists.vacate(bin);
        self.set_bitmap(bin, Some(bitmap));
    }

    /// For a bitmap that may have become a list.
    #[cold]
    fn set_key_near_limit(&mut self, bin: usize, key: u32, covered: bool) {
        self.rewrite(bin, |bits| bits.set(key..key + 1, covered));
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
        let changes = |bin: &usize| match other.good.share(*bin) {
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
            Bin::List(list) => list.bits(),
        }
    }

    /// Replaces a bin, in the form that suits it.
    fn store(&mut self, bin: usize, bits: &Bits) {
        let was_bitmap = self.has_bitmap(bin);
        let parts = list_of(bits, if was_bitmap { BACK_TO_LIST } else { MAX_LIST });
        self.lists.replace(bin, parts.as_deref().unwrap_or_default());
        self.set_bitmap(bin, parts.is_none().then(|| Bitmap::new(*bits)));
        self.good.add(bin, bits.good_count() as i32 - self.good.share(bin) as i32);
    }

    /// Nothing else changes the form of a bin.
    #[inline]
    fn set_bitmap(&mut self, bin: usize, bitmap: Option<Bitmap>) {
        let index = self.bitmap_index(bin);
        match (self.has_bitmap(bin), bitmap) {
            (false, None) => {}
            (true, Some(bitmap)) => self.bitmaps[index] = bitmap,
            _ => {
                let mut bitmaps = Vec::from(mem::take(&mut self.bitmaps));
                if let Some(bitmap) = bitmap {
                    bitmaps.reserve_exact(1);
                    bitmaps.insert(index, bitmap);
                } else {
                    bitmaps.remove(index);
                }
                self.bitmaps = bitmaps.into();
                self.is_bitmap ^= 1 << bin;
            }
        }
    }
}
