//! `level.dat` and the saved data beside it: small files of gzipped NBT.

use std::path::Path;
use std::thread;
use std::time::Duration;

use crate::compression::Inflater;
use crate::files::read_file;
use crate::limits::MAX_BYTES;
use crate::nbt::{COMPOUND, Compound};
use crate::{Compression, Damage, Error};

/// The game rewrites saved data in place, so a file that seems damaged may be half written.
const PAUSE: Duration = Duration::from_millis(20);

/// Asks a question of the `Data` compound in a world's `level.dat`, if there is such a file.
pub(super) fn level<T>(
    world: &Path,
    ask: impl Fn(Compound<'_>) -> Result<Option<T>, Damage>,
) -> Result<Option<T>, Error> {
    // A save renames the file away before it puts the new one in place.
    let answer = match query(&world.join("level.dat"), "Data", &ask)? {
        None => query(&world.join("level.dat_old"), "Data", &ask)?,
        answer => answer,
    };
    Ok(answer.flatten())
}

/// Asks a question of the `data` compound in a folder's saved data of this name, if there is any.
pub(super) fn saved<T>(
    folder: &Path,
    name: &str,
    ask: impl Fn(Compound<'_>) -> Result<Option<T>, Damage>,
) -> Result<Option<T>, Error> {
    let answer = match query(&folder.join("data").join("minecraft").join(name), "data", &ask)? {
        None => query(&folder.join("data").join(name), "data", &ask)?,
        answer => answer,
    };
    Ok(answer.flatten())
}

fn query<T>(
    path: &Path,
    top: &'static str,
    ask: impl Fn(Compound<'_>) -> Result<T, Damage>,
) -> Result<Option<T>, Error> {
    let attempt = || {
        let (mut stored, mut inflater) = (Vec::new(), Inflater::default());
        if !read_file(path, MAX_BYTES, &mut stored).map_err(Damage::io)? {
            return Ok(None);
        }
        let plain = stored.first() == Some(&COMPOUND);
        let nbt = if plain { &stored } else { inflater.inflate(Compression::Gzip, &stored)? };
        ask(Compound::root(nbt)?.child(top).ok_or(Damage::MissingTag(top))?).map(Some)
    };
    match attempt() {
        Err(Damage::BadDeflate) => {
            thread::sleep(PAUSE);
            attempt()
        }
        answer => answer,
    }
    .map_err(|cause| Error::damaged(path, cause))
}
