//! Reading the engine's counters.

use super::Engine;
use crate::host::stats::{AreaStats, Stats};
use crate::schedule::area_queues::AreaQueues;

/// An entry, its place in the index, and the slack of both.
const QUEUE_ENTRY_BYTES: usize = 256;

impl Engine {
    /// The counters.
    pub fn stats(&self) -> Stats {
        Stats {
            batches_in_flight: self.in_progress.len(),
            bad_chunks: self.tables.bad.covered_count(),
            given_chunks: self.tables.given.covered_count(),
            survey_pages: self.cache.resident(),
            survey_bytes: self.cache.bytes(),
            table_bytes: self.tables.bytes()
                + self.areas.iter().map(AreaQueues::table_bytes).sum::<usize>(),
            over_memory_limit: self.memory.exceeded,
            ..self.stats
        }
    }

    /// The verdict cache, the tables and the spots in the queues.
    pub(super) fn own_bytes(&self) -> usize {
        let queued = |area: &AreaQueues| {
            let depth = self.backlog.depth(area.id).unwrap_or_default();
            depth.unverified + depth.validated + area.cold.len() + area.hot.len()
        };
        let stats = self.stats();
        let entries: usize = self.areas.iter().map(queued).sum();
        stats.survey_bytes + stats.table_bytes + entries * QUEUE_ENTRY_BYTES
    }

    /// The state of the area of that name.
    pub fn area_stats(&self, name: &str) -> Option<AreaStats> {
        Some(self.stats_of(self.area_named(name).ok()?))
    }

    pub(crate) fn stats_of(&self, at: usize) -> AreaStats {
        let area = &self.areas[at];
        let backlog = self.backlog.depth(area.id).unwrap_or_default();
        AreaStats {
            undrawn: area.undrawn(),
            backlog,
            cold: area.cold.len(),
            hot: if area.is_on_demand() { backlog.validated } else { area.hot.len() },
            idle: self.is_area_idle(area),
            tally: area.tally.clone(),
        }
    }

    /// Whether every area is [idle](AreaStats::idle).
    pub fn is_idle(&self) -> bool {
        self.areas.iter().all(|area| self.is_area_idle(area))
    }

    pub(crate) fn is_area_idle(&self, area: &AreaQueues) -> bool {
        let depth = self.backlog.depth(area.id).unwrap_or_default();
        area.undrawn() == 0 && depth.unverified + depth.validated == 0 && area.cold.is_empty()
    }
}
