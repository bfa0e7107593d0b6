//! Why a command failed.

use std::io;
use std::path::PathBuf;

use super::player::PlayerName;
use crate::error::AnswerError;

/// Why a command failed. No message holds the password.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`server` is its address, and `cause` what is wrong")]
pub enum RconError {
    /// The server is down, or is no RCON server. The command was not sent.
    #[error("{server}: cannot reach the game over RCON: {cause}")]
    Unreachable { server: String, cause: io::Error },
    /// The server refused the login. The command was not sent.
    #[error("{server}: the RCON password is wrong")]
    Password { server: String },
    /// The server's settings do not say how to reach it. The command was not sent.
    #[error("{}: {cause}", path.display())]
    Settings { path: PathBuf, cause: String },
    /// The command or the password does not fit a packet. It was not sent.
    #[error("RCON takes a line of at most 1,446 bytes")]
    BadText,
    /// The command was sent, so it may have run.
    #[error("{server}: the game did not answer over RCON: {cause}")]
    Unanswered { server: String, cause: io::Error },
    /// The game did not do what was asked, or does not know the command.
    #[error(transparent)]
    Answer(#[from] AnswerError),
    /// The player is not online.
    #[error("{player} is not online")]
    NoPlayer { player: PlayerName },
    /// The player has died, and would respawn elsewhere.
    #[error("{player} is dead, and must respawn first")]
    Dead { player: PlayerName },
    /// The player is a spectator.
    #[error("{player} is a spectator")]
    Spectator { player: PlayerName },
    /// The server has no command that takes the player from where they are to where they are to go.
    #[error("this server has no `execute in`, so it teleports {player} only within the Overworld")]
    OtherDimension { player: PlayerName },
    /// The caller no longer wanted the teleport, so its command was not sent.
    #[error("the teleport of {player} was called off")]
    CalledOff { player: PlayerName },
    /// The teleport's command was sent, and the game neither confirmed nor refused it.
    #[error("{player} may have been teleported: {cause}")]
    Unconfirmed { player: PlayerName, cause: Box<RconError> },
}

impl RconError {
    /// Whether the fault lies in what was asked or answered, and not in the connection.
    pub fn is_answer(&self) -> bool {
        match self {
            Self::Unconfirmed { cause, .. } => cause.is_answer(),
            Self::Unreachable { .. }
            | Self::Password { .. }
            | Self::Settings { .. }
            | Self::Unanswered { .. } => false,
            _ => true,
        }
    }
}
