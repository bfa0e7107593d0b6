//! A bin as a sorted list of its covered runs. Keys here are relative to the page.

use core::{hint::select_unpredictable, ops::Range};

use crate::{
    bitmap::BIN_KEYS,
    kernel::{Kernel, LANES, Portable, masks},
};

/// A search reads this many runs from the start of a list, on into the next lists or the padding.
pub(crate) const WINDOW: usize = LANES;

/// The most runs in a list: one short of a window. More would be nearly as large as a bitmap.
pub(crate) const MAX_LIST: usize = WINDOW - 1;

/// A covered run, as two counts that together give its end. Its start follows from the run before.
///
/// The high half is its *level*: its bin's first key plus the bin's good keys before it. Levels rise
/// through all the lists of a page, so a search needs no length. The low half is the bin's covered
/// keys up to its end, which is what turns a level into a key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Run(pub(crate) u32);

impl Run {
    /// Above every level and every end.
    pub(crate) const PADDING: Self = Self(0x7fff_7fff);

    #[inline(always)]
    fn new(level: u32, end: u32) -> Self {
        Self(level << 16 | (end - level))
    }

    #[inline(always)]
    fn level(self) -> u32 {
        self.0 >> 16
    }

    #[inline(always)]
    fn covered(self) -> u32 {
        self.0 & 0xffff
    }

    #[inline(always)]
    fn end(self) -> u32 {
        self.level() + self.covered()
    }

    /// The run of `keys`, as the next in the list after this one. The default run comes before any list.
    pub(crate) fn then(self, keys: Range<u32>) -> Self {
        Self::new(keys.start - self.covered(), keys.end)
    }
}

/// The runs of one bin: the first `len` of `window`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RunList<'a> {
    pub(crate) window: &'a [u32; WINDOW],
    pub(crate) len: usize,
}

/// Where a key falls in a list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    /// The number of runs that end at or before the key.
    pub(crate) index: usize,
    /// The bin's first key plus its good keys below the key.
    pub(crate) level: u32,
    pub(crate) covered: bool,
    /// The last of those runs, or the default.
    previous: Run,
    /// The run after it, or the padding.
    next: Run,
}

/// What a list needs when one key flips, once the runs from the key on are [shifted](shift).
#[derive(Clone, Copy, Debug)]
pub(crate) enum Patch {
    Keep,
    Replace(usize, Run),
    /// Puts a run at the key's own index.
    Insert(Run),
    Remove(usize),
}

impl<'a> RunList<'a> {
    /// The last of the first `count` runs, or the default.
    #[inline(always)]
    fn last_of(self, count: usize) -> Run {
        // Shifting all 32 bits out does without a branch, which a conditional load would compile to.
        let before = count.wrapping_sub(1);
        Run((u64::from(self.window[before % WINDOW]) >> (before & WINDOW)) as u32)
    }

    /// The good key at `level`.
    #[inline(always)]
    pub(crate) fn select(self, kernel: impl Kernel, level: u32) -> u32 {
        let count = kernel.count_u32(self.window, level << 16 | 0xfff);
        // The covered half of the last run counted, or nothing for none: shorter than `last_of`.
        let covered_half = (count as u32).wrapping_neg() >> 16;
        level + (self.window[count.wrapping_sub(1) % WINDOW] & covered_half)
    }

    #[inline(always)]
    pub(crate) fn place(self, kernel: impl Kernel, key: u32) -> Place {
        let index = kernel.count_sums(self.window, key) % WINDOW;
        let previous = self.last_of(index);
        let next = Run(select_unpredictable(index < self.len, self.window[index], u32::MAX));
        let level = key - previous.covered();
        Place {
            index,
            level: level.min(next.level()),
            covered: level >= next.level(),
            previous,
            next,
        }
    }

    /// The runs that end after `key`.
    pub(crate) fn runs_from(self, key: u32) -> ListRuns<'a> {
        let index = if key.is_multiple_of(BIN_KEYS) { 0 } else { self.place(Portable, key).index };
        ListRuns { previous: self.last_of(index), rest: self.window[index..self.len].iter() }
    }
}

impl Place {
    /// The patch that flips `key`, whose place this is.
    #[inline(always)]
    pub(crate) fn flip(self, key: u32) -> Patch {
        let Self { index, level, previous, next, .. } = self;
        if self.covered {
            match (level + previous.covered() < key, key + 1 < next.end()) {
                (false, false) => Patch::Remove(index),
                (false, true) => Patch::Keep,
                (true, false) => Patch::Replace(index, Run::new(level, key)),
                (true, true) => Patch::Insert(Run::new(level, key)),
            }
        } else {
            match ((index > 0) & (previous.level() == level), next.level() == level + 1) {
                (false, false) => Patch::Insert(Run::new(level, key + 1)),
                (false, true) => Patch::Keep,
                (true, false) => Patch::Replace(index - 1, Run::new(level, key + 1)),
                (true, true) => Patch::Remove(index - 1),
            }
        }
    }
}

/// Tells some `runs` of a list that one key before their ends was covered, or uncovered.
#[inline(always)]
pub(crate) fn shift(window: &mut [u32; WINDOW], runs: Range<usize>, covered: bool) {
    // One level down and one covered key up, or the reverse.
    let delta = if covered { 0xffff_u32.wrapping_neg() } else { 0xffff };
    let (from, until) = (masks!(u32, 0, runs.start), masks!(u32, !0, runs.end));
    for lane in 0..WINDOW {
        window[lane] = window[lane].wrapping_add(delta & from[lane] & until[lane]);
    }
}

/// [`shift`], and puts `new` before `runs`. The rest of the window moves up by one.
#[inline(always)]
pub(crate) fn shift_and_insert(
    window: &mut [u32; WINDOW + 1],
    runs: Range<usize>,
    covered: bool,
    new: Run,
) {
    let ([mut moved @ .., _], [_, kept @ ..]) = (*window, *window);
    let (at, moves) = (runs.start, masks!(u32, 0, runs.start));
    shift(&mut moved, runs, covered);
    for lane in 0..WINDOW {
        window[lane + 1] = moved[lane] & moves[lane] | kept[lane] & !moves[lane];
    }
    window[at] = new.0;
}

#[derive(Clone, Debug)]
pub(crate) struct ListRuns<'a> {
    previous: Run,
    rest: core::slice::Iter<'a, u32>,
}

impl Iterator for ListRuns<'_> {
    type Item = Range<u32>;

    #[inline]
    fn next(&mut self) -> Option<Range<u32>> {
        let run = Run(*self.rest.next()?);
        let start = run.level() + self.previous.covered();
        self.previous = run;
        Some(start..run.end())
    }
}
