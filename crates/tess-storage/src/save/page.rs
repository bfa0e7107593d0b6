//! Saving and loading one chunk's tiles.

use alloc::vec::Vec;

use super::{
    LoadError, columns,
    frame::{Kind, Reader, Writer},
};
use crate::{ChunkCoord, ChunkKey, Page, PagedShape, Residency, Storable, StorableSchema, World};

impl<S: PagedShape, F: StorableSchema> Page<'_, S, F> {
    /// The chunk's position and tiles, for [`World::load_page`]. It holds no metadata.
    pub fn to_bytes(&self) -> Vec<u8> {
        let len = columns::byte_size::<S, F>();
        let schema = columns::describe::<F>();
        let mut writer = Writer::new(Kind::Page, &schema, S::CHUNK, <[i64; 3]>::BYTES + len);
        writer.put(<[i64; 3]>::from(self.coord()));
        columns::encode::<S, F>(self.columns, writer.append(len));
        writer.finish()
    }
}

impl<S: PagedShape, F: StorableSchema, R: Residency> World<S, F, R> {
    /// Overwrites a resident chunk's tiles with those of [`Page::to_bytes`]. The chunk then counts
    /// as saved and its content version advances. Nothing is marked dirty.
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
    /// If the chunk is not resident, or the bytes are damaged or are those of another chunk, schema
    /// or chunk extent. The world is then unchanged.
    pub fn load_page(&mut self, key: ChunkKey, bytes: &[u8]) -> Result<(), LoadError> {
        let place = self.slot(key).zip(S::chunk_coord(key));
        let (slot, chunk) = place.ok_or(LoadError::NotResident(key))?;
        let mut reader = Reader::new(bytes, Kind::Page, columns::describe::<F>(), S::CHUNK)?;
        let saved = ChunkCoord::from(reader.get::<[i64; 3]>()?);
        if saved != chunk {
            return Err(LoadError::OtherChunk { saved, expected: chunk });
        }
        reader.expect(1, columns::byte_size::<S, F>())?;
        let tiles = reader.take(columns::byte_size::<S, F>())?;

        // All values are checked before the first is written.
        columns::decode::<S, F>(tiles, None)
            .and_then(|()| columns::decode::<S, F>(tiles, self.columns_mut(slot)))
            .map_err(|field| LoadError::InvalidValue { field, chunk })?;
        self.unsaved[slot] = false;
        if let Some(mut meta) = self.meta.get_mut(slot) {
            meta.mark_content_changed();
        }
        Ok(())
    }
}
