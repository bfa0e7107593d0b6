//! The world that loads what is asked for, and saves what it evicts.

mod boxes;
mod camera;
mod changes;
#[cfg(feature = "disk")]
mod disk;
mod error;
mod store;
mod tiles;
mod world;

pub use boxes::{StreamedView, StreamedViewMut};
pub use changes::Snapshot;
#[cfg(feature = "disk")]
pub use disk::{DiskError, DiskStore};
pub use error::StreamError;
pub use store::{MemoryStore, Store};
pub use world::{Resident, StreamedWorld};
