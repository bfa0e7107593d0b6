//! What stops a survey.

use std::io;

use rtp_state::StateError;

use crate::source::SourceError;

/// Why a scan or a check failed. A fault that only costs some chunks is a [`Warning`](crate::Warning).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The world could not be listed, or the one chunk asked about could not be read.
    #[error(transparent)]
    Source(#[from] SourceError),
    /// The stored verdicts could not be read or written.
    #[error(transparent)]
    State(#[from] StateError),
    /// The system refused a thread.
    #[error("cannot start a worker thread: {0}")]
    Threads(io::Error),
    /// The scan was [cancelled](crate::CancelFlag). The verdicts that it had reached are stored.
    #[error("the scan was cancelled")]
    Cancelled,
}
