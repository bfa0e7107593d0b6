//! The two kinds of chunk that the service's tests need.

use tess_rtp_demo::{Chunk, ChunkPos};

/// Level grass, with the feet at height 64.
pub fn meadow(at: ChunkPos) -> Chunk {
    Chunk::with_sections(at, 3..5).fill(.., 60..64, .., "grass_block").biome("plains")
}

/// Nobody can land in it, and anybody can swim across it.
pub fn lake(at: ChunkPos) -> Chunk {
    meadow(at).fill(.., 63..64, .., "water")
}

/// The chunks `-half..half` on both axes.
pub fn square(half: i32) -> impl Iterator<Item = ChunkPos> {
    (-half..half).flat_map(move |x| (-half..half).map(move |z| ChunkPos::new(x, z)))
}
