//! Saving and loading all of a world that is resident.

use alloc::vec::Vec;
use core::slice;

use super::{
    LoadError,
    columns::{self, Encoded},
    fields::{Layout, describe},
    frame::{BOX_BYTES, Kind, MARKS_BYTES, POSITION_BYTES, Reader, Writer, marks_bytes},
};
use crate::{
    Bounded, BoundsError, ChunkCoord, ChunkKey, Dense, PagedShape, Residency, Sparse,
    StorableSchema, TileBox, World, grid::ChunkGrid, page_state::SavedMarks,
};

/// A save whose count of chunks is known to match its length.
struct Saved<'a> {
    bounds: TileBox,
    /// Whether it is of a sparse world whose bounds were its shape's.
    follows_shape: bool,
    chunks: u64,
    layout: Layout,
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

    fn within(self, bounds: TileBox) -> Result<Self, LoadError> {
        if self.bounds.intersection(bounds) != self.bounds {
            return Err(LoadError::OtherBounds { saved: self.bounds, expected: bounds });
        }
        Ok(self)
    }
}

impl<S: PagedShape, F: StorableSchema, R: Residency> World<S, F, R> {
    /// The world's bounds and resident chunks, for `from_bytes`.
    ///
    /// With each chunk's tiles go its masks, dirty bounds, entity count and delta version, and a
    /// sparse world keeps its order of use. Other versions, generations and pins start afresh.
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
        let record = POSITION_BYTES + MARKS_BYTES + S::LOCAL_TILE_COUNT * F::SAVED_TILE_BYTES;
        let (count, mut bytes) = (slots().count(), Vec::new());
        let len = BOX_BYTES + size_of::<bool>() + size_of::<u64>() + count * record;
        let mut writer = Writer::new(&mut bytes, Kind::World, &describe::<F>(), S::CHUNK, len);
        writer.put_box(self.bounds());
        writer.put(R::EVICTS && self.residency.bounds().is_none());
        writer.put(count as u64);
        for page in slots().filter_map(|slot| self.page(slot)) {
            writer.put(<[i64; 3]>::from(page.coord()));
            writer.put_marks(SavedMarks::of(&page.meta()));
            columns::encode_page::<S, F>(page.columns, writer.0);
        }
        writer.finish();
        bytes
    }

    fn open(bytes: &[u8]) -> Result<Saved<'_>, LoadError> {
        let (mut reader, layout) =
            Reader::new::<F>(bytes, Kind::World, &describe::<F>(), S::CHUNK)?;
        let bounds = reader.get_box()?;
        let (follows_shape, chunks) = (reader.version >= 2 && reader.get()?, reader.get()?);
        let tile_bytes = S::LOCAL_TILE_COUNT * layout.tile_bytes::<F>();
        reader.expect(chunks, POSITION_BYTES + marks_bytes(reader.version) + tile_bytes)?;
        Ok(Saved { bounds, follows_shape, chunks, layout, reader })
    }

    /// Fills a new world. `admit` makes a chunk resident where that is needed.
    fn load(
        mut self,
        saved: Saved<'_>,
        admit: impl Fn(&mut Self, ChunkKey),
    ) -> Result<Self, LoadError> {
        let Saved { bounds, chunks, layout, mut reader, .. } = saved;
        let all = 0..S::LOCAL_TILE_COUNT;
        for _ in 0..chunks {
            let chunk = ChunkCoord::from(reader.get::<[i64; 3]>()?);
            let is_inside = |&key: &_| S::chunk_bounds(key).is_some_and(|it| it.intersects(bounds));
            let key = S::chunk_key(chunk).filter(is_inside).inspect(|&key| admit(&mut self, key));
            let slot = key.and_then(|key| self.slot(key));
            let slot = slot.ok_or(LoadError::Malformed("a chunk is out of bounds"))?;
            // In a new world, only this loop has written to pages.
            if self.states[slot].is_filled() {
                return Err(LoadError::Malformed("a chunk appears twice"));
            }
            self.restore_marks(slot, reader.get_marks()?);
            let bytes = reader.take(all.len() * layout.tile_bytes::<F>())?;
            Encoded { layout: &layout, runs: slice::from_ref(&all), bytes }
                .decode::<S, F>(self.columns_mut(slot))
                .map_err(|field| LoadError::InvalidValue { field, chunk })?;
            // A sparse world's pages may be saved one by one elsewhere, and those saves may be older.
            if !R::EVICTS {
                self.mark_slot_saved(slot);
            }
        }
        Ok(self)
    }
}

impl<S: PagedShape, F: StorableSchema> World<S, F, Dense> {
    /// The world that [`Self::to_bytes`] saved. If the shape has grown, its new chunks have default
    /// tiles.
    ///
    /// # Errors
    ///
    /// If the bytes are damaged, lack chunks, are those of another schema or chunk extent, or have
    /// bounds that reach outside the shape.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        let saved = Self::open(bytes)?.within(S::BOUNDS)?.complete::<S>()?;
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

    /// [`Self::from_bytes`], for a world that has grown to `bounds`. New chunks have default tiles.
    ///
    /// # Errors
    ///
    /// Those of [`Self::from_bytes`], and if the saved bounds reach outside the new.
    pub fn from_bytes_with_bounds(bytes: &[u8], bounds: TileBox) -> Result<Self, LoadError> {
        let saved = Self::open(bytes)?.within(bounds)?.complete::<S>()?;
        Self::with_bounds(bounds)?.load(saved, |_, _| {})
    }
}

impl<S: PagedShape, F: StorableSchema> World<S, F, Sparse> {
    /// The world that [`Self::to_bytes`] saved, with a `budget` in bytes. It has the bounds that it
    /// had; if those were its shape's, it has the shape's now.
    ///
    /// Its chunks count as [unsaved](Self::is_unsaved), since evicting one would lose its tiles.
    ///
    /// # Errors
    ///
    /// If the bytes are damaged, are those of another schema or chunk extent, have bounds that do
    /// not fit the shape, or hold more chunks than fit the budget.
    pub fn from_bytes(bytes: &[u8], budget: usize) -> Result<Self, LoadError> {
        let saved = Self::open(bytes)?;
        let bounds = if saved.follows_shape { S::BOUNDS } else { saved.bounds };
        Self::with_bounds(bounds, budget)?.admit_all(saved.within(bounds)?)
    }

    /// [`Self::from_bytes`], for a world that has grown to `bounds`.
    ///
    /// # Errors
    ///
    /// Those of [`Self::from_bytes`], and if the saved bounds reach outside the new.
    pub fn from_bytes_with_bounds(
        bytes: &[u8],
        bounds: TileBox,
        budget: usize,
    ) -> Result<Self, LoadError> {
        let saved = Self::open(bytes)?.within(bounds)?;
        Self::with_bounds(bounds, budget)?.admit_all(saved)
    }

    fn admit_all(self, saved: Saved<'_>) -> Result<Self, LoadError> {
        if saved.chunks > self.capacity() as u64 {
            return Err(LoadError::OverBudget { saved: saved.chunks, capacity: self.capacity() });
        }
        self.load(saved, |world, key| _ = world.ensure_resident(key))
    }
}
