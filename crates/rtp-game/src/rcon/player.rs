//! A player, as a command names one.

use std::fmt;
use std::str::FromStr;

use crate::error::ParseError;

/// A player's name or UUID. It is one word in a command, and never a selector.
///
/// ```
/// use rtp_game::PlayerName;
///
/// assert!(PlayerName::parse("Alex_07").is_ok() && PlayerName::parse(".BedrockAlex").is_ok());
/// assert!(PlayerName::parse("@a").is_err() && PlayerName::parse("Alex 0 -99 0").is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlayerName(String);

impl PlayerName {
    /// Reads a UUID with its dashes, or up to 16 letters, digits and `_`. The first may be a `.`, which
    /// Floodgate puts before the names of Bedrock players.
    ///
    /// # Errors
    /// [`ParseError::Player`] for anything else.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let own = text.strip_prefix('.').unwrap_or(text);
        let is_name = !own.is_empty()
            && text.len() <= 16
            && own.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let is_uuid = text.split('-').map(str::len).eq([8, 4, 4, 4, 12])
            && text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
        (is_name || is_uuid).then(|| Self(text.to_owned())).ok_or(ParseError::Player)
    }

    /// The name as it was given.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for PlayerName {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse(text)
    }
}

impl fmt::Display for PlayerName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
