//! Why an area cannot be made ready or used, each time with the way out.

use std::fmt::Display;
use std::io;
use std::path::PathBuf;

use rtp_anvil::DimensionId;
use rtp_game::{InstalledError, PackError, ParseError, TeleportError};
use rtp_landing::RuleError;
#[cfg(feature = "redis")]
use rtp_state::RedisError;
use rtp_state::StateError;

/// Why an area cannot be made ready or used. No spot is given after it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`path` is the file or folder at fault, and `cause` what is wrong")]
pub enum Error {
    /// The settings do not fit each other, or the world.
    #[error("{0}")]
    Settings(String),
    /// The world cannot be read.
    #[error(transparent)]
    World(#[from] rtp_anvil::Error),
    /// The game has saved no land of the dimension.
    #[error("{}: there are no region files yet; `rtp datapack --generate` needs none", path.display())]
    NoRegions { path: PathBuf },
    /// The file with the world border cannot be read.
    #[error(
        "cannot read the world border: {0}; to go on without it, pass --ignore-unreadable-border"
    )]
    Border(rtp_anvil::Error),
    /// Nobody fits inside the world border.
    #[error("the world border of {0} encloses no whole block")]
    EmptyBorder(DimensionId),
    /// The dimension's type cannot be read.
    #[error(
        "cannot tell whether {dimension} has a roof: {cause}; say so under [roofs] in a config file"
    )]
    Roof { dimension: DimensionId, cause: rtp_anvil::Error },
    /// Land to keep out of cannot be read.
    #[error("{0}{remedy}", remedy = crate::claims::remedy(.0))]
    Claims(rtp_claims::Error),
    /// The state cannot be opened, read or written.
    #[error(transparent)]
    State(#[from] StateError),
    /// The state is of another world.
    #[error("{0}, or pass --adopt-state if it is the same world")]
    OtherWorld(StateError),
    /// The record of this dimension is damaged.
    #[error("{cause} (rtp reset --state {} --dimension {dimension})", path.display())]
    DamagedRecord { path: PathBuf, dimension: DimensionId, cause: StateError },
    /// No state was named, and the default one cannot be used.
    #[error(
        "cannot keep the record of chunks given out: {}: {cause}; name another folder with --state",
        path.display()
    )]
    DefaultState { path: PathBuf, cause: io::Error },
    /// There is no record to reset, or none of that dimension.
    #[error(
        "{}: there is no state {}here to reset",
        path.display(),
        dimension.as_ref().map_or_else(String::new, |id| format!("for {id} "))
    )]
    NothingToReset { path: PathBuf, dimension: Option<DimensionId> },
    /// The shared record cannot be used.
    #[cfg(feature = "redis")]
    #[error("{0}{remedy}", remedy = crate::state::shared::remedy(.0))]
    Redis(RedisError),
    /// A scan or a check failed.
    #[error(transparent)]
    Survey(#[from] rtp_survey::Error),
    /// Drawing spots failed.
    #[error(transparent)]
    Engine(#[from] tess_rtp_engine::Error),
    /// The system refused a thread.
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
    /// The system has no source of randomness.
    #[error("the system gives no random numbers: {0}; pass --seed")]
    Random(String),
    /// A name from the world is none that a command could hold.
    #[error(transparent)]
    Name(#[from] ParseError),
    /// The world's version of the game has no command for the teleport.
    #[error("{}: --format commands does not fit this world: {cause}", path.display())]
    Teleport { path: PathBuf, cause: TeleportError },
    /// The world's files name no release that runs a datapack.
    #[error("{0}")]
    Release(String),
    /// An installed pack cannot be read.
    #[error("cannot read the installed pack: {0}")]
    Installed(#[from] InstalledError),
    /// A new pack cannot go on from the installed ones.
    #[error("{0}")]
    TopUp(String),
    /// The pack cannot be made.
    #[error(transparent)]
    Pack(#[from] PackError),
}

impl Error {
    pub(crate) fn settings(cause: impl Display) -> Self {
        Self::Settings(cause.to_string())
    }
}

impl From<rtp_claims::Error> for Error {
    fn from(cause: rtp_claims::Error) -> Self {
        Self::Claims(cause)
    }
}

impl From<RuleError> for Error {
    fn from(cause: RuleError) -> Self {
        Self::settings(cause)
    }
}

#[cfg(feature = "redis")]
impl From<RedisError> for Error {
    fn from(cause: RedisError) -> Self {
        Self::Redis(cause)
    }
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Fails with [`Error::Settings`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::Error::Settings(format!($($message)+)));
        }
    };
}
pub(crate) use require;
