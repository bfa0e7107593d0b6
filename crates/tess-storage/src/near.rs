//! Tiles around a tile, for searches that must tell "not known" from "not there".

use core::fmt;

use crate::{Coord, Field, Has, PagedShape, Residency, Schema, Shape, TileBox, World};

/// Why a world has no value for a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Absent {
    /// It is in bounds, and its chunk is not resident. It could hold anything.
    Missing,
    /// The world has no such tile.
    OutOfBounds,
}

impl fmt::Display for Absent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Missing => "a tile is not resident",
            Self::OutOfBounds => "a tile is out of bounds",
        })
    }
}

impl core::error::Error for Absent {}

/// Which tiles count as neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Adjacency {
    /// Those that share a side: 4 in 2D and 6 in 3D.
    Sides,
    /// Those that share a corner too: 8 in 2D and 26 in 3D.
    Corners,
}

impl<S: PagedShape, F: Schema, R: Residency> World<S, F, R> {
    /// [`Self::field`], which says why there is no value.
    ///
    /// # Errors
    ///
    /// If the tile is out of bounds or not resident.
    #[inline]
    pub fn lookup<T: Field>(&self, tile: impl Into<Coord>) -> Result<T::Value, Absent>
    where
        F: Has<T>,
    {
        let tile = tile.into();
        match self.field::<T>(tile) {
            Some(&value) => Ok(value),
            None if self.bounds().contains(tile) => Err(Absent::Missing),
            None => Err(Absent::OutOfBounds),
        }
    }

    /// Each neighbour of a tile, x fastest, with its [`lookup`](Self::lookup).
    ///
    /// ```
    /// # use tess_storage::*;
    /// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
    /// # fields! { Terrain: u8 = 0; }
    /// # schema! { struct Ground { terrain: Terrain } }
    /// let mut world = SparseWorld::<Map, Ground>::with_budget(256);
    /// world.ensure_resident(Map::chunk_key([0, 0]).unwrap());
    ///
    /// let around = world.neighbours::<Terrain>([15, 0], Adjacency::Sides).map(|(_, value)| value);
    /// assert!(around.eq([Err(Absent::OutOfBounds), Ok(0), Err(Absent::Missing), Ok(0)]));
    /// ```
    #[inline]
    #[doc(alias = "neighbors")]
    pub fn neighbours<T: Field>(
        &self,
        tile: impl Into<Coord>,
        adjacency: Adjacency,
    ) -> impl Iterator<Item = (Coord, Result<T::Value, Absent>)> + Clone
    where
        F: Has<T>,
    {
        let centre = tile.into();
        let near = box_around::<S>(centre, 1).tiles().filter(move |&tile| {
            let axes = distance_squared(tile, centre);
            axes == 1 || (axes > 1 && adjacency == Adjacency::Corners)
        });
        near.map(|tile| (tile, self.lookup::<T>(tile)))
    }

    /// Each tile at most `radius` from `centre`, x fastest, with its [`lookup`](Self::lookup). In
    /// 3D it is a ball.
    #[inline]
    pub fn circle<T: Field>(
        &self,
        centre: impl Into<Coord>,
        radius: u32,
    ) -> impl Iterator<Item = (Coord, Result<T::Value, Absent>)> + Clone
    where
        F: Has<T>,
    {
        let (centre, limit) = (centre.into(), u128::from(radius).pow(2));
        let tiles = box_around::<S>(centre, radius).tiles();
        let within = tiles.filter(move |&tile| distance_squared(tile, centre) <= limit);
        within.map(|tile| (tile, self.lookup::<T>(tile)))
    }
}

/// The square or cube of tiles at most `radius` from `centre` along each axis.
#[inline]
pub(crate) fn box_around<S: Shape>(centre: Coord, radius: u32) -> TileBox {
    TileBox::tile(centre).grown([radius, radius, if S::SIZE.z == 1 { 0 } else { radius }])
}

/// For tiles less than 2⁶³ apart along each axis.
#[inline]
pub(crate) fn distance_squared(a: Coord, b: Coord) -> u128 {
    let axis = |a: i64, b: i64| u128::from(a.abs_diff(b)).pow(2);
    axis(a.x, b.x) + axis(a.y, b.y) + axis(a.z, b.z)
}
