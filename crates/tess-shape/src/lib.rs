#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

mod arithmetic;
mod convert;
mod coord;
mod geometry;
mod key;
mod shape;
mod tile_box;
mod tiles;

pub use coord::{ChunkCoord, Coord, Extent, LocalCoord};
pub use geometry::Geometry;
pub use key::{ChunkKey, LocalTileId, ResolvedTile, TileKey};
pub use shape::{Len, Shape};
pub use tile_box::TileBox;
