//! The name that players type after `/trigger`.

use std::fmt;
use std::str::FromStr;

use crate::error::ParseError;

/// The name of an area's trigger, which is also the namespace of its functions and storage.
///
/// ```
/// use rtp_game::Trigger;
///
/// assert_eq!(Trigger::default().as_str(), "rtp");
/// assert!(Trigger::parse("rtp_nether").is_ok() && Trigger::parse("my rtp").is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Trigger(String);

impl Trigger {
    /// Reads a name of up to 32 of `a-z`, `0-9` and `_` that starts with a letter.
    ///
    /// # Errors
    ///
    /// If the name is of another form, or is `minecraft`.
    pub fn parse(name: &str) -> Result<Self, ParseError> {
        let allowed = |c| matches!(c, 'a'..='z' | '0'..='9' | '_');
        let starts_well = name.starts_with(|c: char| c.is_ascii_lowercase());
        match name {
            "minecraft" => Err(ParseError::ReservedTrigger),
            _ if starts_well && name.chars().all(allowed) && name.len() <= 32 => {
                Ok(Self(name.to_owned()))
            }
            _ => Err(ParseError::Trigger),
        }
    }

    /// The name.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Default for Trigger {
    fn default() -> Self {
        Self("rtp".to_owned())
    }
}

impl FromStr for Trigger {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse(text)
    }
}

impl fmt::Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
