//! What the threads that speak to the game need to know of an area.

use std::collections::BTreeMap;
use std::time::Duration;

use rtp_game::{Message, MessageText, PlayerTag, Trigger};
use rtp_setup::PackSettings;
use tess_rtp_engine::Dimension;

#[derive(Clone, Debug, Default)]
pub(crate) struct AreaGame {
    pub(crate) triggers: Vec<Trigger>,
    /// Without them no land is generated for it.
    pub(crate) files: Option<Dimension>,
    pub(crate) command: Option<PlayerCommand>,
}

/// The terms on which players get to an area by typing its trigger as a command, on a server that runs no datapack.
///
/// ```
/// let mut command = tess_rtp_service::PlayerCommand::default();
/// command.cooldown = std::time::Duration::from_secs(60);
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PlayerCommand {
    /// How long a player must wait after their last teleport.
    pub cooldown: Duration,
    /// Areas of one group count the cooldown from the last teleport into any of them.
    pub cooldown_group: Option<Trigger>,
    /// The tag that a player needs.
    pub required_tag: Option<PlayerTag>,
    /// The messages that are not the English ones.
    pub messages: BTreeMap<Message, MessageText>,
}

impl PlayerCommand {
    /// The terms of an area's datapack, or `None` if it has a price, which the console cannot charge.
    pub fn like(pack: &PackSettings) -> Option<Self> {
        pack.price.is_none().then(|| Self {
            cooldown: Duration::from_secs(pack.cooldown_seconds.into()),
            cooldown_group: pack.cooldown_group.clone(),
            required_tag: pack.require_tag.clone(),
            messages: pack.messages.clone(),
        })
    }
}
