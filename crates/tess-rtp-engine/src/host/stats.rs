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
    /// Steps of drawing and promoting, with those that found nothing. If there were any, more may be left.
    pub steps: usize,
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

impl Pulse {
    pub(crate) fn add(&mut self, other: Self) {
        self.settled += other.settled;
        self.promoted += other.promoted;
        self.drawn += other.drawn;
        self.steps += other.steps;
        self.dispatched = self.dispatched.or(other.dispatched);
        self.batches += other.batches;
    }
}

impl Stats {
    /// Adds the counters of another engine with the same chunks given out.
    pub(crate) fn plus(self, other: Self) -> Self {
        Self {
            batches: self.batches + other.batches,
            batches_in_flight: self.batches_in_flight + other.batches_in_flight,
            chunks_read: self.chunks_read + other.chunks_read,
            cache_hits: self.cache_hits + other.cache_hits,
            overtaken: self.overtaken + other.overtaken,
            retries: self.retries + other.retries,
            withdrawn: self.withdrawn + other.withdrawn,
            bad_chunks: self.bad_chunks + other.bad_chunks,
            given_chunks: other.given_chunks,
            survey_pages: self.survey_pages + other.survey_pages,
            survey_bytes: self.survey_bytes + other.survey_bytes,
            table_bytes: self.table_bytes + other.table_bytes,
            over_memory_limit: self.over_memory_limit || other.over_memory_limit,
        }
    }
}

/// The state of one area.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct AreaStats {
    /// Chunks that may yet be drawn.
    pub undrawn: u64,
    /// The backlog.
    pub backlog: Depth,
    /// Spots in the cold queue.
    pub cold: usize,
    /// Spots that are ready to be taken.
    pub hot: usize,
    /// Nothing is left to draw, verify or check: no spot will join the hot queue until something changes.
    pub idle: bool,
    /// What became of the chunks drawn.
    pub tally: Tally,
}
