//! The record of the chunks given out: the trait, and its forms in a folder and in Redis.

mod builder;
mod contract;
mod file;
pub(crate) mod folder;
mod journal;
mod lock;
#[cfg(feature = "redis")]
pub(crate) mod redis;
mod world_id;

pub use builder::FileRecordBuilder;
pub use contract::Record;
pub use file::FileRecord;
pub use world_id::WorldId;
