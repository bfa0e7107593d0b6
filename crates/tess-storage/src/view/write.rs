//! Writing a box.

use core::{fmt, marker::PhantomData};

use super::{
    View,
    part::Part,
    rows::{self, Rows},
};
use crate::{Absent, Coord, DirtyMask, Field, Has, PagedShape, Residency, Schema, TileBox, World};

/// The field `T` of a box of tiles, from [`World::view_mut`].
///
/// It leaves out the tiles that are out of bounds or not resident, unless you ask for the
/// [whole](Self::whole) box. A [`StreamedWorld`](crate::StreamedWorld) loads what is missing.
#[must_use = "a view writes nothing by itself"]
pub struct ViewMut<'a, S: PagedShape, F: Schema, R: Residency, T> {
    world: &'a mut World<S, F, R>,
    tiles: TileBox,
    mask: DirtyMask,
    field: PhantomData<fn() -> T>,
}

impl<S: PagedShape, F: Schema, R: Residency> World<S, F, R> {
    /// The field `T` of a box of tiles, to fill, copy into or write in slices.
    ///
    /// ```
    /// # use tess_storage::*;
    /// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
    /// # fields! { Terrain: u8 = 0; }
    /// # schema! { struct Ground { terrain: Terrain } }
    /// const MESH: DirtyMask = DirtyMask::bit(0);
    ///
    /// let mut world = DenseWorld::<Map, Ground>::new();
    /// let lake = TileBox::spanning([10, 10], [20, 12]);
    /// world.view_mut::<Terrain>(lake).marking(MESH).fill(4);
    ///
    /// assert_eq!(world[(Terrain, [20, 12])], 4);
    /// assert_eq!(world.dirty_chunks(MESH).len(), 2);
    /// ```
    #[inline]
    pub fn view_mut<T: Field>(&mut self, tiles: TileBox) -> ViewMut<'_, S, F, R, T>
    where
        F: Has<T>,
    {
        ViewMut { world: self, tiles, mask: DirtyMask::NONE, field: PhantomData }
    }
}

impl<S: PagedShape, F: Has<T>, R: Residency, T: Field> ViewMut<'_, S, F, R, T> {
    /// Whether every tile of the box is in bounds and resident, so that none is left out.
    pub fn is_complete(&self) -> bool {
        self.world.view::<T>(self.tiles).is_complete()
    }

    /// The view, if it leaves out no tile.
    ///
    /// ```
    /// # use tess_storage::*;
    /// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
    /// # fields! { Terrain: u8 = 0; }
    /// # schema! { struct Ground { terrain: Terrain } }
    /// let mut world = SparseWorld::<Map, Ground>::with_budget(4 * 256);
    /// let wall = TileBox::spanning([0, 0], [20, 0]);
    /// assert_eq!(world.view_mut::<Terrain>(wall).whole().err(), Some(Absent::Missing));
    ///
    /// Map::chunks_in(wall).for_each(|key| _ = world.ensure_resident(key));
    /// world.view_mut::<Terrain>(wall).whole()?.fill(1);
    /// # Ok::<(), Absent>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a tile is out of bounds, or else if one is not resident.
    pub fn whole(self) -> Result<Self, Absent> {
        match self.is_complete() {
            true => Ok(self),
            false if self.tiles.intersection(self.world.bounds()) == self.tiles => {
                Err(Absent::Missing)
            }
            false => Err(Absent::OutOfBounds),
        }
    }

    /// Makes each write mark the chunks that it reaches dirty, with their part of the box.
    #[inline]
    pub fn marking(self, mask: DirtyMask) -> Self {
        Self { mask: self.mask | mask, ..self }
    }

    /// Calls `write` with each of the slices that [`View::slices`] gives, and its box.
    ///
    /// ```
    /// # use tess_storage::*;
    /// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
    /// # fields! { Terrain: u8 = 0; }
    /// # schema! { struct Ground { terrain: Terrain } }
    /// let mut world = DenseWorld::<Map, Ground>::new();
    /// let hill = TileBox::spanning([8, 8], [40, 40]);
    /// world.view_mut::<Terrain>(hill).for_each_slice(|_, heights| {
    ///     heights.iter_mut().for_each(|height| *height += 3);
    /// });
    /// assert_eq!(world[(Terrain, [40, 8])], 3);
    /// ```
    #[inline]
    pub fn for_each_slice(&mut self, mut write: impl FnMut(TileBox, &mut [T::Value])) {
        self.for_each_part(self.tiles, |part, column| {
            for (tiles, range) in part.runs::<S>() {
                if let Some(values) = column.get_mut(range) {
                    write(tiles, values);
                }
            }
        });
    }

    /// Sets every tile to `value`.
    #[inline]
    pub fn fill(&mut self, value: T::Value) {
        self.for_each_part(self.tiles, |part, column| {
            rows::fill::<S, _>(part.len, part.origin, column, value);
        });
    }

    /// Sets each tile to what `value` gives for its position.
    #[inline]
    pub fn fill_with(&mut self, mut value: impl FnMut(Coord) -> T::Value) {
        self.for_each_part(
            self.tiles,
            |Part { origin, len: [width, height, depth], .. }, column| {
                let rows = Rows::in_chunk::<S>(origin);
                for z in 0..depth {
                    for y in 0..height {
                        let row = column.iter_mut().skip(rows.start(y, z)).take(width);
                        let first = origin + [0, y as i64, z as i64];
                        row.enumerate().for_each(|(x, tile)| *tile = value(first + [x as i64, 0]));
                    }
                }
            },
        );
    }

    /// Copies `values` into the box, row by row with x fastest.
    ///
    /// With [`View::to_vec`] this copies within one world, whether or not the boxes overlap:
    ///
    /// ```
    /// # use tess_storage::*;
    /// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
    /// # fields! { Terrain: u8 = 0; }
    /// # schema! { struct Ground { terrain: Terrain } }
    /// let mut world = DenseWorld::<Map, Ground>::new();
    /// world.view_mut::<Terrain>(TileBox::spanning([0, 0], [2, 0])).copy_from_slice(&[1, 2, 3]);
    ///
    /// let stamp = world.view::<Terrain>(TileBox::spanning([0, 0], [2, 0])).to_vec();
    /// world.view_mut::<Terrain>(TileBox::spanning([1, 0], [3, 0])).copy_from_slice(&stamp);
    /// assert_eq!(world.view::<Terrain>(TileBox::spanning([0, 0], [3, 0])).to_vec(), [1, 1, 2, 3]);
    /// ```
    ///
    /// # Panics
    ///
    /// Unless `values` has one element for each tile of the box.
    #[inline]
    #[track_caller]
    pub fn copy_from_slice(&mut self, values: &[T::Value]) {
        self.copy_from_rows(self.tiles, values);
    }

    /// Copies the view's part of `values`, which hold a box `tiles` around it.
    #[inline]
    #[track_caller]
    pub(crate) fn copy_from_rows(&mut self, tiles: TileBox, values: &[T::Value]) {
        rows::assert_holds(tiles, values.len());
        self.for_each_part(self.tiles, |Part { origin, len, .. }, column| {
            let to = (column, Rows::in_chunk::<S>(origin));
            rows::copy::<S, _>(len, (values, Rows::in_box(tiles, origin)), to);
        });
    }

    /// Copies a box of another world, of any shape and kind. A tile that either view leaves out is
    /// not copied.
    ///
    /// # Panics
    ///
    /// Unless both boxes have the same extent.
    #[track_caller]
    pub fn copy_from<S2, F2, R2, T2>(&mut self, source: View<'_, S2, F2, R2, T2>)
    where
        S2: PagedShape,
        F2: Has<T2>,
        R2: Residency,
        T2: Field<Value = T::Value>,
    {
        let (from, to) = (source.bounds(), self.tiles);
        assert!(from.extent() == to.extent(), "the boxes {from} and {to} differ in extent");
        for (part, values) in source.parts() {
            let target = TileBox::new(moved(part.origin, from, to), part.tiles().extent());
            self.for_each_part(target, |Part { origin, len, .. }, column| {
                let values = (values, Rows::in_chunk::<S2>(moved(origin, to, from)));
                rows::copy::<S, _>(len, values, (column, Rows::in_chunk::<S>(origin)));
            });
        }
    }

    #[inline]
    fn for_each_part(&mut self, tiles: TileBox, mut write: impl FnMut(Part, &mut [T::Value])) {
        let (world, mask) = (&mut *self.world, self.mask);
        for lookup in world.lookups(tiles) {
            let Some(part) = world.part(tiles, lookup) else { continue };
            world.mark_slot(part.slot, mask, part.tiles());
            if let Some(column) = world.slot_column_mut::<T>(part.slot) {
                write(part, column);
            }
        }
    }
}

/// The tile that has the place in `to` that `tile` has in `from`. The boxes may be over 2⁶³ apart.
fn moved(tile: Coord, from: TileBox, to: TileBox) -> Coord {
    let (from, to) = (from.origin(), to.origin());
    let axis = |at: i64, from: i64, to: i64| at.wrapping_sub(from).wrapping_add(to);
    Coord::new(axis(tile.x, from.x, to.x), axis(tile.y, from.y, to.y), axis(tile.z, from.z, to.z))
}

impl<S: PagedShape, F: Schema, R: Residency, T> fmt::Debug for ViewMut<'_, S, F, R, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ViewMut").field("bounds", &self.tiles).finish_non_exhaustive()
    }
}
