//! The connections that have not shown the token. The oldest gives way when there is no room for a new one.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock, Weak};

use tokio::sync::OwnedSemaphorePermit;
use tokio::task::AbortHandle;

/// A connection's place among those of the clients, once it has shown the token.
pub(super) type Place = Arc<OnceLock<OwnedSemaphorePermit>>;

#[derive(Debug, Default)]
pub(super) struct Strangers(VecDeque<(AbortHandle, Weak<OnceLock<OwnedSemaphorePermit>>)>);

impl Strangers {
    pub(super) fn add(&mut self, task: AbortHandle, place: &Place) {
        self.0.push_back((task, Arc::downgrade(place)));
    }

    /// Closes the oldest, up to so many.
    pub(super) fn close(&mut self, count: usize) {
        self.0.retain(|(_, place)| place.upgrade().is_some_and(|place| place.get().is_none()));
        self.0.drain(..count.min(self.0.len())).for_each(|(task, _)| task.abort());
    }
}
