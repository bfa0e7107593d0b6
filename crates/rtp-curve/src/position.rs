//! Positions at the three scales of a world: blocks, chunks of 16×16 blocks, regions of 32×32 chunks.

use core::fmt;

/// A block. `y` is the height.
///
/// ```
/// use rtp_curve::{BlockPos, ChunkPos, RegionPos};
///
/// let block = BlockPos::new(-1, 64, 520);
/// assert_eq!(block.chunk(), ChunkPos::new(-1, 32));
/// assert_eq!(block.chunk().region(), RegionPos::new(-1, 1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BlockPos {
    /// Blocks east of the origin.
    pub x: i32,
    /// Blocks above height zero.
    pub y: i32,
    /// Blocks south of the origin.
    pub z: i32,
}

impl BlockPos {
    /// The block at these coordinates.
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    /// The column that holds this block.
    pub const fn column(self) -> ColumnPos {
        ColumnPos::new(self.x, self.z)
    }

    /// The chunk that holds this block.
    pub const fn chunk(self) -> ChunkPos {
        self.column().chunk()
    }
}

impl fmt::Display for BlockPos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {}, {})", self.x, self.y, self.z)
    }
}

macro_rules! plane_position {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub struct $name {
            /// Steps east of the origin.
            pub x: i32,
            /// Steps south of the origin.
            pub z: i32,
        }

        impl $name {
            /// The position at these coordinates.
            pub const fn new(x: i32, z: i32) -> Self {
                Self { x, z }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "({}, {})", self.x, self.z)
            }
        }
    };
}

plane_position! {
    /// A column of blocks: a block position without its height.
    ColumnPos
}
plane_position! {
    /// A chunk: 16×16 columns, and one cell of the curve.
    ///
    /// ```
    /// use rtp_curve::{ChunkPos, ColumnPos};
    ///
    /// let chunk = ChunkPos::new(-1, 33);
    /// assert_eq!(chunk.origin(), ColumnPos::new(-16, 528));
    /// assert_eq!(chunk.region().chunk(chunk.slot()), chunk);
    /// ```
    ChunkPos
}
plane_position! {
    /// A region: the 32×32 chunks of one region file.
    RegionPos
}

impl ColumnPos {
    /// The chunk that holds this column.
    pub const fn chunk(self) -> ChunkPos {
        ChunkPos::new(self.x >> 4, self.z >> 4)
    }
}

impl ChunkPos {
    /// The region that holds this chunk.
    pub const fn region(self) -> RegionPos {
        RegionPos::new(self.x >> 5, self.z >> 5)
    }

    /// This chunk's place among the 1,024 of its region, row by row with x fastest.
    pub const fn slot(self) -> usize {
        ((self.x & 31) + (self.z & 31) * 32) as usize
    }

    /// The north-west column. Wraps for a chunk beyond ±2²⁷, far outside any world border.
    pub const fn origin(self) -> ColumnPos {
        ColumnPos::new(self.x << 4, self.z << 4)
    }
}

impl RegionPos {
    /// The number of chunks in a region.
    pub const CHUNKS: usize = 1024;

    /// The chunk in a slot, which is taken modulo 1,024: the inverse of [`ChunkPos::slot`].
    pub const fn chunk(self, slot: usize) -> ChunkPos {
        ChunkPos::new(self.x << 5 | (slot & 31) as i32, self.z << 5 | (slot >> 5 & 31) as i32)
    }

    /// Every chunk, in slot order.
    pub fn chunks(self) -> impl ExactSizeIterator<Item = ChunkPos> + Clone {
        (0..Self::CHUNKS).map(move |slot| self.chunk(slot))
    }
}
