//! The rules that make a shape valid.

use crate::{Coord, Extent};

/// World and chunk extents that are known to fit together. [`shape!`](crate::shape) makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Geometry {
    pub(crate) origin: Coord,
    pub(crate) size: Extent,
    pub(crate) chunk: Extent,
    pub(crate) chunks: Extent,
    pub(crate) chunk_count: u64,
    pub(crate) local_tile_count: usize,
}

impl Geometry {
    /// Checks a world of `size` tiles, cut into chunks of `chunk` tiles.
    ///
    /// # Panics
    ///
    /// Unless both have two axes or both have three, chunk extents are powers of two, and world
    /// extents are non-zero multiples of them and below 2⁶³; also at 2⁶⁴ chunks, or above 2³¹ tiles
    /// in a chunk. In a constant, the panic is a compile error.
    #[track_caller]
    pub const fn new(size: &[u64], chunk: &[u64]) -> Self {
        let (size, chunk) = match (size, chunk) {
            (&[x, y], &[cx, cy]) => (Extent::xy(x, y), Extent::xy(cx, cy)),
            (&[x, y, z], &[cx, cy, cz]) => (Extent::new(x, y, z), Extent::new(cx, cy, cz)),
            _ => panic!("`size` and `chunk` must both have two axes, or both three"),
        };
        let chunks = Extent::new(
            chunks_along(size.x, chunk.x),
            chunks_along(size.y, chunk.y),
            chunks_along(size.z, chunk.z),
        );
        let Some(chunk_count) = volume(chunks) else {
            panic!("a world must have fewer than 2^64 chunks")
        };
        let Some(tiles @ ..=0x8000_0000) = volume(chunk) else {
            panic!("a chunk must have at most 2^31 tiles")
        };
        let origin = Coord::new(0, 0, 0);
        Self { origin, size, chunk, chunks, chunk_count, local_tile_count: tiles as usize }
    }

    /// A world centred on zero, with 2³¹ chunks along each of two axes or 2²¹ along each of three.
    ///
    /// # Panics
    ///
    /// If `chunk` breaks a rule of [`Self::new`].
    #[track_caller]
    pub const fn vast(chunk: &[u64]) -> Self {
        let Extent { x, y, z } = Self::new(chunk, chunk).chunk;
        if chunk.len() == 2 {
            Self::new(&[x << 31, y << 31], chunk)
                .with_origin(&[-(x as i64) << 30, -(y as i64) << 30])
        } else {
            let origin = [-(x as i64) << 20, -(y as i64) << 20, -(z as i64) << 20];
            Self::new(&[x << 21, y << 21, z << 21], chunk).with_origin(&origin)
        }
    }

    /// The same world with its lowest corner at `origin`, which may be negative.
    ///
    /// # Panics
    ///
    /// Unless `origin` has two or three axes, each a multiple of the chunk extent, and the world
    /// ends below 2⁶³.
    #[track_caller]
    #[must_use]
    pub const fn with_origin(self, origin: &[i64]) -> Self {
        let origin = match *origin {
            [x, y] => Coord::xy(x, y),
            [x, y, z] => Coord::new(x, y, z),
            _ => panic!("`origin` must have two or three axes"),
        };
        check_origin(origin.x, self.size.x, self.chunk.x);
        check_origin(origin.y, self.size.y, self.chunk.y);
        check_origin(origin.z, self.size.z, self.chunk.z);
        Self { origin, ..self }
    }

    /// The number of tiles in one chunk.
    pub const fn local_tile_count(&self) -> usize {
        self.local_tile_count
    }
}

#[track_caller]
const fn chunks_along(size: u64, chunk: u64) -> u64 {
    assert!(chunk.is_power_of_two(), "each chunk extent must be a power of two");
    assert!(size != 0, "no world extent may be zero");
    assert!(size <= i64::MAX as u64, "each world extent must be below 2^63");
    assert!(size.is_multiple_of(chunk), "each world extent must be a multiple of the chunk extent");
    size / chunk
}

#[track_caller]
const fn check_origin(origin: i64, size: u64, chunk: u64) {
    assert!(origin % chunk as i64 == 0, "the origin must be a multiple of the chunk extent");
    assert!(origin.checked_add_unsigned(size).is_some(), "the world must end below 2^63");
}

const fn volume(extent: Extent) -> Option<u64> {
    match extent.x.checked_mul(extent.y) {
        Some(area) => area.checked_mul(extent.z),
        None => None,
    }
}
