//! The engine's counters.

use rtp_backlog::Depth;
use rtp_curve::RegionPos;
use rtp_survey::Tally;

/// What one pulse did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Pulse {
    /// Batches that came back from the workers.
    pub settled: usize,
    /// Spots that joined a hot queue.
    pub promoted: usize,
    /// Candidates that joined a backlog.
    pub drawn: usize,
    /// The first region file that was handed to the workers.
    pub dispatched: Option<RegionPos>,
    /// Batches that were handed to the workers, each of one region file.
    pub batches: usize,
}

/// Counters of the whole engine since it started, and its present size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Stats {
    /// Batches handed to the workers, each of one region file.
    pub batches: u64,
    /// Batches with the workers now.
    pub batches_in_flight: usize,
    /// Chunks that a worker read and judged: the verdict cache's misses.
    pub chunks_read: u64,
    /// Chunks whose verdict came from the verdict cache.
    pub cache_hits: u64,
    /// Verdicts discarded because an edit or an eviction overtook them.
    pub overtaken: u64,
    /// Reads that failed and were tried again.
    pub retries: u64,
    /// Spots taken out of a queue again because of an edit, the border or an exclusion.
    pub withdrawn: u64,
    /// Chunks known to be bad.
    pub bad_chunks: u64,
    /// Chunks given out, or waiting in a cold or hot queue.
    pub given_chunks: u64,
    /// Regions in the verdict cache.
    pub survey_pages: usize,
    /// Bytes of the verdict cache.
    pub survey_bytes: usize,
    /// Bytes of all run tables, and of the list of regions.
    pub table_bytes: usize,
    /// No candidates are drawn, because the [memory limit](crate::EngineBuilder::memory_limit) is exceeded.
    pub over_memory_limit: bool,
}

/// The state of one area.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
