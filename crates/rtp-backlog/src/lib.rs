#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod backlog;
mod index;
mod queue;
mod ticket;

pub use backlog::{Backlog, OfferError};
pub use index::Batch;
pub use queue::{Depth, Limits, Validity};
pub use rtp_curve::{ChunkPos, ColumnPos, RegionPos};
pub use ticket::{AreaId, Ticket};
