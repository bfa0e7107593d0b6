//! Deltas, undos and rollbacks of a streamed world.

use alloc::collections::BTreeSet;
use core::fmt;

use super::{Resident, Store, StreamError, StreamedWorld};
use crate::{ChunkKey, Delta, DirtyMask, PagedShape, StorableSchema, TileBox, Undo};

/// All of a [`StreamedWorld`] at one moment: its resident chunks, and a clone of its store.
pub struct Snapshot<S: PagedShape, F: StorableSchema, St> {
    resident: Resident<S, F>,
    store: St,
    unsent: BTreeSet<ChunkKey>,
}

impl<S: PagedShape, F: StorableSchema, St> fmt::Debug for Snapshot<S, F, St> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot").field("resident", &self.resident).finish_non_exhaustive()
    }
}

impl<S: PagedShape, F: StorableSchema, St: Store> StreamedWorld<S, F, St> {
    /// Makes `mask` stand for "not sent yet", as [`World::track_deltas`](crate::World::track_deltas)
    /// does.
    #[must_use]
    pub fn tracking_deltas(mut self, mask: DirtyMask) -> Self {
        self.resident.track_deltas(mask);
        self
    }

    /// Calls `send` with a delta of each chunk that has marked tiles, also if it has been evicted
    /// since.
    ///
    /// # Errors
    ///
    /// If an evicted chunk cannot come back. The next call sends what this one did not.
    ///
    /// # Panics
    ///
    /// Unless the world is [tracking deltas](Self::tracking_deltas).
    #[track_caller]
    pub fn send_deltas(
        &mut self,
        mut send: impl FnMut(Delta),
    ) -> Result<(), StreamError<St::Error>> {
        loop {
            self.resident.take_deltas().into_iter().for_each(&mut send);
            let Some(&key) = self.unsent.first() else { return Ok(()) };
            self.fetch(key)?;
            self.unsent.remove(&key);
        }
    }

    /// [`World::apply_delta`](crate::World::apply_delta), which first loads the chunk.
    ///
    /// # Errors
    ///
    /// Those of [`Self::get`], and if the delta is refused.
    pub fn apply_delta(
        &mut self,
        delta: &Delta,
        mask: DirtyMask,
    ) -> Result<(), StreamError<St::Error>> {
        self.fetch(self.key(delta.chunk())?)?;
        self.resident.apply_delta(delta, mask).map_err(|error| StreamError::Change(error.into()))
    }

    /// [`World::record`](crate::World::record), which first loads the box.
    ///
    /// # Errors
    ///
    /// Those of [`Self::load`]. Then `edit` is not run.
    pub fn record(
        &mut self,
        tiles: TileBox,
        edit: impl FnOnce(&mut Resident<S, F>),
    ) -> Result<Undo<S, F>, StreamError<St::Error>> {
        Ok(self.load(tiles)?.record(tiles, edit).expect("the box has just been made resident"))
    }

    /// [`World::undo`](crate::World::undo), which first loads the chunks.
    ///
    /// # Errors
    ///
    /// Those of [`Self::load`], and if a tile is not as the edit left it. No tile is then changed.
    pub fn undo(
        &mut self,
        undo: &Undo<S, F>,
        mask: DirtyMask,
    ) -> Result<Undo<S, F>, StreamError<St::Error>> {
        undo.chunks().try_for_each(|chunk| self.key(chunk).map(drop))?;
        self.fetch_all(undo.chunks().filter_map(S::chunk_key), undo.chunks().len() as u64)?;
        self.resident.undo(undo, mask).map_err(|error| StreamError::Change(error.into()))
    }
}

impl<S: PagedShape, F: StorableSchema, St: Store + Clone> StreamedWorld<S, F, St> {
    /// A copy to [go back to](Self::roll_back). The store's clone must have pages of its own, as
    /// that of a [`MemoryStore`](crate::MemoryStore) has.
    pub fn snapshot(&self) -> Snapshot<S, F, St> {
        let Self { resident, store, unsent, .. } = self;
        Snapshot { resident: resident.clone(), store: store.clone(), unsent: unsent.clone() }
    }

    /// Puts every chunk back as it was, and marks the resident ones dirty with `mask`.
    pub fn roll_back(&mut self, snapshot: &Snapshot<S, F, St>, mask: DirtyMask) {
        self.store.clone_from(&snapshot.store);
        self.unsent.clone_from(&snapshot.unsent);
        self.resident.roll_back(&snapshot.resident, mask);
    }
}
