//! Why a record in Redis cannot be used.

use crate::error::StateError;

/// Why a record in Redis cannot be used. No message holds a password.
///
/// The methods of [`Record`](crate::Record) return it inside [`StateError::Other`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(
    missing_docs,
    reason = "`server` is its URL without the password, and `cause` what is wrong"
)]
pub enum RedisError {
    /// The text is not the URL of a server.
    #[error("expected redis://[USER@]HOST[:PORT][/DATABASE] or redis+unix:///PATH ({cause})")]
    Url { cause: String },
    /// The server is down, does not answer in time, or refuses the command.
    #[error("{server}: cannot use the record: {cause}")]
    Unavailable { server: String, cause: String },
    /// The server wants a password, or another one.
    #[error("{server}: the password is missing or wrong")]
    Password { server: String },
    /// The server's config lacks these lines, without which it can lose a commit.
    #[error(
        "{server}: the server can lose chunks that were given out, which would then repeat; it needs `{}`",
        missing.join("`, `")
    )]
    Forgetful { server: String, missing: Vec<&'static str> },
    /// The server has no record of that dimension.
    #[error("{server}: there is no record of {dimension} here")]
    Absent { server: String, dimension: String },
    /// The server lacks chunks that it once had, and nobody reset it.
    #[error(
        "{server}: the record of {dimension} was emptied or has lost chunks that were given out; \
         restore it from a backup, or reset it, after which those chunks can be given out again"
    )]
    Lost { server: String, dimension: String },
    /// The record was kept for a world with another seed.
    #[error(
        "{server}: the record of {dimension} belongs to another world; use another database number"
    )]
    OtherWorld { server: String, dimension: String },
    /// A later release wrote the record.
    #[error("{server}: the record is of a newer format than this release reads; upgrade")]
    Newer { server: String },
    /// The [copy in a folder](crate::RedisRecordBuilder::local) failed.
    #[error(transparent)]
    Local(#[from] StateError),
}

impl From<RedisError> for StateError {
    fn from(error: RedisError) -> Self {
        match error {
            RedisError::Local(error) => error,
            other => Self::Other(Box::new(other)),
        }
    }
}
