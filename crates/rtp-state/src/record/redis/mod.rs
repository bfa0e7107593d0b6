//! The record in Redis or Valkey, which any number of machines share.

mod builder;
mod error;
mod local;
mod protocol;
mod record;
mod remote;
mod server;
mod times;

pub use builder::RedisRecordBuilder;
pub use error::RedisError;
pub use record::RedisRecord;
pub use server::RedisServer;
