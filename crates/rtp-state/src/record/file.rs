//! The record in a folder.

use std::path::PathBuf;

use rtp_curve::ChunkPos;

use super::contract::Record;
use super::journal::Journal;
use super::lock::{Lock, Waiting};
use crate::chunk_set::ChunkSet;
use crate::commit::Commit;
use crate::error::StateError;
use crate::times::contract::Times;
use crate::times::file::FileTimes;
use crate::verdicts::VerdictStore;

/// A [`Record`] in a folder, which the processes of one machine can share.
///
/// It holds the folder's lock only while it reads or commits. A commit is one append and one sync. The
/// [crate's example](crate) opens one.
#[derive(Debug)]
pub struct FileRecord {
    pub(super) folder: PathBuf,
    pub(super) journal: Journal,
    pub(super) waiting: Waiting,
    /// The lock, if it is kept until the record is dropped.
    pub(super) held: Option<Lock>,
}

impl FileRecord {
    /// The verdicts that are stored beside this record.
    pub fn verdicts(&self) -> VerdictStore {
        VerdictStore::new(&self.folder)
    }

    /// Adds chunks to the record, whether it has some of them or not. It is synced when this returns.
    ///
    /// # Errors
    /// If the record cannot be written. Every chunk that was in it then still is.
    pub fn merge(&mut self, chunks: &ChunkSet) -> Result<(), StateError> {
        self.locked(|journal| {
            let mut given = journal.given.clone();
            given.union_with(chunks);
            if given.len() == journal.given.len() {
                return Ok(());
            }
            journal.rewrite(journal.world, given)
        })
    }

    /// Runs `work` under the lock, on the record as it is now.
    pub(super) fn locked<T>(
        &mut self,
        work: impl FnOnce(&mut Journal) -> Result<T, StateError>,
    ) -> Result<T, StateError> {
        let _lock =
            self.held.is_none().then(|| Lock::take(&self.folder, self.waiting)).transpose()?;
        self.journal.catch_up()?;
        work(&mut self.journal)
    }
}

impl Record for FileRecord {
    fn given(&self) -> &ChunkSet {
        &self.journal.given
    }

    fn refresh(&mut self) -> Result<(), StateError> {
        self.locked(|_| Ok(()))
    }

    fn commit(&mut self, chunks: &[ChunkPos]) -> Result<Commit, StateError> {
        if chunks.is_empty() {
            return Ok(Commit::Recorded);
        }
        self.locked(|journal| match Commit::foresee(&journal.given, chunks) {
            Commit::Recorded => journal.add(chunks).map(|()| Commit::Recorded),
            taken => Ok(taken),
        })
    }

    fn reset(&mut self) -> Result<u64, StateError> {
        let times = FileTimes::new(&self.folder);
        self.locked(|journal| {
            let count = journal.given.len();
            times.retain(&ChunkSet::new())?;
            journal.rewrite(journal.world, ChunkSet::new()).map(|()| count)
        })
    }

    fn times(&self) -> Option<Box<dyn Times>> {
        Some(Box::new(FileTimes::new(&self.folder)))
    }
}
