//! How much disk the generated land takes, and whether there is room for more.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use tess_rtp_engine::{ChunkPos, Dimension, RegionPos};

use super::journal::{Entries, Growing};
use super::progress::Halt;
use crate::handle::AreaHandle;

/// An island has unfinished chunks up to so far from its centre.
const REACH: i32 = 15;
/// A region's growth counts for so long after its last island. Later growth is the players' doing.
const COUNTING_TIME: Duration = Duration::from_secs(60);
/// What is left to the game, which loses chunks when it cannot save.
const FREE_BYTES: u64 = 1 << 30;

/// Counts the growth of the regions around an island, from now or for longer.
pub(super) fn watch(entries: &mut Entries, dimension: &str, files: &Dimension, centre: ChunkPos) {
    for (dx, dz) in [(-REACH, -REACH), (-REACH, REACH), (REACH, -REACH), (REACH, REACH)] {
        let at @ RegionPos { x, z } = ChunkPos::new(centre.x + dx, centre.z + dz).region();
        let since = Instant::now();
        match entries.growing.iter_mut().find(|it| it.region == [x, z] && it.dimension == dimension)
        {
            Some(growing) => growing.since = since,
            None => {
                let (dimension, bytes) = (dimension.to_owned(), size(files, at));
                entries.growing.push(Growing { dimension, region: [x, z], bytes, since });
            }
        }
    }
}

/// Adds what the watched regions have grown by. Returns whether the entries have changed.
pub(super) fn count(entries: &mut Entries, areas: &[AreaHandle]) -> bool {
    let before = (entries.bytes, entries.growing.len());
    entries.growing.retain_mut(|growing| {
        let Some(files) = AreaHandle::files_of(areas, &growing.dimension) else { return false };
        let [x, z] = growing.region;
        let more = size(files, RegionPos::new(x, z)).saturating_sub(growing.bytes);
        growing.bytes += more;
        entries.bytes = entries.bytes.saturating_add(more);
        growing.since.elapsed() < COUNTING_TIME
    });
    before != (entries.bytes, entries.growing.len())
}

pub(super) fn check_limit(bytes: u64, limit: u64) -> Result<(), Halt> {
    if bytes < limit {
        return Ok(());
    }
    let limit = ByteSize(limit).display().iec();
    Err(Halt::because(format_args!(
        "it has reached its limit of {limit}; raise --generate-limit to go on"
    )))
}

pub(super) fn check_disk(files: &Dimension) -> Result<(), Halt> {
    check_room(files.region_dir(), FREE_BYTES)
}

/// The folder may be one that the game has yet to make.
fn check_room(folder: &Path, least: u64) -> Result<(), Halt> {
    let folder = folder.ancestors().find(|it| it.exists()).unwrap_or(folder);
    let shown = folder.display();
    match fs4::available_space(folder) {
        Ok(free) if free >= least => Ok(()),
        Ok(_) => Err(Halt::because(format_args!("the disk of {shown} has less than 1 GiB free"))),
        Err(cause) => {
            Err(Halt::because(format_args!("{shown}: cannot tell how full its disk is: {cause}")))
        }
    }
}

/// Of its blocks, its entities and its points of interest.
fn size(files: &Dimension, region: RegionPos) -> u64 {
    let blocks = files.region_path(region);
    let beside = |folder| {
        files.region_dir().with_file_name(folder).join(blocks.file_name().unwrap_or_default())
    };
    let paths = [beside("entities"), beside("poi"), blocks.clone()];
    paths
        .iter()
        .filter_map(|path| fs::metadata(path).ok())
        .fold(0, |sum, it| sum.saturating_add(it.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_named_once_it_is_reached() {
        assert!(check_limit((2 << 30) - 1, 2 << 30).is_ok());
        assert!(
            matches!(check_limit(2 << 30, 2 << 30), Err(Halt::Stopped(why)) if why.contains("2.0 GiB"))
        );
    }

    #[test]
    fn a_disk_with_too_little_room_is_named() {
        let world = tempfile::tempdir().unwrap();
        let regions = world.path().join("DIM-1/region");
        assert!(check_room(&regions, 1).is_ok());
        let name = world.path().to_str().unwrap();
        assert!(
            matches!(check_room(&regions, u64::MAX), Err(Halt::Stopped(why)) if why.contains(name))
        );
    }
}
