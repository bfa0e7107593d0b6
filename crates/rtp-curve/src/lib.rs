#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod curve;
#[cfg(feature = "serde")]
mod deserialize;
mod edges;
mod figure;
mod frame;
mod hilbert;
mod index;
mod polygon;
mod position;
mod rect;
mod runs;
mod shape;
mod spiral;
mod tile_edge;
mod turned;

pub use curve::{CenterOutOfRange, Curve, Key};
pub use figure::Figure;
pub use index::RectIndex;
pub use polygon::{Polygon, PolygonError};
pub use position::{BlockPos, ChunkPos, ColumnPos, RegionPos};
pub use rect::{Overlap, Rect};
pub use runs::Grain;
pub use shape::{Outline, Shape, ShapeError};
pub use tile_edge::TileEdge;
pub use turned::{Ellipse, Rectangle};
