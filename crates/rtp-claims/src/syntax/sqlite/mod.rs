//! The SQLite file of a plugin that may be running.

#[cfg(not(feature = "sqlite"))]
mod absent;
#[cfg(feature = "sqlite")]
mod database;
#[cfg(feature = "sqlite")]
mod snapshot;

use std::path::{Path, PathBuf};

#[cfg(not(feature = "sqlite"))]
pub(crate) use self::absent::{Database, Row};
#[cfg(feature = "sqlite")]
pub(crate) use self::database::{Database, Row};
use crate::error::Fault;
use crate::land::block;

/// Shows `visit` the committed rows. A file with no table yet holds nothing.
pub(crate) fn read(
    path: &Path,
    visit: impl FnOnce(&Database) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let database = Database::open(path)?;
    if database.tables().is_empty() { Ok(()) } else { visit(&database) }
}

/// The write-ahead log, which takes commits while the database stays as it is, and the journal.
pub(crate) fn companions(path: &Path) -> Vec<PathBuf> {
    // They lie beside the target of a link.
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    vec![with_suffix(&real, "-wal"), with_suffix(&real, "-journal")]
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

/// A table's name as part of a query, whatever it holds.
pub(crate) fn quoted(name: &str) -> String {
    format!("`{}`", name.replace('`', "``"))
}

impl Database {
    pub(crate) fn has_table(&self, name: &str) -> bool {
        self.tables().iter().any(|table| table.eq_ignore_ascii_case(name))
    }
}

impl Row<'_> {
    /// The block that holds a coordinate.
    pub(crate) fn block(&self, column: usize) -> Result<i32, Fault> {
        let block = self.number(column).and_then(block);
        block.ok_or_else(|| Fault::malformed("a row has no number where a coordinate belongs"))
    }
}
