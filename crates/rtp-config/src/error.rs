//! Why settings cannot be used.

use std::fmt::Display;

/// Why settings cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file cannot be read, or has a mistake. The text names the file, the line and the cause.
    #[error("{0}")]
    File(String),
    /// A flag has a wrong value, or does not fit the other settings.
    #[error("{0}")]
    Usage(String),
}

impl Error {
    pub(crate) fn file(cause: impl Display) -> Self {
        Self::File(format!("{cause:#}"))
    }

    pub(crate) fn usage(cause: impl Display) -> Self {
        Self::Usage(format!("{cause:#}"))
    }
}
