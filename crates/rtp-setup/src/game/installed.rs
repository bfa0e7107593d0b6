//! The packs that a server has installed.

use std::path::{Path, PathBuf};

use log::warn;
use rtp_anvil::{Dimension, World};
use rtp_curve::BlockPos;
use rtp_game::{Installed, InstalledArea};
use rtp_state::ChunkSet;

use crate::error::Result;

/// The packs that the server of a world runs.
#[derive(Clone, Debug)]
pub struct InstalledPacks {
    world: PathBuf,
    packs: Installed,
}

impl InstalledPacks {
    /// Reads them. A plugin's extra world has none of its own: the server runs those of its main
    /// world.
    ///
    /// # Errors
    /// If the folder of the packs, or the server's settings, cannot be read.
    pub fn read(world: &World) -> Result<Self> {
        let packs = Installed::read(world.path())?;
        if packs.triggers().next().is_none()
            && let Some(server) = world.server()?
        {
            let world = server.main_world();
            return Ok(Self { packs: Installed::read(&world)?, world });
        }
        Ok(Self { world: world.path().to_owned(), packs })
    }

    /// The folder of the world that holds `datapacks`.
    pub fn world(&self) -> &Path {
        &self.world
    }

    /// The packs.
    pub fn packs(&self) -> &Installed {
        &self.packs
    }

    /// Warns if the game has not said yet which of the area's spots are used.
    pub fn warn_if_never_saved(&self, area: &InstalledArea) {
        if !area.is_saved() {
            warn!(
                "{}: the game has saved nothing for /trigger {} yet, so none of its spots counts as used",
                self.world.join("data").display(),
                area.trigger()
            );
        }
    }

    /// The chunks of a dimension to which a pack may still send a player.
    pub(crate) fn waiting(&self, world: &World, dimension: &Dimension) -> Result<ChunkSet> {
        let mut chunks = ChunkSet::new();
        for (trigger, _) in self.packs.triggers() {
            let Some(area) = self.packs.area(trigger)? else { continue };
            let target = area.dimension().as_str();
            let is_target = |it: &Dimension| it.game_id().is_some_and(|id| id.as_str() == target);
            // An id that no folder has was given with `--game-dimension`, and may be any one's.
            let mut all = world.dimensions().flat_map(|id| world.dimension(Some(id)));
            if is_target(dimension) || !all.any(|it| is_target(&it)) {
                chunks.extend(area.unused().map(BlockPos::chunk));
            }
        }
        Ok(chunks)
    }
}
