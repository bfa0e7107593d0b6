#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod chunk_set;
mod codec;
mod envelope;
mod error;
mod keys;
mod record;
mod snapshot;
mod table;
mod verdicts;

pub use chunk_set::ChunkSet;
pub use error::StateError;
#[cfg(feature = "redis")]
pub use record::redis::{RedisError, RedisRecord, RedisRecordBuilder, RedisServer};
pub use record::{Commit, FileRecord, FileRecordBuilder, Record, WorldId};
pub use rtp_curve::ChunkPos;
pub use rtp_runtable::RunTable;
pub use snapshot::Snapshot;
pub use verdicts::{Stamp, VerdictStore};

/// What the survey and the engine share with this crate. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::verdicts::{
        BadChunks, Basis, Change, Content, NameId, PackedVerdict, RegionVerdicts, Version,
    };

    /// Keys on the one curve that all stored tables use.
    pub mod keys {
        pub use crate::keys::*;
    }
}
