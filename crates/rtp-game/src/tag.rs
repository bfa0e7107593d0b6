//! The tags of players.

use std::str::FromStr;

use crate::error::ParseError;

/// A tag that a player may have, as from `/tag Alex add vip`.
///
/// ```
/// use rtp_game::PlayerTag;
///
/// assert!("vip".parse::<PlayerTag>()?.is_one_word());
/// assert!("two\nlines".parse::<PlayerTag>().is_err());
/// # Ok::<(), rtp_game::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerTag(String);

impl PlayerTag {
    const MAX_LEN: usize = 256;

    /// Whether `/tag` can give it. Only a plugin or mod can give any other.
    pub fn is_one_word(&self) -> bool {
        self.0.chars().all(|c| c.is_ascii_alphanumeric() || "_-.+".contains(c))
    }

    /// What selects those who have it. `tag=` takes no quotes, so other text goes through `nbt=`.
    pub(crate) fn selector_option(&self) -> String {
        if self.is_one_word() {
            return format!("tag={}", self.0);
        }
        format!("nbt={{Tags:[\"{}\"]}}", self.0.replace('\\', "\\\\").replace('"', "\\\""))
    }
}

impl FromStr for PlayerTag {
    type Err = ParseError;

    /// Line ends are refused, since a selector has no escape for them before 1.21.5.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let is_visible = |c: char| c == ' ' || !(c.is_control() || c.is_whitespace());
        if (1..=Self::MAX_LEN).contains(&text.chars().count()) && text.chars().all(is_visible) {
            Ok(Self(text.to_owned()))
        } else {
            Err(ParseError::Tag { limit: Self::MAX_LEN })
        }
    }
}
