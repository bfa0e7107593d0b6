//! The release of the game that a world's pack is for.

use anyhow::{Result, anyhow, bail};
use tess_rtp::game::Release;

use crate::job::Job;
use crate::output::terminal;

pub(super) fn release_of(job: &Job) -> Result<Release> {
    const WAY_OUT: &str = "name the server's release with --game-version";
    let world = job.world.path().display();
    let version = job.dimension.data_version().map_err(|error| anyhow!("{error}; {WAY_OUT}"))?;
    let Some(version) = version else {
        bail!(
            "{world}: no level.dat gives the game's version, and a datapack needs Minecraft \
             1.19.4 or later; {WAY_OUT}"
        );
    };
    let Some(release) = Release::at_or_before(version) else {
        bail!(
            "{world}: a datapack needs Minecraft 1.19.4 or later, and this world is older \
             (DataVersion {version}); `rtp pick` works on it"
        );
    };
    if release.data_version() != version {
        terminal::warning(format_args!(
            "DataVersion {version} is of no known release; the pack is for {}, the last one before \
             it, and the game may call it incompatible",
            release.name()
        ));
    }
    Ok(release)
}
