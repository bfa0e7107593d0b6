//! The record of the chunks given out: the trait, and its form in a folder.

mod builder;
mod contract;
mod file;
mod folder;
mod journal;
mod lock;
mod world_id;

pub use builder::FileRecordBuilder;
pub use contract::{Commit, Record};
pub use file::FileRecord;
pub use world_id::WorldId;
