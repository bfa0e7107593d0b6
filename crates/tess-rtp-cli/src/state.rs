//! The one way in which the commands open what lasts: the record, and the stored verdicts.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use tess_rtp::anvil::{Dimension, DimensionId};
use tess_rtp::state::{FileRecord, FileRecordBuilder, Record, StateError, VerdictStore};
use tess_rtp::survey::world_id;

use crate::output::terminal;
use crate::settings::StateFlags;

/// What a run has of earlier ones. Without `--state` it is nothing.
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
    pub(crate) fn open(
        flags: &StateFlags,
        dimension: &Dimension,
        absent: IfAbsent,
    ) -> Result<Self> {
        let Some(folder) = &flags.state else { return Ok(Self::default()) };
        let id = dimension.id();
        let record = FileRecord::builder(folder, id.as_str()).on_wait(note_waiting);
        let record = record.formerly(dimension.layout_id().as_str());
        let record = record.world(world_id(dimension)).adopt(flags.adopt_state);
        let folder = folder.display();
        match record.create(absent == IfAbsent::Create).open() {
            Ok(record) => {
                Ok(Self { verdicts: Some(record.verdicts()), record: Some(Box::new(record)) })
            }
            Err(StateError::Absent { .. }) if absent == IfAbsent::Warn => {
                terminal::warning(format_args!(
                    "{folder}: there is no state for {id} here, so no chunk counts as given out"
                ));
                Ok(Self::default())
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
}

/// Resets one dimension or all, and returns how many chunks had been given out.
pub(crate) fn reset(folder: &Path, dimension: Option<&DimensionId>) -> Result<u64> {
    let records = match dimension {
        Some(dimension) => Ok(vec![FileRecord::builder(folder, dimension.as_str())]),
        None => FileRecord::all(folder),
    };
    let reset = |record: FileRecordBuilder| record.on_wait(note_waiting).reset();
    match (records.and_then(|records| records.into_iter().map(reset).sum()), dimension) {
        (Err(StateError::Absent { .. }), Some(dimension)) if folder.is_dir() => {
            bail!("{}: there is no state for {dimension} here to reset", folder.display())
        }
        (Err(absent @ StateError::Absent { .. }), _) => bail!("{absent} to reset"),
        (freed, _) => Ok(freed?),
    }
}

fn note_waiting(folder: &Path) {
    terminal::note(format_args!("{}; waiting for it", StateError::Busy { path: folder.into() }));
}
