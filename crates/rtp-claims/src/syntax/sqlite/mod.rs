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
use crate::error::{ErrorKind, Fault};
use crate::land::block;

/// Shows `visit` the committed rows. A file with no table yet holds nothing.
pub(crate) fn read(
    path: &Path,
    visit: impl FnOnce(&Database) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let database = Database::open(path)?;
    let read = if database.tables().is_empty() { Ok(()) } else { visit(&database) };
    match database.is_unchanged() {
        true => read,
        // The next try finds it in use, and makes a copy.
        false => Err(Fault::new(ErrorKind::Locked, "a program wrote to it while it was read")),
    }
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

#[cfg(all(test, unix, feature = "sqlite"))]
mod tests {
    use std::fs::File;
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn a_database_that_wakes_up_while_it_is_read_in_place_is_read_again() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("100% a?#.db");
        let write = |sql| {
            let writer = rusqlite::Connection::open(&path)?;
            writer.busy_timeout(std::time::Duration::ZERO)?;
            writer.execute_batch(sql)
        };
        write("CREATE TABLE a AS SELECT 1").unwrap();
        File::open(&path).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        let read_and_write = || {
            read(&path, |database| {
                database.each_row("SELECT * FROM a", |_| Ok(write("INSERT INTO a VALUES (2)")?))
            })
        };
        let error = read_and_write().unwrap_err();
        assert_eq!(error.to_string(), "a program wrote to it while it was read");
        read_and_write().unwrap();
    }
}
