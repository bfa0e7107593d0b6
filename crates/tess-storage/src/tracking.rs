//! A world's metadata by chunk key. The rules themselves are in `tess-meta`.

use alloc::vec::Vec;

use crate::{
    ActiveMask, ChunkKey, ChunkMeta, Coord, DirtyMask, DirtyObservation, Field, Has, MetaMut,
    PagedShape, Residency, Schema, TileBox, World, layout::PageLen,
};

impl<S: PagedShape, F: Schema, R: Residency> World<S, F, R> {
    /// A chunk's masks, bounds, versions and counts.
    #[inline]
    pub fn meta(&self, key: ChunkKey) -> Option<&ChunkMeta> {
        self.meta.get(self.slot(key)?)
    }

    /// A chunk's metadata, with every mark and clear.
    #[inline]
    pub fn meta_mut(&mut self, key: ChunkKey) -> Option<MetaMut<'_>> {
        self.meta.get_mut(self.slot(key)?)
    }

    /// Marks one tile dirty with `mask`, and gives its field `T` to write.
    #[inline]
    pub fn edit<T: Field>(
        &mut self,
        tile: impl Into<Coord>,
        mask: DirtyMask,
    ) -> Option<&mut T::Value>
    where
        F: Has<T>,
    {
        let tile = tile.into();
        let resolved = S::resolve(tile)?;
        let slot = self.slot(resolved.chunk)?;
        self.meta.get_mut(slot)?.mark_dirty(mask, TileBox::tile(tile));
        S::Len::column_mut::<F, T>(self.pages.get_mut(slot)?).get_mut(resolved.local.index())
    }

    /// Takes a snapshot of a chunk before rebuilding what the bits of `mask` stand for.
    #[inline]
    pub fn observe_dirty(&self, key: ChunkKey, mask: DirtyMask) -> Option<DirtyObservation> {
        Some(self.meta(key)?.observe_dirty(mask))
    }

    /// Clears the observed bits, unless the chunk has changed or been evicted since. Then it clears
    /// nothing and returns `false`: observe and rebuild again.
    #[inline]
    #[must_use = "`false` means that the chunk changed, and nothing was cleared"]
    pub fn clear_dirty_observed(&mut self, observation: DirtyObservation) -> bool {
        self.meta_mut(observation.key())
            .is_some_and(|mut meta| meta.clear_dirty_observed(observation))
    }

    /// The chunks that have any dirty bit of `mask`, in key order.
    pub fn dirty_chunks(&self, mask: DirtyMask) -> Vec<ChunkKey> {
        let mut keys = Vec::new();
        self.collect_dirty_chunks(mask, &mut keys);
        keys
    }

    /// The chunks that have any active bit of `mask`, in key order.
    pub fn active_chunks(&self, mask: ActiveMask) -> Vec<ChunkKey> {
        let mut keys = Vec::new();
        self.collect_active_chunks(mask, &mut keys);
        keys
    }

    /// Appends [`Self::dirty_chunks`] to `out`. It allocates only if `out` lacks the capacity.
    pub fn collect_dirty_chunks(&self, mask: DirtyMask, out: &mut Vec<ChunkKey>) {
        self.collect_keys(self.meta.dirty_slots(mask), out);
    }

    /// Appends [`Self::active_chunks`] to `out`. It allocates only if `out` lacks the capacity.
    pub fn collect_active_chunks(&self, mask: ActiveMask, out: &mut Vec<ChunkKey>) {
        self.collect_keys(self.meta.active_slots(mask), out);
    }

    #[inline]
    fn collect_keys(&self, slots: impl Iterator<Item = usize>, out: &mut Vec<ChunkKey>) {
        // `for_each` runs the nested iterators as plain loops, which `extend` does not.
        if R::SLOT_IS_KEY {
            slots.for_each(|slot| out.push(ChunkKey::new(slot as u64)));
        } else {
            let (start, meta) = (out.len(), self.meta.as_slice());
            slots.for_each(|slot| out.push(meta[slot].key()));
            out[start..].sort_unstable();
        }
    }
}
