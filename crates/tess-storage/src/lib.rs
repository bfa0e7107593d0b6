#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "disk")]
extern crate std;

mod all_resident;
mod bounded;
mod delta;
mod dense;
mod dirty_tiles;
mod error;
mod grid;
mod index;
mod layout;
mod near;
mod offsets;
mod page;
mod page_state;
mod passes;
mod residency;
mod rollback;
mod row;
mod save;
mod sparse;
mod stencil;
mod stream;
mod sweep;
mod tracking;
mod unsaved;
mod view;
mod world;

pub use bounded::{Bounded, BoundedWorld};
pub use delta::{Delta, Undo};
pub use dense::{Dense, DenseWorld};
pub use error::{AllocError, BoundsError};
pub use layout::{PageColumns, PagedShape};
pub use near::{Absent, Adjacency};
pub use page::{Page, PageMut};
pub use residency::{AllResident, Residency};
pub use save::LoadError;
pub use sparse::{
    Admission, ChunkStatus, Eviction, PinError, ResidencyHandle, Sparse, SparseWorld,
};
pub use stencil::{Edge, Halo, Pass, Stencil, Window};
#[cfg(feature = "disk")]
pub use stream::{DiskError, DiskStore};
pub use stream::{
    MemoryStore, Resident, Snapshot, Store, StreamError, StreamedView, StreamedViewMut,
    StreamedWorld,
};
pub use tess_meta::{
    ActiveMask, ChunkActivity, ChunkMeta, ContentVersion, DeltaVersion, DirtyMask,
    DirtyObservation, Marks, MetaMut, MetaTable, ResidencyGeneration, TopologyVersion,
};
pub use tess_schema::{
    Columns, Field, Has, Schema, Storable, StorableSchema, Value, contains, fields,
    is_valid_schema, schema, storable_enum,
};
pub use tess_shape::{
    ChunkCoord, ChunkKey, Coord, Extent, Geometry, Len, LocalCoord, LocalTileId, ResolvedTile,
    Shape, TileBox, TileKey, shape,
};
pub use view::{View, ViewMut};
pub use world::World;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust/storage.md")]
struct Manual;
