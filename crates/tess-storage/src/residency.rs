//! What differs between the kinds of world: which chunks have a page, and in which slot.

use alloc::vec::Vec;

use crate::{ChunkCoord, ChunkKey, Coord, LocalTileId, MetaTable, Shape, grid::ChunkGrid};

/// Which chunks have a page: all of the shape ([`Dense`](crate::Dense)), all within bounds chosen at
/// run time ([`Bounded`](crate::Bounded)), or those that fit a budget ([`Sparse`](crate::Sparse)).
/// The trait is sealed.
pub trait Residency: SlotMap {}

/// A [`Residency`] in which every chunk in bounds has a page.
pub trait AllResident: Residency {}

/// Maps chunks to the slots of a world's pages and metadata.
pub trait SlotMap: Send + Sync + 'static {
    /// Whether every chunk is resident in the slot that has the number of its key.
    const SLOT_IS_KEY: bool;
    /// Whether a slot can be free.
    const EVICTS: bool;
    /// Whether a store keeps the chunks, so that no other save counts as one.
    const HAS_STORE: bool = false;

    fn slot<S: Shape>(&self, key: ChunkKey) -> Option<usize>;

    #[inline]
    fn slot_at<S: Shape>(&self, chunk: ChunkCoord) -> Option<usize> {
        self.slot::<S>(S::chunk_key(chunk)?)
    }

    #[inline]
    fn locate<S: Shape>(&self, tile: Coord) -> Option<(usize, LocalTileId)> {
        let tile = S::resolve(tile)?;
        Some((self.slot::<S>(tile.chunk)?, tile.local))
    }

    /// The chunks that are in bounds, if they are not all those of the shape.
    fn bounds(&self) -> Option<ChunkGrid>;

    /// Appends the keys of `slots`, which ascend, in key order.
    fn append_keys<S: Shape>(
        &self,
        slots: impl Iterator<Item = usize> + Clone,
        meta: &MetaTable,
        out: &mut Vec<ChunkKey>,
    );

    /// The occupied slots among the first `filled`, the least recently used first.
    fn slots_by_use(&self, filled: usize) -> impl Iterator<Item = usize> {
        0..filled
    }

    fn allocated_bytes(&self) -> usize {
        0
    }

    fn duplicate(&self) -> Self
    where
        Self: Sized;

    /// Makes the map and its metadata copies of others, in the memory that they have if it fits.
    fn copy_from(&mut self, meta: &mut MetaTable, (source, source_meta): (&Self, &MetaTable))
    where
        Self: Sized,
    {
        *self = source.duplicate();
        meta.clone_from(source_meta);
    }
}

/// The chunk in a slot, or `None` if the slot is free.
#[inline]
pub(crate) fn occupant<R: SlotMap>(slot: usize, meta: &MetaTable) -> Option<ChunkKey> {
    let generation = meta.get(slot)?.generation();
    (!R::EVICTS || generation.is_some()).then(|| key_in::<R>(slot, meta))
}

/// The chunk in a slot that is not free.
#[inline]
pub(crate) fn key_in<R: SlotMap>(slot: usize, meta: &MetaTable) -> ChunkKey {
    if R::SLOT_IS_KEY { ChunkKey::new(slot as u64) } else { key_of(slot, meta) }
}

/// The chunk that a slot of the table was last given to.
#[inline]
pub(crate) fn key_of(slot: usize, meta: &MetaTable) -> ChunkKey {
    meta.get(slot).map(|meta| meta.key()).unwrap_or_default()
}
