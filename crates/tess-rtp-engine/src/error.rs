//! Why a call failed.

use std::io;

use rtp_state::StateError;
use rtp_survey::SourceError;

/// Why a call failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The world could not be listed, or the one chunk asked about could not be read.
    #[error(transparent)]
    Source(#[from] SourceError),
    /// The state could not be read or written.
    #[error(transparent)]
    State(#[from] StateError),
    /// The system refused a thread.
    #[error("cannot start a worker thread: {0}")]
    Threads(io::Error),
    /// The verdict cache's budget is more than can be allocated.
    #[error("cannot allocate a verdict cache of {0} bytes")]
    SurveyBudget(usize),
    /// An area of this name exists.
    #[error("there is already an area named {0:?}")]
    DuplicateArea(String),
    /// No area has this name.
    #[error("there is no area named {0:?}")]
    NoSuchArea(String),
    /// A scan was cancelled.
    #[error("the scan was cancelled")]
    Cancelled,
}

impl From<rtp_survey::Error> for Error {
    fn from(error: rtp_survey::Error) -> Self {
        match error {
            rtp_survey::Error::Source(error) => Self::Source(error),
            rtp_survey::Error::State(error) => Self::State(error),
            rtp_survey::Error::Threads(error) => Self::Threads(error),
            rtp_survey::Error::Cancelled => Self::Cancelled,
            other => Self::Source(SourceError::damaged(other)),
        }
    }
}
