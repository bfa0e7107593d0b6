//! The one way in which what lasts is opened: the record, and the stored verdicts.

mod place;
mod reset;
#[cfg(feature = "redis")]
pub(crate) mod shared;

use std::path::{Path, PathBuf};
use std::time::Duration;

use log::{info, warn};
use rtp_state::{ChunkSet, FileRecord, Record, StateError, Stocked, VerdictStore};
use rtp_survey::world_id;

pub(crate) use self::place::{folder_of, live_world_beside};
pub use self::reset::{Freed, Reset};
use crate::dimension::ReadyDimension;
use crate::error::{Error, Result};
use crate::game::InstalledPacks;
use crate::settings::{Settings, StatePlace};

/// What a run has of earlier ones, from [`ReadyDimension::open_state`].
#[derive(Debug)]
#[non_exhaustive]
pub struct State {
    /// The chunks given out. It is a copy in memory if the run is to add none.
    pub record: Box<dyn Record>,
    /// The stored verdicts.
    pub verdicts: Option<VerdictStore>,
}

/// What a run is going to do with the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Access {
    /// Give spots out, and record them unless it is a dry run.
    Give,
    /// The same in a host that must stay responsive: it waits only so long for another process.
    Serve {
        /// The longest wait for the state's lock.
        lock_timeout: Duration,
    },
    /// List all spots. They are recorded only in a state or a record that was named.
    List,
    /// Store verdicts. It makes a state that was named, and not the default one.
    Scan,
    /// Look at the record. It makes no state.
    Read,
}

impl ReadyDimension {
    /// The folder of the state, which need not exist, or `None` if there is to be none.
    ///
    /// # Errors
    /// If it is the default one, and neither the server's folder nor the user's can be found.
    pub fn state_folder(&self) -> Result<Option<PathBuf>> {
        match &self.settings().state {
            StatePlace::Default => {
                place::default_folder(self.world(), Some(self.files())).map(Some)
            }
            StatePlace::Folder(folder) => Ok(Some(folder.clone())),
            StatePlace::Memory => Ok(None),
        }
    }

    /// Opens the record and the verdicts.
    ///
    /// # Errors
    /// If they are damaged, are of another world, or cannot be written.
    pub fn open_state(&self, access: Access) -> Result<State> {
        let settings = self.settings();
        let is_named = matches!(settings.state, StatePlace::Folder(_));
        let records = !settings.dry_run
            && match access {
                Access::Give | Access::Serve { .. } => true,
                Access::List => is_named || is_shared(settings),
                Access::Scan | Access::Read => false,
            };
        let creates = records || (access == Access::Scan && is_named && !settings.dry_run);
        let gives = !matches!(access, Access::Scan | Access::Read);

        let local = match self.open_local(access, creates) {
            Err(error @ (Error::DefaultState { .. } | Error::World(_))) if !gives => {
                warn!("{error}; no chunk counts as given out");
                None
            }
            local => local?,
        };
        let mut verdicts = local.as_ref().map(FileRecord::verdicts);
        if gives && !records || settings.dry_run {
            verdicts = verdicts.map(VerdictStore::read_only);
        }
        let mut record = self.join_records(local, records)?;
        if gives && settings.state == StatePlace::Default && record.given().is_empty() {
            self.take_in_installed(&mut *record)?;
        }
        Ok(State { record, verdicts })
    }

    /// The chunks whose spots still wait for a player, in an installed pack or in its stock.
    ///
    /// # Errors
    /// If a pack or the state's list of a stock cannot be read.
    pub fn waiting(&self) -> Result<ChunkSet> {
        let mut chunks = InstalledPacks::read(self.world())?.waiting(self.world(), self.files())?;
        if let Some(state) = self.state_folder()? {
            chunks.extend(Stocked::new(state).all(self.id().as_str())?.iter().map(|it| it.chunk()));
        }
        Ok(chunks)
    }

    /// Whether what is given out now is remembered by later runs.
    pub(crate) fn records(&self) -> bool {
        let settings = self.settings();
        !settings.dry_run && (settings.state != StatePlace::Memory || is_shared(settings))
    }

    /// Records of release 0.2.0 know a plugin's world in a subfolder by its own folder alone.
    fn former_id(&self) -> Option<String> {
        let (_, last) = self.id().as_str().rsplit_once('/')?;
        (self.id() != self.files().layout_id()).then(|| format!("minecraft:{last}"))
    }

    fn open_local(&self, access: Access, creates: bool) -> Result<Option<FileRecord>> {
        let Some(folder) = self.state_folder()? else { return Ok(None) };
        let (id, settings) = (self.id(), self.settings());
        let is_default = settings.state == StatePlace::Default;
        let open = |folder: &Path, creates| {
            let mut record = FileRecord::builder(folder, id.as_str())
                .formerly(self.files().layout_id().as_str())
                .world(world_id(self.files()))
                .adopt(settings.adopt_state && !settings.dry_run)
                .on_wait(note_waiting);
            if let Some(former) = self.former_id() {
                record = record.formerly(&former);
            }
            if let Access::Serve { lock_timeout } = access {
                record = record.timeout(lock_timeout);
            }
            record.create(creates).open()
        };

        let mut opened = open(&folder, creates);
        // Without a seed, another world cannot be told from this one in a new place.
        let has_seed = || matches!(self.files().seed(), Ok(Some(_)));
        if matches!(opened, Err(StateError::OtherWorld { .. })) && is_default && has_seed() {
            if !creates {
                return Ok(None);
            }
            place::set_aside(&folder, |state| open(state, false))
                .map_err(|cause| Error::DefaultState { path: folder.clone(), cause })?;
            opened = open(&folder, creates);
        }
        opened.map(Some).or_else(|error| match error {
            StateError::Absent { .. } if !creates => {
                if !is_default {
                    let folder = folder.display();
                    warn!(
                        "{folder}: there is no state for {id} here, so no chunk counts as given out"
                    );
                }
                Ok(None)
            }
            StateError::Io { path, cause } if is_default => {
                Err(Error::DefaultState { path, cause })
            }
            StateError::OtherWorld { .. } => Err(Error::OtherWorld(error)),
            StateError::DamagedRecord { .. } => {
                Err(Error::DamagedRecord { path: folder, dimension: id.clone(), cause: error })
            }
            error => Err(error.into()),
        })
    }

    /// The record that the run commits to: the lasting one if it `records`, and else a copy.
    fn join_records(&self, local: Option<FileRecord>, records: bool) -> Result<Box<dyn Record>> {
        #[cfg(feature = "redis")]
        match &self.settings().record {
            Some(server) if records => return Ok(Box::new(shared::open(server, self, local)?)),
            Some(server) => return Ok(Box::new(shared::read(server, self, local.as_ref())?)),
            None if local.as_ref().is_some_and(FileRecord::is_part_of_redis) => warn!(
                "this state has been used with a shared record; without --record it does not know \
                 which chunks other machines gave out"
            ),
            None => {}
        }
        Ok(match local {
            Some(local) if records => Box::new(local),
            Some(local) => Box::new(local.given().clone()),
            None => Box::new(ChunkSet::new()),
        })
    }

    /// A pack that was written with no state, or with another, has spots that a new record lacks.
    fn take_in_installed(&self, record: &mut dyn Record) -> Result<()> {
        let waiting = InstalledPacks::read(self.world())
            .and_then(|installed| installed.waiting(self.world(), self.files()));
        match waiting {
            // If some are taken, another process has just done the same.
            Ok(waiting) => drop(record.commit(&waiting.iter().collect::<Vec<_>>())?),
            Err(error) => warn!("{error}; its spots do not count as given out"),
        }
        Ok(())
    }
}

#[cfg(feature = "redis")]
fn is_shared(settings: &Settings) -> bool {
    settings.record.is_some()
}

#[cfg(not(feature = "redis"))]
fn is_shared(_: &Settings) -> bool {
    false
}

fn note_waiting(folder: &Path) {
    info!("{}; waiting for it", StateError::Busy { path: folder.into() });
}
