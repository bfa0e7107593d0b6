#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod chunk;
mod encode;
mod error;
mod level;
mod nbt;
mod region;
mod state;
mod terrain;
mod world;

pub use chunk::Chunk;
pub use error::Error;
pub use level::Level;
pub use region::RegionFolder;
pub use rtp_curve::{BlockPos, ChunkPos, ColumnPos, RegionPos};
pub use terrain::Terrain;
pub use world::DemoWorld;

/// Minecraft Java 1.21.4, whose formats this crate writes.
const DATA_VERSION: i32 = 4189;

/// Half the width of the game's default border, which is also its largest.
const MAX_RADIUS: u32 = 29_999_984;
