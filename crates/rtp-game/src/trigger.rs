//! The name that players type after `/trigger`.

use std::fmt;
use std::str::FromStr;

use crate::error::ParseError;

const MAX_LEN: usize = 32;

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
            _ if starts_well && name.chars().all(allowed) && name.len() <= MAX_LEN => {
                Ok(Self(name.to_owned()))
            }
            _ => Err(ParseError::Trigger),
        }
    }

    /// This name with an area's after it, as far as that fits a trigger.
    ///
    /// ```
    /// assert_eq!(rtp_game::Trigger::default().for_area("Far North").as_str(), "rtp_far_north");
    /// ```
    #[must_use]
    pub fn for_area(&self, area: &str) -> Self {
        let fit = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '_' };
        Self(self.0.chars().chain(['_']).chain(area.chars().map(fit)).take(MAX_LEN).collect())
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
