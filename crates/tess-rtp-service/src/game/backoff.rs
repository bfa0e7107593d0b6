//! Trying ever more seldom what costs land and keeps failing.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug)]
pub(super) struct Backoff {
    first: Duration,
    longest: Duration,
    failures: u32,
    until: Instant,
}

impl Backoff {
    /// The pause doubles with each failure in a row. Both are in seconds.
    pub(super) fn new(first: u64, longest: u64) -> Self {
        let [first, longest] = [first, longest].map(Duration::from_secs);
        Self { first, longest, failures: 0, until: Instant::now() }
    }

    pub(super) fn is_due(&self) -> bool {
        Instant::now() >= self.until
    }

    pub(super) fn fail(&mut self) {
        let pause = self.first.saturating_mul(2_u32.saturating_pow(self.failures));
        self.until = Instant::now() + pause.min(self.longest);
        self.failures = self.failures.saturating_add(1);
    }

    pub(super) fn succeed(&mut self) {
        (self.failures, self.until) = (0, Instant::now());
    }
}
