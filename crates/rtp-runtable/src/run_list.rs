//! A bin as a sorted list of its covered runs.

use core::{hint::select_unpredictable, ops::Range};

/// A search looks at this many runs at once, past the end of its list if need be: a loop of fixed
/// length becomes vector code with no branch to mispredict.
pub(crate) const WINDOW: usize = 16;

/// A covered run: the count of the bin's good keys before it, and its end.
///
/// Its start follows from the run before, so a list of them answers rank and select in one search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Run(u32);

impl Run {
    #[inline]
    pub(crate) fn new(good_before: u32, end: u32) -> Self {
        Self(good_before << 16 | end)
    }

    #[inline]
    pub(crate) fn good_before(self) -> u32 {
        self.0 >> 16
    }

    #[inline]
    pub(crate) fn end(self) -> u32 {
        self.0 & 0xffff
    }

    /// The rank of `key`, if all keys from the end of this run up to it are good.
    #[inline]
    fn rank_after(self, key: u32) -> u32 {
        self.good_before() + key - self.end()
    }

    /// The key of `rank`, if no other run comes between.
    #[inline]
    fn select_after(self, rank: u32) -> u32 {
        self.end() + rank - self.good_before()
    }

    /// The run of `keys`, as the next after this one.
    pub(crate) fn then(self, keys: Range<u32>) -> Self {
        Self::new(self.rank_after(keys.start), keys.end)
    }
}

/// The runs of one bin: the first `len` of `padded`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RunList<'a> {
    pub(crate) padded: &'a [Run],
    pub(crate) len: usize,
}

/// Where a key falls in a list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    /// The number of runs that end at or before the key.
    pub(crate) index: usize,
    pub(crate) rank: u32,
    pub(crate) covered: bool,
    /// The last of those runs, or an empty run at key 0.
    previous: Run,
    next: Option<Run>,
}

/// What a list needs when one key flips, once the runs from the key on have their new good counts.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Patch {
    Keep,
    Replace(usize, Run),
    Insert(usize, Run),
    Remove(usize),
}

impl<'a> RunList<'a> {
    /// The length of the prefix that passes `test`, and its last run or an empty run at key 0.
    #[inline]
    fn prefix(self, test: impl Fn(Run) -> bool) -> (usize, Run) {
        match self.padded.first_chunk::<WINDOW>() {
            Some(window) if self.len <= WINDOW => {
                let len = self.len as i32;
                let passes = |(at, &run): (i32, &Run)| u32::from((at < len) & test(run));
                let count = (0..).zip(window).map(passes).sum::<u32>() as usize;
                let last = window[count.wrapping_sub(1) % WINDOW];
                (count, select_unpredictable(count == 0, Run::default(), last))
            }
            _ => {
                let count = self.padded[..self.len].partition_point(|&run| test(run));
                (count, self.padded[..count].last().copied().unwrap_or_default())
            }
        }
    }

    #[inline]
    pub(crate) fn select(self, rank: u32) -> u32 {
        // Comparing whole runs, as signed numbers, is one instruction in SSE2.
        let limit = Run::new(rank + 1, 0).0 as i32;
        self.prefix(|run| (run.0 as i32) < limit).1.select_after(rank)
    }

    #[inline]
    pub(crate) fn place(self, key: u32) -> Place {
        let (index, previous) = self.prefix(|run| run.end() as i32 <= key as i32);
        let next = self.padded[..self.len].get(index).copied();
        let (rank, limit) = (previous.rank_after(key), next.map_or(u32::MAX, Run::good_before));
        Place { index, rank: rank.min(limit), covered: rank >= limit, previous, next }
    }

    /// The runs that end after `key`.
    pub(crate) fn runs_from(self, key: u32) -> ListRuns<'a> {
        let (index, previous) =
            if key == 0 { (0, Run::default()) } else { self.prefix(|run| run.end() <= key) };
        ListRuns { previous, rest: self.padded[index..self.len].iter() }
    }
}

impl Place {
    /// The patch that flips `key`, whose place this is.
    #[inline]
    pub(crate) fn flip(self, key: u32) -> Patch {
        let Self { index, rank, previous, next, .. } = self;
        if self.covered {
            let covered_left = previous.select_after(rank) < key;
            let covered_right = next.is_some_and(|run| key + 1 < run.end());
            match (covered_left, covered_right) {
                (false, false) => Patch::Remove(index),
                (false, true) => Patch::Keep,
                (true, false) => Patch::Replace(index, Run::new(rank, key)),
                (true, true) => Patch::Insert(index, Run::new(rank, key)),
            }
        } else {
            let covered_left = (index > 0) & (previous.end() == key);
            let covered_right = next.is_some_and(|run| run.good_before() == rank + 1);
            match (covered_left, covered_right) {
                (false, false) => Patch::Insert(index, Run::new(rank, key + 1)),
                (false, true) => Patch::Keep,
                (true, false) => Patch::Replace(index - 1, Run::new(rank, key + 1)),
                (true, true) => Patch::Remove(index - 1),
            }
        }
    }
}

/// Adds `delta` to the good count of the first `len` runs.
#[inline]
pub(crate) fn add_good(padded: &mut [Run], len: usize, delta: i16) {
    let delta = i32::from(delta) << 16;
    match padded.first_chunk_mut::<WINDOW>() {
        Some(window) if len <= WINDOW => {
            for (at, run) in (0..).zip(window) {
                run.0 = run.0.wrapping_add_signed(delta & -i32::from(at < len as i32));
            }
        }
        _ => padded[..len].iter_mut().for_each(|run| run.0 = run.0.wrapping_add_signed(delta)),
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ListRuns<'a> {
    previous: Run,
    rest: core::slice::Iter<'a, Run>,
}

impl Iterator for ListRuns<'_> {
    type Item = Range<u32>;

    #[inline]
    fn next(&mut self) -> Option<Range<u32>> {
        let run = *self.rest.next()?;
        let start = self.previous.select_after(run.good_before());
        self.previous = run;
        Some(start..run.end())
    }
}
