//! Why the service cannot start or go on.

use std::io;
use std::path::PathBuf;

/// Why the service cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The token could not stand in a header.
    #[error("a token is 1 to 1,024 letters, digits or other printable ASCII characters")]
    Token,
    /// The service was given no area.
    #[error("there is no area to serve")]
    NoArea,
    /// No area has the name of the default one.
    #[error("there is no area named {0:?}")]
    NoSuchArea(String),
    /// Two areas have this name.
    #[error("two areas are named {0:?}")]
    DuplicateArea(String),
    /// Two areas would fill the stock of this trigger.
    #[error("two areas have the trigger `{0}`")]
    DuplicateTrigger(String),
    /// Land is to be generated, and there is no game or no state.
    #[error("generating land needs RCON, and a state for its journal")]
    CannotGenerate,
    /// The journal of the forced chunks cannot be read or written.
    #[error("{}: {cause}", path.display())]
    Journal {
        /// Its file.
        path: PathBuf,
        /// What is wrong.
        cause: io::Error,
    },
    /// The area is not a [ready](crate::ServedArea::ready) one, and was not given with a dimension's record.
    #[error("the area {0:?} has no record")]
    NoRecord(String),
    /// An area's settings do not fit, or its state cannot be opened.
    #[error(transparent)]
    Setup(#[from] rtp_setup::Error),
    /// An area's engine cannot start.
    #[error(transparent)]
    Engine(#[from] tess_rtp_engine::Error),
    /// The system refused a thread or a socket.
    #[error("cannot start the service: {0}")]
    Io(#[from] io::Error),
    /// The thread of this name panicked, and the service stopped.
    #[error("the service's thread `{0}` failed")]
    Panicked(String),
}
