//! Why state is refused, each time with the way out.

use std::io;
use std::path::PathBuf;

/// Why the state could not be opened, read or written. Nothing stored is lost by it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`path` is the file or folder at fault, and `cause` what is wrong")]
pub enum StateError {
    /// The system refused, as when the disk is full.
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    /// The record of the chunks given out is damaged or missing.
    #[error(
        "{}: the record of chunks given out is damaged ({cause}); restore it from a backup, or reset \
         the state, after which those chunks can be given out again",
        path.display()
    )]
    DamagedRecord { path: PathBuf, cause: String },
    /// A file of verdicts is damaged.
    #[error(
        "{}: the state is damaged ({cause}); delete this file, which holds only verdicts that will \
         be reached again",
        path.display()
    )]
    DamagedVerdicts { path: PathBuf, cause: String },
    /// The list of the spots in a game's stock is damaged.
    #[error(
        "{}: the list of the spots in the game's stock is damaged ({cause}); delete this file, which \
         the service writes again",
        path.display()
    )]
    DamagedStock { path: PathBuf, cause: String },
    /// A later release wrote the state.
    #[error(
        "{}: the state is of format version {version}, newer than this release reads; upgrade, or \
         use another state folder",
        path.display()
    )]
    Newer { path: PathBuf, version: u16 },
    /// The state was kept for another world. [`adopt`](crate::FileRecordBuilder::adopt) overrides this.
    #[error("{}: this state belongs to another world; use another state folder", path.display())]
    OtherWorld { path: PathBuf },
    /// Another process held the lock for longer than the [timeout](crate::FileRecordBuilder::timeout).
    #[error("{}: another process is using this state", path.display())]
    Busy { path: PathBuf },
    /// The folder holds no state, or none of that dimension.
    #[error("{}: there is no state here", path.display())]
    Absent { path: PathBuf },
    /// The record was deleted or replaced by an older one while it was open, so it lacks chunks given out.
    #[error(
        "{}: the record of chunks given out was replaced while it was in use, and may lack some; \
         start again to go on with it as it is",
        path.display()
    )]
    Replaced { path: PathBuf },
    /// The bytes are not those of a [`Snapshot`](crate::Snapshot) that this release reads.
    #[error("the snapshot cannot be read: {cause}")]
    BadSnapshot { cause: String },
    /// A [`Record`](crate::Record) of another kind failed, such as one in a database.
    #[error(transparent)]
    Other(Box<dyn std::error::Error + Send + Sync>),
}

impl StateError {
    pub(crate) fn io(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Io { path: path.into(), cause }
    }
}
