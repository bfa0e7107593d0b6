//! What a datapack does for an area's players.

use std::collections::BTreeMap;
use std::num::NonZeroU64;

use rtp_game::{GameCommand, Message, MessageText, PackArea, PlayerTag, Price, Trigger};

/// What a datapack does for an area's players.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PackSettings {
    /// How many spots the pack holds for the area.
    pub count: NonZeroU64,
    /// Also holds places in land that the game is to generate. The world then needs no land at all.
    pub generate: bool,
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
    /// Sends each player with no bed after their death.
    pub on_respawn: bool,
    /// Lets a player with no bed respawn where they were last sent.
    pub set_spawn: bool,
    /// How long a player who asks must stand still and unhurt.
    pub warmup_seconds: u32,
    /// What they pay on arrival.
    pub price: Option<Price>,
    /// Runs as each player who has arrived.
    pub after: Option<GameCommand>,
    /// Lets them go back once.
    pub back: bool,
    /// Lists the area in the pause screen's menu.
    pub menu: bool,
    /// Texts in place of the pack's own.
    pub messages: BTreeMap<Message, MessageText>,
}

impl Default for PackSettings {
    fn default() -> Self {
        Self {
            count: const { NonZeroU64::new(1000).unwrap() },
            generate: false,
            trigger: Trigger::default(),
            cooldown_seconds: 60,
            cooldown_group: None,
            protection_seconds: 5,
            require_tag: None,
            first_join: false,
            on_respawn: false,
            set_spawn: false,
            warmup_seconds: 0,
            price: None,
            after: None,
            back: false,
            menu: false,
            messages: BTreeMap::new(),
        }
    }
}

impl PackSettings {
    pub(crate) fn apply(&self, area: PackArea) -> PackArea {
        let mut area = area
            .cooldown_seconds(self.cooldown_seconds)
            .protection_seconds(self.protection_seconds)
            .warmup_seconds(self.warmup_seconds)
            .first_join(self.first_join)
            .on_respawn(self.on_respawn)
            .set_spawn(self.set_spawn)
            .back(self.back)
            .menu(self.menu);
        if let Some(price) = &self.price {
            area = area.price(price.clone());
        }
        if let Some(command) = &self.after {
            area = area.after(command.clone());
        }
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
