//! Looks at files and folders, and remembers enough to tell later whether any has changed.

use std::ffi::OsString;
use std::fs;
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::error::{Error, ErrorKind, Fault};
use crate::scope::Scope;
use crate::source::Source;
use crate::worlds::Where;

/// Far above any server's players, claims or town blocks.
const MAX_FOLDER_ENTRIES: usize = 1_000_000;

/// The coarsest clock of a file system. A second change within it may leave the same time.
const CLOCK_STEP: Duration = Duration::from_secs(2);

/// What one `stat` says of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stamp {
    Absent,
    /// A pipe or a device. It is read at most once.
    Special,
    /// Changed so lately that the next change might not show.
    Recent,
    Settled {
        len: u64,
        modified: Option<SystemTime>,
        status_changed: i64,
    },
}

impl Stamp {
    pub(crate) fn of(path: &Path) -> Self {
        let Ok(metadata) = fs::metadata(path) else { return Self::Absent };
        let modified = metadata.modified().ok();
        let age = |time: SystemTime| time.elapsed().unwrap_or_else(|ahead| ahead.duration());
        // This shows new permissions, and a copy that kept the time of its source.
        #[cfg(unix)]
        let status_changed = std::os::unix::fs::MetadataExt::ctime(&metadata);
        #[cfg(not(unix))]
        let status_changed = 0;
        if !metadata.is_file() && !metadata.is_dir() {
            Self::Special
        } else if modified.is_some_and(|time| age(time) < CLOCK_STEP) {
            Self::Recent
        } else {
            Self::Settled { len: metadata.len(), modified, status_changed }
        }
    }

    /// Whether the path is surely as it was when it had this stamp.
    pub(crate) fn is_same(self, now: Self) -> bool {
        self == now && self != Self::Recent
    }
}

/// Lists folders and reads plugins' settings.
#[derive(Debug, Default)]
pub(crate) struct Finder {
    /// Every path that was asked about, whether it exists or not.
    pub(crate) seen: Vec<(PathBuf, Stamp)>,
    /// What keeps claims from being read.
    pub(crate) faults: Vec<Error>,
    /// The worlds that match no dimension, each with the file or folder of its land.
    pub(crate) stray_worlds: Vec<(String, PathBuf)>,
}

impl Finder {
    fn look(&mut self, path: &Path) -> Stamp {
        let stamp = Stamp::of(path);
        self.seen.push((path.to_owned(), stamp));
        stamp
    }

    /// A link that leads nowhere, and a path that may not be looked at, count as there: reading
    /// them then gives the fault.
    pub(crate) fn exists(&mut self, path: &Path) -> bool {
        self.look(path) != Stamp::Absent || !path.symlink_metadata().is_err_and(|it| is_absent(&it))
    }

    /// The entries of a folder whose names are wanted, sorted. A folder that is absent has none.
    pub(crate) fn entries(&mut self, folder: &Path, wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
        if !self.exists(folder) {
            return Vec::new();
        }
        let mut names = Vec::new();
        let mut list = || -> Result<(), Fault> {
            let entries = match fs::read_dir(folder) {
                Err(cause) if is_absent(&cause) && !folder.is_symlink() => return Ok(()),
                entries => entries?,
            };
            for (count, entry) in entries.enumerate() {
                if count == MAX_FOLDER_ENTRIES {
                    let cause = format!("it holds more than {MAX_FOLDER_ENTRIES} files");
                    return Err(Fault::new(ErrorKind::OverLimit, cause));
                }
                // Archives from macOS leave a `._NAME` beside each file.
                let name = entry?.file_name();
                let is_wanted = |name: &str| !name.starts_with("._") && wanted(name);
                names.extend(is_wanted(&name.to_string_lossy()).then_some(name));
            }
            Ok(())
        };
        self.faults.extend(list().err().map(|fault| fault.in_file(folder)));
        names.sort_unstable();
        // `join` would allocate twice.
        let path = |name: OsString| {
            let mut path = PathBuf::with_capacity(folder.as_os_str().len() + 1 + name.len());
            path.extend([folder.as_os_str(), &name]);
            path
        };
        names.into_iter().map(path).collect()
    }

    /// The entries of a folder that are named after the dimension, between a prefix and a suffix.
    /// One that is named after no world at all is noted, if it holds land.
    pub(crate) fn of_world(
        &mut self,
        folder: &Path,
        [prefix, suffix]: [&str; 2],
        scope: &Scope,
        holds_land: impl Fn(&Path) -> bool,
    ) -> Vec<PathBuf> {
        let mut own = Vec::new();
        for path in self.entries(folder, |_| true) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let world = name.strip_prefix(prefix).and_then(|rest| rest.strip_suffix(suffix));
            match world.map(|world| (scope.worlds.by_name(world), world)) {
                Some((Where::Here, _)) => own.push(path),
                Some((Where::Nowhere, world)) if holds_land(&path) => {
                    self.stray_worlds.push((world.to_owned(), path.clone()));
                }
                _ => {}
            }
        }
        // A name such as `world/DIM-1` makes folders within folders.
        for name in scope.worlds.nested_names() {
            let forms = [name.to_lowercase(), name];
            let mut paths =
                forms.iter().rev().map(|it| folder.join(format!("{prefix}{it}{suffix}")));
            own.extend(paths.find(|path| self.exists(path)));
        }
        own
    }

    /// Reads a small file of a plugin's, if it is there. A fault is noted.
    pub(crate) fn settings<T>(
        &mut self,
        path: &Path,
        read: impl Fn(&Path) -> Result<T, Fault>,
    ) -> Option<T> {
        if !self.exists(path) {
            return None;
        }
        let settings = ensure_regular(Stamp::of(path)).and_then(|()| read(path));
        settings.map_err(|fault| self.faults.push(fault.in_file(path))).ok()
    }

    /// Notes that the settings in this file put a plugin's claims out of reach.
    pub(crate) fn stored_in_sql(&mut self, settings: &Path, plugin: Source) {
        let land = if plugin.is_home() { "homes" } else { "claims" };
        let cause = format!("{plugin} keeps its {land} in an SQL database that cannot be read");
        self.faults.push(Fault::new(ErrorKind::Sql, cause).in_file(settings));
    }

    pub(crate) fn unsupported(&mut self, path: &Path, cause: &str) {
        self.faults.push(Fault::new(ErrorKind::Unsupported, cause).in_file(path));
    }
}

/// Opening a pipe that nobody writes to would wait for ever.
pub(crate) fn ensure_regular(stamp: Stamp) -> Result<(), Fault> {
    match stamp {
        Stamp::Special => Err(Fault::malformed("it is not a regular file")),
        _ => Ok(()),
    }
}

fn is_absent(error: &std::io::Error) -> bool {
    matches!(error.kind(), NotFound | NotADirectory)
}
