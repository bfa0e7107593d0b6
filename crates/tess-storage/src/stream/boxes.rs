//! Boxes of a streamed world: all at once if they fit the budget, and else piece by piece.

use alloc::{vec, vec::Vec};
use core::{fmt, marker::PhantomData};

use super::{Resident, Store, StreamError, StreamedWorld};
use crate::{
    ChunkKey, Coord, DirtyMask, Field, Has, PagedShape, Sparse, StorableSchema, TileBox, ViewMut,
    grid::ChunkGrid, view,
};

impl<S: PagedShape, F: StorableSchema, St: Store> StreamedWorld<S, F, St> {
    /// The most chunks that one box may have. A mistyped corner would otherwise fill the disk.
    pub const MAX_BOX_CHUNKS: u64 = 1 << 24;

    /// Makes all chunks of a box resident, as far as it is in bounds.
    ///
    /// # Errors
    ///
    /// If they do not fit the budget, one cannot be loaded, or one that must make room cannot be
    /// saved.
    pub fn load(&mut self, tiles: TileBox) -> Result<&mut Resident<S, F>, StreamError<St::Error>> {
        let (keys, count) = self.keys_in(tiles);
        self.fetch_all(keys, count)?;
        Ok(&mut self.resident)
    }

    /// Calls `visit` with pieces that together are the box, as far as it is in bounds. Each is
    /// resident during its call.
    ///
    /// A box that fits the budget is one piece, so it is visited whole or not at all. A larger one
    /// comes chunk by chunk, in key order.
    ///
    /// # Errors
    ///
    /// If the box has more than [`Self::MAX_BOX_CHUNKS`], a chunk cannot be loaded, or one that must
    /// make room cannot be saved. What was done to earlier pieces stays.
    pub fn for_each_piece(
        &mut self,
        tiles: TileBox,
        mut visit: impl FnMut(&mut Resident<S, F>, TileBox),
    ) -> Result<(), StreamError<St::Error>> {
        let tiles = tiles.intersection(self.resident.bounds());
        match self.load(tiles) {
            Ok(resident) => visit(resident, tiles),
            Err(StreamError::OverBudget { .. }) => {
                self.check_size(tiles)?;
                for key in S::chunks_in(tiles) {
                    self.fetch(key)?;
                    visit(&mut self.resident, Self::tiles_of(key).intersection(tiles));
                }
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// The field `T` of a box of any size, to read.
    pub fn view<T: Field>(&mut self, tiles: TileBox) -> StreamedView<'_, S, F, St, T>
    where
        F: Has<T>,
    {
        StreamedView { world: self, tiles, field: PhantomData }
    }

    /// The field `T` of a box of any size, to write.
    pub fn view_mut<T: Field>(&mut self, tiles: TileBox) -> StreamedViewMut<'_, S, F, St, T>
    where
        F: Has<T>,
    {
        StreamedViewMut { world: self, tiles, mask: DirtyMask::NONE, field: PhantomData }
    }

    /// The chunks of a box that are in bounds, and how many they are.
    pub(super) fn keys_in(
        &self,
        tiles: TileBox,
    ) -> (impl Iterator<Item = ChunkKey> + Clone + use<S, F, St>, u64) {
        let tiles = tiles.intersection(self.resident.bounds());
        (S::chunks_in(tiles), ChunkGrid::covering::<S>(tiles).count())
    }

    fn check_size(&self, tiles: TileBox) -> Result<(), StreamError<St::Error>> {
        let (chunks, limit) = (self.keys_in(tiles).1, Self::MAX_BOX_CHUNKS);
        if chunks > limit { Err(StreamError::TooLarge { chunks, limit }) } else { Ok(()) }
    }

    /// Checks that `count` distinct chunks fit, and makes sure that none of them gives way to another.
    pub(super) fn reserve(
        &mut self,
        keys: impl Iterator<Item = ChunkKey> + Clone,
        count: u64,
    ) -> Result<(), StreamError<St::Error>> {
        let (world, mut needed) = (&mut self.resident, count);
        let capacity = world.capacity();
        if count <= capacity as u64 && world.pinned_count() > 0 {
            let pinned_here = keys.clone().filter(|&key| world.is_pinned(key)).count();
            needed += (world.pinned_count() - pinned_here) as u64;
        }
        if needed > capacity as u64 {
            return Err(StreamError::OverBudget { needed, capacity });
        }
        keys.for_each(|key| _ = world.touch(key));
        Ok(())
    }

    pub(super) fn fetch_all(
        &mut self,
        mut keys: impl Iterator<Item = ChunkKey> + Clone,
        count: u64,
    ) -> Result<(), StreamError<St::Error>> {
        self.reserve(keys.clone(), count)?;
        keys.try_for_each(|key| self.fetch(key))
    }
}

/// The field `T` of a box, from [`StreamedWorld::view`]. It loads what is missing, and leaves out
/// only what is out of bounds.
#[must_use = "a view loads nothing by itself"]
pub struct StreamedView<'a, S: PagedShape, F: StorableSchema, St: Store, T> {
    world: &'a mut StreamedWorld<S, F, St>,
    tiles: TileBox,
    field: PhantomData<fn() -> T>,
}

impl<S: PagedShape, F: StorableSchema + Has<T>, St: Store, T: Field> StreamedView<'_, S, F, St, T> {
    /// Calls `read` with each of the slices that [`View::slices`](crate::View::slices) gives.
    ///
    /// # Errors
    ///
    /// Those of [`StreamedWorld::for_each_piece`].
    pub fn for_each_slice(
        self,
        mut read: impl FnMut(TileBox, &[T::Value]),
    ) -> Result<(), StreamError<St::Error>> {
        self.world.for_each_piece(self.tiles, |world, piece| {
            world.view::<T>(piece).slices().for_each(|(tiles, values)| read(tiles, values));
        })
    }

    /// Copies the box into `out`, row by row with x fastest.
    ///
    /// # Errors
    ///
    /// Those of [`StreamedWorld::for_each_piece`].
    ///
    /// # Panics
    ///
    /// Unless `out` has one element for each tile of the box.
    #[track_caller]
    pub fn copy_to_slice(self, out: &mut [T::Value]) -> Result<(), StreamError<St::Error>> {
        let Self { world, tiles, .. } = self;
        view::assert_holds(tiles, out.len());
        world.for_each_piece(tiles, |world, piece| world.view::<T>(piece).copy_to_rows(tiles, out))
    }

    /// The box, row by row with x fastest. A tile out of bounds has the field's default.
    ///
    /// # Errors
    ///
    /// Those of [`StreamedWorld::for_each_piece`].
    ///
    /// # Panics
    ///
    /// If the box has more tiles than a vector can hold.
    #[track_caller]
    pub fn to_vec(self) -> Result<Vec<T::Value>, StreamError<St::Error>> {
        self.world.check_size(self.tiles)?;
        let len = view::volume(self.tiles).expect("the box has more tiles than a vector can hold");
        let mut values = vec![T::DEFAULT; len];
        self.copy_to_slice(&mut values).map(|()| values)
    }
}

/// The field `T` of a box, from [`StreamedWorld::view_mut`]. It loads what is missing, and leaves
/// out only what is out of bounds. A box that fits the budget is written whole or not at all.
#[must_use = "a view writes nothing by itself"]
pub struct StreamedViewMut<'a, S: PagedShape, F: StorableSchema, St: Store, T> {
    world: &'a mut StreamedWorld<S, F, St>,
    tiles: TileBox,
    mask: DirtyMask,
    field: PhantomData<fn() -> T>,
}

impl<S: PagedShape, F: StorableSchema + Has<T>, St: Store, T: Field>
    StreamedViewMut<'_, S, F, St, T>
{
    /// Makes the write mark the chunks that it reaches dirty, with their part of the box.
    pub fn marking(self, mask: DirtyMask) -> Self {
        Self { mask: self.mask | mask, ..self }
    }

    /// Sets every tile to `value`.
    ///
    /// # Errors
    ///
    /// Those of [`StreamedWorld::for_each_piece`].
    pub fn fill(self, value: T::Value) -> Result<(), StreamError<St::Error>> {
        self.write(|mut piece| piece.fill(value))
    }

    /// Sets each tile to what `value` gives for its position.
    ///
    /// # Errors
    ///
    /// Those of [`StreamedWorld::for_each_piece`].
    pub fn fill_with(
        self,
        mut value: impl FnMut(Coord) -> T::Value,
    ) -> Result<(), StreamError<St::Error>> {
        self.write(|mut piece| piece.fill_with(&mut value))
    }

    /// Calls `write` with each of the slices that [`View::slices`](crate::View::slices) gives.
    ///
    /// # Errors
    ///
    /// Those of [`StreamedWorld::for_each_piece`].
    pub fn for_each_slice(
        self,
        mut write: impl FnMut(TileBox, &mut [T::Value]),
    ) -> Result<(), StreamError<St::Error>> {
        self.write(|mut piece| piece.for_each_slice(&mut write))
    }

    /// Copies `values` into the box, row by row with x fastest.
    ///
    /// # Errors
    ///
    /// Those of [`StreamedWorld::for_each_piece`].
    ///
    /// # Panics
    ///
    /// Unless `values` has one element for each tile of the box.
    #[track_caller]
    pub fn copy_from_slice(self, values: &[T::Value]) -> Result<(), StreamError<St::Error>> {
        let tiles = self.tiles;
        view::assert_holds(tiles, values.len());
        self.write(|mut piece| piece.copy_from_rows(tiles, values))
    }

    fn write(
        self,
        mut write: impl FnMut(ViewMut<'_, S, F, Sparse<true>, T>),
    ) -> Result<(), StreamError<St::Error>> {
        let Self { world, tiles, mask, .. } = self;
        world.for_each_piece(tiles, |world, piece| write(world.view_mut::<T>(piece).marking(mask)))
    }
}

impl<S: PagedShape, F: StorableSchema, St: Store, T> fmt::Debug for StreamedView<'_, S, F, St, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StreamedView").field("bounds", &self.tiles).finish_non_exhaustive()
    }
}

impl<S: PagedShape, F: StorableSchema, St: Store, T> fmt::Debug
    for StreamedViewMut<'_, S, F, St, T>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StreamedViewMut").field("bounds", &self.tiles).finish_non_exhaustive()
    }
}
