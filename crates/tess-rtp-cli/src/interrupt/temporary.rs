//! The files and folders that must not outlive the run.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io, thread};

/// Whoever holds this lock keeps a signal from ending the run.
static TEMPORARY: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static SIGNALLED: AtomicBool = AtomicBool::new(false);

fn temporary() -> MutexGuard<'static, Vec<PathBuf>> {
    TEMPORARY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file or a folder that is removed when this is dropped, or when a watched signal arrives.
#[derive(Debug)]
pub(crate) struct Temporary(PathBuf);

impl Temporary {
    /// `create` makes the file or folder, and returns it with its path.
    pub(crate) fn new<T>(
        create: impl FnOnce() -> io::Result<(T, PathBuf)>,
    ) -> io::Result<(T, Self)> {
        let mut paths = temporary();
        let (made, path) = create()?;
        paths.push(path.clone());
        Ok((made, Self(path)))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }

    /// Runs work that would make the folder again if it were removed meanwhile. A signal waits
    /// until `work` returns, or calls the function that it is given.
    pub(crate) fn fill<T>(&self, work: impl FnOnce(&mut dyn FnMut()) -> T) -> T {
        let mut lock = Some(temporary());
        work(&mut || {
            while SIGNALLED.load(Ordering::Relaxed) {
                drop(lock.take());
                thread::park();
            }
        })
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let mut paths = temporary();
        remove(&self.0);
        paths.retain(|path| *path != self.0);
    }
}

fn remove(path: &Path) {
    // It is gone already if it was renamed, and there is nobody to tell of another failure.
    let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
}

/// The run must end while the lock is held, so that nothing new is made.
pub(super) fn remove_all() -> MutexGuard<'static, Vec<PathBuf>> {
    SIGNALLED.store(true, Ordering::Relaxed);
    let paths = temporary();
    paths.iter().for_each(|path| remove(path));
    paths
}
