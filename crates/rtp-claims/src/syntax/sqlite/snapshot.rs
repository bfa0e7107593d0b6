//! One state of a database that another process may be writing.
//!
//! SQLite itself cannot only look: a reader's lock holds up the writer's commits, and in WAL mode
//! it makes and writes files beside the database. So a database in use is copied, and one at rest
//! is read without locks. Either counts if nothing happened meanwhile that could have torn it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use rusqlite::{Connection, OpenFlags};
use tempfile::TempDir;

use super::{companions, with_suffix};
use crate::error::{ErrorKind, Fault};
use crate::finder::Stamp;

/// Of the database, and of each file beside it.
const MAX_BYTES: u64 = 2 << 30;

const COPY: &str = "copy.db";

const PATIENCE: Duration = Duration::from_secs(1);
const PATIENCE_WITH_COMMITS: Duration = Duration::from_secs(4);
const PAUSE: Duration = Duration::from_millis(1);

const HEADER_BYTES: u64 = 100;
const LOG_HEADER_BYTES: u64 = 32;
const JOURNAL_HEADER_BYTES: u64 = 28;

pub(super) enum Snapshot {
    Copy(TempDir),
    /// Of a database that has not changed lately, and has nothing in a log or a journal.
    InPlace(String, Stamp),
}

impl Snapshot {
    pub(super) fn of(path: &Path) -> Result<Self, Fault> {
        let path = &path.canonicalize()?;
        let (stamp, now) = (Stamp::of(path), Moment::of(path)?);
        let is_empty = |file: &PathBuf| file.metadata().map_or(true, |it| it.len() == 0);
        let is_at_rest = matches!(stamp, Stamp::Settled { .. })
            && !now.is_locked
            && companions(path).iter().all(is_empty);
        // Other paths have no plain form as a URI.
        match path.to_str().filter(|path| is_at_rest && path.starts_with('/')) {
            Some(path) => now.ensure_whole().map(|()| Self::InPlace(path.to_owned(), stamp)),
            None => Self::copy(path),
        }
    }

    fn copy(path: &Path) -> Result<Self, Fault> {
        let mut builder = tempfile::Builder::new();
        // Some databases hold players' addresses.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix("rtp-").tempdir().map_err(not_copied)?;
        let copy = folder.path().join(COPY);
        let (start, first) = (Instant::now(), Moment::of(path)?);
        loop {
            let before = Moment::of(path)?;
            // A busy writer holds its lock nearly all the time, but one that commits is not stuck.
            let is_busy = before.header != first.header;
            if !before.is_locked || is_busy && before.has_journal() {
                // The database goes first, so whatever was written to it is in the others by then.
                for suffix in ["", "-journal", "-wal"] {
                    copy_file(&with_suffix(path, suffix), &with_suffix(&copy, suffix))?;
                }
                if before.holds_until(&Moment::of(path)?) {
                    return before.ensure_whole().map(|()| Self::Copy(folder));
                }
            }
            if start.elapsed() > if is_busy { PATIENCE_WITH_COMMITS } else { PATIENCE } {
                let cause = "the database stays locked by a program that is writing to it";
                return Err(Fault::new(ErrorKind::Locked, cause));
            }
            thread::sleep(PAUSE);
        }
    }

    pub(super) fn open(&self) -> rusqlite::Result<Connection> {
        let (name, flags) = match self {
            // SQLite may have to undo half a transaction in it.
            Self::Copy(folder) => (folder.path().join(COPY), OpenFlags::SQLITE_OPEN_READ_WRITE),
            Self::InPlace(path, _) => {
                let path = path.replace('%', "%25").replace('?', "%3f").replace('#', "%23");
                let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
                (format!("file:{path}?immutable=1").into(), flags)
            }
        };
        Connection::open_with_flags(name, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)
    }

    /// False if the database has woken up, so that what was read of it may be torn.
    pub(super) fn holds(&self) -> bool {
        match self {
            Self::Copy(_) => true,
            Self::InPlace(path, stamp) => stamp.is_same(Stamp::of(path.as_ref())),
        }
    }
}

/// What shows of a writer's work.
struct Moment {
    /// Whether a writer has the database to itself, so that it may be half written.
    is_locked: bool,
    /// It counts the commits.
    header: Vec<u8>,
    len: u64,
    modified: Option<SystemTime>,
    /// It changes when the write-ahead log starts over.
    log_header: Vec<u8>,
    /// It has a random number for each transaction, and counts the pages that may be written.
    journal_header: Vec<u8>,
}

impl Moment {
    fn of(path: &Path) -> Result<Self, Fault> {
        let start = |file: &File, len| {
            let mut bytes = Vec::new();
            file.take(len).read_to_end(&mut bytes).map(|_| bytes)
        };
        let file = open(path)?.ok_or_else(|| io::Error::from(io::ErrorKind::NotFound))?;
        // A writer that has let go of the lock by now has left its mark on the rest.
        let is_locked = is_locked(&file);
        let metadata = file.metadata()?;
        let beside = |suffix, len| match open(&with_suffix(path, suffix))? {
            Some(file) => start(&file, len).map_err(Fault::from),
            None => Ok(Vec::new()),
        };
        Ok(Self {
            is_locked,
            header: start(&file, HEADER_BYTES)?,
            len: metadata.len(),
            modified: metadata.modified().ok(),
            log_header: beside("-wal", LOG_HEADER_BYTES)?,
            journal_header: beside("-journal", JOURNAL_HEADER_BYTES)?,
        })
    }

    /// Until a log starts over, it holds every page that a checkpoint writes to the database.
    /// Until a transaction ends, its journal holds every page as it was before.
    fn holds_until(&self, later: &Self) -> bool {
        if self.has_journal() && self.journal_header == later.journal_header {
            return true;
        }
        let is_untouched =
            (&self.header, self.len, self.modified) == (&later.header, later.len, later.modified);
        !later.is_locked && self.log_header == later.log_header && (is_untouched || self.has_log())
    }

    fn has_journal(&self) -> bool {
        self.journal_header.iter().any(|&byte| byte != 0)
    }

    fn has_log(&self) -> bool {
        self.log_header.len() as u64 == LOG_HEADER_BYTES
    }

    /// SQLite notices missing pages, but fills up half a page with zeros.
    fn ensure_whole(&self) -> Result<(), Fault> {
        if self.len > 0 && !self.header.starts_with(b"SQLite format 3\0") {
            return Err(Fault::malformed("it is not an SQLite database"));
        }
        let page = match self.header.get(16..18) {
            Some(&[high, low]) if high > 0 => u16::from_be_bytes([high, low]).into(),
            _ => 1 << 16,
        };
        // A checkpoint or a commit may be writing the last page.
        let unit = if self.has_log() || self.has_journal() { u64::min(page, 4096) } else { page };
        match self.len % unit {
            0 => Ok(()),
            _ => Err(Fault::malformed("the database is cut short")),
        }
    }
}

/// Asks about the bytes that SQLite's readers lock, and locks none.
#[cfg(unix)]
fn is_locked(file: &File) -> bool {
    use rustix::process::{Flock, FlockType, fcntl_getlk};

    let shared = Flock { start: (1 << 30) + 2, length: 510, ..FlockType::ReadLock.into() };
    fcntl_getlk(file, &shared).is_ok_and(|holder| holder.is_some())
}

/// Here the journal alone shows half a transaction.
#[cfg(not(unix))]
fn is_locked(_: &File) -> bool {
    false
}

fn open(path: &Path) -> Result<Option<File>, Fault> {
    let opened = fs::metadata(path).and_then(|metadata| match metadata.len() {
        _ if !metadata.is_file() => Ok(Err(Fault::malformed("it is not a regular file"))),
        ..=MAX_BYTES => File::open(path).map(Ok),
        _ => {
            let cause = format!("it is larger than {} GiB", MAX_BYTES >> 30);
            Ok(Err(Fault::new(ErrorKind::OverLimit, cause)))
        }
    });
    match opened {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        opened => opened?.map(Some),
    }
}

/// To SQLite an empty file is as good as none.
fn copy_file(from: &Path, to: &Path) -> Result<(), Fault> {
    let mut to = File::create(to).map_err(not_copied)?;
    let Some(from) = open(from)? else { return Ok(()) };
    io::copy(&mut from.take(MAX_BYTES), &mut to).map(drop).map_err(not_copied)
}

fn not_copied(cause: io::Error) -> Fault {
    let folder = std::env::temp_dir();
    let message = format!("no copy of it could be made in {}: {cause}", folder.display());
    Fault::new(ErrorKind::Io(cause.kind()), message)
}
