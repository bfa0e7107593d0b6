//! Output files that appear whole or not at all.

use std::fs::{self, File};
use std::io::Write;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::interrupt::Temporary;

const HELD_OPEN: &str = "another program has it open, as a running server has its datapacks; \
                         stop that program and run this again";

/// A path that is known to take a file, checked before the work that fills it.
#[derive(Debug)]
pub(crate) struct Destination {
    path: PathBuf,
    /// Where a link at `path` leads, so that the link stays a link.
    target: PathBuf,
}

/// Contents that are written but not yet under their name. Dropping it removes them.
#[derive(Debug)]
pub(crate) struct Staged {
    destination: Destination,
    file: File,
    temporary: Temporary,
}

impl Destination {
    pub(crate) fn new(path: &Path) -> Result<Self> {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let destination = Self { path: path.to_owned(), target };
        // The trial file goes at once, so that an interrupted scan leaves nothing behind.
        destination.temporary().with_context(|| destination.failure())?;
        Ok(destination)
    }

    pub(crate) fn stage(self, contents: &[u8]) -> Result<Staged> {
        let write = || -> Result<_> {
            let (mut file, temporary) = self.temporary()?;
            file.write_all(contents)?;
            Ok((file, temporary))
        };
        let (file, temporary) = write().with_context(|| self.failure())?;
        Ok(Staged { destination: self, file, temporary })
    }

    fn temporary(&self) -> Result<(File, Temporary)> {
        let existing = fs::metadata(&self.target).ok();
        let names_folder = self.path.to_string_lossy().ends_with(path::is_separator);
        ensure!(
            !names_folder && existing.as_ref().is_none_or(fs::Metadata::is_file),
            "it is a folder or a device, not a file"
        );
        ensure!(!is_held_open(&self.target), HELD_OPEN);
        let folder = parent(&self.target);
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        // Created like any other file, not private to us: the server may run as another user.
        let create = |path: &Path| File::create_new(path);
        let (file, temporary) = Temporary::new(|| {
            Ok(tempfile::Builder::new().prefix(".rtp-").make_in(folder, create)?.keep()?)
        })?;
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok((file, temporary))
    }

    fn failure(&self) -> String {
        format!("cannot write {}", self.path.display())
    }
}

impl Staged {
    /// Waits for the disk, for contents that could not be made again after a power cut.
    pub(crate) fn sync(&self) -> Result<()> {
        self.file.sync_all().with_context(|| self.destination.failure())
    }

    pub(crate) fn publish(self) -> Result<()> {
        let Self { destination, file, temporary } = self;
        drop(file);
        let rename = || {
            let renamed = fs::rename(temporary.path(), &destination.target);
            ensure!(renamed.is_ok() || !is_held_open(&destination.target), HELD_OPEN);
            Ok(renamed?)
        };
        rename().with_context(|| destination.failure())
    }
}

/// Windows replaces no file that Java has open, and then says only that access is denied.
#[cfg(windows)]
fn is_held_open(path: &Path) -> bool {
    use std::os::windows::fs::OpenOptionsExt;

    const RIGHT_TO_DELETE: u32 = 0x0001_0000;
    const SHARING_VIOLATION: i32 = 32;
    let opened = File::options().access_mode(RIGHT_TO_DELETE).open(path);
    opened.is_err_and(|error| error.raw_os_error() == Some(SHARING_VIOLATION))
}

#[cfg(not(windows))]
fn is_held_open(_: &Path) -> bool {
    false
}

/// The folder that holds `path`.
pub(crate) fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_old_file_stays_until_the_new_one_is_published() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("map.png");
        fs::write(&path, "old").unwrap();
        let stage = || Destination::new(&path).unwrap().stage(b"new").unwrap();

        drop(stage());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        stage().publish().unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    #[cfg(windows)]
    fn a_file_that_is_held_open_as_by_java_is_named_and_stays_whole() {
        use std::os::windows::fs::OpenOptionsExt;

        const SHARE_READ_AND_WRITE: u32 = 3;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("rtp.zip");
        fs::write(&path, "old").unwrap();
        let staged = Destination::new(&path).unwrap().stage(b"new").unwrap();
        let held = File::options().read(true).share_mode(SHARE_READ_AND_WRITE).open(&path).unwrap();

        for error in [Destination::new(&path).unwrap_err(), staged.publish().unwrap_err()] {
            assert_eq!(error.root_cause().to_string(), HELD_OPEN);
        }
        drop(held);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
