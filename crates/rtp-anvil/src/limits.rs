//! The most that a file may ask for. Each is above what real worlds hold, and may be raised.

/// Bytes of one chunk or one `.dat` file, both as stored and once inflated.
pub const MAX_BYTES: usize = 64 << 20;

/// Bytes of one zstd frame of a `.linear` or `.b_linear` file, both as stored and once inflated.
/// A frame can hold a whole region; that leaves 512 KiB for each chunk.
pub const MAX_FRAME_BYTES: usize = 512 << 20;

/// Lists and compounds inside one another. The game has the same limit.
pub const MAX_DEPTH: u32 = 512;

/// Entries in the list of a chunk's sections. The tallest world that the game allows has 256.
pub const MAX_SECTIONS: usize = 1024;

/// Entries in one palette. A section has 4,096 blocks.
pub const MAX_PALETTE: usize = 8192;

/// Entries in all the palettes of one chunk, with one more for each palette.
pub const MAX_ALL_PALETTES: usize = 1 << 22;

/// Bytes of `server.properties`, and of `bukkit.yml`.
pub const MAX_PROPERTIES_BYTES: usize = 1 << 20;
