//! The hot queue: spots that any thread may take.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::Spot;

/// An area's ready spots. Clone it for every thread that hands them out.
///
/// It stays valid, and empty, once its area is removed or its engine dropped.
#[derive(Clone, Debug, Default)]
pub struct Spots(Arc<Mutex<VecDeque<Spot>>>);

impl Spots {
    /// Takes the next spot, whose chunk is then given out for good. Allocates nothing and does no I/O.
    #[inline]
    pub fn take(&self) -> Option<Spot> {
        self.lock().pop_front()
    }

    /// The number of spots ready now.
    pub fn len(&self) -> usize {
        self.lock().len()
    }

    /// Whether no spot is ready now.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub(super) fn lock(&self) -> MutexGuard<'_, VecDeque<Spot>> {
        // No holder can leave the queue half changed.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
