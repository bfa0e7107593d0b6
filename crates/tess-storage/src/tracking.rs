//! A world's metadata by chunk key. The rules themselves are in `tess-meta`.

use alloc::vec::Vec;

use crate::{
    ActiveMask, ChunkCoord, ChunkKey, ChunkMeta, Coord, DirtyMask, DirtyObservation, Field, Has,
    MetaMut, PagedShape, Residency, Schema, TileBox, World,
};

impl<S: PagedShape, F: Schema, R: Residency> World<S, F, R> {
    /// A chunk's masks, bounds, versions and counts.
    #[inline]
    pub fn meta(&self, key: ChunkKey) -> Option<ChunkMeta> {
        self.meta.get(self.slot(key)?)
    }

    /// A chunk's metadata, with every mark and clear.
    ///
    /// ```
    /// # use tess_storage::*;
    /// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
    /// # fields! { Terrain: u8 = 0; }
    /// # schema! { struct Ground { terrain: Terrain } }
    /// const FIRE: ActiveMask = ActiveMask::bit(0);
    ///
    /// let mut world = DenseWorld::<Map, Ground>::new();
    /// let key = Map::chunk_key([2, 2]).unwrap();
    /// world.meta_mut(key).unwrap().mark_active(FIRE);
    /// assert_eq!(world.active_chunks(FIRE), [key]);
    /// ```
    #[inline]
    pub fn meta_mut(&mut self, key: ChunkKey) -> Option<MetaMut<'_>> {
        self.meta.get_mut(self.slot(key)?)
    }

    /// [`Self::meta`], by a position counted in chunks.
    #[inline]
    pub fn meta_at(&self, chunk: impl Into<ChunkCoord>) -> Option<ChunkMeta> {
        self.meta.get(self.residency.slot_at::<S>(chunk.into())?)
    }

    /// [`Self::meta_mut`], by a position counted in chunks.
    #[inline]
    pub fn meta_at_mut(&mut self, chunk: impl Into<ChunkCoord>) -> Option<MetaMut<'_>> {
        self.meta.get_mut(self.residency.slot_at::<S>(chunk.into())?)
    }

    /// Marks one tile dirty with `mask`, and gives its field `T` to write.
    ///
    /// ```
    /// # use tess_storage::*;
    /// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
    /// # fields! { Terrain: u8 = 0; }
    /// # schema! { struct Ground { terrain: Terrain } }
    /// const MESH: DirtyMask = DirtyMask::bit(0);
    ///
    /// let mut world = DenseWorld::<Map, Ground>::new();
    /// *world.edit::<Terrain>([20, 3], MESH).unwrap() = 1;
    /// assert_eq!(world.dirty_chunks(MESH), [Map::chunk_key([1, 0]).unwrap()]);
    /// assert_eq!(world.meta_at([1, 0]).unwrap().dirty_bounds(), TileBox::tile([20, 3]));
    /// ```
    #[inline(always)]
    pub fn edit<T: Field>(
        &mut self,
        tile: impl Into<Coord>,
        mask: DirtyMask,
    ) -> Option<&mut T::Value>
    where
        F: Has<T>,
    {
        let tile = tile.into();
        let (slot, local) = self.locate(tile)?;
        self.mark_slot(slot, mask, TileBox::tile(tile));
        self.value_mut::<T>(slot, local)
    }

    /// Every dirty mark that the world makes itself goes through here or through `apply`.
    #[inline(always)]
    pub(crate) fn mark_slot(&mut self, slot: usize, mask: DirtyMask, tiles: TileBox) {
        self.note_tiles(slot, mask, tiles);
        if let Some(mut meta) = self.meta.get_mut(slot) {
            meta.mark_dirty(mask, tiles);
        }
    }

    /// Call it just before the mark is made.
    #[inline(always)]
    pub(crate) fn note_tiles(&mut self, slot: usize, mask: DirtyMask, tiles: TileBox) {
        if !mask.is_empty() && !self.dirty_tiles.mask().is_empty() {
            core::hint::cold_path();
            self.dirty_tiles.note::<S>(slot, &self.meta, mask, tiles);
        }
    }

    /// Takes a snapshot of a chunk before rebuilding what the bits of `mask` stand for.
    ///
    /// ```
    /// # use tess_storage::*;
    /// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
    /// # fields! { Terrain: u8 = 0; }
    /// # schema! { struct Ground { terrain: Terrain } }
    /// const MESH: DirtyMask = DirtyMask::bit(0);
    ///
    /// let mut world = DenseWorld::<Map, Ground>::new();
    /// *world.edit::<Terrain>([3, 4], MESH).unwrap() = 1;
    /// for key in world.dirty_chunks(MESH) {
    ///     let seen = world.observe_dirty(key, MESH).unwrap();
    ///     // Rebuild the mesh of `seen.bounds()` here.
    ///     assert!(world.clear_dirty_observed(seen));
    /// }
    /// assert_eq!(world.dirty_chunks(MESH), []);
    /// ```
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
        self.residency.append_keys::<S>(self.meta.dirty_slots(mask), &self.meta, out);
    }

    /// Appends [`Self::active_chunks`] to `out`. It allocates only if `out` lacks the capacity.
    pub fn collect_active_chunks(&self, mask: ActiveMask, out: &mut Vec<ChunkKey>) {
        self.residency.append_keys::<S>(self.meta.active_slots(mask), &self.meta, out);
    }
}
