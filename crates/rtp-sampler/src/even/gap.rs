//! The distance that the even order keeps, and when it shrinks.

use core::ops::RangeInclusive;

use rtp_curve::ChunkPos;

use crate::Nearby;

/// The gap shrinks once a used chunk has cost this many tries that fell too near another. More tries pack the
/// draws tighter and take longer: on land with a third of water, 16 give a Clark-Evans ratio of 1.42 and 48 of
/// 1.48. Most of an area is drawn at a gap of a chunk or two, where there is little to gain, and so gets fewer.
const TRIES_PER_USE: RangeInclusive<u64> = 6..=48;
/// A new gap is tried as if this many chunks had been used at it.
const CREDIT: f64 = 1.0;
/// It also shrinks after this many failed tries in a row, whatever they fell near.
const MOST_FAILURES: u32 = 1024;
/// The square of the gap at the start, in the area that there is for each chunk taken. An even spread ends
/// at about 0.5.
const FIRST_GAP: f64 = 0.7;

/// The least distance from a draw to the chunks in use.
///
/// Its course depends only on the order of the tries and of the answers, never on their timing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gap {
    /// The square of the distance, in chunks.
    squared: u64,
    /// At this distance: the tries that fell near a chunk in use, and the draws that turned out to be used.
    crowded: u64,
    used: u64,
    /// Draws with no answer yet, and how many of them are from a wider gap.
    open: u64,
    open_before: u64,
    failures: u32,
    /// At any distance: the draws with an answer, and those of them that were used.
    all_answered: u64,
    all_used: u64,
    /// Whether it makes do with the fewest tries.
    pub(crate) is_hurried: bool,
}

impl Gap {
    /// Starts again from a little above the distance at which `taken` chunks would fill an area of `room`.
    pub(crate) fn reset(&mut self, room: f64, taken: u64) {
        let count = taken as f64 + 1.0;
        // A few chunks can lie further apart than that, on opposite edges or along a thin figure.
        self.set((FIRST_GAP * room / count * (1.0 + 8.0 / count)) as u64);
    }

    pub(crate) fn squared(&self) -> u64 {
        self.squared
    }

    /// Whether any two chunks are far enough apart.
    pub(crate) fn is_closed(&self) -> bool {
        self.squared <= 1
    }

    pub(crate) fn drew(&mut self) {
        self.open += 1;
        self.failures = 0;
    }

    /// Takes the answer on the oldest open draw.
    pub(crate) fn answered(&mut self, used: bool) {
        self.open -= 1;
        match self.open_before.checked_sub(1) {
            Some(left) => self.open_before = left,
            None => self.used += u64::from(used),
        }
        self.all_answered += 1;
        self.all_used += u64::from(used);
    }

    /// Counts a try that fell near a chunk in use (`crowded`), or else near one that went unused.
    pub(crate) fn failed(&mut self, crowded: bool) {
        self.crowded += u64::from(crowded);
        self.failures += 1;
        // Only used draws count, or an empty ocean would pass for room while the land is full.
        let share = (self.all_used + 1) as f64 / (self.all_answered + 1) as f64;
        let used = self.used as f64 + (self.open - self.open_before) as f64 * share;
        let worth = if self.is_hurried { 0 } else { self.squared.saturating_mul(3) };
        let tries = worth.clamp(*TRIES_PER_USE.start(), *TRIES_PER_USE.end());
        if self.crowded as f64 > tries as f64 * (used + CREDIT) || self.failures > MOST_FAILURES {
            self.set(self.squared - (self.squared / 10).max(1));
        }
    }

    fn set(&mut self, squared: u64) {
        *self = Self { squared, crowded: 0, used: 0, open_before: self.open, failures: 0, ..*self };
    }
}

/// Whether a member is nearer to `chunk` than the root of `squared`. A spot may lie in any corner of its chunk,
/// which brings two on a diagonal nearer than two in a row, so a diagonal counts for a little less.
#[inline]
pub(crate) fn is_within(set: &Nearby, chunk: ChunkPos, squared: u64) -> bool {
    squared > 1
        && set.any(chunk, (squared - 1).isqrt() as u32, |chunks| {
            let dx = u64::from(chunk.x.abs_diff(chunk.x.max(chunks.min_x()).min(chunks.max_x())));
            let dz = u64::from(chunk.z.abs_diff(chunk.z.max(chunks.min_z()).min(chunks.max_z())));
            dx * dx + dz * dz - dx.min(dz) < squared
        })
}
