//! The server's record as this process knows it: keeping up with it, and noticing when it has lost chunks.

use std::fmt;

use redis::{Connection, RedisResult};
use rtp_curve::ChunkPos;

use super::error::RedisError;
use super::protocol::{self, Adding, Cursor, Identity, Opened, Opening};
use super::server::RedisServer;
use crate::chunk_set::ChunkSet;
use crate::commit::Commit;

/// The chunks that one step of a merge adds.
const MERGE_BATCH: usize = 16_384;
/// A commit has the timeout once for each so many chunks, since a datapack may bring a million.
const CHUNKS_IN_TIME: usize = 50_000;

pub(super) struct Remote {
    pub(super) server: RedisServer,
    pub(super) opening: Opening,
    pub(super) identity: Identity,
    pub(super) given: ChunkSet,
    /// All changes up to this one are in `given`.
    version: u64,
    /// It is dropped on any fault, and the next one begins by reading the whole record. A server that was
    /// restarted or replaced is thus checked against `given` before anything is committed to it.
    connection: Option<Connection>,
}

impl Remote {
    pub(super) fn new(server: RedisServer, opening: Opening, identity: Identity) -> Self {
        Self { server, opening, identity, given: ChunkSet::new(), version: 0, connection: None }
    }

    pub(super) fn is_connected(&self) -> bool {
        self.connection.is_some()
    }

    pub(super) fn disconnect(&mut self) {
        self.connection = None;
    }

    /// Reads the whole record, and checks that it holds all that it held before.
    pub(super) fn connect(&mut self) -> Result<Opened, RedisError> {
        let mut connection = self.server.connect()?;
        let (server, dimension) = (self.server.to_string(), self.opening.dimension.clone());
        loop {
            let opened = protocol::open(&mut connection, &self.opening, &self.identity);
            let (opened, identity) = opened.map_err(|error| self.server.error(&error))?;
            match opened {
                Opened::Absent => return Err(RedisError::Absent { server, dimension }),
                Opened::Lost => return Err(RedisError::Lost { server, dimension }),
                Opened::OtherWorld => return Err(RedisError::OtherWorld { server, dimension }),
                Opened::Newer => return Err(RedisError::Newer { server }),
                Opened::Same | Opened::Reset | Opened::Other | Opened::New => {}
            }
            let mut given = ChunkSet::new();
            let start = Cursor { dimension: &dimension, id: &identity.id, version: 0 };
            let read = read_on(&mut connection, start, &mut given);
            let Some(version) = read.map_err(|error| self.server.error(&error))? else {
                // Unless it was reset while it was being read, its parts do not add up.
                let again = protocol::open(&mut connection, &self.opening, &identity);
                match again.map_err(|error| self.server.error(&error))?.0 {
                    Opened::Reset => continue,
                    _ => return Err(RedisError::Lost { server, dimension }),
                }
            };
            if opened == Opened::Same && !self.given.difference(&given).is_empty() {
                return Err(RedisError::Lost { server, dimension });
            }
            (self.identity, self.given, self.version) = (identity, given, version);
            self.connection = Some(connection);
            // Adopting is for the record that was there at the start. A later loss must be noticed.
            (self.opening.create, self.opening.adopt) = (true, false);
            return Ok(opened);
        }
    }

    /// Takes in what others have added. Like the methods below, it returns `None` if the record must be read
    /// anew first.
    pub(super) fn catch_up(&mut self) -> Result<Option<()>, RedisError> {
        let version = self.call(read_on)?;
        Ok(version.map(|version| self.version = version))
    }

    pub(super) fn commit(&mut self, chunks: &[ChunkPos]) -> Result<Option<Commit>, RedisError> {
        // The server is asked even if `given` has one of them, since it may have been reset.
        let in_range = Commit::foresee(&ChunkSet::new(), chunks) == Commit::Recorded;
        if in_range {
            match self.add(chunks, Adding::AllOrNone)? {
                Some(true) => return Ok(Some(Commit::Recorded)),
                Some(false) => {}
                None => return Ok(None),
            }
        }
        let taken = self.catch_up()?.map(|()| Commit::foresee(&self.given, chunks));
        Ok(taken.filter(|answer| *answer != Commit::Recorded))
    }

    pub(super) fn merge(&mut self, chunks: &ChunkSet) -> Result<Option<()>, RedisError> {
        for batch in chunks.iter().collect::<Vec<_>>().chunks(MERGE_BATCH) {
            if self.add(batch, Adding::Merge)?.is_none() {
                return Ok(None);
            }
        }
        Ok(Some(()))
    }

    /// Returns whether the chunks were added.
    fn add(&mut self, chunks: &[ChunkPos], adding: Adding) -> Result<Option<bool>, RedisError> {
        let timeout = self.server.timeout;
        let versions = self.call(|connection, at, _| {
            let shares = u32::try_from(chunks.len() / CHUNKS_IN_TIME + 1).unwrap_or(u32::MAX);
            connection.set_read_timeout(Some(timeout.saturating_mul(shares)))?;
            let versions = protocol::add(connection, at, chunks, adding)?;
            connection.set_read_timeout(Some(timeout)).map(|()| versions)
        })?;
        let Some((before, after)) = versions else { return Ok(None) };
        if after > before {
            self.given.extend(chunks.iter().copied());
        }
        if before == self.version {
            self.version = after;
        }
        Ok(Some(after > before))
    }

    fn call<T>(
        &mut self,
        script: impl FnOnce(&mut Connection, Cursor<'_>, &mut ChunkSet) -> RedisResult<Option<T>>,
    ) -> Result<Option<T>, RedisError> {
        let Some(mut connection) = self.connection.take() else { return Ok(None) };
        let (dimension, id) = (&self.opening.dimension, &self.identity.id);
        match script(
            &mut connection,
            Cursor { dimension, id, version: self.version },
            &mut self.given,
        ) {
            Ok(Some(answer)) => {
                self.connection = Some(connection);
                Ok(Some(answer))
            }
            Ok(None) => Ok(None),
            // As after a restart of the server. To commit again is safe: at worst the chunks are taken.
            Err(error) if error.is_connection_dropped() => Ok(None),
            Err(error) => Err(self.server.error(&error)),
        }
    }
}

/// Adds the changes after `at` to `given`, and returns the version that it has reached. Returns `None` if the
/// record is another one, or does not have as many chunks as `given` then has.
fn read_on(
    connection: &mut Connection,
    mut at: Cursor<'_>,
    given: &mut ChunkSet,
) -> RedisResult<Option<u64>> {
    while let Some(page) = protocol::read(connection, at)? {
        given.extend(page.chunks);
        at.version = page.version;
        if let Some(total) = page.total {
            return Ok((total == given.len()).then_some(at.version));
        }
    }
    Ok(None)
}

impl fmt::Debug for Remote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut remote = f.debug_struct("Remote");
        remote.field("server", &self.server).field("given", &self.given).finish_non_exhaustive()
    }
}
