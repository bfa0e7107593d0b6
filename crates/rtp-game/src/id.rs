//! The names of blocks, biomes and dimensions.

use std::fmt;
use std::str::FromStr;

use rtp_landing::canonical_name;

use crate::error::ParseError;

/// A `namespace:path` of only the characters that the game allows, and so one word in a command.
///
/// ```
/// use rtp_game::GameId;
///
/// assert_eq!(GameId::parse("DEEP_OCEAN")?.as_str(), "minecraft:deep_ocean");
/// assert!(GameId::parse("a:b run say hello").is_err());
/// # Ok::<(), rtp_game::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId(String);

impl GameId {
    /// Reads an id in any letter case. Without a namespace it is the game's own.
    ///
    /// # Errors
    ///
    /// [`ParseError::Id`] if the game would allow nothing to be called so.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        canonical_name(text).map(Self).map_err(|_| ParseError::Id(text.to_owned()))
    }

    /// `minecraft:overworld`.
    pub fn overworld() -> Self {
        Self("minecraft:overworld".to_owned())
    }

    /// The id with its namespace.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Such as `ender pearl`.
    pub(crate) fn in_words(&self) -> String {
        self.0.split_once(':').map_or("", |(_, path)| path).replace('_', " ")
    }
}

impl FromStr for GameId {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse(text)
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_one_word() {
        for text in ["a:b run say x", "a:b\nsay", "a:\"", "a/b:c", "a:b:c", ":", "", "a:$(b)"] {
            assert!(GameId::parse(text).is_err(), "{text}");
        }
    }
}
