//! The world that keeps only the most recently used chunks.

mod admit;
mod directory;
#[cfg_attr(not(target_has_atomic = "8"), path = "key_order_plain.rs")]
mod key_order;
mod outcome;
mod pins;
mod recency;
mod slots;
mod world;

pub use outcome::{Admission, ChunkStatus, Eviction, ResidencyHandle};
pub use pins::PinError;
pub use slots::Sparse;
pub use world::SparseWorld;
