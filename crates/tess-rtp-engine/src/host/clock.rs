//! The host's time.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// The time by which budgets, rejections and timeouts run: a [`SystemClock`], or a closure that returns a
/// [`Duration`].
pub trait Clock {
    /// The time since any fixed moment. It must never go back.
    fn now(&self) -> Duration;
}

/// The system's monotonic clock.
#[derive(Clone, Copy, Debug, Default)]
pub struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Duration {
        static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
        ORIGIN.elapsed()
    }
}

impl<F: Fn() -> Duration> Clock for F {
    fn now(&self) -> Duration {
        self()
    }
}
