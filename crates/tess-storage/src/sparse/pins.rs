//! Keeping chunks from being evicted.

use core::fmt;

use super::Sparse;
use crate::{ChunkKey, PagedShape, Schema, World};

/// Why a chunk was not pinned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PinError {
    /// The chunk has no page.
    NotResident,
    /// All other pages are pinned, and one must be left for the chunks that are not.
    LastPage,
}

impl fmt::Display for PinError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotResident => "cannot pin a chunk that is not resident",
            Self::LastPage => "cannot pin the last unpinned page of the budget",
        })
    }
}

impl core::error::Error for PinError {}

impl<S: PagedShape, F: Schema, const HAS_STORE: bool> World<S, F, Sparse<HAS_STORE>> {
    /// Keeps a resident chunk from being evicted. Pins add up: each needs its own [`Self::unpin`].
    ///
    /// ```
    /// # use tess_storage::*;
    /// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
    /// # fields! { Terrain: u8 = 0; }
    /// # schema! { struct Ground { terrain: Terrain } }
    /// let mut world = SparseWorld::<Map, Ground>::with_budget(2 * 256); // two pages
    /// let spawn = ChunkKey::new(0);
    /// world.ensure_resident(spawn);
    /// world.pin(spawn)?;
    /// for key in Map::chunks_in(Map::BOUNDS) {
    ///     world.ensure_resident(key);
    ///     assert!(world.is_resident(spawn));
    /// }
    /// # Ok::<(), PinError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the chunk is not resident, or no page would be left for a missing chunk. So
    /// a chunk never fails to come in for want of room.
    pub fn pin(&mut self, key: ChunkKey) -> Result<(), PinError> {
        let slot = self.slot(key).ok_or(PinError::NotResident)? as u32;
        let holds_all = self.capacity() as u64 == self.grid().count();
        let is_last = self.residency.recency.pinned_slots() + 1 == self.capacity();
        if is_last && !holds_all && self.residency.recency.pins(slot) == 0 {
            return Err(PinError::LastPage);
        }
        self.residency.recency.pin(slot);
        Ok(())
    }

    /// Takes back one pin. With its last pin gone, the chunk is the most recently used. Returns
    /// whether it had a pin.
    pub fn unpin(&mut self, key: ChunkKey) -> bool {
        self.slot(key).is_some_and(|slot| self.residency.recency.unpin(slot as u32))
    }

    pub(crate) fn pinned_count(&self) -> usize {
        self.residency.recency.pinned_slots()
    }

    /// Whether the chunk has a pin.
    pub fn is_pinned(&self, key: ChunkKey) -> bool {
        self.slot(key).is_some_and(|slot| self.residency.recency.pins(slot as u32) > 0)
    }
}
