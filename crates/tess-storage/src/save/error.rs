//! Why saved bytes were refused.

use alloc::string::String;
use core::fmt;

use crate::{BoundsError, ChunkCoord, ChunkKey, Extent, TileBox};

/// Why bytes could not be loaded as a page or a world. Nothing was changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadError {
    /// The bytes do not start as this format does.
    OtherFormat,
    /// The bytes are of this version of the format, which this release cannot read.
    OtherVersion(u16),
    /// There are fewer bytes than were saved, or more.
    Length {
        /// How many the header states, or the size of a header if that is cut too.
        expected: u64,
        /// How many there are.
        found: u64,
    },
    /// The bytes changed after they were saved.
    Checksum,
    /// The bytes hold a world, and a page was asked for.
    NotAPage,
    /// The bytes hold a page, and a world was asked for.
    NotAWorld,
    /// The schema has another name, or other fields.
    OtherSchema {
        /// The saved schema, cut to 1,024 bytes.
        saved: String,
        /// The schema of the world.
        expected: String,
    },
    /// The chunks have another extent.
    OtherChunkExtent {
        /// The saved extent.
        saved: Extent,
        /// The shape's.
        expected: Extent,
    },
    /// The world had other bounds than the dense world's shape.
    OtherBounds {
        /// The saved bounds.
        saved: TileBox,
        /// The shape's.
        expected: TileBox,
    },
    /// The page is that of another chunk.
    OtherChunk {
        /// The chunk that was saved.
        saved: ChunkCoord,
        /// The chunk to load.
        expected: ChunkCoord,
    },
    /// The chunk to load into has no page.
    NotResident(ChunkKey),
    /// The saved world lacks chunks, so only a sparse world can load it.
    MissingChunks {
        /// How many were saved.
        saved: u64,
        /// How many lie within its bounds.
        expected: u64,
    },
    /// More chunks were saved than the budget has pages for.
    OverBudget {
        /// How many were saved.
        saved: u64,
        /// How many fit.
        capacity: usize,
    },
    /// A tile holds bytes that are no value of its field, such as a variant that was removed.
    InvalidValue {
        /// The field's name in the schema.
        field: &'static str,
        /// The chunk that holds the tile.
        chunk: ChunkCoord,
    },
    /// The checksum is right, but the contents break the format in this way.
    Malformed(&'static str),
    /// The saved bounds do not fit the shape, or the memory.
    Bounds(BoundsError),
}

impl From<BoundsError> for LoadError {
    fn from(error: BoundsError) -> Self {
        Self::Bounds(error)
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OtherFormat => f.write_str("not a saved page or world of tess-storage"),
            Self::OtherVersion(version) => {
                write!(
                    f,
                    "saved in version {version} of the format, which this release cannot read"
                )
            }
            Self::Length { expected, found } => {
                let fault = if found < expected { "cut short" } else { "too long" };
                write!(f, "the save is {fault}: {found} bytes instead of {expected}")
            }
            Self::Checksum => f.write_str("the save is damaged: its checksum does not match"),
            Self::NotAPage => f.write_str("the save holds a world, not a page"),
            Self::NotAWorld => f.write_str("the save holds a page, not a world"),
            Self::OtherSchema { saved, expected } => {
                write!(f, "saved with the schema `{}`, not `{expected}`", saved.escape_debug())
            }
            Self::OtherChunkExtent { saved, expected } => {
                write!(f, "saved with chunks of {saved} tiles, not {expected}")
            }
            Self::OtherBounds { saved, expected } => {
                write!(f, "saved with the bounds {saved}, not {expected}")
            }
            Self::OtherChunk { saved, expected } => {
                write!(f, "the save holds chunk {saved}, not {expected}")
            }
            Self::NotResident(key) => write!(f, "cannot load into chunk {key}: it is not resident"),
            Self::MissingChunks { saved, expected } => {
                write!(f, "the save has {saved} of {expected} chunks; load it as a sparse world")
            }
            Self::OverBudget { saved, capacity } => {
                write!(f, "the save has {saved} chunks, and the budget is for {capacity}")
            }
            Self::InvalidValue { field, chunk } => {
                write!(f, "chunk {chunk} holds an invalid value of the field `{field}`")
            }
            Self::Malformed(fault) => write!(f, "the save is malformed: {fault}"),
            Self::Bounds(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for LoadError {}
