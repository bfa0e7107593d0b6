//! The sizes of an area's queues.

use rtp_backlog::Limits;

/// The capacities of an area's three queues, each at least one.
///
/// ```
/// // For an event at which 500 players ask at once.
/// let queues = tess_rtp_engine::Queues::default().backlog(4096).hot(500);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Queues {
    pub(crate) backlog: usize,
    pub(crate) cold: usize,
    pub(crate) hot: usize,
    /// What the hot queue may grow to while it keeps being emptied.
    pub(crate) hot_under_load: usize,
    pub(crate) refill_below: Option<usize>,
}

impl Default for Queues {
    fn default() -> Self {
        Self { backlog: 1024, cold: 64, hot: 32, hot_under_load: 512, refill_below: None }
    }
}

impl Queues {
    /// Sets the number of candidates (default 1,024). The more there are, the more share a region file.
    pub fn backlog(self, capacity: usize) -> Self {
        Self { backlog: capacity.max(1), ..self }
    }

    /// Sets the number of verified spots that wait for the host's check (default 64).
    pub fn cold(self, capacity: usize) -> Self {
        Self { cold: capacity.max(1), ..self }
    }

    /// Sets the number of spots ready to be taken. By default it is 32, and grows to 512 for as long as they
    /// are all taken between one pulse and the next.
    pub fn hot(self, capacity: usize) -> Self {
        Self { hot: capacity.max(1), hot_under_load: capacity.max(1), ..self }
    }

    /// Refills the backlog once it holds fewer candidates than this (default: half its capacity).
    pub fn refill_below(self, candidates: usize) -> Self {
        Self { refill_below: Some(candidates), ..self }
    }

    pub(crate) fn backlog_limits(self) -> Limits {
        self.refill_below.into_iter().fold(Limits::new(self.backlog), Limits::refill_below)
    }
}
