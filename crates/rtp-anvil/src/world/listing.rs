//! What a folder holds, by the names alone wherever they tell.

use std::ffi::OsStr;
use std::fs;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use rtp_curve::RegionPos;

/// The regions that reach into the 30,000,000 blocks each way where the game can put a player.
const REGIONS: Range<i32> = -58_594..58_594;

pub(super) const MCA: &str = "mca";

/// The forms of a region file, in the order in which servers move from one to the next.
pub(super) const EXTENSIONS: [&str; 3] = [MCA, "linear", "b_linear"];

/// The best kind of region file in a folder, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Contents {
    Nothing,
    McRegion,
    Regions,
}

/// Splits a name that is exactly as the game writes it, so that no region is listed twice.
fn parse(name: &OsStr) -> Option<(RegionPos, &str)> {
    let coordinate = |text: &str| {
        let digits = text.strip_prefix('-').unwrap_or(text);
        let plain = text == "0" || digits.starts_with(|c| matches!(c, '1'..='9'));
        text.parse().ok().filter(|number| plain && REGIONS.contains(number))
    };
    let (x, rest) = name.to_str()?.strip_prefix("r.")?.split_once('.')?;
    let (z, extension) = rest.split_once('.')?;
    Some((RegionPos::new(coordinate(x)?, coordinate(z)?), extension))
}

/// The region of each region file, sorted, and whether the file is a Linear one.
pub(super) fn region_files(dir: &Path) -> io::Result<Vec<(RegionPos, bool)>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(dir)? {
        let entry = entry?;
        if let Some((pos, extension)) = parse(&entry.file_name())
            && EXTENSIONS.contains(&extension)
            && !entry.file_type().is_ok_and(|kind| kind.is_dir())
        {
            files.push((pos, extension != MCA));
        }
    }
    files.sort_unstable();
    Ok(files)
}

/// Stops at the first region file, so that a large world costs no more than a small one.
pub(super) fn contents(dir: &Path) -> Contents {
    let mut best = Contents::Nothing;
    for entry in fs::read_dir(dir).into_iter().flatten().map_while(Result::ok) {
        best = best.max(match parse(&entry.file_name()) {
            Some((_, extension)) if EXTENSIONS.contains(&extension) => return Contents::Regions,
            Some((_, "mcr")) => Contents::McRegion,
            _ => Contents::Nothing,
        });
    }
    best
}

/// The folders in a folder whose names `wanted` accepts, sorted. An unreadable folder has none.
pub(super) fn folders(dir: &Path, wanted: impl Fn(&str) -> bool) -> Vec<(String, PathBuf)> {
    let entries = fs::read_dir(dir).into_iter().flatten().map_while(Result::ok);
    let mut folders: Vec<_> = entries
        .filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry.path())))
        .filter(|(name, path)| wanted(name) && path.is_dir())
        .collect();
    folders.sort_unstable();
    folders
}

/// The last part of a path, or nothing if that is not Unicode.
pub(super) fn name(path: &Path) -> &str {
    path.file_name().and_then(OsStr::to_str).unwrap_or_default()
}
