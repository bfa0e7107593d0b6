//! What is known about one chunk, and snapshots of it.

use crate::{
    ActiveMask, ChunkKey, ContentVersion, DeltaVersion, DirtyMask, ResidencyGeneration, TileBox,
    TopologyVersion,
};

/// Whether a chunk has work to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum ChunkActivity {
    /// No active bit is set.
    Sleeping,
    /// Some active bit is set.
    Active,
}

/// The metadata of one chunk, as it was when it was read. [`MetaMut`](crate::MetaMut) changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChunkMeta {
    pub(crate) key: ChunkKey,
    pub(crate) generation: Option<ResidencyGeneration>,
    pub(crate) dirty: DirtyMask,
    pub(crate) active: ActiveMask,
    pub(crate) bounds: TileBox,
    pub(crate) content: ContentVersion,
    pub(crate) topology: TopologyVersion,
    pub(crate) delta: DeltaVersion,
    pub(crate) entities: u32,
}

impl ChunkMeta {
    /// The chunk that this describes.
    #[inline]
    pub const fn key(&self) -> ChunkKey {
        self.key
    }

    /// The chunk's residency generation; `None` where chunks are never evicted.
    #[inline]
    pub const fn generation(&self) -> Option<ResidencyGeneration> {
        self.generation
    }

    /// The dirty bits that are set.
    #[inline]
    pub const fn dirty_mask(&self) -> DirtyMask {
        self.dirty
    }

    /// The union of the boxes marked since the chunk was last clean.
    #[inline]
    pub const fn dirty_bounds(&self) -> TileBox {
        self.bounds
    }

    /// The active bits that are set.
    #[inline]
    pub const fn active_mask(&self) -> ActiveMask {
        self.active
    }

    /// Whether any active bit is set.
    #[inline]
    pub const fn activity(&self) -> ChunkActivity {
        if self.active.is_empty() { ChunkActivity::Sleeping } else { ChunkActivity::Active }
    }

    /// How many active bits are set.
    #[inline]
    pub const fn active_category_count(&self) -> u32 {
        self.active.bits().count_ones()
    }

    /// The count last given to [`MetaMut::set_entity_count`](crate::MetaMut::set_entity_count).
    #[inline]
    pub const fn entity_count(&self) -> u32 {
        self.entities
    }

    /// Grows with every dirty mark and content change.
    #[inline]
    pub const fn content_version(&self) -> ContentVersion {
        self.content
    }

    /// Grows with every topology mark and rebuild.
    #[inline]
    pub const fn topology_version(&self) -> TopologyVersion {
        self.topology
    }

    /// The deltas that the chunk's tiles have gone through.
    #[inline]
    pub const fn delta_version(&self) -> DeltaVersion {
        self.delta
    }

    /// Takes a snapshot before rebuilding what the bits of `mask` stand for.
    #[inline]
    pub fn observe_dirty(&self, mask: DirtyMask) -> DirtyObservation {
        DirtyObservation {
            key: self.key,
            generation: self.generation,
            version: self.content,
            mask: self.dirty & mask,
            bounds: self.dirty_bounds(),
        }
    }

    /// Whether the observation is of this chunk, in this generation, with no change of content since.
    #[inline]
    pub fn is_current(&self, observation: DirtyObservation) -> bool {
        observation.key == self.key
            && observation.generation == self.generation
            && observation.version == self.content
    }
}

/// What was dirty in a chunk at one moment. It can clear those bits until the chunk next changes.
///
/// It has a meaning only in the world or table that it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use = "observing alone changes nothing"]
pub struct DirtyObservation {
    key: ChunkKey,
    generation: Option<ResidencyGeneration>,
    version: ContentVersion,
    mask: DirtyMask,
    bounds: TileBox,
}

impl DirtyObservation {
    /// The chunk that was observed.
    #[inline]
    pub const fn key(&self) -> ChunkKey {
        self.key
    }

    /// The chunk's residency generation at the time; `None` where chunks are never evicted.
    #[inline]
    pub const fn generation(&self) -> Option<ResidencyGeneration> {
        self.generation
    }

    /// The chunk's content version at the time.
    #[inline]
    pub const fn content_version(&self) -> ContentVersion {
        self.version
    }

    /// The requested bits that were set.
    #[inline]
    pub const fn mask(&self) -> DirtyMask {
        self.mask
    }

    /// The chunk's dirty bounds at the time, which all its bits share.
    #[inline]
    pub const fn bounds(&self) -> TileBox {
        self.bounds
    }
}
