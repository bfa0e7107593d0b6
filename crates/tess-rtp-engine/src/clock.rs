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

/// **Deprecated:** pass [`SystemClock`]. Any instant stands for that clock, whatever its value.
impl Clock for Instant {
    fn now(&self) -> Duration {
        // Some hosts pass one instant for ever, and some a new one on each tick. Going by the value would
        // stop the time for one of the two.
        SystemClock.now()
    }
}

impl<F: Fn() -> Duration> Clock for F {
    fn now(&self) -> Duration {
        self()
    }
}
