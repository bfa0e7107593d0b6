//! How much land an area has left.

use std::collections::BinaryHeap;

use rtp_curve::ChunkPos;
use rtp_survey::{ChunkVerdict, Outcome, RegionReport};
use twox_hash::XxHash64;

use super::coverage::Coverage;
use super::scan::KeptOut;
use crate::area::ReadyArea;
use crate::error::Result;
use crate::state::State;

/// So many chunks are tried for a way out. The share that has one is then within 0.062 of the true
/// one 19 times in 20.
const SAMPLE: usize = 256;

/// How much land an area has given out, and has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Land {
    /// The chunks of the area that are in the record.
    pub given: u64,
    /// The others that have a safe spot with a way out.
    pub left: u64,
    /// Whether `left` rests on the ways out of a sample.
    pub is_estimate: bool,
    /// How much of the area is generated at all.
    pub coverage: Coverage,
}

impl ReadyArea {
    /// Counts the land, with a [scan](Self::scan) that shows each region to `visit`.
    ///
    /// # Errors
    /// As a scan.
    pub fn land(&self, state: &State, mut visit: impl FnMut(&RegionReport)) -> Result<Land> {
        let mut limits = KeptOut::new(self);
        let given =
            state.record.given().iter().filter(|&chunk| limits.reaches(chunk)).count() as u64;
        let mut safe = 0;
        // The chunks of least hash are a fair sample, whatever the order of the regions.
        let mut sample = BinaryHeap::new();
        let summary = self.scan(state, |region| {
            limits.count(region);
            for (chunk, outcome) in region.chunks() {
                if matches!(outcome, Outcome::Safe(_)) && !region.is_given(chunk) {
                    safe += 1;
                    sample.push((hash(chunk), chunk));
                    if sample.len() > SAMPLE {
                        sample.pop();
                    }
                }
            }
            visit(region);
        })?;
        let coverage = self.coverage(summary.tally(), &limits);
        if self.rule().way_out() == 0 || sample.is_empty() {
            return Ok(Land { given, left: safe, is_estimate: false, coverage });
        }

        let site = self.site();
        let survey = self.survey(&site, None);
        let has_way_out = |&&(_, chunk): &&(u64, ChunkPos)| {
            let check = survey.check(chunk.origin());
            check.is_ok_and(|check| matches!(check.chunk, ChunkVerdict::Safe(_)))
        };
        let tried = sample.len() as u64;
        let passed = sample.iter().filter(has_way_out).count() as u64;
        Ok(Land { given, left: safe * passed / tried, is_estimate: tried < safe, coverage })
    }
}

fn hash(chunk: ChunkPos) -> u64 {
    XxHash64::oneshot(0, [chunk.x.to_le_bytes(), chunk.z.to_le_bytes()].as_flattened())
}
