//! Who is online, and speaking to them.

use serde_json::json;

use super::client::Rcon;
use super::error::RconError;
use super::player::PlayerName;
use crate::tag::PlayerTag;
use crate::text;

/// So many characters of a message fit in a packet, however they are escaped.
const LONGEST_TEXT: usize = 220;

#[allow(clippy::missing_errors_doc, reason = "each fails as `run` does")]
impl Rcon {
    /// How many players are online, if the server tells.
    pub fn player_count(&mut self) -> Result<Option<u32>, RconError> {
        Ok(self.attempt("list", "list")?.and_then(|answer| {
            let (_, rest) = answer.split_once("There are ")?;
            rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
        }))
    }

    /// The name of the player with this UUID, if they are online.
    pub fn name_of(&mut self, uuid: &PlayerName) -> Result<Option<PlayerName>, RconError> {
        Ok(self.attempt("list uuids", "list uuids")?.and_then(|answer| {
            let (before, _) = answer.split_once(&format!(" ({uuid})"))?;
            PlayerName::parse(before.rsplit(' ').next()?).ok()
        }))
    }

    /// Whether the player of this very name is known to have a tag.
    pub fn has_tag(&mut self, player: &PlayerName, tag: &PlayerTag) -> Result<bool, RconError> {
        let test = format!("if entity @a[name={player},{}]", tag.selector_option());
        Ok(self.test("select by tag", &test)? == Some(true))
    }

    /// Shows a player up to 220 characters in their chat, with the colours of a
    /// [`MessageText`](crate::MessageText) if those fit in a packet.
    pub fn tell(&mut self, player: &PlayerName, text: &str) -> Result<(), RconError> {
        let text: String = text.chars().take(LONGEST_TEXT).collect();
        let mut component = text::component(&text, "gray", |_| None);
        if text::on_one_line(&component).len() > LONGEST_TEXT * 6 {
            let parts = component.as_array().into_iter().flatten();
            let plain: String = parts.filter_map(|part| part["text"].as_str()).collect();
            component = json!({ "text": plain, "color": "gray" });
        }
        self.attempt("tellraw", &format!("tellraw {player} {}", text::on_one_line(&component)))
            .map(drop)
    }
}
