//! What a scan found in one region file.

use rtp_curve::{ChunkPos, RegionPos};
use rtp_state::ChunkSet;

use crate::verdict::{ChunkVerdict, Refusal, Spot};
use crate::warning::Warning;

/// What a scan found in one chunk.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Outcome {
    /// It has this spot inside the area.
    Safe(Spot),
    /// None of its columns inside the area is safe.
    Refused(Refusal),
    /// The game has begun it and not finished.
    Unfinished,
    /// The world does not hold it.
    Absent,
    /// It is damaged, or could not be read.
    Unreadable,
    /// It exists, wholly outside the area, beyond the border or in exclusions, and was not read.
    Outside,
}

impl From<ChunkVerdict> for Outcome {
    fn from(verdict: ChunkVerdict) -> Self {
        match verdict {
            ChunkVerdict::Safe(spot) => Self::Safe(spot),
            ChunkVerdict::Refused(refusal) => Self::Refused(refusal),
            ChunkVerdict::Ungenerated => Self::Unfinished,
        }
    }
}

/// What a scan found in one region file.
#[derive(Clone, Debug)]
pub struct RegionReport {
    pub(super) region: RegionPos,
    pub(super) outcomes: Vec<Outcome>,
    pub(super) given: Vec<bool>,
    pub(super) warnings: Vec<Warning>,
    pub(super) progress: (usize, usize),
}

impl RegionReport {
    /// A report with no outcome yet.
    pub(super) fn new(region: RegionPos, given_out: Option<&ChunkSet>) -> Self {
        let mut given = vec![false; RegionPos::CHUNKS];
        for chunk in given_out.into_iter().flat_map(|given| given.in_region(region)) {
            given[chunk.slot()] = true;
        }
        Self { region, outcomes: Vec::new(), given, warnings: Vec::new(), progress: (0, 0) }
    }

    /// The region.
    pub fn region(&self) -> RegionPos {
        self.region
    }

    /// Its 1,024 chunks, in slot order. If the file could not be opened, all are unreadable.
    pub fn chunks(&self) -> impl ExactSizeIterator<Item = (ChunkPos, &Outcome)> {
        self.region.chunks().zip(&self.outcomes)
    }

    /// Whether this chunk of the region has been given out.
    pub fn is_given(&self, chunk: ChunkPos) -> bool {
        chunk.region() == self.region && self.given[chunk.slot()]
    }

    /// The faults met.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The regions reported so far, with this one, and the number in all.
    pub fn progress(&self) -> (usize, usize) {
        self.progress
    }
}
