//! Why a command got no answer.

use std::io;

/// Why a command got no answer. No message holds the password.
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
}
