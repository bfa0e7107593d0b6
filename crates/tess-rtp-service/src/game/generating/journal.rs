//! `generating.json` in the state: what must outlast a kill of the service.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use serde::{Deserialize, Serialize};

use crate::error::Error;

const FILE: &str = "generating.json";
const FORMAT: u32 = 1;
const MOST_BYTES: u64 = 16 << 20;

#[derive(Debug)]
pub(super) struct Journal {
    path: PathBuf,
    pub(super) entries: Entries,
    /// Two services must not release each other's chunks.
    _lock: File,
}

#[derive(Debug, Deserialize, Serialize)]
pub(super) struct Entries {
    format: u32,
    /// By how much the world's files have grown, over all runs.
    pub(super) bytes: u64,
    pub(super) forced: Vec<Ticket>,
    pub(super) growing: Vec<Growing>,
}

/// A chunk that may be forced, now or after a crash of the game.
#[derive(Debug, Deserialize, Serialize)]
pub(super) struct Ticket {
    pub(super) dimension: String,
    pub(super) chunk: [i32; 2],
    pub(super) released: bool,
    #[serde(skip, default = "Instant::now")]
    pub(super) since: Instant,
}

/// A region whose growth is counted, with its size so far.
#[derive(Debug, Deserialize, Serialize)]
pub(super) struct Growing {
    pub(super) dimension: String,
    pub(super) region: [i32; 2],
    pub(super) bytes: u64,
    #[serde(skip, default = "Instant::now")]
    pub(super) since: Instant,
}

impl Journal {
    /// Unless it `is_needed`, there is none for a state that has none, or whose journal another service holds.
    pub(super) fn open(state: &Path, is_needed: bool) -> Result<Option<Self>, Error> {
        let path = state.join(FILE);
        if !is_needed && !path.exists() {
            return Ok(None);
        }
        let fault = |cause| Error::Journal { path: path.clone(), cause };
        let lock =
            fs::create_dir_all(state).and_then(|()| File::create(path.with_extension("lock")));
        let lock = lock.map_err(fault)?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) if !is_needed => return Ok(None),
            Err(TryLockError::WouldBlock) => {
                return Err(fault(io::Error::other("another service generates with this state")));
            }
            Err(TryLockError::Error(cause)) => return Err(fault(cause)),
        }
        let entries = read(&path).map_err(fault)?;
        Ok(Some(Self { path, entries, _lock: lock }))
    }

    /// When this returns, the entries last through a power cut.
    pub(super) fn write(&self) -> Result<(), Error> {
        let write = || {
            let draft = self.path.with_extension("tmp");
            let mut file = File::create(&draft)?;
            file.write_all(&serde_json::to_vec(&self.entries)?)?;
            file.sync_all()?;
            fs::rename(draft, &self.path)?;
            // Elsewhere a folder cannot be opened as a file.
            self.path
                .parent()
                .filter(|_| cfg!(unix))
                .map_or(Ok(()), |it| File::open(it)?.sync_all())
        };
        write().map_err(|cause| Error::Journal { path: self.path.clone(), cause })
    }
}

fn read(path: &Path) -> io::Result<Entries> {
    let file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return Ok(Entries {
                format: FORMAT,
                bytes: 0,
                forced: Vec::new(),
                growing: Vec::new(),
            });
        }
        file => file?,
    };
    match serde_json::from_reader::<_, Entries>(BufReader::new(file.take(MOST_BYTES))) {
        Ok(entries) if entries.format == FORMAT => Ok(entries),
        Ok(_) => Err(io::Error::other("it is of a later release")),
        Err(cause) => Err(io::Error::other(format!(
            "it is damaged ({cause}); see to it that `forceload query` in the game lists only your own \
             chunks, and delete it"
        ))),
    }
}
