//! What a datapack does for an area's players.

use std::collections::BTreeMap;
use std::num::NonZeroU64;

use rtp_game::{Message, MessageText, PackArea, PlayerTag, Trigger};

/// What a datapack does for an area's players.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PackSettings {
    /// How many spots the pack holds for the area.
    pub count: NonZeroU64,
    /// The word after `/trigger`.
    pub trigger: Trigger,
    /// The wait between a player's teleports.
    pub cooldown_seconds: u32,
    /// Areas of one group share their cooldown. `None` is the trigger.
    pub cooldown_group: Option<Trigger>,
    /// How long a player takes no damage after a teleport.
    pub protection_seconds: u32,
    /// Only players with this tag may use the trigger.
    pub require_tag: Option<PlayerTag>,
    /// Sends each player who has never played in the world, once.
    pub first_join: bool,
    /// Texts in place of the pack's own.
    pub messages: BTreeMap<Message, MessageText>,
}

impl Default for PackSettings {
    fn default() -> Self {
        Self {
            count: const { NonZeroU64::new(1000).unwrap() },
            trigger: Trigger::default(),
            cooldown_seconds: 60,
            cooldown_group: None,
            protection_seconds: 5,
            require_tag: None,
            first_join: false,
            messages: BTreeMap::new(),
        }
    }
}

impl PackSettings {
    pub(crate) fn apply(&self, area: PackArea) -> PackArea {
        let mut area = area
            .cooldown_seconds(self.cooldown_seconds)
            .protection_seconds(self.protection_seconds)
            .first_join(self.first_join);
        if let Some(group) = &self.cooldown_group {
            area = area.cooldown_group(group.clone());
        }
        if let Some(tag) = &self.require_tag {
            area = area.require_tag(tag.clone());
        }
        for (&message, text) in &self.messages {
            area = area.message(message, text.clone());
        }
        area
    }
}
