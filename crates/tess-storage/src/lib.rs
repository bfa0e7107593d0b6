#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod dense;
mod error;
mod layout;
mod page;
mod sparse;
mod sweep;
mod tracking;
mod world;

pub use dense::{Dense, DenseWorld};
pub use error::AllocError;
pub use layout::{PageColumns, PagedShape};
pub use page::{Page, PageMut};
pub use sparse::{Admission, ChunkStatus, Eviction, ResidencyHandle, Sparse, SparseWorld};
pub use tess_meta::{
    ActiveMask, ChunkActivity, ChunkMeta, ContentVersion, DirtyMask, DirtyObservation, MetaMut,
    MetaTable, ResidencyGeneration, TopologyVersion,
};
pub use tess_schema::{
    Columns, Field, Has, Schema, Value, contains, fields, is_valid_schema, schema,
};
pub use tess_shape::{
    ChunkCoord, ChunkKey, Coord, Extent, Geometry, Len, LocalCoord, LocalTileId, ResolvedTile,
    Shape, TileBox, TileKey, shape,
};
pub use world::{Residency, World};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/storage.md")]
struct Manual;
