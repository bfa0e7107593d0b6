//! Each kind of format, layout and damage, written by code that shares nothing with the reader.

mod chunk_damage;
mod folders;
mod formats;
mod game_worlds;
mod layouts;
mod level_data;
mod linear;
mod regions;
mod roofs;
#[cfg(feature = "serde")]
mod serialized;
mod servers;
mod write;

use std::path::Path;

use rtp_anvil::{
    Blocks, Chunk, ChunkPos, ChunkReader, Compression, Damage, Dimension, RegionFile, RegionPos,
    World,
};
use static_assertions::assert_impl_all;
use write::Tag;

assert_impl_all!(World: Clone, Send, Sync);
assert_impl_all!(Dimension: Clone, Send, Sync);
assert_impl_all!(RegionFile: Send, Sync);
assert_impl_all!(ChunkReader: Send);
assert_impl_all!(rtp_anvil::Error: Send, Sync, std::error::Error);

const ORIGIN: ChunkPos = ChunkPos::new(0, 0);

/// Reads a chunk at the origin from its NBT, and asks it something.
fn ask<T>(nbt: &Tag, question: impl FnOnce(Chunk<'_>) -> Result<T, Damage>) -> Result<T, Damage> {
    question(ChunkReader::new().decode(ORIGIN, Compression::None, &nbt.to_bytes())?)
}

/// A block as `name[key=value]`, or as `id:data` before 1.13.
fn block(chunk: Chunk<'_>, x: usize, y: i32, z: usize) -> Result<String, Damage> {
    let within = y.rem_euclid(16) as usize;
    Ok(match chunk.section(y >> 4).map_or(Ok(Blocks::Empty), |section| section.blocks())? {
        Blocks::Empty => "nothing".to_owned(),
        Blocks::Paletted(palette, indices) => {
            palette.get(indices.get(x, within, z)?.into())?.to_string()
        }
        Blocks::Numeric(blocks) => {
            let block = blocks.get(x, within, z);
            format!("{}:{}", block.id, block.data)
        }
    })
}

fn default_dimension(path: impl AsRef<Path>) -> Dimension {
    World::open(path).unwrap().dimension(None).unwrap()
}

fn open_region(world: &Path, pos: RegionPos) -> RegionFile {
    RegionFile::open(&default_dimension(world), pos).unwrap().unwrap()
}
