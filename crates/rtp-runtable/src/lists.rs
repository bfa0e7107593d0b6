//! The run lists of a page, end to end in one buffer.

use alloc::{boxed::Box, vec::Vec};
use core::{mem, ops::Range};

use crate::{
    run_list::{self, MAX_LIST, Patch, Place, Run, RunList, WINDOW},
    sums::Sums,
};

/// Free runs that the buffer gains when it is resized. It shrinks at twice as many.
pub(crate) const SPARE_RUNS: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct Lists {
    lens: Sums,
    /// The lists, then at least a window of padding. Or nothing, if every list is empty.
    runs: Box<[u32]>,
}

impl Lists {
    pub(crate) fn new() -> Self {
        Self { lens: Sums::even(0), runs: Box::default() }
    }

    /// The runs in all the lists.
    #[inline(always)]
    pub(crate) fn run_count(&self) -> usize {
        self.lens.total()
    }

    pub(crate) fn heap_size(&self) -> usize {
        size_of_val(&*self.runs)
    }

    #[inline(always)]
    pub(crate) fn list(&self, bin: usize) -> RunList<'_> {
        let first = self.lens.before(bin);
        let window = self.runs.get(first..first + WINDOW).and_then(<[_]>::as_array);
        let window = window.unwrap_or_else(|| {
            core::hint::cold_path();
            &[Run::PADDING.0; WINDOW]
        });
        RunList { window, len: self.lens.share(bin) }
    }

    /// Flips `key`, which has this `place` in the list of `bin`. The list has room for another run.
    #[inline(always)]
    pub(crate) fn flip(&mut self, bin: usize, key: u32, place: Place) {
        let (first, later) = (self.lens.before(bin), place.index..self.lens.share(bin));
        let patch = place.flip(key);
        if let Patch::Insert(run) = patch {
            self.open_gap(first);
            let window = self.runs[first..].first_chunk_mut().expect("padding for a window");
            run_list::shift_and_insert(window, later, !place.covered, run);
            return self.lens.add(bin, 1);
        }
        let window = self.runs[first..].first_chunk_mut().expect("padding for a window");
        run_list::shift(window, later, !place.covered);
        match patch {
            Patch::Replace(at, run) => window[at] = run.0,
            Patch::Remove(at) => self.splice(bin, at..at + 1, &[]),
            Patch::Keep | Patch::Insert(_) => {}
        }
    }

    /// Moves all runs after the window at `first` up by one.
    ///
    /// Unlike a `memmove` from the new run on, this need not wait for the search to find that run.
    #[inline(always)]
    fn open_gap(&mut self, first: usize) {
        let used = self.lens.total();
        if used + 1 + WINDOW > self.runs.len() {
            self.resize(used + 1);
        }
        let mut start = first + (used - first) / WINDOW * WINDOW;
        while start > first {
            let part: &mut [u32; WINDOW + 1] =
                self.runs[start..].first_chunk_mut().expect("padding for a window");
            let [moved @ .., _] = *part;
            part[1..].copy_from_slice(&moved);
            start -= WINDOW;
        }
    }

    /// Makes these runs, which are few enough and do not touch, the list of `bin`.
    pub(crate) fn replace(&mut self, bin: usize, runs: impl Iterator<Item = Range<u32>>) {
        let (mut list, mut len, mut last) = ([0; MAX_LIST], 0, Run::default());
        for keys in runs {
            last = last.then(keys);
            list[len] = last.0;
            len += 1;
        }
        self.splice(bin, 0..self.lens.share(bin), &list[..len]);
    }

    fn splice(&mut self, bin: usize, old: Range<usize>, new: &[u32]) {
        let (first, used) = (self.lens.before(bin), self.lens.total());
        let (start, end) = (first + old.start, first + old.end);
        let needed = used - old.len() + new.len();
        if needed > used && needed + WINDOW > self.runs.len() {
            self.resize(needed);
        }
        self.runs.copy_within(end..used, start + new.len());
        self.runs[start..start + new.len()].copy_from_slice(new);
        self.lens.add(bin, new.len() as i16 - old.len() as i16);
        if needed < used {
            self.runs[needed..used].fill(Run::PADDING.0);
            if needed == 0 || needed + WINDOW + 2 * SPARE_RUNS < self.runs.len() {
                self.resize(needed);
            }
        }
    }

    #[cold]
    fn resize(&mut self, needed: usize) {
        let len = if needed == 0 { 0 } else { needed + WINDOW + SPARE_RUNS };
        let mut runs = Vec::from(mem::take(&mut self.runs));
        runs.reserve_exact(len.saturating_sub(runs.len()));
        runs.resize(len, Run::PADDING.0);
        self.runs = runs.into();
    }
}
