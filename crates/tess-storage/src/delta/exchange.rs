//! Taking deltas from one world, and applying them to another.

use alloc::vec::Vec;

use super::bytes::{Delta, fingerprint};
use crate::{
    ChunkCoord, ChunkKey, DirtyMask, LoadError, LocalTileId, PagedShape, Residency, StorableSchema,
    TileBox, World,
    dirty_tiles::DirtyTiles,
    save::{
        columns::{Encoded, Runs},
        fields::Layout,
    },
};

impl<S: PagedShape, F: StorableSchema, R: Residency> World<S, F, R> {
    /// Makes `mask` stand for "not sent yet", and keeps a list of the tiles that are marked with it.
    /// That allocates one bit for each tile.
    ///
    /// A mark through [`Self::meta_mut`] is not listed, and makes the next delta hold the chunk's
    /// whole dirty bounds. A write that marks nothing is not sent.
    pub fn track_deltas(&mut self, mask: DirtyMask) {
        self.dirty_tiles = DirtyTiles::new::<S>(mask, self.slot_count());
    }

    /// A delta of the marked tiles of each chunk that has some, in key order. It clears their bit.
    ///
    /// ```
    /// # use tess_storage::*;
    /// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
    /// # fields! { Terrain: u8 = 0; }
    /// # schema! { struct Ground { terrain: Terrain } }
    /// const MESH: DirtyMask = DirtyMask::bit(0);
    /// const SEND: DirtyMask = DirtyMask::bit(1);
    ///
    /// let [mut server, mut client] = [(); 2].map(|()| DenseWorld::<Map, Ground>::new());
    /// server.track_deltas(SEND);
    /// *server.edit::<Terrain>([20, 3], SEND).unwrap() = 7;
    ///
    /// for delta in server.take_deltas() {
    ///     let packet: &[u8] = delta.as_bytes();
    ///     client.apply_delta(&Delta::from_bytes(packet)?, MESH)?;
    /// }
    /// assert_eq!(client[(Terrain, [20, 3])], 7);
    /// # Ok::<(), LoadError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// Unless [`Self::track_deltas`] has been given a bit.
    #[must_use = "the tiles now count as sent"]
    #[track_caller]
    pub fn take_deltas(&mut self) -> Vec<Delta> {
        let mask = self.dirty_tiles.mask();
        assert!(!mask.is_empty(), "call `track_deltas` before `take_deltas`");
        let (keys, world) = (self.dirty_chunks(mask), fingerprint::<S, F>());
        keys.into_iter().filter_map(|key| self.take_delta(key, world)).collect()
    }

    fn take_delta(&mut self, key: ChunkKey, world: u32) -> Option<Delta> {
        let slot = self.slot(key)?;
        let runs = self.dirty_tiles.runs::<S>(slot, &self.meta.get(slot)?);
        let delta = Delta::new(self.page(slot)?, &runs, world);
        let mut meta = self.meta.get_mut(slot)?;
        meta.clear_dirty(self.dirty_tiles.mask());
        meta.set_delta_version(delta.version());
        Some(delta)
    }

    /// Writes the tiles of a delta, and marks them dirty with `mask`.
    ///
    /// A world that joins late, or has missed a delta, loads the chunk's [page](Self::load_page) and
    /// goes on from there.
    ///
    /// # Errors
    ///
    /// If the delta is of another schema or chunk extent, or its chunk is out of bounds, not
    /// resident or not at the delta's [base](Delta::base). The world is then unchanged.
    pub fn apply_delta(&mut self, delta: &Delta, mask: DirtyMask) -> Result<(), LoadError> {
        let ((runs, bytes), chunk) = (delta.open::<S, F>()?, delta.chunk());
        let slot = self.resident_slot(chunk)?;
        let (base, current) = (delta.base(), self.meta_in(slot).delta_version());
        if base != current {
            return Err(LoadError::OutOfOrder { chunk, base, current });
        }
        self.write_runs(slot, &runs, bytes, mask)
            .map_err(|field| LoadError::InvalidValue { field, chunk })?;
        if let Some(mut meta) = self.meta.get_mut(slot) {
            meta.set_delta_version(delta.version());
        }
        Ok(())
    }

    pub(super) fn resident_slot(&self, chunk: ChunkCoord) -> Result<usize, LoadError> {
        let key = S::chunk_key(chunk).filter(|&key| self.contains(key));
        let key = key.ok_or(LoadError::OutOfBounds(chunk))?;
        self.slot(key).ok_or(LoadError::NotResident(key))
    }

    /// Writes and marks all of the tiles, or none. The error is a field with an invalid value.
    pub(super) fn write_runs(
        &mut self,
        slot: usize,
        runs: &Runs,
        bytes: &[u8],
        mask: DirtyMask,
    ) -> Result<(), &'static str> {
        let tiles = Encoded { layout: &Layout::Current, runs, bytes };
        tiles.decode::<S, F>(None)?;
        tiles.decode::<S, F>(self.columns_mut(slot))?;

        let (key, width) = (self.meta_in(slot).key(), S::CHUNK.x as usize);
        let tile = |id: usize| S::coord(key, LocalTileId::new(id as u32)).expect("in the chunk");
        for run in runs {
            for row in run.start / width..run.end.div_ceil(width) {
                let (start, end) = (run.start.max(row * width), run.end.min((row + 1) * width));
                self.mark_slot(slot, mask, TileBox::spanning(tile(start), tile(end - 1)));
            }
        }
        if let Some(mut meta) = self.meta.get_mut(slot).filter(|_| mask.is_empty()) {
            meta.mark_content_changed();
        }
        Ok(())
    }
}
