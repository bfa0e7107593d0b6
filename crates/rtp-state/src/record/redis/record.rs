//! The record in Redis, and keeping a record in a folder in step with it.

use std::path::Path;

use rtp_curve::ChunkPos;

use super::error::RedisError;
use super::local;
use super::protocol::Opened;
use super::remote::Remote;
use super::times::RedisTimes;
use crate::chunk_set::ChunkSet;
use crate::commit::Commit;
use crate::error::StateError;
use crate::record::contract::Record;
use crate::record::file::FileRecord;
use crate::record::journal::Journal;
use crate::times::contract::Times;

/// How often one call reads the record anew before it gives up.
const ATTEMPTS: usize = 3;

/// A [`Record`] in Redis or Valkey, which any number of machines can share.
///
/// A commit is one script, and so one atomic step. It is as durable as the server's
/// [settings](crate::RedisServer::missing_settings) make it. After a fault the next call connects again. If the
/// server has lost chunks by then, every call fails until it is restored or reset.
///
/// ```no_run
/// use rtp_state::{ChunkPos, Commit, Record, RedisRecord, RedisServer};
///
/// let server = RedisServer::new("redis://127.0.0.1")?;
/// let mut record = RedisRecord::builder(server, "minecraft:overworld").open()?;
/// if record.commit(&[ChunkPos::new(12, -7)])? == Commit::Recorded {
///     println!("no other machine will give this chunk out");
/// }
/// # Ok::<(), rtp_state::StateError>(())
/// ```
#[derive(Debug)]
pub struct RedisRecord {
    pub(super) shared: Shared,
    pub(super) local: Option<FileRecord>,
}

#[derive(Debug)]
pub(super) struct Shared {
    remote: Remote,
    is_new: bool,
    merged: u64,
    /// The size of the local record when all of it was last known to be in the server's.
    local_in_step: Option<u64>,
}

/// The local record while its lock is held.
struct Local<'a> {
    folder: &'a Path,
    journal: &'a mut Journal,
}

impl RedisRecord {
    /// Whether the server had no record, so that opening started one.
    pub fn is_new(&self) -> bool {
        self.shared.is_new
    }

    /// The number of chunks that the server lacked, and has been given from the
    /// [local record](crate::RedisRecordBuilder::local).
    pub fn merged(&self) -> u64 {
        self.shared.merged
    }

    pub(super) fn catch_up(&mut self) -> Result<(), RedisError> {
        self.step(|shared, local| shared.catch_up(local))
    }

    /// Runs `work` under the local record's lock, and again on a new connection if it returns `None`.
    fn step<T>(
        &mut self,
        mut work: impl FnMut(&mut Shared, Option<&mut Local<'_>>) -> Result<Option<T>, RedisError>,
    ) -> Result<T, RedisError> {
        let shared = &mut self.shared;
        let mut attempts = |mut local: Option<Local<'_>>| {
            for _ in 0..ATTEMPTS {
                if !shared.remote.is_connected() {
                    shared.connect(local.as_mut()).inspect_err(|_| shared.remote.disconnect())?;
                }
                match work(shared, local.as_mut())? {
                    Some(answer) => return Ok(answer),
                    None => shared.remote.disconnect(),
                }
            }
            let (server, cause) = (shared.remote.server.to_string(), "it keeps failing".into());
            Err(RedisError::Unavailable { server, cause })
        };
        let Some(file) = &mut self.local else { return attempts(None) };
        let folder = file.folder.clone();
        file.locked(|journal| Ok(attempts(Some(Local { folder: &folder, journal }))))?
    }
}

impl Shared {
    pub(super) fn new(remote: Remote) -> Self {
        Self { remote, is_new: false, merged: 0, local_in_step: None }
    }

    fn connect(&mut self, local: Option<&mut Local<'_>>) -> Result<(), RedisError> {
        let Some(Local { folder, journal }) = local else {
            self.is_new |= self.remote.connect()? == Opened::New;
            return Ok(());
        };
        // Another process of this machine may have followed a reset, or adopted a record, before us.
        let noted = local::read_note(folder)?;
        if !noted.id.is_empty() && noted.id != self.remote.identity.id {
            (self.remote.identity, self.remote.given) = (noted.clone(), ChunkSet::new());
        }
        let opened = self.remote.connect()?;
        self.is_new |= opened == Opened::New;
        self.local_in_step = None;
        if opened == Opened::Reset {
            journal.rewrite(journal.world, ChunkSet::new())?;
        }
        if self.remote.identity.id != noted.id {
            local::write_note(folder, &self.remote.identity)?;
        }
        Ok(())
    }

    fn catch_up(&mut self, local: Option<&mut Local<'_>>) -> Result<Option<()>, RedisError> {
        let Some(()) = self.remote.catch_up()? else { return Ok(None) };
        let Some(given) = local.map(|local| &local.journal.given) else { return Ok(Some(())) };
        if self.local_in_step != Some(given.len()) {
            let missing = given.difference(&self.remote.given);
            let Some(()) = self.remote.merge(&missing)? else { return Ok(None) };
            self.merged += missing.len();
            self.local_in_step = Some(given.len());
        }
        Ok(Some(()))
    }

    fn commit(
        &mut self,
        local: Option<&mut Local<'_>>,
        chunks: &[ChunkPos],
    ) -> Result<Option<Commit>, RedisError> {
        let Some(local) = local else { return self.remote.commit(chunks) };
        // A run that knows nothing of the server may have given some of them out on this machine.
        let given_here = Commit::foresee(&local.journal.given, chunks) != Commit::Recorded;
        if given_here {
            self.local_in_step = None;
            let Some(()) = self.catch_up(Some(local))? else { return Ok(None) };
        }
        let answer = self.remote.commit(chunks)?;
        if answer == Some(Commit::Recorded) {
            let was_in_step = self.local_in_step == Some(local.journal.given.len());
            local.journal.add(chunks)?;
            self.local_in_step = was_in_step.then(|| local.journal.given.len());
        }
        Ok(answer)
    }
}

impl Record for RedisRecord {
    fn given(&self) -> &ChunkSet {
        &self.shared.remote.given
    }

    fn refresh(&mut self) -> Result<(), StateError> {
        Ok(self.catch_up()?)
    }

    fn commit(&mut self, chunks: &[ChunkPos]) -> Result<Commit, StateError> {
        if chunks.is_empty() {
            return Ok(Commit::Recorded);
        }
        Ok(self.step(|shared, local| shared.commit(local, chunks))?)
    }

    fn reset(&mut self) -> Result<u64, StateError> {
        let remote = &self.shared.remote;
        let count = remote.server.reset(Some(&remote.opening.dimension))?;
        self.refresh().map(|()| count)
    }

    fn times(&self) -> Option<Box<dyn Times>> {
        let remote = &self.shared.remote;
        Some(Box::new(RedisTimes::new(remote.server.clone(), &remote.opening.dimension)))
    }
}
