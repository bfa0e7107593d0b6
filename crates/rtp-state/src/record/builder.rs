//! Opening a record in a folder, and resetting one that may be damaged.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::file::FileRecord;
use super::folder;
use super::journal::{Journal, RECORD_FILE};
use super::lock::{Lock, Waiting};
use super::world_id::WorldId;
use crate::chunk_set::ChunkSet;
use crate::error::StateError;
use crate::times::file::FileTimes;
use crate::verdicts::VerdictStore;

impl FileRecord {
    /// Starts on the record of a dimension, such as `minecraft:overworld`, within a state folder. Keep
    /// that folder outside the world.
    pub fn builder(state: impl AsRef<Path>, dimension: &str) -> FileRecordBuilder {
        FileRecordBuilder::new(folder::of_dimension(state.as_ref(), dimension))
    }

    /// A builder for the record of each dimension that the state folder holds.
    ///
    /// # Errors
    /// If the folder cannot be listed, or holds no record.
    pub fn all(state: impl AsRef<Path>) -> Result<Vec<FileRecordBuilder>, StateError> {
        let folders = folder::all(state.as_ref())?;
        if folders.is_empty() {
            return Err(StateError::Absent { path: state.as_ref().to_owned() });
        }
        Ok(folders.into_iter().map(FileRecordBuilder::new).collect())
    }
}

/// The options of a [`FileRecord`].
///
/// ```
/// use rtp_state::{FileRecord, StateError, WorldId};
///
/// # let state = tempfile::tempdir()?;
/// let open = |seed| {
///     let world = WorldId::new(Some(seed), "world/region");
///     FileRecord::builder(&state, "minecraft:overworld").world(world).open()
/// };
/// open(42)?;
/// assert!(matches!(open(43), Err(StateError::OtherWorld { .. })));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct FileRecordBuilder {
    folder: PathBuf,
    former: Vec<PathBuf>,
    world: Option<WorldId>,
    adopt: bool,
    create: bool,
    exclusive: bool,
    waiting: Waiting,
}

impl FileRecordBuilder {
    fn new(folder: PathBuf) -> Self {
        let waiting = Waiting::default();
        Self {
            folder,
            former: Vec::new(),
            world: None,
            adopt: false,
            create: true,
            exclusive: false,
            waiting,
        }
    }

    /// The id of the dimension whose record this is.
    pub fn dimension(&self) -> String {
        folder::dimension(&self.folder)
    }

    /// Refuses a record that was kept for another world. By default any is opened.
    pub fn world(self, world: WorldId) -> Self {
        Self { world: Some(world), ..self }
    }

    /// Names an id under which this [world](Self::world)'s record may have been kept before. Of
    /// several, the last is tried first.
    ///
    /// It matters while there is no record under today's id. One that was last used for this very folder
    /// stays in use. One that only has the same seed may be another world's too, so its chunks are copied.
    pub fn formerly(mut self, dimension: &str) -> Self {
        let state = self.folder.parent().unwrap_or(&self.folder);
        self.former.push(folder::of_dimension(state, dimension));
        self
    }

    /// Takes over the record of another world. Its chunks given out stay so, and its verdicts are dropped.
    pub fn adopt(self, adopt: bool) -> Self {
        Self { adopt, ..self }
    }

    /// Whether to start a record where there is none, as is the default, or fail with [`StateError::Absent`].
    pub fn create(self, create: bool) -> Self {
        Self { create, ..self }
    }

    /// Keeps the lock until the record is dropped, so that every other process waits.
    pub fn exclusive(self, exclusive: bool) -> Self {
        Self { exclusive, ..self }
    }

    /// Fails with [`StateError::Busy`] after waiting so long for the lock. By default it waits for ever.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.waiting.timeout = Some(timeout);
        self
    }

    /// Calls `notify` with the dimension's folder whenever a wait for the lock has lasted half a second.
    pub fn on_wait(mut self, notify: fn(&Path)) -> Self {
        self.waiting.notify = Some(notify);
        self
    }

    /// Reads the record, or starts one.
    ///
    /// # Errors
    /// If it is lost, damaged, of a later release or of another world. It is then left as it is.
    pub fn open(mut self) -> Result<FileRecord, StateError> {
        while let Some(former) = self.former.pop().filter(|_| !self.folder.exists()) {
            if former.exists() {
                self.inherit(former)?;
            }
        }
        if self.create && !self.folder.exists() {
            folder::create(&self.folder, ChunkSet::new())?;
        }
        let (lock, mut journal) = self.lock()?;
        journal.catch_up()?;
        let verdicts = VerdictStore::new(&self.folder);
        let world = match self.world.zip(journal.world).map(|(ours, stored)| ours.matching(stored))
        {
            None => self.world.or(journal.world),
            Some(Some(same)) => Some(same),
            Some(None) if self.adopt => verdicts.clear().map(|()| self.world)?,
            Some(None) => return Err(StateError::OtherWorld { path: self.folder }),
        };
        verdicts.migrate()?;
        if world != journal.world {
            journal.rewrite(world, journal.given.clone())?;
        }
        let held = self.exclusive.then_some(lock);
        Ok(FileRecord { folder: self.folder, journal, waiting: self.waiting, held })
    }

    /// Makes the chunks given out available again, and returns how many they were. It also mends a state
    /// that cannot be opened: if the record or a table of bad chunks is damaged, the verdicts go too.
    ///
    /// # Errors
    /// If there is no such record, it is of a later release, or it cannot be written.
    pub fn reset(self) -> Result<u64, StateError> {
        self.reset_keeping(|_| ChunkSet::new())
    }

    /// A [reset](Self::reset) after which the record holds what `keep` returns, in one step. It is shown the
    /// chunks given out, as far as they can be read. Returns how many of those are free now.
    ///
    /// # Errors
    /// As [`reset`](Self::reset).
    pub fn reset_keeping(
        self,
        keep: impl FnOnce(&ChunkSet) -> ChunkSet,
    ) -> Result<u64, StateError> {
        let (_lock, mut journal) = self.lock()?;
        let verdicts = VerdictStore::new(&self.folder);
        match journal.catch_up().and_then(|()| verdicts.verify()) {
            Err(StateError::DamagedRecord { .. } | StateError::DamagedVerdicts { .. }) => {
                verdicts.clear()?;
            }
            other => other?,
        }
        let kept = keep(&journal.given);
        FileTimes::new(&self.folder).retain(&kept)?;
        let freed = journal.given.difference(&kept).len();
        journal.rewrite(journal.world, kept).map(|()| freed)
    }

    /// Takes this world's chunks over from the record in `former`, if it has them.
    fn inherit(&mut self, former: PathBuf) -> Result<(), StateError> {
        let (_lock, mut journal) = Self { folder: former.clone(), ..self.clone() }.lock()?;
        journal.catch_up()?;
        let Some((ours, stored)) = self.world.zip(journal.world) else { return Ok(()) };
        let matches = ours.matching(stored).is_some();
        if !matches && !self.adopt {
            return Ok(());
        }
        if ours.has_folder_of(stored) || !self.create {
            self.folder = former;
        } else {
            folder::create(&self.folder, journal.given)?;
        }
        Ok(())
    }

    fn lock(&self) -> Result<(Lock, Journal), StateError> {
        if !self.folder.exists() {
            let path = self.folder.parent().unwrap_or(&self.folder).to_owned();
            return Err(StateError::Absent { path });
        }
        Ok((Lock::take(&self.folder, self.waiting)?, Journal::new(self.folder.join(RECORD_FILE))))
    }
}
