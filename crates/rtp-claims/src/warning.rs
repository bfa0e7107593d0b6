//! What a search could not obey, or doubts.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::error::Error;

/// A file that a search could not obey, or has doubts about. The message names the file. It may
/// quote it, so escape the message before it reaches a terminal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Warning {
    path: PathBuf,
    message: String,
}

impl Warning {
    pub(crate) fn new(path: &Path, remark: impl fmt::Display) -> Self {
        Self { path: path.to_owned(), message: format!("{}: {remark}", path.display()) }
    }

    /// An error that the search goes on after, and what follows from it.
    pub(crate) fn after(error: &Error, consequence: &str) -> Self {
        Self { path: error.path().to_owned(), message: format!("{error}; {consequence}") }
    }

    /// The file or folder.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
