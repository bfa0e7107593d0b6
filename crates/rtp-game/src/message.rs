//! What the pack says to players.

use std::str::FromStr;

use serde_json::{Value, json};

use crate::error::ParseError;
use crate::id::GameId;
use crate::trigger::Trigger;

/// An occasion on which the pack tells a player something.
///
/// ```
/// use rtp_game::Message;
///
/// assert_eq!(Message::TooSoon.name(), "too_soon");
/// assert_eq!(Message::TooSoon.default_text(), "You can teleport again in {seconds} s.");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Message {
    /// After a teleport.
    Arrived,
    /// In its place, after the teleport of a new player.
    Welcome,
    /// They ask again while they wait.
    Loading,
    /// Their cooldown has not run out.
    TooSoon,
    /// They lack the required tag.
    NotAllowed,
    /// They are dead.
    Dead,
    /// They are a spectator.
    Spectator,
    /// No spot is left.
    Empty,
    /// Ten spots in a row failed the test, or a chunk did not load.
    NoSafeSpot,
    /// The server lacks the area's dimension.
    NoDimension,
}

/// The name, colour and default text of each message, in the order of the variants.
const MESSAGES: [(Message, &str, &str, &str); 10] = [
    (Message::Arrived, "arrived", "gray", ""),
    (Message::Welcome, "welcome", "gray", "Welcome! You start at a random place."),
    (Message::Loading, "loading", "gray", "Your spot is still loading."),
    (Message::TooSoon, "too_soon", "gray", "You can teleport again in {seconds} s."),
    (Message::NotAllowed, "not_allowed", "red", "You may not teleport to this area."),
    (Message::Dead, "dead", "gray", "Respawn first, and then ask again."),
    (Message::Spectator, "spectator", "gray", "Spectators are not teleported."),
    (Message::Empty, "empty", "red", "There are no teleport spots left. Please tell an admin."),
    (Message::NoSafeSpot, "no_safe_spot", "red", "No safe spot was found. Please try again later."),
    (
        Message::NoDimension,
        "no_dimension",
        "red",
        "This server has no dimension {dimension}. Please tell an admin.",
    ),
];

impl Message {
    /// Every message.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        MESSAGES.iter().map(|&(message, ..)| message)
    }

    /// Its name in snake case, as a config file has it.
    pub fn name(self) -> &'static str {
        MESSAGES[self as usize].1
    }

    /// The English text.
    pub fn default_text(self) -> &'static str {
        MESSAGES[self as usize].3
    }

    /// The `tellraw` to `@s`, or `None` for an empty text.
    ///
    /// It is JSON, which from 1.21.5 the game reads as SNBT with the same escapes.
    pub(crate) fn command(
        self,
        text: Option<&MessageText>,
        trigger: &Trigger,
        area: &str,
        dimension: &GameId,
    ) -> Option<String> {
        let text =
            Some(text.map_or(self.default_text(), |text| &text.0)).filter(|it| !it.is_empty())?;
        let pieces =
            if self == Self::TooSoon { text.split("{seconds}").collect() } else { vec![text] };
        let mut parts = Vec::new();
        for piece in pieces {
            // The area's name goes in last, so that braces in it stay text.
            let piece = piece.replace("{dimension}", dimension.as_str()).replace("{area}", area);
            if parts.is_empty() {
                parts.push(json!({ "text": piece, "color": MESSAGES[self as usize].2 }));
            } else {
                let score = json!({ "name": "#seconds", "objective": format!("{trigger}.var") });
                parts.extend([json!({ "score": score }), json!({ "text": piece })]);
            }
        }
        Some(format!("tellraw @s {}", on_one_line(&Value::from(parts).to_string())))
    }
}

/// Escapes the controls and line ends that JSON lets through.
fn on_one_line(json: &str) -> String {
    let escape = |c: char| {
        let ends_a_line = c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
        if ends_a_line { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() }
    };
    json.chars().map(escape).collect()
}

/// The text of a [`Message`], in any language. An empty one is not sent.
///
/// `{area}` and `{dimension}` stand for their names and, in [`Message::TooSoon`], `{seconds}` for
/// the wait. Everything else is shown as it is.
///
/// ```
/// let text: rtp_game::MessageText = "Bienvenue dans « {area} » !".parse()?;
/// # Ok::<(), rtp_game::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MessageText(String);

impl MessageText {
    /// The most characters of a text.
    pub const MAX_LEN: usize = 1000;

    /// The text, with its braces.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for MessageText {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.chars().count() > Self::MAX_LEN {
            return Err(ParseError::LongMessage { limit: Self::MAX_LEN });
        }
        Ok(Self(text.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_follows_the_variants() {
        assert!(Message::all().enumerate().all(|(row, message)| row == message as usize));
    }
}
