//! The run lists of a page, in one buffer.
//!
//! A list that grows moves to the free end, so that a mark shifts no other list. The gaps that this leaves
//! are closed when the buffer is full, or when the lists have shrunk.

use alloc::{boxed::Box, vec, vec::Vec};
use core::{hint::select_unpredictable, mem};

use crate::{
    kernel::{Kernel, Marked},
    masks::masks,
    part::{LEVEL_STEP, Part},
    run_list::{MAX_GROWTH, MAX_LIST, Patch, RunList, WINDOW},
    sums::BINS,
};

/// No list starts before this, so that a window can be read from a little before any list.
const FIRST: usize = MAX_GROWTH;

/// A [`Slot`] cannot point further. It is more than all lists can hold.
const MAX_USED: usize = u16::MAX as usize / WINDOW;

/// The longest that the buffer gets for this many parts.
const fn most_room(parts: usize) -> usize {
    parts * 21 / 8 + 240
}

/// Where a list starts in the buffer, and its length.
#[derive(Clone, Copy, Debug)]
struct Slot(u16);

impl Slot {
    #[inline(always)]
    fn new(start: usize, len: usize) -> Self {
        Self((start * WINDOW + len) as u16)
    }

    #[inline(always)]
    fn start(self) -> usize {
        usize::from(self.0) / WINDOW
    }

    #[inline(always)]
    fn len(self) -> usize {
        usize::from(self.0) % WINDOW
    }
}

/// What came of [`Lists::cover_quickly`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum Quick {
    Done,
    /// The key is good and touches no run, but its list is full.
    NoRoom,
    Declined,
}

#[derive(Clone, Debug)]
pub(crate) struct Lists {
    slots: [Slot; BINS],
    /// Lists and gaps up to `used`, and then at least a window of free room.
    buffer: Box<[u16]>,
    used: u16,
    /// The parts in all lists.
    count: u16,
    /// When this many more parts have been removed, the buffer shrinks.
    shrink_after: u16,
}

impl Lists {
    pub(crate) fn new() -> Self {
        let (slots, buffer) = ([Slot::new(FIRST, 0); BINS], vec![0; FIRST + WINDOW].into());
        Self { slots, buffer, used: FIRST as u16, count: 0, shrink_after: 0 }
    }

    #[inline(always)]
    pub(crate) fn part_count(&self) -> usize {
        self.count.into()
    }

    /// The lists that are not empty.
    pub(crate) fn list_count(&self) -> usize {
        self.slots.iter().map(|slot| u16::from(slot.len() > 0)).sum::<u16>().into()
    }

    pub(crate) fn heap_size(&self) -> usize {
        size_of_val(&*self.buffer)
    }

    #[inline(always)]
    fn window(&self, start: usize) -> &[u16; WINDOW] {
        self.buffer[start..start + WINDOW].as_array().expect("a window")
    }

    #[inline(always)]
    fn window_mut(&mut self, start: usize) -> &mut [u16; WINDOW] {
        self.buffer[start..start + WINDOW].as_mut_array().expect("a window")
    }

    /// The list of a bin that has this many `good` keys.
    #[inline(always)]
    pub(crate) fn list(&self, bin: usize, good: u32) -> RunList<'_> {
        RunList { window: self.window(self.slots[bin].start()), len: self.slots[bin].len(), good }
    }

    /// Covers a key if the kernel has a short cut for it and the list has room.
    #[inline(always)]
    pub(crate) fn cover_quickly(
        &mut self,
        kernel: impl Kernel,
        bin: usize,
        good: u32,
        key: u32,
    ) -> Quick {
        let (start, len) = (self.slots[bin].start(), self.slots[bin].len());
        let parts = *self.window(start);
        let quick = kernel.cover(
            &parts,
            len,
            good,
            key,
            #[inline(always)]
            |marked| {
                let (to, lanes) = match marked {
                    Marked::Joined(lanes) => (start, lanes),
                    Marked::Alone(_) if len == MAX_LIST => return Quick::NoRoom,
                    Marked::Alone(lanes) => (self.resize(bin, len + 1, true).1, lanes),
                };
                self.window_mut(to)[..lanes.len()].copy_from_slice(lanes);
                Quick::Done
            },
        );
        quick.unwrap_or(Quick::Declined)
    }

    /// Applies the patch for a key that was covered, or uncovered. The list stays short enough.
    #[inline(always)]
    pub(crate) fn patch(&mut self, bin: usize, patch: &Patch, covered: bool) {
        let (old, new) = (&patch.old, &patch.parts);
        let len = self.slots[bin].len() - old.len() + new.len();
        let (from, to) = self.resize(bin, len, old.is_empty() || !covered);
        let (mut parts, later) = (*self.window(from), *self.window(from + old.len() - new.len()));
        let step = if covered { LEVEL_STEP.wrapping_neg() } else { LEVEL_STEP };
        let (after, within) = (masks!([u16; WINDOW], 0, old.start), masks!([u16; WINDOW], !0, len));
        for lane in 0..WINDOW {
            let moves = after[lane] & within[lane];
            parts[lane] = later[lane].wrapping_add(step) & moves | parts[lane] & !moves;
        }
        let window = self.window_mut(to);
        *window = parts;
        window[old.start..].iter_mut().zip(new).for_each(|(lane, part)| *lane = part.0);
        self.removed(bin, old.len().saturating_sub(new.len()));
    }

    pub(crate) fn replace(&mut self, bin: usize, parts: &[Part]) {
        let removed = self.slots[bin].len().saturating_sub(parts.len());
        let (_, to) = self.resize(bin, parts.len(), false);
        self.window_mut(to).iter_mut().zip(parts).for_each(|(lane, part)| *lane = part.0);
        self.removed(bin, removed);
    }

    /// Empties the list of a bin that has become a bitmap. Marks are still coming then, so the buffer
    /// keeps as much of its room as it may.
    pub(crate) fn vacate(&mut self, bin: usize) {
        self.resize(bin, 0, false);
        let (count, len) = (self.part_count(), self.buffer.len());
        match most_room(count).checked_sub(len).filter(|_| count > 0) {
            Some(slack) => self.shrink_after = self.shrink_after.min(slack as u16 / 3),
            None => self.compact(bin, count.min(len - WINDOW - usize::from(self.used))),
        }
    }

    /// Gives a list room for `len` parts. Returns where its parts still are, and where they must go.
    #[inline(always)]
    fn resize(&mut self, bin: usize, len: usize, is_new_run: bool) -> (usize, usize) {
        let old_len = self.slots[bin].len();
        let mut to = self.slots[bin].start();
        if len > old_len {
            if !self.has_room(bin, len) {
                self.grow(bin, len, is_new_run);
            }
            to = self.free_start(bin);
            self.used = (to + len) as u16;
        }
        let from = self.slots[bin].start();
        self.slots[bin] = Slot::new(to, len);
        self.count = self.count + len as u16 - old_len as u16;
        (from, to)
    }

    /// Where a list can grow: the last one stays where it is.
    #[inline(always)]
    fn free_start(&self, bin: usize) -> usize {
        let (slot, used) = (self.slots[bin], usize::from(self.used));
        select_unpredictable(slot.start() + slot.len() == used, slot.start(), used)
    }

    #[inline(always)]
    fn has_room(&self, bin: usize, len: usize) -> bool {
        self.free_start(bin) + len + WINDOW <= self.buffer.len()
    }

    #[cold]
    fn grow(&mut self, bin: usize, len: usize, is_new_run: bool) {
        // Scattered marks move a list each time. Those that stay in a bin, or join runs, seldom do.
        let (slot, count) = (self.slots[bin], self.part_count());
        let must_move = slot.len() > 0 && self.free_start(bin) != slot.start();
        let have_moved = usize::from(self.used) > count * 3 / 2 + WINDOW;
        let is_scattered = is_new_run && (must_move || have_moved);
        self.compact(bin, len + if is_scattered { count * 3 / 2 + 128 } else { count / 16 + 8 });
    }

    #[inline(always)]
    fn removed(&mut self, bin: usize, parts: usize) {
        match self.shrink_after.checked_sub(parts as u16) {
            Some(left) => self.shrink_after = left,
            None => self.compact(bin, self.part_count() / 16),
        }
    }

    /// Gives up the spare room, but for a few parts.
    pub(crate) fn shrink_to_fit(&mut self) {
        self.compact(BINS - 1, 4);
    }

    /// Leaves room for `spare` more parts. If there are gaps, it closes them and puts the list of `last` last.
    #[cold]
    fn compact(&mut self, last: usize, spare: usize) {
        let len = (FIRST + self.part_count() + spare).min(MAX_USED) + WINDOW;
        if usize::from(self.used) == FIRST + self.part_count() {
            let mut buffer = Vec::from(mem::take(&mut self.buffer));
            buffer.reserve_exact(len.saturating_sub(buffer.len()));
            buffer.resize(len, 0);
            self.buffer = buffer.into();
        } else {
            let (mut buffer, mut used) = (vec![0; len].into_boxed_slice(), FIRST);
            for bin in (1..=BINS).map(|after| (last + after) % BINS) {
                let slot = self.slots[bin];
                buffer[used..used + WINDOW].copy_from_slice(self.window(slot.start()));
                self.slots[bin] = Slot::new(used, slot.len());
                used += slot.len();
            }
            (self.buffer, self.used) = (buffer, used as u16);
        }
        self.shrink_after = self.count / 32 + 8;
    }

    #[cfg(test)]
    pub(crate) fn validate(&self) {
        let mut slots: Vec<_> = self.slots.iter().filter(|slot| slot.len() > 0).collect();
        slots.sort_by_key(|slot| slot.start());
        let end = slots.iter().fold(FIRST, |end, slot| {
            assert!(end <= slot.start());
            slot.start() + slot.len()
        });
        assert!(end <= self.used.into() && usize::from(self.used) + WINDOW <= self.buffer.len());
        assert_eq!(self.part_count(), slots.iter().map(|slot| slot.len()).sum());
        assert!(self.buffer.len() <= most_room(self.part_count()));
    }
}
