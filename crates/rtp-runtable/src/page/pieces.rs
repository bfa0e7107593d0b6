//! Reading and counting the runs of a page.

use core::ops::Range;

use super::{Bin, PAGE_KEYS, Page, bin_of, first_key};
use crate::{bitmap::BitRuns, run_list::ListRuns};

impl Page {
    /// Whether the page has at most `limit` runs, where a run may cross bins.
    #[inline(always)]
    pub(crate) fn has_at_most(&self, limit: usize) -> bool {
        // A run is listed only in the bin where it ends.
        self.lists.part_count() <= 2 * limit && self.is_bitmap == 0 && !self.has_more_than(limit)
    }

    #[inline(never)]
    pub(crate) fn has_more_than(&self, limit: usize) -> bool {
        if self.lists.list_count() > limit {
            return true;
        }
        let (pieces, mut end) = (self.pieces(0..PAGE_KEYS), None);
        pieces.filter(|piece| end.replace(piece.end) != Some(piece.start)).nth(limit).is_some()
    }

    /// The covered runs from `keys.start` on, in pieces that may touch. They may reach past `keys`.
    pub(crate) fn pieces(&self, keys: Range<u32>) -> Pieces<'_> {
        let later = bin_of(keys.start) + 1..bin_of(keys.end - 1) + 1;
        Pieces {
            page: self,
            runs: self.runs_in_bin(bin_of(keys.start), keys.start),
            from: keys.start,
            later,
        }
    }

    fn runs_in_bin(&self, bin: usize, from: u32) -> BinRuns<'_> {
        match self.bin(bin) {
            Bin::List(list) => BinRuns::List(first_key(bin), list.runs()),
            Bin::Bitmap(bitmap) => {
                BinRuns::Bitmap(bitmap.bits().runs_from(from.max(first_key(bin))))
            }
        }
    }
}

#[derive(Clone, Debug)]
enum BinRuns<'a> {
    /// With the first key of the bin.
    List(u32, ListRuns<'a>),
    Bitmap(BitRuns<'a>),
}

#[derive(Clone, Debug)]
pub(crate) struct Pieces<'a> {
    page: &'a Page,
    runs: BinRuns<'a>,
    from: u32,
    /// The bins after that of `runs`.
    later: Range<usize>,
}

impl Iterator for Pieces<'_> {
    type Item = Range<u32>;

    #[inline]
    fn next(&mut self) -> Option<Range<u32>> {
        loop {
            let run = match &mut self.runs {
                BinRuns::List(base, runs) => runs
                    .map(|run| *base + run.start..*base + run.end)
                    .find(|run| run.end > self.from),
                BinRuns::Bitmap(runs) => runs.next(),
            };
            if run.is_some() {
                return run;
            }
            self.runs = self.page.runs_in_bin(self.later.next()?, self.from);
        }
    }
}
