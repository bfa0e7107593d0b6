//! The ways in which making a world can fail.

use alloc::{collections::TryReserveError, vec::Vec};
use core::fmt;

use crate::{Extent, TileBox};

/// A world needs more memory than can be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AllocError {
    pub(crate) pages: u64,
    pub(crate) page_byte_size: usize,
}

impl fmt::Display for AllocError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pages, page_byte_size } = self;
        write!(f, "cannot allocate a world of {pages} pages of {page_byte_size} bytes each")
    }
}

impl core::error::Error for AllocError {}

/// Bounds chosen at run time do not fit the shape, or the memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoundsError {
    /// The bounds hold no tile.
    Empty,
    /// The bounds reach outside the shape.
    OutsideShape {
        /// The bounds asked for.
        bounds: TileBox,
        /// The bounds of the shape.
        shape: TileBox,
    },
    /// The bounds cut through a chunk. [`Shape::whole_chunks`](crate::Shape::whole_chunks) rounds
    /// them outward.
    PartialChunks {
        /// The bounds asked for.
        bounds: TileBox,
        /// The extent of a chunk.
        chunk: Extent,
    },
    /// The world needs more memory than can be had.
    Alloc(AllocError),
}

impl From<AllocError> for BoundsError {
    fn from(error: AllocError) -> Self {
        Self::Alloc(error)
    }
}

impl fmt::Display for BoundsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("the bounds of the world hold no tile"),
            Self::OutsideShape { bounds, shape } => {
                write!(f, "the bounds {bounds} reach outside the shape's {shape}")
            }
            Self::PartialChunks { bounds, chunk } => {
                write!(f, "the bounds {bounds} are not whole chunks of {chunk} tiles")
            }
            Self::Alloc(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for BoundsError {}

/// `Vec::with_capacity` that reports a failure instead of aborting.
pub(crate) fn reserved<T>(capacity: usize) -> Result<Vec<T>, TryReserveError> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity)?;
    Ok(items)
}

/// `vec![value; len]` that reports a failure instead of aborting.
pub(crate) fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>, TryReserveError> {
    let mut items = reserved(len)?;
    items.resize(len, value);
    Ok(items)
}
