//! The packs that a world has installed, and the triggers of the config's areas.

use std::path::{Path, PathBuf};

use anyhow::Result;
use tess_rtp::game::{Installed, InstalledArea, Trigger};

use crate::config::Config;
use crate::job::Job;
use crate::output::terminal;

/// The trigger of a named area in a pack of all areas: its own, or else the pack's with the
/// area's name after it, as in `rtp_wilds`. `flag` is `--trigger`.
pub(crate) fn trigger_of(config: &Config, area: &str, flag: Option<&Trigger>) -> Trigger {
    let own = config.areas().get(area).and_then(|area| area.datapack.trigger.clone());
    own.unwrap_or_else(|| {
        let pack = flag.or(config.top().datapack.trigger.as_ref());
        pack.cloned().unwrap_or_default().for_area(area)
    })
}

/// The world folder that holds the packs, and those packs. A plugin's extra world has none of its
/// own: the server runs those of its main world.
pub(crate) fn installed(job: &Job) -> Result<(PathBuf, Installed)> {
    let own = Installed::read(job.world.path())?;
    if own.triggers().next().is_none()
        && let Some(server) = job.world.server()?
    {
        return Ok((server.main_world(), Installed::read(server.main_world())?));
    }
    Ok((job.world.path().to_owned(), own))
}

pub(crate) fn warn_if_never_saved(world: &Path, area: &InstalledArea) {
    if !area.is_saved() {
        terminal::warning(format_args!(
            "{}: the game has saved nothing for /trigger {} yet, so none of its spots counts as used",
            world.join("data").display(),
            area.trigger()
        ));
    }
}
