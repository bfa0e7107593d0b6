//! The one way in which the commands open what lasts: the record, and the stored verdicts.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use tess_rtp::anvil::{Dimension, DimensionId};
use tess_rtp::state::{
    FileRecord, FileRecordBuilder, Record, RedisServer, StateError, VerdictStore,
};
use tess_rtp::survey::world_id;

use crate::output::terminal;
use crate::settings::StateFlags;
use crate::shared_record;

/// What a run has of earlier ones. Without `--state` and `--record` it is nothing.
#[derive(Debug, Default)]
pub(crate) struct State {
    pub(crate) record: Option<Box<dyn Record>>,
    pub(crate) verdicts: Option<VerdictStore>,
}

/// What to do where there is no state yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IfAbsent {
    Create,
    /// For a command that stores nothing.
    Warn,
}

impl State {
    /// Without a `lock_timeout`, it waits for ever for a process that holds the folder.
    pub(crate) fn open(
        flags: &StateFlags,
        server: Option<&RedisServer>,
        dimension: &Dimension,
        absent: IfAbsent,
        lock_timeout: Option<Duration>,
    ) -> Result<Self> {
        let open_local = || open_folder(flags, dimension, absent, lock_timeout);
        let local = open_local()?;
        let verdicts = local.as_ref().map(FileRecord::verdicts);
        let (create, adopt) = (absent == IfAbsent::Create, flags.adopt_state);
        let record = match (server, local) {
            (Some(server), local) => {
                let has_local = local.is_some();
                match shared_record::open(server, dimension, local, create, adopt)? {
                    Some(shared) => Some(boxed(shared)),
                    None if has_local => open_local()?.map(boxed),
                    None => None,
                }
            }
            (None, local) => {
                if local.as_ref().is_some_and(FileRecord::is_part_of_redis) {
                    terminal::warning(
                        "this state has been used with a shared record; without --record it does \
                         not know which chunks other machines gave out",
                    );
                }
                local.map(boxed)
            }
        };
        Ok(Self { record, verdicts })
    }
}

fn boxed(record: impl Record + 'static) -> Box<dyn Record> {
    Box::new(record)
}

fn open_folder(
    flags: &StateFlags,
    dimension: &Dimension,
    absent: IfAbsent,
    lock_timeout: Option<Duration>,
) -> Result<Option<FileRecord>> {
    let Some(folder) = &flags.state else { return Ok(None) };
    let id = dimension.id();
    let record = FileRecord::builder(folder, id.as_str()).on_wait(note_waiting);
    let record = record.formerly(dimension.layout_id().as_str());
    let record = lock_timeout.into_iter().fold(record, FileRecordBuilder::timeout);
    let record = record.world(world_id(dimension)).adopt(flags.adopt_state);
    let folder = folder.display();
    match record.create(absent == IfAbsent::Create).open() {
        Ok(record) => Ok(Some(record)),
        Err(StateError::Absent { .. }) if absent == IfAbsent::Warn => {
            terminal::warning(format_args!(
                "{folder}: there is no state for {id} here, so no chunk counts as given out"
            ));
            Ok(None)
        }
        Err(error @ StateError::OtherWorld { .. }) => {
            Err(anyhow!("{error}, or pass --adopt-state if it is the same world"))
        }
        Err(error @ StateError::DamagedRecord { .. }) => {
            Err(anyhow!("{error} (rtp reset --state {folder} --dimension {id})"))
        }
        Err(error) => Err(error.into()),
    }
}

/// [`reset`] for a shared record, and for this machine's part of it if it has one.
pub(crate) fn reset_shared(
    server: &RedisServer,
    folder: Option<&Path>,
    dimension: Option<&DimensionId>,
) -> Result<u64> {
    let shared = server.reset(dimension.map(DimensionId::as_str));
    let shared = shared.map_err(shared_record::with_remedy)?;
    match folder.filter(|folder| folder.exists()).map(|folder| reset_folder(folder, dimension)) {
        None | Some(Err(StateError::Absent { .. })) => Ok(shared),
        Some(local) => Ok(shared.max(local?)),
    }
}

/// Resets one dimension or all, and returns how many chunks had been given out.
pub(crate) fn reset(folder: &Path, dimension: Option<&DimensionId>) -> Result<u64> {
    match (reset_folder(folder, dimension), dimension) {
        (Err(StateError::Absent { .. }), Some(dimension)) if folder.is_dir() => {
            bail!("{}: there is no state for {dimension} here to reset", folder.display())
        }
        (Err(absent @ StateError::Absent { .. }), _) => bail!("{absent} to reset"),
        (freed, _) => Ok(freed?),
    }
}

fn reset_folder(folder: &Path, dimension: Option<&DimensionId>) -> Result<u64, StateError> {
    let records = match dimension {
        Some(dimension) => vec![FileRecord::builder(folder, dimension.as_str())],
        None => FileRecord::all(folder)?,
    };
    records.into_iter().map(|record| record.on_wait(note_waiting).reset()).sum()
}

fn note_waiting(folder: &Path) {
    terminal::note(format_args!("{}; waiting for it", StateError::Busy { path: folder.into() }));
}
