//! Reading a box.

use alloc::vec::Vec;
use core::{fmt, marker::PhantomData};

use super::{
    part::Part,
    rows::{self, Rows},
    values::Values,
};
use crate::{Field, Has, PagedShape, Residency, Schema, TileBox, World, layout::PageLen};

/// The field `T` of a box of tiles, from [`World::view`].
///
/// It leaves out the tiles that are out of bounds or not resident.
pub struct View<'a, S: PagedShape, F: Schema, R: Residency, T> {
    world: &'a World<S, F, R>,
    tiles: TileBox,
    field: PhantomData<fn() -> T>,
}

impl<S: PagedShape, F: Schema, R: Residency> World<S, F, R> {
    /// The field `T` of a box of tiles, to read in slices or copy out.
    ///
    /// ```
    /// # use tess_storage::*;
    /// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
    /// # fields! { Terrain: u8 = 0; }
    /// # schema! { struct Ground { terrain: Terrain } }
    /// let mut world = DenseWorld::<Map, Ground>::new();
    /// world[(Terrain, [16, 16])] = 5;
    ///
    /// let view = world.view::<Terrain>(TileBox::spanning([15, 15], [17, 16]));
    /// assert_eq!(view.to_vec(), [0, 0, 0, 0, 5, 0]);
    /// assert_eq!(view.values().max(), Some(5));
    /// ```
    #[inline]
    pub fn view<T: Field>(&self, tiles: TileBox) -> View<'_, S, F, R, T>
    where
        F: Has<T>,
    {
        View { world: self, tiles, field: PhantomData }
    }
}

impl<'a, S: PagedShape, F: Has<T>, R: Residency, T: Field> View<'a, S, F, R, T> {
    /// The box, as it was given.
    #[inline]
    pub fn bounds(self) -> TileBox {
        self.tiles
    }

    /// Whether every tile of the box is in bounds and resident, so that none is left out.
    pub fn is_complete(self) -> bool {
        let found = self.parts().map(|(part, _)| part.len.iter().product::<usize>()).sum();
        rows::volume(self.tiles) == Some(found)
    }

    /// The values, chunk by chunk, in the longest slices that the pages allow.
    ///
    /// Each slice comes with its box, whose `tiles()` are in the order of the values.
    ///
    /// ```
    /// # use tess_storage::*;
    /// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
    /// # fields! { Terrain: u8 = 0; }
    /// # schema! { struct Ground { terrain: Terrain } }
    /// let mut world = DenseWorld::<Map, Ground>::new();
    /// world[(Terrain, [20, 9])] = 1;
    ///
    /// let mut ore = Vec::new();
    /// for (tiles, values) in world.view::<Terrain>(Map::BOUNDS).slices() {
    ///     ore.extend(tiles.tiles().zip(values).filter(|(_, value)| **value == 1).map(|(tile, _)| tile));
    /// }
    /// assert_eq!(ore, [Coord::xy(20, 9)]);
    /// ```
    #[inline]
    pub fn slices(self) -> impl Iterator<Item = (TileBox, &'a [T::Value])> + Clone {
        self.parts().flat_map(|(part, column)| {
            part.runs::<S>().filter_map(|(tiles, range)| Some((tiles, column.get(range)?)))
        })
    }

    /// The values of [`Self::slices`], one by one. `sum`, `fold`, `count` and `for_each` run over
    /// whole slices; a `for` loop does not, and is better written over the slices.
    #[inline]
    pub fn values(self) -> impl Iterator<Item = T::Value> + Clone {
        self.slices().flat_map(|(_, values)| Values(values.iter()))
    }

    /// Copies the box into `out`, row by row with x fastest. Where a tile is left out, `out` keeps
    /// what it had.
    ///
    /// # Panics
    ///
    /// Unless `out` has one element for each tile of the box.
    #[inline]
    #[track_caller]
    pub fn copy_to_slice(self, out: &mut [T::Value]) {
        rows::assert_holds(self.tiles, out.len());
        let Self { world, tiles, .. } = self;
        let column = |slot| world.columns(slot).map(S::Len::column::<F, T>);
        let (width, end) = (S::CHUNK.x as usize, tiles.end().x.min(world.bounds().end().x));
        let mut lookups = world.lookups(tiles);
        while let Some(lookup) = lookups.next() {
            let Some(Part { slot, origin, len }) = world.part(tiles, lookup) else { continue };
            let Some(left) = column(slot) else { continue };
            let (from, to) = (Rows::in_chunk::<S>(origin), Rows::in_box(tiles, origin));
            // Where nothing is evicted, the next chunk along x has the next slot and the next lookup.
            let is_pair = !R::EVICTS && len[0] == width && end - origin.x >= 2 * width as i64;
            if is_pair && let Some(right) = column(slot + 1) {
                lookups.next();
                rows::copy_pair::<S, _>(len, ([left, right], from), (out, to));
            } else {
                rows::copy::<S, _>(len, (left, from), (out, to));
            }
        }
    }

    /// The box, row by row with x fastest. A tile that is left out has the field's default.
    ///
    /// # Panics
    ///
    /// If the box has more tiles than a vector can hold.
    #[track_caller]
    pub fn to_vec(self) -> Vec<T::Value> {
        let len = rows::volume(self.tiles).expect("the box has more tiles than a vector can hold");
        let mut values = alloc::vec![T::DEFAULT; len];
        self.copy_to_slice(&mut values);
        values
    }

    /// Copies the view to its place in `out`, which holds a box `tiles` around it.
    #[track_caller]
    pub(crate) fn copy_to_rows(self, tiles: TileBox, out: &mut [T::Value]) {
        rows::assert_holds(tiles, out.len());
        for (Part { origin, len, .. }, column) in self.parts() {
            let (from, to) = (Rows::in_chunk::<S>(origin), Rows::in_box(tiles, origin));
            rows::copy::<S, _>(len, (column, from), (out, to));
        }
    }

    #[inline]
    pub(super) fn parts(self) -> impl Iterator<Item = (Part, &'a [T::Value])> + Clone {
        let Self { world, tiles, .. } = self;
        world.lookups(tiles).filter_map(move |lookup| {
            let part = world.part(tiles, lookup)?;
            Some((part, S::Len::column::<F, T>(world.columns(part.slot)?)))
        })
    }
}

impl<S: PagedShape, F: Schema, R: Residency, T> Clone for View<'_, S, F, R, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: PagedShape, F: Schema, R: Residency, T> Copy for View<'_, S, F, R, T> {}

impl<S: PagedShape, F: Schema, R: Residency, T> fmt::Debug for View<'_, S, F, R, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View").field("bounds", &self.tiles).finish_non_exhaustive()
    }
}
