//! Why a command failed.

use std::io;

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
    /// The game is too old to teleport the player from where they are to where they are to go.
    #[error("before Minecraft 1.13, {player} can be teleported only within the Overworld")]
    OtherDimension { player: PlayerName },
}

impl RconError {
    /// Whether the fault lies in what was asked or answered, and not in the connection.
    pub fn is_answer(&self) -> bool {
        matches!(self, Self::Answer(_) | Self::NoPlayer { .. } | Self::OtherDimension { .. })
    }
}
