//! A command of the admin's that the pack runs.

use std::str::FromStr;

use crate::error::ParseError;

/// One command of the game, with or without its slash. See [`PackArea::after`](crate::PackArea::after).
///
/// ```
/// use rtp_game::GameCommand;
///
/// assert!("/give @s bread 3".parse::<GameCommand>().is_ok());
/// assert!("say one\nsay two".parse::<GameCommand>().is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameCommand(String);

impl GameCommand {
    /// The most characters, which is also what a command block holds.
    pub const MAX_LEN: usize = 32_500;

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for GameCommand {
    type Err = ParseError;

    /// A function has no escape for a line end, and a `\` at the end would join the next line.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.trim();
        let text = text.strip_prefix('/').unwrap_or(text);
        let is_one_line = !text.contains(crate::text::ends_a_line) && !text.ends_with('\\');
        let starts_with_a_word = text.starts_with(|c: char| c.is_ascii_alphabetic());
        if is_one_line && starts_with_a_word && text.chars().count() <= Self::MAX_LEN {
            Ok(Self(text.to_owned()))
        } else {
            Err(ParseError::Command { limit: Self::MAX_LEN })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_would_be_two_commands_a_macro_or_a_comment_is_refused() {
        for text in ["", "/", "a\nb", "a\rb", "a\u{2028}b", "a \\", "a \\ ", "$say $(x)", "# a"] {
            assert!(text.parse::<GameCommand>().is_err(), "{text:?}");
        }
        assert_eq!(" /say \"$(x)\"\n".parse::<GameCommand>().unwrap().as_str(), "say \"$(x)\"");
    }
}
