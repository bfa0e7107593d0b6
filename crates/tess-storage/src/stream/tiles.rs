//! One tile or chunk of a streamed world.

use super::{Store, StreamError, StreamedWorld};
use crate::{
    ChunkCoord, Coord, DirtyMask, Field, Has, MetaMut, Page, PageMut, PagedShape, StorableSchema,
};

const FETCHED: &str = "the chunk has just been made resident";

impl<S: PagedShape, F: StorableSchema, St: Store> StreamedWorld<S, F, St> {
    /// The field `T` of one tile. To be quick, a read of a resident tile does not count as use.
    ///
    /// # Errors
    ///
    /// If the tile is out of bounds, its chunk cannot be loaded, or the one that must make room
    /// cannot be saved.
    #[inline]
    pub fn get<T: Field>(
        &mut self,
        tile: impl Into<Coord>,
    ) -> Result<T::Value, StreamError<St::Error>>
    where
        F: Has<T>,
    {
        let tile = tile.into();
        loop {
            if let Some(&value) = self.resident.field::<T>(tile) {
                return Ok(value);
            }
            self.fetch_missing(tile.x, tile.y, tile.z)?;
        }
    }

    /// Takes the axes one by one: a `Coord` would be written to the stack on the hot path too.
    #[cold]
    #[inline(never)]
    fn fetch_missing(&mut self, x: i64, y: i64, z: i64) -> Result<(), StreamError<St::Error>> {
        self.fetch(self.key(S::chunk_of([x, y, z]))?)
    }

    /// Sets the field `T` of one tile. Unlike [`Self::edit`], it marks nothing dirty.
    ///
    /// # Errors
    ///
    /// Those of [`Self::get`].
    #[inline]
    pub fn set<T: Field>(
        &mut self,
        tile: impl Into<Coord>,
        value: T::Value,
    ) -> Result<(), StreamError<St::Error>>
    where
        F: Has<T>,
    {
        self.edit::<T>(tile, DirtyMask::NONE).map(|place| *place = value)
    }

    /// Marks one tile dirty with `mask`, and gives its field `T` to write.
    ///
    /// # Errors
    ///
    /// Those of [`Self::get`].
    #[inline]
    pub fn edit<T: Field>(
        &mut self,
        tile: impl Into<Coord>,
        mask: DirtyMask,
    ) -> Result<&mut T::Value, StreamError<St::Error>>
    where
        F: Has<T>,
    {
        let tile = tile.into();
        self.fetch(self.key(S::chunk_of(tile))?)?;
        Ok(self.resident.edit::<T>(tile, mask).expect(FETCHED))
    }

    /// The page of the chunk at a position counted in chunks.
    ///
    /// # Errors
    ///
    /// Those of [`Self::get`].
    pub fn chunk(
        &mut self,
        chunk: impl Into<ChunkCoord>,
    ) -> Result<Page<'_, S, F>, StreamError<St::Error>> {
        let key = self.key(chunk.into())?;
        self.fetch(key).map(|()| self.resident.chunk(key).expect(FETCHED))
    }

    /// [`Self::chunk`], to write.
    ///
    /// # Errors
    ///
    /// Those of [`Self::get`].
    pub fn chunk_mut(
        &mut self,
        chunk: impl Into<ChunkCoord>,
    ) -> Result<PageMut<'_, S, F>, StreamError<St::Error>> {
        let key = self.key(chunk.into())?;
        self.fetch(key).map(|()| self.resident.chunk_mut(key).expect(FETCHED))
    }

    /// The metadata of [`Self::chunk`], with every mark and clear.
    ///
    /// # Errors
    ///
    /// Those of [`Self::get`].
    pub fn meta_mut(
        &mut self,
        chunk: impl Into<ChunkCoord>,
    ) -> Result<MetaMut<'_>, StreamError<St::Error>> {
        let key = self.key(chunk.into())?;
        self.fetch(key).map(|()| self.resident.meta_mut(key).expect(FETCHED))
    }
}
