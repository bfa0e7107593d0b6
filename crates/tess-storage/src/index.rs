//! `world[key]` and `world[(Tag, tile)]`, which panic where the methods give `None`.

use core::{
    fmt,
    ops::{Index, IndexMut},
};

use crate::{
    ChunkKey, Coord, Field, Has, PageColumns, PagedShape, Residency, Schema, Shape, World,
    grid::ChunkGrid,
};

/// Takes the axes one by one: a `Coord` would be written to the stack on the hot path too.
#[cold]
#[inline(never)]
#[track_caller]
fn absent_tile<S: Shape>(residency: &impl Residency, x: i64, y: i64, z: i64) -> ! {
    let grid = residency.bounds().unwrap_or_else(ChunkGrid::whole::<S>);
    absent(Coord::new(x, y, z), grid.tiles::<S>().contains([x, y, z]))
}

#[cold]
#[track_caller]
fn absent(what: impl fmt::Debug, in_bounds: bool) -> ! {
    panic!("{what:?} is {}", if in_bounds { "not resident" } else { "out of bounds" })
}

impl<S: PagedShape, F: Schema, R: Residency> Index<ChunkKey> for World<S, F, R> {
    type Output = PageColumns<S, F>;

    #[inline]
    #[track_caller]
    fn index(&self, key: ChunkKey) -> &Self::Output {
        let columns = self.slot(key).and_then(|slot| self.columns(slot));
        let Some(columns) = columns else { absent(key, self.contains(key)) };
        columns
    }
}

impl<S: PagedShape, F: Schema, R: Residency> IndexMut<ChunkKey> for World<S, F, R> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, key: ChunkKey) -> &mut Self::Output {
        let Some(slot) = self.slot(key) else { absent(key, self.contains(key)) };
        self.columns_mut(slot).expect("a resident chunk has a page")
    }
}

impl<S: PagedShape, F: Has<T>, R: Residency, T: Field, C: Into<Coord>> Index<(T, C)>
    for World<S, F, R>
{
    type Output = T::Value;

    #[inline]
    #[track_caller]
    fn index(&self, (_, tile): (T, C)) -> &T::Value {
        let tile = tile.into();
        let Some(value) = self.field::<T>(tile) else {
            absent_tile::<S>(&self.residency, tile.x, tile.y, tile.z)
        };
        value
    }
}

impl<S: PagedShape, F: Has<T>, R: Residency, T: Field, C: Into<Coord>> IndexMut<(T, C)>
    for World<S, F, R>
{
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, (_, tile): (T, C)) -> &mut T::Value {
        let tile = tile.into();
        let Some((slot, local)) = self.locate(tile) else {
            absent_tile::<S>(&self.residency, tile.x, tile.y, tile.z)
        };
        self.value_mut::<T>(slot, local).expect("a located tile has a page")
    }
}
