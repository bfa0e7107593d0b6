//! A chunk of any version, as a view of the reader's buffers.

mod biome;
mod biome_ids;
mod block_entities;
mod indices;
mod numeric;
mod outline;
mod owned;
mod palette;
mod section;
mod section_outline;
mod structures;
mod view;

pub use biome::Biome;
pub use block_entities::BlockEntity;
pub use indices::Indices;
pub use numeric::{NumericBlock, NumericBlocks};
pub(crate) use outline::{Outline, opens_unfinished};
pub use owned::ChunkBuf;
pub use palette::{BlockState, Palette};
pub use section::{Blocks, Section};
pub use view::Chunk;

const NEWEST_DATA_VERSION: i32 = 5131;

/// The blocks of a section.
const CELLS: usize = 4096;

/// The place of a block in its section's arrays, with each coordinate taken modulo 16.
#[inline]
fn cell(x: usize, y: usize, z: usize) -> usize {
    (y & 15) << 8 | (z & 15) << 4 | x & 15
}

#[inline]
fn without_namespace(name: &[u8]) -> &[u8] {
    name.strip_prefix(b"minecraft:").unwrap_or(name)
}
