//! Iteration by runs.

use core::{fmt, iter::FusedIterator, ops::Range};

use crate::{
    page::{Pieces, in_page},
    tree::{Entries, Tree},
};

/// The maximal runs of covered keys, in order. See [`RunTable::runs`](crate::RunTable::runs).
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct Runs<'a> {
    entries: Entries<'a>,
    /// The page being read, with its first key.
    page: Option<(u64, Pieces<'a>)>,
    keys: Range<u64>,
    /// The piece that showed where the last run ended.
    ahead: Option<Range<u64>>,
}

impl<'a> Runs<'a> {
    pub(crate) fn new(tree: &'a Tree, keys: Range<u64>) -> Self {
        let mut runs =
            Self { entries: tree.entries_from(keys.start), page: None, keys, ahead: None };
        runs.ahead = runs.next_piece();
        runs
    }

    /// The next stored run, cut to `keys`. It may touch the one after it.
    #[inline]
    fn next_piece(&mut self) -> Option<Range<u64>> {
        let cut = |start: u64, end: u64| start.max(self.keys.start)..end.min(self.keys.end);
        loop {
            if let Some((base, pieces)) = &mut self.page
                && let Some(piece) = pieces.next()
            {
                let piece = cut(*base + u64::from(piece.start), *base + u64::from(piece.end));
                return (!piece.is_empty()).then_some(piece);
            }
            let entry = self.entries.next().filter(|entry| entry.start < self.keys.end)?;
            let keys = cut(entry.start, entry.end);
            match entry.page {
                _ if keys.is_empty() => {}
                Some(page) => self.page = Some((entry.start, page.pieces(in_page(keys)))),
                None => return Some(keys),
            }
        }
    }
}

impl Iterator for Runs<'_> {
    type Item = Range<u64>;

    #[inline]
    fn next(&mut self) -> Option<Range<u64>> {
        let mut run = self.ahead.take()?;
        loop {
            match self.next_piece() {
                Some(piece) if piece.start == run.end => run.end = piece.end,
                ahead => {
                    self.ahead = ahead;
                    return Some(run);
                }
            }
        }
    }
}

impl FusedIterator for Runs<'_> {}

impl fmt::Debug for Runs<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

/// The maximal runs of good keys, in order. See [`RunTable::good_runs`](crate::RunTable::good_runs).
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct GoodRuns<'a> {
    covered: Runs<'a>,
    rest: Range<u64>,
}

impl<'a> GoodRuns<'a> {
    pub(crate) fn between(covered: Runs<'a>) -> Self {
        Self { rest: covered.keys.clone(), covered }
    }
}

impl Iterator for GoodRuns<'_> {
    type Item = Range<u64>;

    #[inline]
    fn next(&mut self) -> Option<Range<u64>> {
        while !self.rest.is_empty() {
            let covered = self.covered.next().unwrap_or(self.rest.end..self.rest.end);
            let good = self.rest.start..covered.start;
            self.rest.start = covered.end;
            if !good.is_empty() {
                return Some(good);
            }
        }
        None
    }
}

impl FusedIterator for GoodRuns<'_> {}

impl fmt::Debug for GoodRuns<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
