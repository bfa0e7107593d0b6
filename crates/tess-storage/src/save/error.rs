//! Why saved bytes were refused.

use alloc::string::String;
use core::fmt;

use crate::{BoundsError, ChunkCoord, ChunkKey, DeltaVersion, Extent, TileBox};

/// Why bytes could not be loaded as a page, a world or a delta. Nothing was changed.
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
    /// The schema has another name, which it did not have `formerly` either.
    OtherSchema {
        /// The saved schema, cut to 1,024 bytes.
        saved: String,
        /// The schema of the world.
        expected: String,
    },
    /// The save has a field that the schema neither has nor had `formerly`.
    LostField {
        /// Its name.
        field: String,
        /// Its type.
        saved: String,
    },
    /// A field was saved with a type that it did not have `formerly`.
    ChangedType {
        /// Its name.
        field: String,
        /// The saved type.
        saved: String,
        /// The schema's.
        expected: String,
    },
    /// The delta is of a world with another schema or chunk extent.
    ForeignDelta,
    /// The delta does not follow the last one that its chunk took.
    OutOfOrder {
        /// The chunk.
        chunk: ChunkCoord,
        /// The version that the delta starts from.
        base: DeltaVersion,
        /// The chunk's.
        current: DeltaVersion,
    },
    /// A tile to undo has changed again since.
    ChangedSince(ChunkCoord),
    /// The world has no such chunk.
    OutOfBounds(ChunkCoord),
    /// The chunks have another extent.
    OtherChunkExtent {
        /// The saved extent.
        saved: Extent,
        /// The shape's.
        expected: Extent,
    },
    /// The saved bounds reach outside those of the world to load them into.
    OtherBounds {
        /// The saved bounds.
        saved: TileBox,
        /// The world's.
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
            Self::OtherFormat => {
                f.write_str("not the bytes of a page, world or delta, whichever was expected")
            }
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
            Self::LostField { field, saved } => {
                let (field, saved) = (field.escape_debug(), saved.escape_debug());
                write!(
                    f,
                    "the saved field `{field}: {saved}` would be lost; to drop or convert it, list \
                     it under `formerly` in the schema"
                )
            }
            Self::ChangedType { field, saved, expected } => {
                let (field, saved) = (field.escape_debug(), saved.escape_debug());
                write!(
                    f,
                    "the field `{field}` was saved as `{saved}`, not `{expected}`; to convert it, \
                     list it under `formerly` in the schema"
                )
            }
            Self::ForeignDelta => {
                f.write_str("the delta is of a world with another schema or chunk extent")
            }
            Self::OutOfOrder { chunk, base, current } if base.count == current.count => {
                write!(f, "the delta follows other deltas than those that chunk {chunk} has taken")
            }
            Self::OutOfOrder { chunk, base, current } => {
                let (base, current) = (base.count, current.count);
                write!(f, "the delta follows version {base}, and chunk {chunk} is at {current}")
            }
            Self::ChangedSince(chunk) => {
                write!(f, "cannot undo: a tile of chunk {chunk} has changed again since")
            }
            Self::OutOfBounds(chunk) => write!(f, "chunk {chunk} is out of bounds"),
            Self::OtherChunkExtent { saved, expected } => {
                write!(f, "saved with chunks of {saved} tiles, not {expected}")
            }
            Self::OtherBounds { saved, expected } => {
                write!(f, "saved with the bounds {saved}, which reach outside {expected}")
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
