//! Verdicts that are kept so that a chunk need not be read again.
//!
//! A program only passes a [`VerdictStore`] on. The other types are for one that judges chunks itself.

mod bad_chunks;
mod freshness;
mod region;
mod store;

pub use bad_chunks::BadChunks;
pub use freshness::{Basis, Change, Content, Stamp, Version};
pub use region::{NameId, PackedVerdict, RegionVerdicts};
pub use store::VerdictStore;
