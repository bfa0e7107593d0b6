//! What a rule sees: a chunk with its margin, or a tile with its neighbours.

use core::{fmt, marker::PhantomData, ops::Index};

use super::{neighbours::Neighbours, padded::Padded};
use crate::{Coord, Shape, TileBox};

/// A copy of one field of a chunk, and of the tiles up to `RADIUS` away from it.
///
/// Positions count from the chunk's lowest corner, so `halo[[-1, 0]]` belongs to a neighbour.
/// Indexing further out than the radius panics.
///
/// ```
/// # use tess_storage::*;
/// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
/// # fields! { Terrain: u8 = 0; }
/// # schema! { struct Ground { terrain: Terrain } }
/// let mut world = DenseWorld::<Map, Ground>::new();
/// world[(Terrain, [15, 0])] = 9;
///
/// let mut stencil = Stencil::<Terrain>::new(Edge::Value(1));
/// let halo = stencil.halo(&world, Map::chunk_key([1, 0]).unwrap()).unwrap();
/// assert_eq!((halo[[-1, 0]], halo[[0, 0]], halo[[0, -1]]), (9, 0, 1));
/// ```
pub struct Halo<'a, S, V, const RADIUS: usize = 1> {
    values: &'a [V],
    origin: Coord,
    shape: PhantomData<fn() -> S>,
}

/// A tile and its neighbours, up to `RADIUS` away along each axis.
///
/// `window[[-1, 0]]` is the value one step along negative x. Indexing further out than the radius
/// panics, and with constant offsets the check costs nothing.
///
/// ```
/// # use tess_storage::*;
/// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
/// # fields! { Terrain: u8 = 0; }
/// # schema! { struct Ground { terrain: Terrain } }
/// let mut world = DenseWorld::<Map, Ground>::new();
/// world[(Terrain, [15, 3])] = 9;
///
/// // Everything moves one tile along x.
/// let mut wind = Stencil::<Terrain>::new(Edge::Wrap);
/// wind.over(&mut world).map::<Terrain>(|window| window[[-1, 0]]);
/// assert_eq!((world[(Terrain, [15, 3])], world[(Terrain, [16, 3])]), (0, 9));
/// ```
pub struct Window<'a, S, V, const RADIUS: usize = 1> {
    /// From the lowest neighbour to the highest.
    values: &'a [V],
    value: V,
    position: Coord,
    shape: PhantomData<fn() -> S>,
}

impl<'a, S: Shape, V: Copy, const RADIUS: usize> Halo<'a, S, V, RADIUS> {
    #[inline]
    pub(super) fn new(values: &'a [V], origin: Coord) -> Self {
        Self { values: &values[..Padded::<S, RADIUS>::LEN], origin, shape: PhantomData }
    }

    /// The box of the chunk's own tiles.
    #[inline]
    pub fn bounds(self) -> TileBox {
        TileBox::new(self.origin, S::CHUNK)
    }

    /// The value at a position counted from the chunk's lowest corner; `None` beyond the margin.
    #[inline]
    pub fn get(self, position: impl Into<Coord>) -> Option<&'a V> {
        self.values
            .get(Padded::<S, RADIUS>::index_around(Padded::<S, RADIUS>::CHUNK, position.into())?)
    }

    /// Sets each element of `column` to what `rule` gives for the tile with that local id.
    ///
    /// # Panics
    ///
    /// Unless `column` has one element for each tile of a chunk.
    #[inline]
    #[track_caller]
    pub fn map_into<U>(
        self,
        column: &mut [U],
        mut rule: impl FnMut(Window<'a, S, V, RADIUS>) -> U,
    ) {
        assert!(
            column.len() == S::LOCAL_TILE_COUNT,
            "a column has one value for each tile of a chunk"
        );
        if let Some(values) = self.values.get(..Padded::<S, RADIUS>::LEN) {
            Self::map_rows(values, self.origin, column, &mut rule);
        }
    }

    /// Takes the two slices as arguments, which tells the compiler that they do not overlap.
    #[inline]
    fn map_rows<U>(
        values: &'a [V],
        origin: Coord,
        column: &mut [U],
        rule: &mut impl FnMut(Window<'a, S, V, RADIUS>) -> U,
    ) {
        let ([width, height, depth], span) =
            (Padded::<S, RADIUS>::CHUNK, 2 * Padded::<S, RADIUS>::REACH + 1);
        const PIECE: usize = 32;
        let piece = width.min(PIECE);
        for z in 0..depth {
            for y in 0..height {
                for first in (0..width).step_by(piece) {
                    let rows =
                        &values[Padded::<S, RADIUS>::index([first, y, z])..][..span + piece - 1];
                    let out = &mut column[first + (y + z * height) * width..][..piece];
                    // The compiler does not vectorise a rule that reads a slice in one branch only.
                    // It knows that a local array can be read in any.
                    let mut own = [rows[span / 2]; PIECE];
                    own[..piece].copy_from_slice(&rows[span / 2..][..piece]);
                    for x in 0..piece {
                        let position = origin + [(first + x) as i64, y as i64, z as i64];
                        let (values, value) = (&rows[x..x + span], own[x]);
                        out[x] = rule(Window { values, value, position, shape: PhantomData });
                    }
                }
            }
        }
    }
}

impl<'a, S: Shape, V: Copy, const RADIUS: usize> Window<'a, S, V, RADIUS> {
    /// The value of the tile itself.
    #[inline(always)]
    pub fn value(self) -> V {
        self.value
    }

    /// Where the tile is in the world.
    #[inline]
    pub fn position(self) -> Coord {
        self.position
    }

    /// The value at `offset` from the tile; `None` beyond the radius.
    #[inline(always)]
    pub fn get(self, offset: impl Into<Coord>) -> Option<&'a V> {
        self.values.get(Padded::<S, RADIUS>::index_around([1; 3], offset.into())?)
    }

    /// The values of all other tiles within the radius, x fastest: at radius 1, 8 in 2D and 26 in 3D.
    #[inline(always)]
    #[doc(alias = "neighbors")]
    pub fn neighbours(self) -> impl ExactSizeIterator<Item = V> + Clone {
        Neighbours::<S, V, RADIUS>::new(self.values)
    }
}

macro_rules! copy_index_and_debug {
    ($($name:ident at $place:ident),+) => {$(
        impl<S, V: Copy, const RADIUS: usize> Clone for $name<'_, S, V, RADIUS> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<S, V: Copy, const RADIUS: usize> Copy for $name<'_, S, V, RADIUS> {}

        impl<S: Shape, V: Copy, C: Into<Coord>, const RADIUS: usize> Index<C> for $name<'_, S, V, RADIUS> {
            type Output = V;

            #[inline(always)]
            #[track_caller]
            fn index(&self, at: C) -> &V {
                self.get(at).expect("the position is beyond the stencil's radius")
            }
        }

        impl<S, V, const RADIUS: usize> fmt::Debug for $name<'_, S, V, RADIUS> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).field(stringify!($place), &self.$place).finish_non_exhaustive()
            }
        }
    )+};
}

copy_index_and_debug!(Halo at origin, Window at position);
