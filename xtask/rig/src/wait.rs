//! Waiting for what another thread or process does in its own time.

use std::thread;
use std::time::{Duration, Instant};

/// Returns once `holds` does. Panics after a minute, which no machine should need.
#[track_caller]
pub fn eventually(holds: impl FnMut() -> bool) {
    assert!(within(Duration::from_secs(60), holds), "it never came to hold");
}

/// Waits until `holds` does, or the time is up. Returns which.
pub(crate) fn within(time: Duration, mut holds: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !holds() {
        if start.elapsed() > time {
            return false;
        }
        thread::sleep(Duration::from_millis(20));
    }
    true
}
