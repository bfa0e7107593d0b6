//! Saving and loading all of a world that is resident.

use alloc::vec::Vec;

use super::{
    LoadError, columns,
    frame::{Kind, Reader, Writer},
};
use crate::{
    ActiveMask, Bounded, BoundsError, ChunkCoord, ChunkKey, Dense, DirtyMask, PagedShape,
    Residency, Sparse, StorableSchema, TileBox, World, grid::ChunkGrid,
};

const BOX_BYTES: usize = 48;
/// What comes before a chunk's tiles: its position, both masks, the entity count and the dirty bounds.
const CHUNK_HEADER_BYTES: usize = 24 + 12 + BOX_BYTES;

/// A save whose count of chunks is known to match its length.
struct Saved<'a> {
    bounds: TileBox,
    chunks: u64,
    reader: Reader<'a>,
}

impl Saved<'_> {
    /// With all chunks there, the world takes memory in proportion to the bytes.
    fn complete<S: PagedShape>(self) -> Result<Self, LoadError> {
        let expected = ChunkGrid::checked::<S>(self.bounds)?.count();
        if self.chunks < expected {
            return Err(LoadError::MissingChunks { saved: self.chunks, expected });
        }
        Ok(self)
    }
}

impl<S: PagedShape, F: StorableSchema, R: Residency> World<S, F, R> {
    const RECORD_BYTES: usize = CHUNK_HEADER_BYTES + columns::byte_size::<S, F>();

    /// The world's bounds and resident chunks, for `from_bytes`.
    ///
    /// With each chunk's tiles go its masks, dirty bounds and entity count, and a sparse world keeps
    /// its order of use. Versions, generations and pins start afresh.
    ///
    /// ```
    /// # use tess_storage::*;
    /// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
    /// # fields! { Terrain: u8 = 0; }
    /// # schema! { struct Ground { terrain: Terrain } }
    /// let mut world = DenseWorld::<Map, Ground>::new();
    /// world[(Terrain, [20, 3])] = 7;
    /// let bytes = world.to_bytes();
    ///
    /// let loaded = DenseWorld::<Map, Ground>::from_bytes(&bytes)?;
    /// assert_eq!(loaded[(Terrain, [20, 3])], 7);
    /// assert!(DenseWorld::<Map, Ground>::from_bytes(&bytes[..100]).is_err());
    /// # Ok::<(), LoadError>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        let slots = || self.residency.slots_by_use(self.pages.len());
        let (schema, count) = (columns::describe::<F>(), slots().count());
        let body_bytes = BOX_BYTES + size_of::<u64>() + count * Self::RECORD_BYTES;
        let mut writer = Writer::new(Kind::World, &schema, S::CHUNK, body_bytes);
        writer.put_box(self.bounds());
        writer.put(count as u64);
        for slot in slots() {
            let meta = &self.meta.as_slice()[slot];
            writer.put(<[i64; 3]>::from(S::chunk_coord(meta.key()).expect("a page is in bounds")));
            writer.put([meta.dirty_mask().bits(), meta.active_mask().bits(), meta.entity_count()]);
            writer.put_box(meta.dirty_bounds());
            columns::encode::<S, F>(&self.pages[slot], writer.append(columns::byte_size::<S, F>()));
        }
        writer.finish()
    }

    fn open(bytes: &[u8]) -> Result<Saved<'_>, LoadError> {
        let mut reader = Reader::new(bytes, Kind::World, columns::describe::<F>(), S::CHUNK)?;
        let (bounds, chunks) = (reader.get_box()?, reader.get()?);
        reader.expect(chunks, Self::RECORD_BYTES)?;
        Ok(Saved { bounds, chunks, reader })
    }

    /// Fills a new world. `admit` makes a chunk resident where that is needed.
    fn load(
        mut self,
        saved: Saved<'_>,
        admit: impl Fn(&mut Self, ChunkKey),
    ) -> Result<Self, LoadError> {
        let Saved { chunks, mut reader, .. } = saved;
        for _ in 0..chunks {
            let chunk = ChunkCoord::from(reader.get::<[i64; 3]>()?);
            let key = S::chunk_key(chunk).inspect(|&key| admit(&mut self, key));
            let slot = key.and_then(|key| self.slot(key));
            let slot = slot.ok_or(LoadError::Malformed("a chunk is out of bounds"))?;
            // In a new world, only this loop has written to pages.
            if self.unsaved[slot] {
                return Err(LoadError::Malformed("a chunk appears twice"));
            }
            let ([dirty, active, entities], bounds) = (reader.get()?, reader.get_box()?);
            if let Some(mut meta) = self.meta.get_mut(slot) {
                meta.mark_dirty(DirtyMask::from_bits(dirty), bounds);
                meta.mark_active(ActiveMask::from_bits(active));
                meta.set_entity_count(entities);
            }
            let tiles = reader.take(columns::byte_size::<S, F>())?;
            columns::decode::<S, F>(tiles, self.columns_mut(slot))
                .map_err(|field| LoadError::InvalidValue { field, chunk })?;
        }
        // A sparse world's pages may be saved one by one elsewhere, and those saves may be older.
        self.unsaved.fill(R::EVICTS);
        Ok(self)
    }
}

impl<S: PagedShape, F: StorableSchema> World<S, F, Dense> {
    /// The world that [`Self::to_bytes`] saved.
    ///
    /// # Errors
    ///
    /// If the bytes are damaged, lack chunks, or are those of another schema, chunk extent or bounds.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        let saved = Self::open(bytes)?;
        if saved.bounds != S::BOUNDS {
            return Err(LoadError::OtherBounds { saved: saved.bounds, expected: S::BOUNDS });
        }
        let saved = saved.complete::<S>()?;
        Self::try_new().map_err(BoundsError::from)?.load(saved, |_, _| {})
    }
}

impl<S: PagedShape, F: StorableSchema> World<S, F, Bounded> {
    /// The world that [`Self::to_bytes`] saved, with the bounds that it had.
    ///
    /// # Errors
    ///
    /// If the bytes are damaged, lack chunks, are those of another schema or chunk extent, or have
    /// bounds that do not fit the shape.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        let saved = Self::open(bytes)?.complete::<S>()?;
        Self::with_bounds(saved.bounds)?.load(saved, |_, _| {})
    }
}

impl<S: PagedShape, F: StorableSchema> World<S, F, Sparse> {
    /// The world that [`Self::to_bytes`] saved, with the bounds that it had and a `budget` in bytes.
    ///
    /// Its chunks count as [unsaved](Self::is_unsaved), since evicting one would lose its tiles.
    ///
    /// # Errors
    ///
    /// If the bytes are damaged, are those of another schema or chunk extent, have bounds that do
    /// not fit the shape, or hold more chunks than fit the budget.
    pub fn from_bytes(bytes: &[u8], budget: usize) -> Result<Self, LoadError> {
        let saved = Self::open(bytes)?;
        let world = Self::with_bounds(saved.bounds, budget)?;
        if saved.chunks > world.capacity() as u64 {
            return Err(LoadError::OverBudget { saved: saved.chunks, capacity: world.capacity() });
        }
        world.load(saved, |world, key| _ = world.ensure_resident(key))
    }
}
