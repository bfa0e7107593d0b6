#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod chunk_set;
mod codec;
mod commit;
mod envelope;
mod error;
mod history;
pub mod keys;
mod record;
mod snapshot;
mod stocked;
mod table;
mod times;
pub mod verdicts;

pub use chunk_set::ChunkSet;
pub use commit::Commit;
pub use error::StateError;
pub use history::{History, HistoryEntry, HistoryFilter};
#[cfg(feature = "redis")]
pub use record::redis::{RedisError, RedisRecord, RedisRecordBuilder, RedisServer};
pub use record::{FileRecord, FileRecordBuilder, Record, WorldId};
pub use rtp_curve::ChunkPos;
pub use rtp_runtable::RunTable;
pub use snapshot::Snapshot;
pub use stocked::Stocked;
pub use times::contract::Times;
pub use times::table::TimeTable;
pub use verdicts::{Stamp, VerdictStore};
