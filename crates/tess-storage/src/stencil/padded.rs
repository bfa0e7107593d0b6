//! The layout of a chunk with a margin around it.

use core::marker::PhantomData;

use crate::{Coord, Shape};

pub(super) struct Padded<S, const RADIUS: usize>(PhantomData<S>);

impl<S: Shape, const RADIUS: usize> Padded<S, RADIUS> {
    pub(super) const CHUNK: [usize; 3] =
        [S::CHUNK.x as usize, S::CHUNK.y as usize, S::CHUNK.z as usize];

    /// The width of the margin along each axis. A 2D world has none along `z`.
    pub(super) const MARGIN: [usize; 3] = {
        let [x, y, z] = Self::CHUNK;
        let layers = if S::SIZE.z == 1 { 0 } else { RADIUS };
        assert!(
            RADIUS <= x && RADIUS <= y && layers <= z,
            "the radius of a stencil must not exceed the chunk extent"
        );
        [RADIUS, RADIUS, layers]
    };

    pub(super) const ROW: usize = Self::CHUNK[0] + 2 * Self::MARGIN[0];
    pub(super) const LAYER: usize = Self::ROW * (Self::CHUNK[1] + 2 * Self::MARGIN[1]);
    pub(super) const LEN: usize = Self::LAYER * (Self::CHUNK[2] + 2 * Self::MARGIN[2]);

    /// How far a tile lies past its lowest neighbour.
    pub(super) const REACH: usize = Self::index(Self::MARGIN);

    #[inline]
    pub(super) const fn index([x, y, z]: [usize; 3]) -> usize {
        x + y * Self::ROW + z * Self::LAYER
    }

    /// The index of the tile at `offset` from the lowest corner of a box of `extent` tiles, if it is
    /// in that box or its margin.
    #[inline]
    pub(super) fn index_around(extent: [usize; 3], offset: Coord) -> Option<usize> {
        let axis = |axis: usize, at: i64| {
            let at = at.wrapping_add(Self::MARGIN[axis] as i64) as u64;
            (at < (extent[axis] + 2 * Self::MARGIN[axis]) as u64).then_some(at as usize)
        };
        Some(Self::index([axis(0, offset.x)?, axis(1, offset.y)?, axis(2, offset.z)?]))
    }
}
