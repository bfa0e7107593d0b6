//! A dimension's record and verdicts for one process alone.

use std::path::Path;
use std::time::Duration;

use rtp_anvil::{Dimension, DimensionId};
use rtp_state::{FileRecord, Record, Snapshot, StateError};
use rtp_survey::Site;
use rtp_survey::schedule::load_bad_chunks;

use crate::ledger::picker::PickerBuilder;

/// How to open a [`State`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct StateOptions {
    adopt: bool,
    wait: bool,
}

impl Default for StateOptions {
    fn default() -> Self {
        Self { adopt: false, wait: true }
    }
}

impl StateOptions {
    /// Takes over the state of another world. Its chunks given out stay so, and its verdicts are dropped.
    pub fn adopt(self, adopt: bool) -> Self {
        Self { adopt, ..self }
    }

    /// Whether to wait while another process holds the state, as is the default, or fail with
    /// [`StateError::Busy`].
    pub fn wait(self, wait: bool) -> Self {
        Self { wait, ..self }
    }
}

/// One dimension's durable state, locked against other processes until it is dropped.
///
/// That lets an engine [resume](crate::EngineBuilder::resume) from it and store snapshots later. To share a
/// state folder among processes, use a [`FileRecord`].
///
/// ```
/// use tess_rtp_engine::{Engine, Rule, Site, State, StateOptions, World};
///
/// # let (world, folder) = (tempfile::tempdir()?, tempfile::tempdir()?);
/// # tess_rtp_demo::DemoWorld::new(1).radius(16).write(world.path())?;
/// let overworld = World::open(world.path())?.dimension(None)?;
/// let site = Site::anvil(&overworld, Rule::default())?;
/// let mut state = State::open(&folder, &overworld, StateOptions::default())?;
/// let engine = Engine::builder(site.clone()).resume(state.load(&site)?).build()?;
/// state.store(engine.snapshot())?; // from time to time, off the tick
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct State(FileRecord);

impl State {
    /// Opens the dimension's state within `folder`, or starts one. Keep the folder outside the world.
    ///
    /// # Errors
    /// If the state is damaged, of a later release or of another world. It is then left as it is.
    pub fn open(
        folder: impl AsRef<Path>,
        dimension: &Dimension,
        options: StateOptions,
    ) -> Result<Self, StateError> {
        let record = FileRecord::builder(folder, dimension.id().as_str())
            .formerly(dimension.layout_id().as_str());
        let record = if options.wait { record } else { record.timeout(Duration::ZERO) };
        let record = record.world(rtp_survey::world_id(dimension)).adopt(options.adopt);
        record.exclusive(true).open().map(Self)
    }

    /// Makes the chunks given out available again, in one dimension or in all, and returns how many they were.
    /// If the record or the table of bad chunks is damaged, the verdicts go too.
    ///
    /// # Errors
    /// If there is no such state, it is of a later release, or it cannot be written.
    pub fn reset(
        folder: impl AsRef<Path>,
        dimension: Option<&DimensionId>,
    ) -> Result<u64, StateError> {
        match dimension {
            Some(dimension) => FileRecord::builder(folder, dimension.as_str()).reset(),
            None => FileRecord::all(folder)?.into_iter().map(|record| record.reset()).sum(),
        }
    }

    /// The number of chunks given out.
    pub fn given_count(&self) -> u64 {
        self.0.given().len()
    }

    /// What is stored, less the verdicts that the site's rule or a changed chunk has outdated.
    /// It costs one look at each known region file, and the header of those that have changed.
    ///
    /// # Errors
    /// If a file of the state is damaged.
    pub fn load(&self, site: &Site) -> Result<Snapshot, StateError> {
        Ok(Snapshot::from_parts(self.0.given().clone(), load_bad_chunks(site, &self.0.verdicts())?))
    }

    /// Adds the snapshot's chunks given out to the record, and replaces its rule's bad chunks. When this returns, the
    /// record is synced to disk.
    ///
    /// # Errors
    /// If a file cannot be written. Every chunk that was on record then still is.
    pub fn store(&mut self, snapshot: Snapshot) -> Result<(), StateError> {
        let (given, bad) = snapshot.into_parts();
        // The record goes last, so that a full disk never uses up chunks that nobody got.
        if self.0.verdicts().read_bad_chunks(bad.rule)? != bad {
            self.0.verdicts().write_bad_chunks(&bad)?;
        }
        self.0.merge(&given)
    }
}

impl PickerBuilder {
    /// Takes both the [`record`](Self::record) and the [`verdicts`](Self::verdicts) from a state.
    pub fn state(self, state: impl Into<Option<State>>) -> Self {
        match state.into() {
            Some(State(record)) => self.verdicts(record.verdicts()).record(record),
            None => self,
        }
    }
}
