//! Why bytes could not be read as a chunk or a `.dat` file.

use std::io;

use rtp_curve::ChunkPos;

use crate::NbtError;
use crate::limits::{MAX_ALL_PALETTES, MAX_BYTES, MAX_FRAME_BYTES, MAX_PALETTE, MAX_SECTIONS};

/// Why a chunk or a `.dat` file could not be read: one variant for each kind of corruption.
///
/// It holds no text from the file. [`RegionFile::error`](crate::RegionFile::error) adds the place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// The operating system could not deliver the bytes.
    #[error("{}", code.map_or_else(|| io::Error::from(*kind), io::Error::from_raw_os_error))]
    Io {
        /// The kind of failure.
        kind: io::ErrorKind,
        /// The operating system's own number for it.
        code: Option<i32>,
    },
    /// The region file ends inside its table of locations.
    #[error("the file ends inside its header")]
    ShortHeader,
    /// The chunk's location lies in the region file's header.
    #[error("its location lies inside the file's header")]
    LocationInHeader,
    /// The file ends before the chunk does.
    #[error("the file ends before the chunk does")]
    PastEndOfFile,
    /// The chunk's length is zero, or more than its sectors hold.
    #[error("its length does not fit the sectors that the header gives it")]
    BadLength,
    /// The compression byte is none that the game writes.
    #[error("unknown compression {0}")]
    UnknownCompression(u8),
    /// The chunk is said to be in a `.mcc` file, and there is none.
    #[error("its external .mcc file is missing")]
    MissingExternal,
    /// The gzip or zlib stream is cut short, is malformed or fails its checksum.
    #[error("the compressed data is cut short, is malformed or fails its checksum")]
    BadDeflate,
    /// The LZ4 stream is cut short or malformed.
    #[error("the LZ4 data is cut short or malformed")]
    BadLz4,
    /// An LZ4 block fails its checksum.
    #[error("an LZ4 block fails its checksum")]
    Lz4Checksum,
    /// The data is larger than [`MAX_BYTES`].
    #[error("the data is larger than the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// The data is not well-formed NBT.
    #[error(transparent)]
    Nbt(#[from] NbtError),
    /// The chunk claims another position.
    #[error("it claims to be chunk {0}")]
    Misplaced(ChunkPos),
    /// The tag of this name is needed and absent.
    #[error("the tag `{0}` is missing")]
    MissingTag(&'static str),
    /// The tag of this name has a type or a value that the game never gives it.
    #[error("the tag `{0}` has the wrong type or an impossible value")]
    BadTag(&'static str),
    /// The chunk has more than [`MAX_SECTIONS`] sections.
    #[error("it has more than the limit of {MAX_SECTIONS} sections")]
    TooManySections,
    /// Two sections have this Y.
    #[error("two sections have Y {0}")]
    DuplicateSection(i32),
    /// A palette has more than [`MAX_PALETTE`] entries, or all more than [`MAX_ALL_PALETTES`].
    #[error(
        "its palettes pass the limit of {MAX_PALETTE} entries each or {MAX_ALL_PALETTES} in all"
    )]
    PaletteTooLong,
    /// An array of blocks or biomes is too short or too long.
    #[error("an array of blocks or biomes has {found} elements instead of {expected}")]
    ArrayLength {
        /// The length that it has.
        found: u32,
        /// The length that it should have.
        expected: u32,
    },
    /// A block or a biome points past the end of its palette.
    #[error("a block or biome index lies beyond its palette")]
    IndexBeyondPalette,
    /// A palette entry has a form that no known version writes.
    #[error("a palette entry has an unknown form")]
    UnknownPaletteEntry,
    /// The blocks are stored in a mod's own format.
    #[error("its blocks are stored in a mod's own format")]
    ModdedFormat,
    /// The chunk has this `DataVersion`, newer than any known, and a shape that is not known.
    #[error("its format is unknown: DataVersion {0} is newer than this release")]
    UnknownFormat(i32),
    /// A `.linear` or `.b_linear` file does not open as one does.
    #[error("it does not begin as a Linear region file does")]
    NotLinear,
    /// A `.linear` or `.b_linear` file has this version byte, which is not known.
    #[error("its Linear format is unknown: the version byte is {0}")]
    UnknownLinearVersion(u8),
    /// A zstd frame is cut short, is malformed or fails its own checksum.
    #[error("the zstd data is cut short, is malformed or fails its checksum")]
    BadZstd,
    /// A frame or a chunk of a Linear file differs from the checksum that the file gives it.
    #[error("it fails the checksum that the file gives it")]
    LinearChecksum,
    /// The lengths of the chunks in a frame do not fit what the frame holds.
    #[error("the lengths of the chunks do not fit the zstd frame that holds them")]
    BadFrame,
    /// A frame is larger than [`MAX_FRAME_BYTES`].
    #[error("a zstd frame is larger than the limit of {} MiB", MAX_FRAME_BYTES >> 20)]
    FrameTooLarge,
}

impl Damage {
    pub(crate) fn io(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::FileTooLarge => Self::TooLarge,
            kind => Self::Io { kind, code: error.raw_os_error() },
        }
    }

    pub(crate) fn array_length(found: usize, expected: usize) -> Self {
        Self::ArrayLength { found: found as u32, expected: expected as u32 }
    }
}
