//! Edits of the directory, and the moves of keys between loose runs and pages.
//!
//! A loose run is an entry of the tree. It never overlaps a page, and never touches another loose run.

use alloc::{boxed::Box, vec::Vec};
use core::ops::Range;

use crate::{
    iter::Runs,
    kernel::{Kernel, Portable, with_kernel},
    node::page_keys,
    page::{Page, in_page},
    tree::Tree,
};

/// More loose runs than this among the keys of one page take more room than the page would.
pub(crate) const MAX_LOOSE: usize = 16;

/// A page of this many runs dissolves into loose ones.
pub(crate) const SPARSE_PAGE: usize = MAX_LOOSE / 2;

impl Tree {
    /// Covers `key`. Returns whether it was good.
    #[inline(always)]
    pub(crate) fn cover(&mut self, kernel: impl Kernel, key: u64) -> bool {
        // The root holds all pages up to a radius of 700 chunks, and then there is no path to remember.
        self.root.as_mut().is_some_and(
            #[inline(always)]
            |root| root.cover_quickly(kernel, key),
        ) || self.cover_anywhere(key)
    }

    #[inline(never)]
    fn cover_anywhere(&mut self, key: u64) -> bool {
        with_kernel!(|kernel| self.set_key(kernel, key, true))
    }

    /// Covers or uncovers `key`. Returns whether that changed it.
    #[inline(always)]
    pub(crate) fn set_key(&mut self, kernel: impl Kernel, key: u64, covered: bool) -> bool {
        let (offset, mut sparse) = (in_page(key..key + 1).start, false);
        let delta = self.edit_page(
            kernel,
            key,
            #[inline(always)]
            |page| {
                let delta = page.set_key(kernel, offset, covered);
                sparse = page.has_at_most(SPARSE_PAGE);
                delta
            },
        );
        if sparse {
            self.dissolve(page_keys(key));
        }
        delta.map_or_else(|| self.set_loose_key(key, covered), |delta| delta != 0)
    }

    #[inline(never)]
    fn set_loose_key(&mut self, key: u64, covered: bool) -> bool {
        // One look at the neighbours serves the usual case: a lone key far from any other.
        let page = page_keys(key);
        let near = self.floor(Portable, page.end).filter(|(entry, _)| entry.end >= page.start);
        if near.is_none() {
            if covered {
                self.insert_run(key..key + 1);
            }
            return covered;
        }
        let changes = self.floor(Portable, key).is_some_and(|(run, _)| key < run.end) != covered;
        if changes {
            self.set_loose(key..key + 1, covered);
            self.gather_if_crowded(key);
        }
        changes
    }

    /// Covers or uncovers `keys`.
    pub(crate) fn set_range(&mut self, keys: Range<u64>, covered: bool) {
        if keys.is_empty() {
            return;
        }
        if keys.end - keys.start == 1 {
            with_kernel!(|kernel| self.set_key(kernel, keys.start, covered));
            return;
        }
        // Pages that the range only cuts into are edited. The rest of it replaces whole entries.
        let (first, last) = (page_keys(keys.start), page_keys(keys.end - 1));
        let mut rest = keys.clone();
        let mut cut = |part: Range<u64>| {
            let edit = |page: &mut Page| page.set_range(in_page(part.clone()), covered);
            self.edit_and_settle(part.start, edit)
        };
        if first.start < keys.start && cut(keys.start..keys.end.min(first.end)) {
            rest.start = first.end;
        }
        if !rest.is_empty() && keys.end < last.end && cut(rest.start.max(last.start)..keys.end) {
            rest.end = last.start;
        }
        if !rest.is_empty() {
            self.set_loose(rest.clone(), covered);
            self.gather_if_crowded(rest.start);
            if page_keys(rest.start).end < rest.end {
                self.gather_if_crowded(rest.end - 1);
            }
        }
    }

    /// Edits the page that holds `key`, and dissolves it if few runs are left. Returns whether there was one.
    pub(crate) fn edit_and_settle(
        &mut self,
        key: u64,
        edit: impl FnOnce(&mut Page) -> i32,
    ) -> bool {
        let mut sparse = false;
        let delta = self.edit_page(Portable, key, |page| {
            let delta = edit(page);
            sparse = page.has_at_most(SPARSE_PAGE);
            delta
        });
        if sparse {
            self.dissolve(page_keys(key));
        }
        delta.is_some()
    }

    #[cold]
    fn dissolve(&mut self, page: Range<u64>) {
        let runs: Vec<_> = Runs::new(self, page.clone()).collect();
        self.remove(page);
        runs.into_iter().for_each(|run| self.set_loose(run, true));
    }

    /// Makes a page of the loose runs around `key`, if there are too many.
    fn gather_if_crowded(&mut self, key: u64) {
        let keys = page_keys(key);
        let inside = self.entries_from(keys.start).take_while(|entry| entry.start < keys.end);
        if inside.filter(|entry| entry.end > keys.start).count() > MAX_LOOSE {
            let page = Page::from_runs(Runs::new(self, keys.clone()).map(in_page));
            self.replace_with_page(keys, page);
        }
    }

    pub(crate) fn replace_with_page(&mut self, keys: Range<u64>, page: Box<Page>) {
        self.set_loose(keys.clone(), false);
        self.insert_page(keys.start, page);
    }

    /// Covers or uncovers `keys`, which are not empty and hold all or none of any page.
    fn set_loose(&mut self, keys: Range<u64>, covered: bool) {
        let run_at =
            |key| self.floor(Portable, key).map(|(entry, _)| entry).filter(|e| e.page.is_none());
        let left = keys.start.checked_sub(1).and_then(run_at).filter(|run| run.end >= keys.start);
        let start = left.map_or(keys.start, |run| run.start);
        let end = run_at(keys.end).map_or(keys.end, |run| run.end.max(keys.end));
        self.remove(start..end);
        if covered {
            self.insert_run(start..end);
        } else {
            self.insert_run(start..keys.start);
            self.insert_run(keys.end..end);
        }
    }
}
