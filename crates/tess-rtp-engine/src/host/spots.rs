//! The hot queue: spots that any thread may take.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rtp_survey::Spot;

/// An area's ready spots. Clone it for every thread that hands them out.
///
/// It stays valid, and empty, once its area is removed or its engine dropped.
///
/// ```
/// # use std::time::Duration;
/// # use tess_rtp_engine::{Area, Engine, Queues, Rule, Seed, Site};
/// let mut engine = Engine::new(Site::without_files(Rule::default()))?;
/// let spots = engine.add_area("all", Area::everywhere(), Queues::default(), &mut Seed::new(1))?;
/// let player = std::thread::spawn(move || spots.take_timeout(Duration::from_secs(600)));
/// drop(engine); // no spot will come now, so the wait ends
/// assert_eq!(player.join().unwrap(), None);
/// # Ok::<(), tess_rtp_engine::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Spots(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    queue: Mutex<HotQueue>,
    changed: Condvar,
}

#[derive(Debug, Default)]
pub(crate) struct HotQueue {
    pub(crate) ready: VecDeque<Spot>,
    /// Threads in `take_timeout`. Waking nobody would still cost a system call.
    waiting: usize,
    closed: bool,
}

impl Spots {
    /// Takes the next spot, whose chunk is then given out for good. Allocates nothing and does no I/O.
    /// Returns `None` if none is ready.
    #[inline]
    pub fn take(&self) -> Option<Spot> {
        self.lock().ready.pop_front()
    }

    /// [Takes](Self::take) the next spot, and waits up to `timeout` for one. Another thread must pulse the
    /// engine meanwhile. Returns `None` at once if the area is gone.
    pub fn take_timeout(&self, timeout: Duration) -> Option<Spot> {
        let mut queue = self.lock();
        queue.waiting += 1;
        let is_empty = |queue: &mut HotQueue| queue.ready.is_empty() && !queue.closed;
        let waited = self.0.changed.wait_timeout_while(queue, timeout, is_empty);
        let (mut queue, _) = waited.unwrap_or_else(PoisonError::into_inner);
        queue.waiting -= 1;
        queue.ready.pop_front()
    }

    /// The number of spots ready now.
    pub fn len(&self) -> usize {
        self.lock().ready.len()
    }

    /// Whether no spot is ready now.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn push(&self, spot: Spot) {
        let mut queue = self.lock();
        queue.ready.push_back(spot);
        if queue.waiting > 0 {
            self.0.changed.notify_one();
        }
    }

    /// Empties the queue for good.
    pub(crate) fn close(&self) {
        let mut queue = self.lock();
        queue.ready.clear();
        queue.closed = true;
        self.0.changed.notify_all();
    }

    #[inline]
    pub(crate) fn lock(&self) -> MutexGuard<'_, HotQueue> {
        // No holder can leave the queue half changed.
        self.0.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
