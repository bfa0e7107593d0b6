//! The release of the game that a world's pack is for.

use log::warn;
use rtp_game::Release;

use crate::dimension::ReadyDimension;
use crate::error::{Error, Result};

const WAY_OUT: &str = "name the server's release with --game-version";

pub(super) fn release_of(dimension: &ReadyDimension) -> Result<Release> {
    let world = dimension.world().path().display();
    let version = dimension.files().data_version();
    let version = version.map_err(|error| Error::Release(format!("{error}; {WAY_OUT}")))?;
    let Some(version) = version else {
        return Err(Error::Release(format!(
            "{world}: no level.dat gives the game's version, and a datapack needs Minecraft \
             1.19.4 or later; {WAY_OUT}"
        )));
    };
    let Some(release) = Release::at_or_before(version) else {
        return Err(Error::Release(format!(
            "{world}: a datapack needs Minecraft 1.19.4 or later, and this world is older \
             (DataVersion {version}); `rtp pick` works on it"
        )));
    };
    if release.data_version() != version {
        warn!(
            "DataVersion {version} is of no known release; the pack is for {}, the last one before \
             it, and the game may call it incompatible",
            release.name()
        );
    }
    Ok(release)
}
