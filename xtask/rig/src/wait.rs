//! Waiting for what another thread or process does in its own time.

use std::thread;
use std::time::{Duration, Instant};

/// Returns once `holds` does. Panics after a minute, which no machine should need.
#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never came to hold");
        thread::sleep(Duration::from_millis(20));
    }
}
