#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

mod curve;
mod hilbert;
mod position;
mod rect;
mod runs;
mod shape;
mod spiral;

pub use curve::{CenterOutOfRange, Curve, Key, TileEdge};
pub use position::{BlockPos, ChunkPos, ColumnPos, RegionPos};
pub use rect::{Overlap, Rect};
pub use runs::Grain;
pub use shape::{Outline, Shape, ShapeError};
