//! Where the state lies if nobody names it, and what becomes of another world's there.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use log::info;
use rtp_anvil::{Dimension, World};
use rtp_state::{FileRecord, StateError};
use twox_hash::XxHash64;

use crate::error::{Error, Result};
use crate::settings::{Settings, StatePlace};
use crate::setup::{refuse_inside, resolve};

const IN_SERVER: &str = "rtp-state";
const SET_ASIDE: &str = "set-aside";

/// The default state of a world, or of one of its dimensions.
pub(super) fn default_folder(world: &World, dimension: Option<&Dimension>) -> Result<PathBuf> {
    let own = resolve(world.path());
    let name = own.file_name().unwrap_or("world".as_ref());
    if let Some(server) = world.server()? {
        let mut folder = server.folder().join(IN_SERVER);
        if dimension.is_some_and(|dimension| live_world_beside(world, dimension).is_some()) {
            folder = folder.join("worlds").join(name);
        }
        if refuse_inside(world, dimension, &folder).is_ok() {
            return Ok(folder);
        }
    }
    let user = etcetera::choose_base_strategy().map_err(|cause| Error::DefaultState {
        path: "~".into(),
        cause: io::Error::other(cause),
    })?;
    let hash = XxHash64::oneshot(0, own.as_os_str().as_encoded_bytes());
    let states = user.state_dir().unwrap_or_else(|| user.data_dir());
    let folder = states.join("rtp").join(format!("{:.64}-{hash:016x}", name.to_string_lossy()));
    refuse_inside(world, dimension, &folder).map(|()| folder)
}

/// The state of a whole world, if there is any to be found.
pub(crate) fn folder_of(world: Option<&World>, settings: &Settings) -> Result<Option<PathBuf>> {
    match (&settings.state, world) {
        (StatePlace::Folder(folder), _) => Ok(Some(folder.clone())),
        (StatePlace::Default, Some(world)) => {
            default_folder(world, world.dimension(None).ok().as_ref()).map(Some)
        }
        _ => Ok(None),
    }
}

/// The world that the server runs, if this is a copy or a leftover beside it with the same ids.
pub(crate) fn live_world_beside(world: &World, dimension: &Dimension) -> Option<PathBuf> {
    let live = world.server().ok()??.main_world();
    let is_other = fs::canonicalize(&live).ok()? != fs::canonicalize(world.path()).ok()?;
    (is_other && dimension.game_id() == Some(dimension.layout_id())).then_some(live)
}

/// Moves another world's record out of the way, and brings this world's back if it was moved
/// before. `open` opens the dimension's record in a state, and makes none.
pub(super) fn set_aside(
    state: &Path,
    open: impl Fn(&Path) -> Result<FileRecord, StateError>,
) -> io::Result<()> {
    let shelf = state.join(SET_ASIDE);
    fs::create_dir_all(&shelf)?;
    let lock = File::create(shelf.join("lock"))?;
    lock.lock()?;
    // Another process may have been quicker.
    let Err(StateError::OtherWorld { path: record }) = open(state) else { return Ok(()) };
    let name = record.file_name().unwrap_or_default();

    let slots = (1_u32..).map(|number| shelf.join(number.to_string()));
    let used = slots.clone().take_while(|slot| slot.exists());
    let ours = used.clone().find(|slot| open(slot).is_ok());
    let free = slots.clone().find(|slot| !slot.join(name).exists()).unwrap_or_default();
    fs::create_dir_all(&free)?;
    fs::rename(&record, free.join(name))?;
    info!("{} is of a world with another seed; moved it to {}", record.display(), free.display());
    if let Some(ours) = ours {
        fs::rename(ours.join(name), &record)?;
        info!("took this world's earlier state back from {}", ours.display());
    }
    Ok(())
}
