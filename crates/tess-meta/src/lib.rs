#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod chunk;
mod marking;
mod marks;
mod mask;
mod planes;
mod slot;
mod table;
mod version;

pub use chunk::{ChunkActivity, ChunkMeta, DirtyObservation};
pub use marking::MetaMut;
pub use marks::Marks;
pub use mask::{ActiveMask, DirtyMask};
pub use table::MetaTable;
pub use tess_shape::{ChunkKey, TileBox};
pub use version::{ContentVersion, DeltaVersion, ResidencyGeneration, TopologyVersion};
