//! Counts of what became of chunks.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rtp_landing::Cause;

/// What became of the chunks of an area. Chunks that are absent from the world are not counted.
///
/// An engine counts a chunk each time that it draws it, so again after an edit, a withdrawal or a new border.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Tally {
    /// Chunks with a safe spot inside the area.
    pub safe: u64,
    /// Chunks that the game has begun and not finished.
    pub unfinished: u64,
    /// Chunks that could not be read. A file that cannot be opened counts as one.
    pub unreadable: u64,
    /// Chunks that an exclusion, the border or the area's edge leaves no column of. An engine does not open a
    /// region that is wholly excluded, and so counts that region's absent chunks too.
    pub outside: u64,
    /// Chunks that had been given out before. A scan counts them among the safe ones too.
    pub given: u64,
    /// Chunks that were not read, because the state or another area had found them bad.
    pub known_bad: u64,
    /// Safe chunks that the host's check turned down, or that were too near another spot.
    pub rejected: u64,
    refused: BTreeMap<Cause, u64>,
}

impl Tally {
    /// The number of chunks that the rule refused for this cause.
    pub fn refused_for(&self, cause: Cause) -> u64 {
        self.refused.get(&cause).copied().unwrap_or(0)
    }

    /// The number of chunks that the rule refused.
    pub fn refused(&self) -> u64 {
        self.refused.values().sum()
    }

    /// The causes of those refusals with their counts, commonest first.
    pub fn causes(&self) -> Vec<(Cause, u64)> {
        let mut causes: Vec<_> =
            self.refused.iter().map(|(cause, count)| (*cause, *count)).collect();
        causes.sort_by_key(|(_, count)| Reverse(*count));
        causes
    }

    /// Counts so many chunks as refused for this cause.
    pub fn refuse(&mut self, cause: Cause, count: u64) {
        *self.refused.entry(cause).or_default() += count;
    }

    pub(crate) fn add(&mut self, other: &Self) {
        let Self { safe, unfinished, unreadable, outside, given, known_bad, rejected, refused } =
            other;
        self.safe += safe;
        self.unfinished += unfinished;
        self.unreadable += unreadable;
        self.outside += outside;
        self.given += given;
        self.known_bad += known_bad;
        self.rejected += rejected;
        refused.iter().for_each(|(cause, count)| self.refuse(*cause, *count));
    }
}
