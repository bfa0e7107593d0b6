//! The lock on one dimension's folder.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use crate::error::StateError;

pub(super) const LOCK_FILE: &str = "lock";

/// A commit holds the lock for a few milliseconds, which is not worth a message.
const QUIET_WAIT: Duration = Duration::from_millis(500);
const RETRY_EVERY: Duration = Duration::from_micros(500);

/// How to wait for a lock that another process holds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Waiting {
    pub(super) timeout: Option<Duration>,
    pub(super) notify: Option<fn(&Path)>,
}

/// The system lifts it when the files close, however the process ends.
#[derive(Debug)]
pub(super) struct Lock {
    _folder: Option<File>,
    _file: File,
}

impl Lock {
    /// Locks the folder itself, since a lock file can be deleted while it is held. The file is locked too:
    /// it is all that earlier releases know, and all that some systems offer.
    pub(super) fn take(folder: &Path, mut waiting: Waiting) -> Result<Self, StateError> {
        let start = Instant::now();
        let mut lock = |file: &File| waiting.lock(file, folder, start);
        let busy = || StateError::Busy { path: folder.to_owned() };

        let itself = File::open(folder).ok();
        if let Some(Err(TryLockError::WouldBlock)) = itself.as_ref().map(&mut lock) {
            return Err(busy());
        }
        let path = folder.join(LOCK_FILE);
        let file = File::options().create(true).truncate(false).write(true).open(&path);
        let file = file.map_err(StateError::io(&path))?;
        match lock(&file) {
            Ok(()) => Ok(Self { _folder: itself, _file: file }),
            Err(TryLockError::WouldBlock) => Err(busy()),
            Err(TryLockError::Error(cause)) => Err(StateError::io(path)(cause)),
        }
    }
}

impl Waiting {
    fn lock(&mut self, file: &File, folder: &Path, start: Instant) -> Result<(), TryLockError> {
        loop {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => {}
                done => return done,
            }
            let waited = start.elapsed();
            if self.timeout.is_some_and(|timeout| waited >= timeout) {
                return Err(TryLockError::WouldBlock);
            }
            if waited >= QUIET_WAIT {
                self.notify.take().inspect(|notify| notify(folder));
                if self.timeout.is_none() {
                    return file.lock().map_err(TryLockError::Error);
                }
            }
            thread::sleep(RETRY_EVERY);
        }
    }
}
