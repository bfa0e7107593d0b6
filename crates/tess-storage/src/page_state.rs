//! How a page stands to its save.

use crate::{ActiveMask, ChunkMeta, DeltaVersion, DirtyMask, TileBox};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PageState {
    /// It has default tiles, and nothing has been loaded or written yet. The chunk may have a save
    /// that could not be read, so the page is never saved.
    Blank,
    /// It is blank because its save was refused. Passes over all pages leave it so.
    Refused,
    /// The save has these tiles, and the slot's [`SavedMarks`].
    Saved,
    Unsaved,
}

impl PageState {
    pub(crate) fn is_filled(self) -> bool {
        matches!(self, Self::Saved | Self::Unsaved)
    }

    /// Records a write by a pass, which did not ask for this chunk.
    #[inline]
    pub(crate) fn note_pass(&mut self) {
        if *self != Self::Refused {
            *self = Self::Unsaved;
        }
    }
}

/// The part of a chunk's metadata that is saved with its tiles.
#[derive(Clone, Copy, Default)]
pub(crate) struct SavedMarks {
    pub(crate) dirty: DirtyMask,
    pub(crate) active: ActiveMask,
    pub(crate) entities: u32,
    pub(crate) bounds: TileBox,
    pub(crate) version: DeltaVersion,
}

impl SavedMarks {
    pub(crate) fn of(meta: &ChunkMeta) -> Self {
        Self {
            dirty: meta.dirty_mask(),
            active: meta.active_mask(),
            entities: meta.entity_count(),
            bounds: meta.dirty_bounds(),
            version: meta.delta_version(),
        }
    }

    /// Whether a chunk that came back with these marks would have lost none of `meta`'s. One that
    /// comes back dirtier is only rebuilt once more, which is not worth a save.
    pub(crate) fn cover(&self, meta: &ChunkMeta) -> bool {
        let now = Self::of(meta);
        (self.active, self.entities, self.version) == (now.active, now.entities, now.version)
            && self.dirty.contains(now.dirty)
            && self.bounds.union(now.bounds) == self.bounds
    }
}
