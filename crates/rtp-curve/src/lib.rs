#![doc = include_str!("../README.md")]
#![no_std]

mod position;

pub use position::{BlockPos, ChunkPos, ColumnPos, RegionPos};
