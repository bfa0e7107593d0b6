#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod curve;
#[cfg(feature = "serde")]
mod deserialize;
mod figure;
mod hilbert;
mod position;
mod rect;
mod runs;
mod shape;
mod spiral;
mod tile_edge;

pub use curve::{CenterOutOfRange, Curve, Key};
pub use figure::Figure;
pub use position::{BlockPos, ChunkPos, ColumnPos, RegionPos};
pub use rect::{Overlap, Rect};
pub use runs::Grain;
pub use shape::{Outline, Shape, ShapeError};
pub use tile_edge::TileEdge;
