//! Building the directory from sorted runs, in one pass.

use alloc::vec::Vec;
use core::{mem, ops::Range};

use crate::{
    edit::MAX_LOOSE,
    node::page_keys,
    page::{Page, in_page},
    tree::Tree,
};

/// Why a sequence of runs makes no table. `index` counts runs from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// A run ends before it starts.
    #[error("run {index} ends before it starts")]
    Reversed {
        /// Which run.
        index: u64,
    },
    /// A run starts before the end of an earlier one.
    #[error("run {index} starts before the end of an earlier run")]
    Overlap {
        /// Which run.
        index: u64,
    },
    /// A run ends past the last key.
    #[error("run {index} ends past the table's {len} keys")]
    Overflow {
        /// Which run.
        index: u64,
        /// The size of the key space.
        len: u64,
    },
}

#[derive(Debug, Default)]
pub(crate) struct Builder {
    len: u64,
    /// How many runs have been given, and where the last one ended.
    count: u64,
    end: u64,
    tree: Tree,
    /// The last loose run, held back because the next may continue it.
    loose: Range<u64>,
    /// The runs so far among the keys of `page`.
    pending: Vec<Range<u64>>,
    page: Range<u64>,
}

impl Builder {
    pub(crate) fn new(len: u64) -> Self {
        Self { len, ..Self::default() }
    }

    /// The error for a next run that ends past the last key.
    pub(crate) fn overflow(&self) -> RunError {
        RunError::Overflow { index: self.count, len: self.len }
    }

    pub(crate) fn push(&mut self, mut run: Range<u64>) -> Result<(), RunError> {
        let index = self.count;
        if run.end < run.start {
            return Err(RunError::Reversed { index });
        } else if run.end > self.len {
            return Err(self.overflow());
        } else if run.start < self.end {
            return Err(RunError::Overlap { index });
        }
        (self.count, self.end) = (index + 1, run.end);

        while !run.is_empty() {
            if run.start >= self.page.end {
                self.flush_page();
                self.page = page_keys(run.start);
            }
            // Whole pages inside the run are not visited one by one.
            let last_page = page_keys(run.end - 1).start;
            let end = if run.start == self.page.start && run.start < last_page {
                self.push_loose(run.start..last_page);
                last_page
            } else {
                let end = run.end.min(self.page.end);
                match self.pending.last_mut() {
                    Some(last) if last.end == run.start => last.end = end,
                    _ => self.pending.push(run.start..end),
                }
                end
            };
            run.start = end;
        }
        Ok(())
    }

    fn push_loose(&mut self, run: Range<u64>) {
        if self.loose.end == run.start {
            self.loose.end = run.end;
        } else {
            self.tree.insert_run(mem::replace(&mut self.loose, run));
        }
    }

    fn flush_page(&mut self) {
        let mut pending = mem::take(&mut self.pending);
        if pending.len() > MAX_LOOSE {
            self.tree.insert_run(mem::take(&mut self.loose));
            self.tree.insert_page(self.page.start, Page::from_runs(pending.drain(..).map(in_page)));
        } else {
            pending.drain(..).for_each(|run| self.push_loose(run));
        }
        self.pending = pending;
    }

    pub(crate) fn finish(mut self) -> Tree {
        self.flush_page();
        self.tree.insert_run(self.loose);
        self.tree
    }
}
