//! The limit on memory above which no more candidates are drawn.

use std::fmt;
use std::time::Duration;

/// Measuring walks the tables, so it is not done in every pulse.
const MEASURE_EVERY: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(crate) struct MemoryLimit {
    pub(crate) bytes: Option<usize>,
    /// The host's measure, in place of the engine's own size.
    pub(crate) gauge: Option<Box<dyn Fn() -> usize + Send + Sync>>,
    next_measure: Duration,
    pub(crate) exceeded: bool,
}

impl MemoryLimit {
    pub(crate) fn is_due(&self, now: Duration) -> bool {
        self.bytes.is_some() && now >= self.next_measure
    }

    pub(crate) fn measure(&mut self, now: Duration, own_bytes: usize) {
        let used = self.gauge.as_ref().map_or(own_bytes, |gauge| gauge());
        self.exceeded = self.bytes.is_some_and(|limit| used > limit);
        self.next_measure = now.saturating_add(MEASURE_EVERY);
    }
}

impl fmt::Debug for MemoryLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MemoryLimit").field("bytes", &self.bytes).finish_non_exhaustive()
    }
}
