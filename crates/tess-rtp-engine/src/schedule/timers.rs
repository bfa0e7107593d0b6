//! Things that run out, by the host's clock.

use std::collections::BTreeSet;
use std::time::Duration;

use hashbrown::HashMap;
use rtp_curve::ChunkPos;
use rtp_survey::schedule::Subject;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Timer {
    /// The host's rejection ends.
    Rejection(ChunkPos),
    /// Reading may be tried again.
    Retry(Subject),
}

#[derive(Debug, Default)]
pub(crate) struct Timers {
    deadlines: HashMap<Timer, Duration>,
    order: BTreeSet<(Duration, Timer)>,
}

impl Timers {
    pub(crate) fn set(&mut self, timer: Timer, deadline: Duration) {
        self.cancel(timer);
        self.deadlines.insert(timer, deadline);
        self.order.insert((deadline, timer));
    }

    pub(crate) fn cancel(&mut self, timer: Timer) {
        if let Some(deadline) = self.deadlines.remove(&timer) {
            self.order.remove(&(deadline, timer));
        }
    }

    pub(crate) fn pop_due(&mut self, now: Duration) -> Option<Timer> {
        let (_, timer) = *self.order.first().filter(|(deadline, _)| *deadline <= now)?;
        self.cancel(timer);
        Some(timer)
    }
}
