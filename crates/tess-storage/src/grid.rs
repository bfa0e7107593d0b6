//! Boxes of whole chunks.

use crate::{BoundsError, ChunkCoord, Coord, Extent, Shape, TileBox};

/// A box of chunks within a shape, numbered row by row like the shape's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChunkGrid {
    pub(crate) first: ChunkCoord,
    pub(crate) chunks: Extent,
}

impl ChunkGrid {
    /// All chunks of the shape.
    #[inline]
    pub(crate) fn whole<S: Shape>() -> Self {
        Self { first: S::chunk_of(S::BOUNDS.origin()), chunks: S::CHUNKS }
    }

    /// The chunks that hold a tile of `tiles`, which is within the shape or is `TileBox::EMPTY`.
    #[inline]
    pub(crate) fn covering<S: Shape>(tiles: TileBox) -> Self {
        let (first, last) = (S::chunk_of(tiles.origin()), S::chunk_of(tiles.end() - [1, 1, 1]));
        let ChunkCoord { x, y, z } = last - first + [1, 1, 1];
        Self { first, chunks: Extent::new(x as u64, y as u64, z as u64) }
    }

    /// The chunks of bounds that were chosen at run time.
    pub(crate) fn checked<S: Shape>(bounds: TileBox) -> Result<Self, BoundsError> {
        if bounds.is_empty() {
            Err(BoundsError::Empty)
        } else if bounds.intersection(S::BOUNDS) != bounds {
            Err(BoundsError::OutsideShape { bounds, shape: S::BOUNDS })
        } else if S::whole_chunks(bounds) != bounds {
            Err(BoundsError::PartialChunks { bounds, chunk: S::CHUNK })
        } else {
            Ok(Self::covering::<S>(bounds))
        }
    }

    #[inline]
    pub(crate) fn count(self) -> u64 {
        self.chunks.x * self.chunks.y * self.chunks.z
    }

    #[inline]
    pub(crate) fn tiles<S: Shape>(self) -> TileBox {
        let (chunks, chunk) = (self.chunks, S::CHUNK);
        let extent = Extent::new(chunks.x * chunk.x, chunks.y * chunk.y, chunks.z * chunk.z);
        TileBox::new(corner::<S>(self.first), extent)
    }

    /// The number of a chunk, if it is in the grid.
    #[inline]
    pub(crate) fn index<S: Shape>(self, chunk: ChunkCoord) -> Option<u64> {
        let past = |at: i64, first: i64| at.wrapping_sub(first) as u64;
        let (x, y) = (past(chunk.x, self.first.x), past(chunk.y, self.first.y));
        // In one layer of chunks, the test of `z` is against constants.
        let Self { first, chunks } = if S::CHUNKS.z == 1 { Self::whole::<S>() } else { self };
        let z = past(chunk.z, first.z);
        (x < self.chunks.x && y < self.chunks.y && z < chunks.z)
            .then(|| x + self.chunks.x * (y + self.chunks.y * z))
    }

    /// Every chunk, in key order.
    #[inline]
    pub(crate) fn positions(self) -> impl Iterator<Item = ChunkCoord> + Clone {
        let ChunkCoord { x, y, z } = self.first;
        let chunks = TileBox::new(Coord::new(x, y, z), self.chunks);
        chunks.tiles().map(|Coord { x, y, z }| ChunkCoord::new(x, y, z))
    }
}

/// The lowest tile of a chunk that is in bounds.
#[inline]
pub(crate) fn corner<S: Shape>(ChunkCoord { x, y, z }: ChunkCoord) -> Coord {
    Coord::new(x * S::CHUNK.x as i64, y * S::CHUNK.y as i64, z * S::CHUNK.z as i64)
}
