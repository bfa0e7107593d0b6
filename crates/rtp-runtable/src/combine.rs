//! Union, intersection and difference of directories, and marks in batches: a page at a time.

use crate::{
    bitmap::{BIN_KEYS, Bits},
    iter::Runs,
    kernel::with_kernel,
    node::page_keys,
    page::{Page, in_page},
    sums::BINS,
    tree::Tree,
};

/// Up to this many keys of a batch are marked one by one. For more, it is quicker to rewrite their bin.
const FEW_MARKS: usize = 8;

impl Tree {
    pub(crate) fn union_with(&mut self, other: &Self) {
        for entry in other.entries_from(0) {
            match entry.page {
                Some(theirs) => self.combine_page(entry.start, theirs, |a, b| a | b),
                None => self.set_range(entry.start..entry.end, true),
            }
        }
    }

    pub(crate) fn difference_with(&mut self, other: &Self) {
        for entry in other.entries_from(0) {
            match entry.page {
                Some(theirs) => self.combine_page(entry.start, theirs, |a, b| a & !b),
                None => self.set_range(entry.start..entry.end, false),
            }
        }
    }

    pub(crate) fn intersect_with(&mut self, other: &Self) {
        let mut end = 0;
        for entry in other.entries_from(0) {
            self.set_range(end..entry.start, false);
            if let Some(theirs) = entry.page {
                self.combine_page(entry.start, theirs, |a, b| a & b);
            }
            end = entry.end;
        }
        self.set_range(end..u64::MAX, false);
    }

    fn combine_page(&mut self, start: u64, theirs: &Page, words: impl Fn(u64, u64) -> u64 + Copy) {
        self.edit_as_page(start, |ours| ours.combine(theirs, words));
    }

    /// Edits the page that starts here, which is first made of the loose runs if there is none.
    fn edit_as_page(&mut self, start: u64, edit: impl Fn(&mut Page) -> i32) {
        if !self.edit_and_settle(start, &edit) {
            let mut page = Page::from_runs(Runs::new(self, page_keys(start)).map(in_page));
            if edit(&mut page) != 0 {
                self.replace_with_page(page_keys(start), page);
                self.edit_and_settle(start, |_| 0);
            }
        }
    }

    /// Covers keys in any order. Those that follow each other within a page share one edit of it.
    pub(crate) fn insert_all(&mut self, keys: impl Iterator<Item = u64>) {
        let mut batch = PageBatch { start: 0, bins: [Bits::default(); BINS], counts: [0; BINS] };
        let (mut word_start, mut word) = (0, 0);
        for key in keys {
            // A word is gathered in a register, since each store would have to wait for the last.
            if key - key % 64 != word_start {
                batch.add(self, word_start, word);
                (word_start, word) = (key - key % 64, 0);
            }
            word |= 1 << (key % 64);
        }
        batch.add(self, word_start, word);
        batch.flush(self);
    }
}

/// The keys of a batch that lie in one page.
struct PageBatch {
    start: u64,
    bins: [Bits; BINS],
    counts: [usize; BINS],
}

impl PageBatch {
    fn add(&mut self, tree: &mut Tree, word_start: u64, word: u64) {
        if page_keys(word_start).start != self.start {
            self.flush(tree);
            self.start = page_keys(word_start).start;
        }
        let offset = (word_start - self.start) as u32;
        let bin = (offset / BIN_KEYS) as usize % BINS;
        self.bins[bin].cover_word(offset % BIN_KEYS, word);
        self.counts[bin] += word.count_ones() as usize;
    }

    fn flush(&mut self, tree: &mut Tree) {
        let marked = || (0..BINS).filter(|&bin| self.counts[bin] > 0);
        let keys = |bin: usize| self.bins[bin].runs_from(bin as u32 * BIN_KEYS).flatten();
        if self.counts.iter().sum::<usize>() <= FEW_MARKS {
            for key in marked().flat_map(keys).map(|key| self.start + u64::from(key)) {
                let tree = &mut *tree;
                with_kernel!(|kernel| tree.set_key(kernel, key, true));
            }
        } else {
            tree.edit_as_page(self.start, |page| {
                let edit = |bin| match self.counts[bin] {
                    ..=FEW_MARKS => page.cover_each(keys(bin)),
                    _ => page.rewrite(bin, |bits| bits.combine(&self.bins[bin], |a, b| a | b)),
                };
                marked().map(edit).sum()
            });
        }
        for (bits, count) in self.bins.iter_mut().zip(&mut self.counts).filter(|bin| *bin.1 > 0) {
            (*bits, *count) = Default::default();
        }
    }
}
