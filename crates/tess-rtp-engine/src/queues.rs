//! The sizes of an area's queues.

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
}

impl Default for Queues {
    fn default() -> Self {
        Self { backlog: 1024, cold: 64, hot: 32 }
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

    /// Sets the number of spots ready to be taken (default 32).
    pub fn hot(self, capacity: usize) -> Self {
        Self { hot: capacity.max(1), ..self }
    }
}
