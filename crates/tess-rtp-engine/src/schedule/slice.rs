//! The time of one pulse, and how it is kept.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use crate::host::clock::Clock;

pub(crate) struct Slice<'a, C: ?Sized> {
    clock: &'a C,
    deadline: Duration,
}

impl<'a, C: Clock + ?Sized> Slice<'a, C> {
    pub(crate) fn new(clock: &'a C, deadline: Duration) -> Self {
        Self { clock, deadline }
    }

    /// Repeats `step` until it returns false or the time is up. It runs at least once, so that no
    /// stage starves however small the budget is.
    pub(crate) fn repeat(&self, mut step: impl FnMut() -> bool) {
        while step() && self.clock.now() < self.deadline {}
    }
}

/// Puts a pulse ahead of the workers.
///
/// Where no core is idle, the system often runs a worker that was just woken in place of the thread
/// that woke it, and for milliseconds. So a worker offers its core back while a pulse lasts.
#[derive(Clone, Debug, Default)]
pub(crate) struct RightOfWay(Arc<AtomicBool>);

impl RightOfWay {
    /// For a pulse, which has it until the result is dropped.
    pub(crate) fn take(&self) -> Held {
        self.0.store(true, Ordering::Relaxed);
        Held(self.clone())
    }

    pub(crate) fn is_taken(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// For a worker, before each job. With a core to itself it goes on at once.
    pub(crate) fn give(&self) {
        if self.is_taken() {
            thread::yield_now();
        }
    }
}

pub(crate) struct Held(RightOfWay);

impl Drop for Held {
    fn drop(&mut self) {
        self.0.0.store(false, Ordering::Relaxed);
    }
}
