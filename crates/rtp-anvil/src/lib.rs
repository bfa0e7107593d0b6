#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod buffer;
mod chunk;
mod compression;
mod damage;
mod error;
mod files;
pub mod limits;
mod linear;
mod lz4;
pub mod nbt;
mod region;
mod roof;
mod world;

pub use chunk::{
    Biome, BlockEntity, BlockState, Blocks, Chunk, ChunkBuf, Indices, NumericBlock, NumericBlocks,
    Palette, Section,
};
pub use compression::Compression;
pub use damage::Damage;
pub use error::{ChunkError, Error};
pub use nbt::NbtError;
pub use region::{Batch, ChunkEntry, ChunkReader, Fingerprint, RawChunk, RegionFile};
pub use rtp_curve::{BlockPos, ChunkPos, ColumnPos, RegionPos};
pub use world::{Border, Dimension, DimensionId, ParseDimensionError, Server, World};
