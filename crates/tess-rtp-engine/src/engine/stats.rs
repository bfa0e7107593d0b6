//! The engine's counters.

use rtp_backlog::Depth;

use super::Engine;
use super::lane::Lane;
use crate::Tally;

/// Counters of the whole engine since it started, and its present size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Batches handed to the workers, each of one region file.
    pub batches: u64,
    /// Batches with the workers now.
    pub batches_in_flight: usize,
    /// Chunks that a worker read and judged: the survey cache's misses.
    pub chunks_read: u64,
    /// Chunks whose verdict came from the survey cache.
    pub cache_hits: u64,
    /// Verdicts discarded because an edit or an eviction overtook them.
    pub overtaken: u64,
    /// Reads that failed and were put up for another try.
    pub retries: u64,
    /// Spots taken out of a queue again because of an edit, the border or an exclusion.
    pub withdrawn: u64,
    /// Chunks known to be bad.
    pub bad_chunks: u64,
    /// Chunks given out, or waiting in a cold or hot queue.
    pub given_chunks: u64,
    /// Regions in the survey cache.
    pub survey_pages: usize,
    /// Bytes of the survey cache.
    pub survey_bytes: usize,
    /// Bytes of all run tables, and of the list of regions.
    pub table_bytes: usize,
}

/// The state of one area.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AreaStats {
    /// Chunks that may yet be drawn.
    pub undrawn: u64,
    /// The backlog (L3).
    pub backlog: Depth,
    /// Spots in the cold queue (L2).
    pub cold: usize,
    /// Spots in the hot queue (L1).
    pub hot: usize,
    /// Nothing is left to draw, verify or check: no spot will join the hot queue until something changes.
    pub idle: bool,
    /// What became of the chunks drawn.
    pub tally: Tally,
}

impl Engine {
    /// The counters.
    pub fn stats(&self) -> Stats {
        Stats {
            batches_in_flight: self.flights.len(),
            bad_chunks: self.ledger.bad.covered_count(),
            given_chunks: self.ledger.given.covered_count(),
            survey_pages: self.survey.resident(),
            survey_bytes: self.survey.bytes(),
            table_bytes: self.ledger.bytes()
                + self.lanes.iter().map(Lane::table_bytes).sum::<usize>(),
            ..self.stats
        }
    }

    /// The state of the area of that name.
    pub fn area_stats(&self, name: &str) -> Option<AreaStats> {
        let lane = &self.lanes[self.lane_named(name).ok()?];
        Some(AreaStats {
            undrawn: lane.undrawn(),
            backlog: self.backlog.depth(lane.id)?,
            cold: lane.cold.len(),
            hot: lane.hot.len(),
            idle: self.is_lane_idle(lane),
            tally: lane.tally.clone(),
        })
    }

    /// Whether every area is [idle](AreaStats::idle).
    pub fn is_idle(&self) -> bool {
        self.lanes.iter().all(|lane| self.is_lane_idle(lane))
    }

    fn is_lane_idle(&self, lane: &Lane) -> bool {
        let depth = self.backlog.depth(lane.id).unwrap_or_default();
        lane.undrawn() == 0 && depth.unverified + depth.validated == 0 && lane.cold.is_empty()
    }
}
