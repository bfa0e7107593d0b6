//! Making the chunks given out available again.

use std::collections::BTreeMap;
use std::path::Path;

use log::warn;
use rtp_anvil::{DimensionId, World};
use rtp_curve::{Figure, Overlap, Rect};
use rtp_state::{ChunkSet, FileRecord, FileRecordBuilder, StateError, Stocked};

use super::{is_shared, note_waiting, place};
use crate::error::{Error, Result, require};
use crate::game::InstalledPacks;
use crate::settings::{AreaFigure, AreaSettings, Settings};

/// Which of the chunks given out to make available again. The default is all.
///
/// A spot that still waits in an installed pack or in a stock is never freed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reset {
    /// Only those of this dimension.
    pub dimension: Option<DimensionId>,
    /// Only those that reach into this figure.
    pub within: Option<AreaFigure>,
}

/// What a [`Reset`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Freed {
    /// The chunks that can be given out again.
    pub chunks: u64,
    /// Those that stay in the record, since their spots still wait for a player.
    pub waiting: u64,
}

impl Reset {
    /// Only those of an area. The world says which dimension is meant if the area does not.
    ///
    /// # Errors
    /// If the area's outline makes no sense, or the world lacks its dimension.
    pub fn of_area(area: &AreaSettings, world: Option<&World>) -> Result<Self> {
        let mut area = area.clone();
        let dimension = match world {
            Some(world) => {
                let dimension = world.dimension_or_unvisited(area.dimension.as_ref())?;
                area.find_center(world, &dimension)?;
                dimension.id().clone()
            }
            None => area.dimension.unwrap_or(DimensionId::OVERWORLD),
        };
        require!(!area.outline.center_on_spawn, "the area lies around the spawn; name the world");
        Ok(Self { dimension: Some(dimension), within: area.outline.figure()? })
    }

    /// Resets the state and the shared record that the settings name, and mends them if they are
    /// damaged. Without the world, its packs cannot be looked at.
    ///
    /// # Errors
    /// If there is no such record, it cannot be written, or an installed pack cannot be read.
    pub fn run(&self, world: Option<&World>, settings: &Settings) -> Result<Freed> {
        let folder = place::folder_of(world, settings)?;
        let local = match &folder {
            Some(folder) => self.records_in(folder)?,
            None => Vec::new(),
        };
        if local.is_empty() && !is_shared(settings) {
            let path = folder.ok_or_else(|| {
                Error::settings("there is no world here; name it, or pass --state DIR")
            })?;
            return Err(Error::NothingToReset { path, dimension: self.dimension.clone() });
        }
        if world.is_none() {
            warn!(
                "there is no world here, so the spots of an installed pack are freed too; to keep them, name the world"
            );
        }

        // By dimension, since the two records hold much the same chunks.
        let mut freed = BTreeMap::<String, Freed>::new();
        let mut note = |dimension: &str, chunks: u64, waiting: &ChunkSet| {
            let freed = freed.entry(dimension.to_owned()).or_default();
            *freed = Freed { chunks: freed.chunks.max(chunks), waiting: waiting.len() };
        };
        #[cfg(feature = "redis")]
        if let Some(server) = &settings.record {
            let dimensions = match &self.dimension {
                Some(only) => vec![only.to_string()],
                None => {
                    let mut all = server.dimensions()?;
                    if all.is_empty() {
                        // It may have been emptied, and those who knew its records must learn of the reset.
                        server.reset(None)?;
                    }
                    all.extend(local.iter().map(FileRecordBuilder::dimension));
                    all.sort();
                    all.dedup();
                    all
                }
            };
            for dimension in dimensions {
                let waiting = waiting(world, folder.as_deref(), &dimension)?;
                let chunks =
                    server.reset_keeping(&dimension, |given| self.kept(given, &waiting))?;
                note(&dimension, chunks, &waiting);
            }
        }
        for record in local {
            let dimension = record.dimension();
            let waiting = waiting(world, folder.as_deref(), &dimension)?;
            let chunks =
                record.on_wait(note_waiting).reset_keeping(|given| self.kept(given, &waiting))?;
            note(&dimension, chunks, &waiting);
        }
        Ok(Freed {
            chunks: freed.values().map(|freed| freed.chunks).sum(),
            waiting: freed.values().map(|freed| freed.waiting).sum(),
        })
    }

    fn records_in(&self, folder: &Path) -> Result<Vec<FileRecordBuilder>> {
        let mut records = match FileRecord::all(folder) {
            Err(StateError::Absent { .. }) => Vec::new(),
            Err(_) if !folder.exists() => Vec::new(),
            records => records?,
        };
        if let Some(only) = &self.dimension {
            records.retain(|record| record.dimension() == only.as_str());
        }
        Ok(records)
    }

    fn kept(&self, given: &ChunkSet, waiting: &ChunkSet) -> ChunkSet {
        let mut kept = waiting.clone();
        if let Some(figure) = &self.within {
            kept.extend(
                given
                    .iter()
                    .filter(|&chunk| figure.overlap(Rect::columns_of(chunk)) == Overlap::Outside),
            );
        }
        kept
    }
}

/// The chunks of a dimension whose spots wait for a player.
fn waiting(world: Option<&World>, state: Option<&Path>, dimension: &str) -> Result<ChunkSet> {
    let files =
        world.and_then(|world| world.dimension_or_unvisited(Some(&dimension.parse().ok()?)).ok());
    let mut chunks = match world.zip(files) {
        Some((world, files)) => InstalledPacks::read(world)?.waiting(world, &files)?,
        None => ChunkSet::new(),
    };
    // The game's save may lack what the service has stocked since. A reset must mend a damaged state too.
    match state.map_or(Ok(Vec::new()), |state| Stocked::new(state).all(dimension)) {
        Ok(stocked) => chunks.extend(stocked.iter().map(|spot| spot.chunk())),
        Err(error @ StateError::DamagedStock { .. }) => warn!("{error}"),
        Err(error) => return Err(error.into()),
    }
    Ok(chunks)
}
