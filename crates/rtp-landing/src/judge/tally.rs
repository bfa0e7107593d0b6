//! Why columns were refused, and which cause stands for the chunk.

use super::Spot;
use crate::{Cause, Columns};

/// Columns that failed one check at one height.
#[derive(Clone, Copy)]
pub(super) struct Note {
    pub(super) cause: Cause,
    pub(super) columns: Columns,
    pub(super) feet: Option<i32>,
    pub(super) culprits: Option<Culprits>,
}

/// The blocks of one layer that failed a check for the columns within a radius of them.
#[derive(Clone, Copy)]
pub(super) struct Culprits {
    pub(super) y: i32,
    pub(super) blocks: Columns,
    pub(super) radius: u8,
}

impl Note {
    pub(super) fn floorless(cause: Cause, columns: Columns) -> Self {
        Self { cause, columns, feet: None, culprits: None }
    }

    /// The nearest of the blocks that failed this column.
    pub(super) fn culprit_near(&self, x: u8, z: u8) -> Option<Spot> {
        let Culprits { y, blocks, radius } = self.culprits?;
        let within = |radius| (blocks & Columns::square(x, z, 1).grown(radius)).innermost();
        (0..=radius).find_map(within).map(|(x, z)| Spot { x, y, z })
    }
}

/// Where notes go. `()` drops them, for a search that will not have to give reasons.
pub(super) trait Notes {
    fn add(&mut self, note: Note);
}

impl Notes for () {
    #[inline]
    fn add(&mut self, _: Note) {}
}

/// Counts each column once, under the cause of the first floor that was tried in it.
#[derive(Default)]
pub(super) struct Tally {
    counted: Columns,
    counts: [usize; Cause::ALL.len()],
    /// For each cause, its note with the most columns, and their number.
    largest: [Option<(usize, Note)>; Cause::ALL.len()],
}

impl Notes for Tally {
    fn add(&mut self, mut note: Note) {
        note.columns -= self.counted;
        if note.columns.is_empty() {
            return;
        }
        let (cause, count) = (usize::from(note.cause.code()), note.columns.len());
        self.counted |= note.columns;
        self.counts[cause] += count;
        if self.largest[cause].is_none_or(|(most, _)| count > most) {
            self.largest[cause] = Some((count, note));
        }
    }
}

impl Tally {
    pub(super) fn counted(&self) -> Columns {
        self.counted
    }

    /// A note of the cause with the most columns; of several, the one with the lowest code.
    pub(super) fn commonest(&self) -> Option<Note> {
        let cause = (0..self.counts.len()).rev().max_by_key(|&cause| self.counts[cause])?;
        self.largest[cause].map(|(_, note)| note)
    }
}
