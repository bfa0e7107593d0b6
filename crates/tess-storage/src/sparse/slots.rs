//! The bookkeeping of a sparse world's slots.

use alloc::vec::Vec;
use core::fmt;

use super::{directory::Directory, key_order::KeyOrder, recency::Recency};
use crate::{
    ChunkKey, MetaTable, Residency, ResidencyGeneration, Shape,
    error::reserved,
    grid::ChunkGrid,
    residency::{SlotMap, key_of},
};

/// The [`Residency`] of a [`SparseWorld`](crate::SparseWorld), or with `HAS_STORE` of a
/// [`Resident`](crate::Resident) one.
pub struct Sparse<const HAS_STORE: bool = false> {
    pub(super) directory: Directory,
    pub(super) recency: Recency,
    pub(super) key_order: KeyOrder,
    /// Slots that `evict` emptied. Their metadata has no generation.
    pub(super) free: Vec<u32>,
    pub(super) next_generation: ResidencyGeneration,
    bounds: Option<ChunkGrid>,
}

impl<const HAS_STORE: bool> Sparse<HAS_STORE> {
    pub(super) fn new<S: Shape>(slots: usize, bounds: ChunkGrid) -> Option<Self> {
        Some(Self {
            recency: Recency::new(u32::try_from(slots).ok()?).ok()?,
            directory: Directory::new(slots, S::CHUNK_COUNT).ok()?,
            key_order: KeyOrder::new(slots).ok()?,
            free: reserved(slots).ok()?,
            next_generation: ResidencyGeneration::FIRST,
            bounds: (bounds != ChunkGrid::whole::<S>()).then_some(bounds),
        })
    }
}

impl<const HAS_STORE: bool> Residency for Sparse<HAS_STORE> {}

impl<const HAS_STORE: bool> SlotMap for Sparse<HAS_STORE> {
    const SLOT_IS_KEY: bool = false;
    const EVICTS: bool = true;
    const HAS_STORE: bool = HAS_STORE;

    #[inline]
    fn slot<S: Shape>(&self, key: ChunkKey) -> Option<usize> {
        Some(self.directory.get(key)? as usize)
    }

    #[inline]
    fn bounds(&self) -> Option<ChunkGrid> {
        self.bounds
    }

    #[inline]
    fn append_keys<S: Shape>(
        &self,
        slots: impl Iterator<Item = usize> + Clone,
        meta: &MetaTable,
        out: &mut Vec<ChunkKey>,
    ) {
        self.key_order.append(slots, meta, &self.directory, out);
    }

    fn slots_by_use(&self, _: usize) -> impl Iterator<Item = usize> {
        self.recency.slots().map(|slot| slot as usize)
    }

    fn allocated_bytes(&self) -> usize {
        self.directory.allocated_bytes()
            + self.recency.allocated_bytes()
            + self.key_order.allocated_bytes()
            + self.free.capacity() * size_of::<u32>()
    }

    fn duplicate(&self) -> Self {
        let mut free = Vec::with_capacity(self.free.capacity());
        free.extend_from_slice(&self.free);
        let key_order = KeyOrder::new(free.capacity()).expect("memory for the clone");
        Self {
            directory: self.directory.clone(),
            recency: self.recency.clone(),
            key_order,
            free,
            ..*self
        }
    }

    /// A chunk keeps its generation if it stays in its slot. Any other gets a new one.
    fn copy_from(&mut self, meta: &mut MetaTable, (source, source_meta): (&Self, &MetaTable)) {
        let mut next = self.next_generation.max(source.next_generation);
        if meta.slot_count() == source_meta.slot_count() {
            self.directory.copy_from(&source.directory);
            self.recency.copy_from(&source.recency);
            (0..self.free.capacity()).for_each(|slot| self.key_order.forget(slot));
            self.free.clone_from(&source.free);
            self.bounds = source.bounds;
        } else {
            *self = source.duplicate();
        }
        for slot in source.recency.slots() {
            let (old, new) = (meta.get(slot as usize), key_of(slot as usize, source_meta));
            let kept = old.filter(|old| old.key() == new).and_then(|old| old.generation());
            let generation = kept.unwrap_or(next);
            next = next.max(generation.next());
            self.recency.set_generation(slot, generation);
        }
        self.next_generation = next;
        meta.clone_from(source_meta);
        for slot in source.recency.slots() {
            if let Some(mut meta) = meta.get_mut(slot as usize) {
                meta.set_generation(self.recency.generation(slot));
            }
        }
    }
}

impl<const HAS_STORE: bool> fmt::Debug for Sparse<HAS_STORE> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sparse").finish_non_exhaustive()
    }
}
