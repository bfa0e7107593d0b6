//! What a sparse world tells its caller about residency.

use crate::{ActiveMask, ChunkKey, DirtyMask, ResidencyGeneration};

/// Whether a chunk has a page, and if not, whether it could.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum ChunkStatus {
    /// It has a page.
    Resident,
    /// It is in bounds, and has no page.
    Missing,
    /// The world has no such chunk.
    OutOfBounds,
}

/// A resident chunk and its generation, in the world that gave the handle. Once that chunk is
/// evicted, the handle is never valid again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ResidencyHandle {
    pub(super) key: ChunkKey,
    pub(super) generation: ResidencyGeneration,
}

impl ResidencyHandle {
    /// The chunk.
    #[inline]
    pub const fn key(&self) -> ChunkKey {
        self.key
    }

    /// The generation that the chunk got when it was made resident.
    #[inline]
    pub const fn generation(&self) -> ResidencyGeneration {
        self.generation
    }
}

/// What it took to make a chunk resident.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Admission {
    pub(super) handle: ResidencyHandle,
    pub(super) fresh: bool,
    pub(super) evicted: Option<Eviction>,
}

impl Admission {
    /// A handle that is valid until the chunk is evicted.
    #[inline]
    pub const fn handle(&self) -> ResidencyHandle {
        self.handle
    }

    /// Whether the chunk's page is yet to be filled: load or generate it now.
    #[inline]
    pub const fn is_fresh(&self) -> bool {
        self.fresh
    }

    /// The chunk that had to make room.
    #[inline]
    pub const fn evicted(&self) -> Option<Eviction> {
        self.evicted
    }
}

/// A chunk that lost its page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Eviction {
    pub(super) key: ChunkKey,
    pub(super) dirty: DirtyMask,
    pub(super) active: ActiveMask,
    pub(super) entities: u32,
    pub(super) unsaved: bool,
}

impl Eviction {
    /// The chunk.
    #[inline]
    pub const fn key(&self) -> ChunkKey {
        self.key
    }

    /// Whether it was [unsaved](crate::World::is_unsaved), so that its changes are lost unless you
    /// saved them as it went.
    #[inline]
    pub const fn was_unsaved(&self) -> bool {
        self.unsaved
    }

    /// The active bits that it had.
    #[inline]
    pub const fn active_mask(&self) -> ActiveMask {
        self.active
    }

    /// The entity count that it had.
    #[inline]
    pub const fn entity_count(&self) -> u32 {
        self.entities
    }

    /// The dirty bits that it had.
    #[inline]
    pub const fn dirty_mask(&self) -> DirtyMask {
        self.dirty
    }

    /// Whether it had any dirty bit.
    #[inline]
    pub const fn was_dirty(&self) -> bool {
        !self.dirty.is_empty()
    }
}
