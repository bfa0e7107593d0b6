//! Saving and loading one chunk's tiles.

use alloc::vec::Vec;
use core::slice;

use super::{
    LoadError,
    columns::{self, Encoded},
    fields::{Layout, describe},
    frame::{Kind, MARKS_BYTES, POSITION_BYTES, Reader, Writer},
};
use crate::{
    ChunkCoord, ChunkKey, Columns, DirtyMask, Page, PageColumns, PagedShape, Residency,
    StorableSchema, World,
    page_state::{PageState, SavedMarks},
};

impl<S: PagedShape, F: StorableSchema> Page<'_, S, F> {
    /// The chunk's position, saved fields, masks, dirty bounds, entity count and delta version, for
    /// [`World::load_page`].
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(&describe::<F>(), &mut bytes);
        bytes
    }

    /// Replaces `out`. `schema` is the text of `F`.
    pub(crate) fn write(&self, schema: &str, out: &mut Vec<u8>) {
        let len = POSITION_BYTES + MARKS_BYTES + S::LOCAL_TILE_COUNT * F::SAVED_TILE_BYTES;
        let mut writer = Writer::new(out, Kind::Page, schema, S::CHUNK, len);
        writer.put(<[i64; 3]>::from(self.coord()));
        writer.put_marks(SavedMarks::of(&self.meta()));
        columns::encode_page::<S, F>(self.columns, writer.0);
        writer.finish();
    }
}

/// A save of one chunk, of which all but the values has been checked.
pub(crate) struct SavedPage<'a> {
    chunk: ChunkCoord,
    /// Version 1 has none.
    pub(crate) marks: Option<SavedMarks>,
    layout: Layout,
    tiles: &'a [u8],
}

impl<'a> SavedPage<'a> {
    /// `schema` is the text of `F`.
    pub(crate) fn open<S: PagedShape, F: StorableSchema>(
        bytes: &'a [u8],
        schema: &str,
        chunk: ChunkCoord,
    ) -> Result<Self, LoadError> {
        let (mut reader, layout) = Reader::new::<F>(bytes, Kind::Page, schema, S::CHUNK)?;
        let saved = ChunkCoord::from(reader.get::<[i64; 3]>()?);
        if saved != chunk {
            return Err(LoadError::OtherChunk { saved, expected: chunk });
        }
        let marks = (reader.version >= 2).then(|| reader.get_marks()).transpose()?;
        reader.expect(S::LOCAL_TILE_COUNT as u64, layout.tile_bytes::<F>())?;
        let tiles = reader.take(S::LOCAL_TILE_COUNT * layout.tile_bytes::<F>())?;
        Ok(Self { chunk, marks, layout, tiles })
    }

    /// Overwrites all of `columns`, or with none only checks the values.
    pub(crate) fn decode<S: PagedShape, F: StorableSchema>(
        &self,
        mut columns: Option<&mut PageColumns<S, F>>,
    ) -> Result<(), LoadError> {
        if let Some(columns) = &mut columns {
            columns.reset();
        }
        let all = 0..S::LOCAL_TILE_COUNT;
        let saved =
            Encoded { layout: &self.layout, runs: slice::from_ref(&all), bytes: self.tiles };
        let invalid = |field| LoadError::InvalidValue { field, chunk: self.chunk };
        saved.decode::<S, F>(columns).map_err(invalid)
    }
}

impl<S: PagedShape, F: StorableSchema, R: Residency> World<S, F, R> {
    /// Overwrites a resident chunk with a page of [`Page::to_bytes`], as a load or an undo does.
    ///
    /// - Fields that the page lacks get their defaults. Its marks are added to the chunk's.
    /// - The chunk is [unsaved](Self::is_unsaved). If the bytes are its save, call
    ///   [`Self::mark_saved`].
    /// - All its tiles are marked with every dirty bit, unless it has just come into a sparse world.
    ///   [`Self::load_page_marking`] sets fewer.
    /// - The entity count is restored only in a chunk that was never filled.
    ///
    /// ```
    /// # use tess_storage::*;
    /// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
    /// # fields! { Terrain: u8 = 0; }
    /// # schema! { struct Ground { terrain: Terrain } }
    /// let mut world = DenseWorld::<Map, Ground>::new();
    /// let key = Map::chunk_key([1, 0]).unwrap();
    /// world[(Terrain, [20, 3])] = 7;
    /// let bytes = world.chunk(key).unwrap().to_bytes();
    ///
    /// world[(Terrain, [20, 3])] = 0;
    /// world.load_page(key, &bytes)?;
    /// assert_eq!(world[(Terrain, [20, 3])], 7);
    /// # Ok::<(), LoadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the chunk is not resident, or the bytes are damaged, are those of another chunk, schema
    /// or chunk extent, or have a field that would be lost. No tile or mark is then changed. A page
    /// that was never filled is reported [fresh](crate::Admission::is_fresh) again.
    pub fn load_page(&mut self, key: ChunkKey, bytes: &[u8]) -> Result<(), LoadError> {
        let is_new = R::EVICTS && self.slot(key).is_some_and(|slot| !self.states[slot].is_filled());
        self.load_page_marking(key, bytes, if is_new { DirtyMask::NONE } else { DirtyMask::ALL })
    }

    /// [`Self::load_page`], which marks all the chunk's tiles with `mask`.
    ///
    /// # Errors
    ///
    /// Those of [`Self::load_page`].
    pub fn load_page_marking(
        &mut self,
        key: ChunkKey,
        bytes: &[u8],
        mask: DirtyMask,
    ) -> Result<(), LoadError> {
        let (slot, page) =
            self.slot(key).zip(self.chunk(key)).ok_or(LoadError::NotResident(key))?;
        let (chunk, tiles, is_filled) =
            (page.coord(), page.bounds(), self.states[slot].is_filled());

        // All values are checked before the first is written.
        let checked = SavedPage::open::<S, F>(bytes, &describe::<F>(), chunk)
            .and_then(|saved| saved.decode::<S, F>(None).map(|()| saved));
        if checked.is_err() && !is_filled {
            self.states[slot] = PageState::Refused;
        }
        let saved = checked?;
        saved.decode::<S, F>(self.columns_mut(slot))?;

        if let Some(mut marks) = saved.marks {
            if is_filled {
                marks.entities = self.meta_in(slot).entity_count();
            }
            self.restore_marks(slot, marks);
        }
        if let Some(mut meta) = self.meta.get_mut(slot) {
            meta.mark_dirty(mask, tiles);
            meta.mark_content_changed();
        }
        Ok(())
    }

    pub(crate) fn restore_marks(&mut self, slot: usize, marks: SavedMarks) {
        if let Some(mut meta) = self.meta.get_mut(slot) {
            meta.mark_dirty(marks.dirty, marks.bounds);
            meta.mark_active(marks.active);
            meta.set_entity_count(marks.entities);
            meta.set_delta_version(marks.version);
        }
    }
}
