//! Removes temporary files and folders when a signal ends the run.
//!
//! Nothing is caught until [`watch`] is called, so a command that handles signals itself, or has
//! nothing to remove, keeps them.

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

/// From now on Ctrl-C, SIGTERM and SIGHUP remove every [`Temporary`] before they end the run.
#[cfg(unix)]
pub(crate) fn watch() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    // A signal that the run was told to ignore, as by `nohup`, stays ignored. Only Linux says which.
    let ignored = ignored_signals().unwrap_or(1 << (SIGHUP - 1));
    let watched = [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|it| ignored >> (it - 1) & 1 == 0);
    let mut signals = signal_hook::iterator::Signals::new(watched)?;
    thread::Builder::new().name("signals".into()).spawn(move || {
        let Some(signal) = signals.forever().next() else { return };
        SIGNALLED.store(true, Ordering::Relaxed);
        let paths = temporary();
        paths.iter().for_each(|path| remove(path));
        // Dying of the signal tells a shell to stop its script too.
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    })?;
    Ok(())
}

#[cfg(unix)]
fn ignored_signals() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u64::from_str_radix(mask.trim(), 16).ok()
}

/// Makes a write beyond `ulimit -f` fail like any other write. By default it kills the run.
#[cfg(unix)]
pub(crate) fn survive_file_size_limit() -> io::Result<()> {
    static UNREAD: AtomicBool = AtomicBool::new(false);
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, &UNREAD).map(drop)
}

#[cfg(not(unix))]
pub(crate) fn watch() -> io::Result<()> {
    Ok(())
}

#[cfg(not(unix))]
pub(crate) fn survive_file_size_limit() -> io::Result<()> {
    Ok(())
}

/// Ctrl-C, SIGTERM and SIGHUP, for a command that ends in its own time. One that comes early is kept for
/// [`handle`](Self::handle).
pub(crate) struct ServiceSignals(#[cfg(unix)] signal_hook::iterator::Signals);

#[cfg(unix)]
impl ServiceSignals {
    pub(crate) fn catch() -> io::Result<Self> {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGHUP]).map(Self)
    }

    /// Calls `reload` for each SIGHUP, until another signal calls `stop`.
    pub(crate) fn handle(
        mut self,
        reload: impl Fn() + Send + 'static,
        stop: impl FnOnce() + Send + 'static,
    ) -> io::Result<()> {
        let wait = move || {
            self.0
                .forever()
                .take_while(|it| *it == signal_hook::consts::SIGHUP)
                .for_each(|_| reload());
            stop();
        };
        thread::Builder::new().name("signals".into()).spawn(wait).map(drop)
    }
}

#[cfg(not(unix))]
impl ServiceSignals {
    pub(crate) fn catch() -> io::Result<Self> {
        Ok(Self())
    }

    pub(crate) fn handle(self, _: impl Fn(), _: impl FnOnce()) -> io::Result<()> {
        Ok(())
    }
}
