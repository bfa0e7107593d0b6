//! A store in one file, built on redb.
//!
//! Writes wait in memory, and when they are too many in a second table of the file. A commit moves
//! them all to the first table in one transaction. No transaction stays open between calls, so one
//! that fails takes no earlier write with it.

use alloc::{
    borrow::{Cow, ToOwned},
    boxed::Box,
    collections::BTreeMap,
    vec::Vec,
};
use core::{error::Error, fmt};
use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    thread,
};

use redb::{
    Database, ReadOnlyTable, ReadableDatabase, ReadableTable, TableDefinition, TableHandle,
    WriteTransaction,
};

use super::Store;
use crate::ChunkCoord;

/// A chunk's `z`, `y` and `x`, so that a row of chunks lies together.
type Position = (i64, i64, i64);

const SAVED: TableDefinition<Position, &[u8]> = TableDefinition::new("tess pages 1");
/// What was written since the last commit, and did not fit in memory.
const STAGED: TableDefinition<Position, &[u8]> = TableDefinition::new("tess staged pages 1");

const MAX_PENDING_BYTES: usize = 8 << 20;
const CACHE_BYTES: usize = 16 << 20;

/// A [`Store`] in one file. Needs the feature `disk`.
///
/// A commit is atomic over all chunks: after a kill, a panic or a power cut, the file has exactly
/// what the last [`save`](crate::StreamedWorld::save) left. After an error such as a full disk, it
/// still has every write, and the save can be tried again. It takes about 24 MiB of memory at most.
///
/// ```
/// # use tess_storage::*;
/// # shape! { struct Plane { chunk: [32, 32] } }
/// # fields! { Terrain: u8 = 0; }
/// # schema! { struct Ground { terrain: Terrain } }
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("world.tess");
/// let open = |store| StreamedWorld::<Plane, Ground, _>::new(store, 1 << 20, |_, _| {});
///
/// let mut world = open(DiskStore::open(&path)?);
/// world.set::<Terrain>([3, 4], 7)?;
/// world.save()?;
/// drop(world);
/// assert_eq!(open(DiskStore::open(&path)?).get::<Terrain>([3, 4])?, 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct DiskStore {
    path: PathBuf,
    /// The staged and the saved pages as the last transaction left them, if a read has opened them.
    tables: Option<[ReadOnlyTable<Position, &'static [u8]>; 2]>,
    /// `None` after an error, until the file can be opened again.
    database: Option<Database>,
    pending: BTreeMap<Position, Vec<u8>>,
    pending_bytes: usize,
    has_staged: bool,
}

impl DiskStore {
    /// Opens the file, or makes it and its folder. It reads the whole file once, to check it.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or written, is damaged, is of another kind, or is open already.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, DiskError> {
        Self::start(path.as_ref(), true)
    }

    /// [`Self::open`] without reading the whole file: for one that is very large, or to rescue the
    /// chunks of a damaged one. A damaged page is still refused when it is loaded, but damage to
    /// the file's index may hide a chunk or cause a panic.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or written, is of another kind, or is open already.
    pub fn open_without_checking(path: impl AsRef<Path>) -> Result<Self, DiskError> {
        Self::start(path.as_ref(), false)
    }

    /// The position of each chunk that it has, in order.
    ///
    /// # Errors
    ///
    /// If the file cannot be read.
    pub fn chunks(&mut self) -> Result<Vec<ChunkCoord>, DiskError> {
        let mut positions: Vec<_> = self.pending.keys().copied().collect();
        self.attempt(|store| {
            for table in store.tables()? {
                for entry in table.iter()? {
                    positions.push(entry?.0.value());
                }
            }
            Ok(())
        })?;
        positions.sort_unstable();
        positions.dedup();
        Ok(positions.into_iter().map(|(z, y, x)| ChunkCoord::new(x, y, z)).collect())
    }

    fn start(path: &Path, check: bool) -> Result<Self, DiskError> {
        let start = || -> Result<Self, Cause> {
            // The file may have to be opened again after the program has changed its folder.
            let path = std::path::absolute(path)?;
            let folder = path.parent().unwrap_or(&path);
            fs::create_dir_all(folder)?;
            let mut builder = Database::builder();
            builder.set_cache_size(CACHE_BYTES).set_check_integrity_on_open(check);
            let database = builder.create(&path)?;
            if cfg!(unix) {
                // Until its folder is synced, a power cut may take a new file with it.
                File::open(folder)?.sync_all()?;
            }
            Self::with_database(path, database)
        };
        start().map_err(|cause| DiskError { path: path.into(), cause })
    }

    fn with_database(path: PathBuf, database: Database) -> Result<Self, Cause> {
        let transaction = begin(&database)?;
        let is_ours = |name: &str| name == SAVED.name() || name == STAGED.name();
        if !transaction.list_tables()?.all(|table| is_ours(table.name())) {
            return Err("it is the database of another program, or of a later release".into());
        }
        // What is staged belongs to a save that was never finished.
        transaction.delete_table(STAGED)?;
        transaction.open_table(STAGED)?;
        transaction.open_table(SAVED)?;
        transaction.commit()?;
        let (database, pending) = (Some(database), BTreeMap::new());
        Ok(Self { path, tables: None, database, pending, pending_bytes: 0, has_staged: false })
    }

    /// After an error, redb has to open the file anew.
    fn attempt<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Cause>,
    ) -> Result<T, DiskError> {
        work(self).map_err(|cause| {
            (self.tables, self.database) = (None, None);
            // At once if it can, so that no other process takes the file meanwhile.
            let _ = self.database();
            DiskError { path: self.path.clone(), cause }
        })
    }

    fn database(&mut self) -> Result<&Database, Cause> {
        let database = match self.database.take() {
            Some(database) => database,
            None => Database::builder().set_cache_size(CACHE_BYTES).open(&self.path)?,
        };
        Ok(self.database.insert(database))
    }

    fn tables(&mut self) -> Result<&[ReadOnlyTable<Position, &'static [u8]>; 2], Cause> {
        let tables = match self.tables.take() {
            Some(tables) => tables,
            None => {
                let transaction = self.database()?.begin_read()?;
                [transaction.open_table(STAGED)?, transaction.open_table(SAVED)?]
            }
        };
        Ok(self.tables.insert(tables))
    }

    /// Moves the pending pages to the file: with the staged ones into the save, or else to them.
    fn flush(&mut self, is_commit: bool) -> Result<(), Cause> {
        self.tables = None;
        let transaction = begin(self.database()?)?;
        let mut table = transaction.open_table(if is_commit { SAVED } else { STAGED })?;
        if is_commit && self.has_staged {
            for entry in transaction.open_table(STAGED)?.iter()? {
                let (position, bytes) = entry?;
                table.insert(position.value(), bytes.value())?;
            }
            transaction.delete_table(STAGED)?;
            transaction.open_table(STAGED)?;
        }
        for (position, bytes) in &self.pending {
            table.insert(position, bytes.as_slice())?;
        }
        drop(table);
        // A transaction that reports an error may still have happened.
        self.has_staged |= !is_commit;
        transaction.commit()?;
        self.pending.clear();
        (self.pending_bytes, self.has_staged) = (0, !is_commit);
        Ok(())
    }
}

fn begin(database: &Database) -> Result<WriteTransaction, Cause> {
    let mut transaction = database.begin_write()?;
    // With one phase, damage to the last commit would look like a crash during it.
    transaction.set_two_phase_commit(true);
    Ok(transaction)
}

impl Store for DiskStore {
    type Error = DiskError;

    fn read(&mut self, chunk: ChunkCoord) -> Result<Option<Cow<'_, [u8]>>, DiskError> {
        let position = (chunk.z, chunk.y, chunk.x);
        if self.pending.contains_key(&position) {
            return Ok(self.pending.get(&position).map(Cow::from));
        }
        self.attempt(|store| {
            let skipped = usize::from(!store.has_staged);
            for table in &store.tables()?[skipped..] {
                if let Some(bytes) = table.get(position)? {
                    return Ok(Some(bytes.value().to_vec().into()));
                }
            }
            Ok(None)
        })
    }

    fn write(&mut self, chunk: ChunkCoord, bytes: &[u8]) -> Result<(), DiskError> {
        if self.pending_bytes >= MAX_PENDING_BYTES {
            self.attempt(|store| store.flush(false))?;
        }
        let page = self.pending.entry((chunk.z, chunk.y, chunk.x)).or_default();
        self.pending_bytes = self.pending_bytes - page.len() + bytes.len();
        bytes.clone_into(page);
        Ok(())
    }

    fn commit(&mut self) -> Result<(), DiskError> {
        if thread::panicking() {
            // A world saves as it is dropped, and a panic may have stopped an edit halfway.
            let cause = io::Error::other("nothing is saved during a panic").into();
            return Err(DiskError { path: self.path.clone(), cause });
        }
        if self.pending.is_empty() && !self.has_staged {
            return Ok(());
        }
        self.attempt(|store| store.flush(true))
    }
}

impl fmt::Debug for DiskStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DiskStore").field("path", &self.path).finish_non_exhaustive()
    }
}

type Cause = Box<dyn Error + Send + Sync>;

/// Why a [`DiskStore`] could not use its file.
#[derive(Debug)]
pub struct DiskError {
    path: PathBuf,
    cause: Cause,
}

impl DiskError {
    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl fmt::Display for DiskError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path.display(), self.cause)
    }
}

impl Error for DiskError {}

#[cfg(test)]
mod tests {
    use alloc::{string::ToString, sync::Arc, vec};
    use core::sync::atomic::{AtomicIsize, Ordering::Relaxed};

    use redb::{BackendError, StorageBackend, backends::FileBackend};

    use super::*;

    /// A file on which only so many more writes and syncs succeed.
    #[derive(Debug)]
    struct Filling(FileBackend, Arc<AtomicIsize>);

    impl Filling {
        fn spend(&self) -> Result<(), BackendError> {
            let is_full = self.1.fetch_sub(1, Relaxed) <= 0;
            if is_full { Err(io::Error::other("the disk is full").into()) } else { Ok(()) }
        }
    }

    impl StorageBackend for Filling {
        fn len(&self) -> Result<u64, BackendError> {
            self.0.len()
        }

        fn read(&self, offset: u64, out: &mut [u8]) -> Result<(), BackendError> {
            self.0.read(offset, out)
        }

        fn set_len(&self, len: u64) -> Result<(), BackendError> {
            self.spend().and_then(|()| self.0.set_len(len))
        }

        fn sync_data(&self) -> Result<(), BackendError> {
            self.spend()
        }

        fn write(&self, offset: u64, data: &[u8]) -> Result<(), BackendError> {
            self.spend().and_then(|()| self.0.write(offset, data))
        }
    }

    #[test]
    fn a_save_that_fails_at_any_write_can_be_made_again() {
        let folder = tempfile::tempdir().unwrap();
        let chunks = [0, 1, 2].map(|x| ChunkCoord::xy(x, -1));
        for allowed in 0.. {
            let path = folder.path().join(allowed.to_string());
            let file = File::options().read(true).write(true).create_new(true).open(&path).unwrap();
            let left = Arc::new(AtomicIsize::new(isize::MAX));
            let backend = Filling(FileBackend::new(file), left.clone());
            let database = Database::builder().create_with_backend(backend).unwrap();
            let mut store = DiskStore::with_database(path.clone(), database).unwrap();

            left.store(allowed, Relaxed);
            chunks[..2].iter().for_each(|&chunk| store.write(chunk, &[1; 100]).unwrap());
            let staged = store.attempt(|store| store.flush(false));
            chunks[1..].iter().for_each(|&chunk| store.write(chunk, &[2; 100]).unwrap());
            let result = staged.and(store.commit());
            left.store(isize::MAX, Relaxed);
            store.commit().unwrap();
            drop(store);

            let mut store = DiskStore::open(&path).unwrap();
            let pages = chunks.map(|chunk| store.read(chunk).unwrap().unwrap().into_owned());
            assert_eq!(pages, [1, 2, 2].map(|byte| vec![byte; 100]), "after {allowed} writes");
            match result {
                Ok(()) => return assert!(allowed > 4),
                Err(error) => assert!(error.to_string().contains("the disk is full"), "{error}"),
            }
        }
    }
}
