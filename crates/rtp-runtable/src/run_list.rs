//! A bin as a sorted list of its covered runs. Keys here are relative to the bin.

use core::{hint::select_unpredictable, ops::Range};

use arrayvec::ArrayVec;

use crate::{
    bitmap::{BIN_KEYS, Bits, Edges},
    kernel::{Kernel, LANES},
    part::Part,
};

/// A search reads this many parts from the start of a list, and ignores those past its end.
pub(crate) const WINDOW: usize = LANES;

/// The most parts in a list: one short of a window.
pub(crate) const MAX_LIST: usize = WINDOW - 1;

/// The most parts that flipping one key adds to a list: a run of one part becomes two runs of two.
pub(crate) const MAX_GROWTH: usize = 3;

/// The runs of one bin: the first `len` parts of `window`.
///
/// A run that reaches the end of the bin is not listed, since it starts after the last good key. So
/// a full bin has an empty list, as an empty bin does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RunList<'a> {
    pub(crate) window: &'a [u16; WINDOW],
    pub(crate) len: usize,
    /// The good keys in the bin.
    pub(crate) good: u32,
}

/// Where a key falls in a list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    /// The number of parts that end at or before the key.
    pub(crate) index: usize,
    /// The key, less the keys of those parts.
    pub(crate) level: u32,
    /// The level of the first run that ends after the key, listed or not.
    next_level: u32,
}

/// The change to a list when one key flips: some parts give way, and the later ones change level.
#[derive(Clone, Debug)]
pub(crate) struct Patch {
    pub(crate) old: Range<usize>,
    pub(crate) parts: ArrayVec<Part, { 1 + MAX_GROWTH }>,
}

impl Place {
    #[inline(always)]
    pub(crate) fn is_covered(self) -> bool {
        self.level >= self.next_level
    }

    /// The good keys below the key.
    #[inline(always)]
    pub(crate) fn rank(self) -> u32 {
        self.level.min(self.next_level)
    }
}

impl<'a> RunList<'a> {
    /// The good key of this rank, which exists.
    #[inline(always)]
    pub(crate) fn select(self, kernel: impl Kernel, rank: u32) -> u32 {
        rank + kernel.covered_to_level(self.window, self.len, rank)
    }

    #[inline(always)]
    pub(crate) fn place(self, kernel: impl Kernel, key: u32) -> Place {
        let (index, covered) = kernel.parts_before(self.window, self.len, key);
        let next_level =
            select_unpredictable(index < self.len, self.part(index).level(), self.good);
        Place { index, level: key - covered, next_level }
    }

    #[inline(always)]
    fn part(self, index: usize) -> Part {
        Part(self.window[index % WINDOW])
    }

    /// The patch that flips the key of this place.
    #[inline(always)]
    pub(crate) fn flip(self, place: Place) -> Patch {
        let (Place { index, level, next_level }, rank) = (place, place.rank());
        let mut patch = Patch { old: index..index, parts: ArrayVec::new() };
        // The keys of the parts that give way, on each side of `index`.
        let (mut before, mut after) = (0, 0);
        while patch.old.start > 0 && self.part(patch.old.start - 1).level() == rank {
            patch.old.start -= 1;
            before += self.part(patch.old.start).len();
        }
        let touches_next = level + 1 >= next_level;
        let reaches_end = touches_next && next_level == self.good;
        while touches_next
            && patch.old.end < self.len
            && self.part(patch.old.end).level() == next_level
        {
            after += self.part(patch.old.end).len();
            patch.old.end += 1;
        }
        if place.is_covered() {
            let passed = level - next_level;
            patch.push_run(rank, before + passed);
            if !reaches_end {
                patch.push_run(rank + 1, after - passed - 1);
            }
        } else if !reaches_end {
            patch.push_run(rank, before + 1 + after);
        }
        patch
    }

    /// The same keys, a bit for each.
    #[inline(always)]
    pub(crate) fn bits(self) -> Bits {
        // Whole windows, so that this much is vector code.
        let (mut levels, mut lens) = ([0; WINDOW], [0; WINDOW]);
        for ((level, len), &part) in levels.iter_mut().zip(&mut lens).zip(self.window) {
            (*level, *len) = (Part(part).level() as u16, Part(part).len() as u16);
        }
        let (mut edges, mut covered) = (Edges::default(), 0);
        for (&level, &len) in levels.iter().zip(&lens).take(self.len) {
            edges.flip(u32::from(level) + covered);
            covered += u32::from(len);
            edges.flip(u32::from(level) + covered);
        }
        edges.flip(self.good + covered);
        edges.fill()
    }

    pub(crate) fn runs(self) -> ListRuns<'a> {
        ListRuns { rest: self.window[..self.len].iter(), covered: 0, good: self.good }
    }
}

/// The parts of a bin as a list, unless they are more than `most`.
pub(crate) fn list_of(bits: &Bits, most: usize) -> Option<ArrayVec<Part, WINDOW>> {
    if bits.run_count() > most + 1 {
        return None;
    }
    let (mut parts, mut covered) = (ArrayVec::new(), 0);
    for run in bits.runs_from(0).filter(|run| run.end < BIN_KEYS) {
        for part in Part::of_run(run.start - covered, run.end - run.start) {
            parts.try_push(part).ok()?;
        }
        covered += run.end - run.start;
    }
    (parts.len() <= most).then_some(parts)
}

impl Patch {
    #[inline(always)]
    fn push_run(&mut self, level: u32, len: u32) {
        Part::of_run(level, len).for_each(|part| self.parts.push(part));
    }
}

/// The keys of each part, and then those of the run that is not listed.
#[derive(Clone, Debug)]
pub(crate) struct ListRuns<'a> {
    rest: core::slice::Iter<'a, u16>,
    /// The keys yielded so far.
    covered: u32,
    good: u32,
}

impl Iterator for ListRuns<'_> {
    type Item = Range<u32>;

    #[inline]
    fn next(&mut self) -> Option<Range<u32>> {
        let (level, len) = match self.rest.next() {
            Some(&part) => (Part(part).level(), Part(part).len()),
            None => (self.good, BIN_KEYS - self.good - self.covered),
        };
        let start = level + self.covered;
        self.covered += len;
        (len > 0).then_some(start..start + len)
    }
}
