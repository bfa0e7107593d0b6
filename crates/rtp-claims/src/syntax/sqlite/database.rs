//! Queries of a snapshot, within limits. No fault quotes a row.

use std::borrow::Cow;
use std::path::Path;

use rusqlite::config::DbConfig;
use rusqlite::limits::Limit;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, ErrorCode};

use super::snapshot::Snapshot;
use crate::error::{ErrorKind, Fault};
use crate::feed::MAX_CLAIMS;
use crate::format::MAX_FILE_BYTES;

const MAX_ROWS: usize = MAX_CLAIMS;

pub(crate) struct Database {
    connection: Connection,
    tables: Vec<String>,
    /// A copy is deleted once the connection is closed.
    snapshot: Snapshot,
}

pub(crate) struct Row<'a>(&'a rusqlite::Row<'a>);

impl Database {
    pub(super) fn open(path: &Path) -> Result<Self, Fault> {
        let snapshot = Snapshot::of(path)?;
        let connection = snapshot.open()?;
        connection.set_limit(Limit::SQLITE_LIMIT_LENGTH, MAX_FILE_BYTES as i32)?;
        // A view can run for ever.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false)?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        let tables = connection
            .prepare("SELECT name FROM sqlite_schema WHERE type IN ('table', 'view')")?
            .query_map([], |row| row.get(0))?
            .collect::<Result<_, _>>()?;
        Ok(Self { connection, tables, snapshot })
    }

    pub(super) fn is_unchanged(&self) -> bool {
        self.snapshot.holds()
    }

    pub(crate) fn tables(&self) -> &[String] {
        &self.tables
    }

    pub(crate) fn each_row(
        &self,
        query: &str,
        mut visit: impl FnMut(&Row<'_>) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let mut statement =
            self.connection.prepare(query).map_err(|error| match error.sqlite_error_code() {
                Some(ErrorCode::Unknown) | None => Fault::unknown_tables(message(error)),
                Some(_) => error.into(),
            })?;
        let mut rows = statement.query([])?;
        for _ in 0..=MAX_ROWS {
            let Some(row) = rows.next()? else { return Ok(()) };
            visit(&Row(row))?;
        }
        let cause = format!("a table has more than the limit of {MAX_ROWS} rows");
        Err(Fault::new(ErrorKind::OverLimit, cause))
    }
}

impl Row<'_> {
    /// Empty for `NULL`.
    pub(crate) fn text(&self, column: usize) -> Cow<'_, str> {
        match self.0.get_ref(column) {
            Ok(ValueRef::Text(bytes) | ValueRef::Blob(bytes)) => match str::from_utf8(bytes) {
                Ok(text) => text.into(),
                Err(_) => String::from_utf8_lossy(bytes),
            },
            _ => self.number(column).map(|number| number.to_string().into()).unwrap_or_default(),
        }
    }

    pub(crate) fn number(&self, column: usize) -> Option<f64> {
        match self.0.get_ref(column).ok()? {
            ValueRef::Integer(number) => Some(number as f64),
            ValueRef::Real(number) => Some(number),
            ValueRef::Text(text) => str::from_utf8(text).ok()?.parse().ok(),
            ValueRef::Null | ValueRef::Blob(_) => None,
        }
    }
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::TooBig) => {
                let limit = MAX_FILE_BYTES >> 20;
                Self::new(ErrorKind::OverLimit, format!("a row is larger than {limit} MiB"))
            }
            _ => Self::malformed(message(error)),
        }
    }
}

/// SQLite's own words, without the query.
fn message(error: rusqlite::Error) -> String {
    match error {
        rusqlite::Error::SqlInputError { msg, .. } => msg,
        error => error.to_string(),
    }
}
