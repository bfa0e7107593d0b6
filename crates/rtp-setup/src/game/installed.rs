//! The packs that a server has installed.

use std::path::{Path, PathBuf};

use log::warn;
use rtp_anvil::{Dimension, World};
use rtp_game::{Installed, InstalledArea, Release};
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

    /// Warns if the area's pack was not written for a world of this `DataVersion`, or if a later
    /// game would not start with it.
    pub fn warn_if_outdated(&self, area: &InstalledArea, data_version: Option<i32>) {
        let path = area.path().display();
        let own = area.release().map_or("another version", Release::name);
        match data_version.map(|version| (version, Release::at_or_before(version))) {
            Some((_, Some(release))) if !area.is_for(release) => warn!(
                "{path} was written for Minecraft {own}, and the world is of {}; write it again \
                 with `rtp datapack`",
                release.name()
            ),
            Some((version, release)) if release.map(Release::data_version) != Some(version) => {
                warn!(
                    "{path} was written for Minecraft {own}, and the world is of no release that rtp \
                     can write a pack for (DataVersion {version})"
                );
            }
            _ => {}
        }
        if area.stops_later_games() {
            warn!(
                "{path} keeps a server of Minecraft 26.3 or later from starting; write it again \
                 with `rtp datapack` before you update"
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
                chunks.extend(area.waiting());
            }
        }
        Ok(chunks)
    }
}
