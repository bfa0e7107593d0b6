//! Opening a record in Redis.

use super::error::RedisError;
use super::protocol::{Identity, Opening};
use super::record::{RedisRecord, Shared};
use super::remote::Remote;
use super::server::RedisServer;
use crate::record::file::FileRecord;
use crate::record::world_id::WorldId;

impl RedisRecord {
    /// Starts on the record of a dimension, such as `minecraft:overworld`. One database of a server holds
    /// the dimensions of one world.
    pub fn builder(server: RedisServer, dimension: &str) -> RedisRecordBuilder {
        let dimension = dimension.to_owned();
        let opening = Opening { dimension, seed: None, create: true, adopt: false };
        RedisRecordBuilder { server, opening, local: None, may_forget: false }
    }
}

/// The options of a [`RedisRecord`].
#[derive(Debug)]
#[must_use]
pub struct RedisRecordBuilder {
    server: RedisServer,
    opening: Opening,
    local: Option<FileRecord>,
    may_forget: bool,
}

impl RedisRecordBuilder {
    /// Refuses a record that was kept for a world with another seed. Folders do not count, since each machine
    /// has its own copy.
    pub fn world(mut self, world: WorldId) -> Self {
        self.opening.seed = world.seed;
        self
    }

    /// Goes on with the record as it is, even if it is another world's or has lost chunks.
    pub fn adopt(mut self, adopt: bool) -> Self {
        self.opening.adopt = adopt;
        self
    }

    /// Whether to start a record where there is none, as is the default, or fail with [`RedisError::Absent`].
    pub fn create(mut self, create: bool) -> Self {
        self.opening.create = create;
        self
    }

    /// Goes on with a server that [lacks a setting](RedisServer::missing_settings), and so can forget chunks. By
    /// default it is refused, unless nothing is to be [created](Self::create).
    pub fn allow_forgetful(self, may_forget: bool) -> Self {
        Self { may_forget, ..self }
    }

    /// Merges a record in a folder into the server's, and adds every commit to it too.
    ///
    /// The folder remembers which record it is a part of. So a server that was emptied between two runs is
    /// noticed, and [adopting](Self::adopt) it restores this machine's chunks. A reset empties both.
    pub fn local(self, record: impl Into<Option<FileRecord>>) -> Self {
        Self { local: record.into(), ..self }
    }

    /// Connects, and reads the record or starts one.
    ///
    /// # Errors
    /// If the server cannot be used or can forget, or the record is lost, of a later release or of another world.
    pub fn open(self) -> Result<RedisRecord, RedisError> {
        if self.opening.create && !self.may_forget {
            let missing = self.server.missing_settings()?;
            if !missing.is_empty() {
                return Err(RedisError::Forgetful { server: self.server.to_string(), missing });
            }
        }
        let remote = Remote::new(self.server, self.opening, Identity::default());
        let mut record = RedisRecord { shared: Shared::new(remote), local: self.local };
        record.catch_up().map(|()| record)
    }
}
