//! One trigger of a pack: its settings and its spots.

use std::collections::{BTreeMap, BTreeSet};

use rtp_curve::BlockPos;
use rtp_landing::Rule;

use crate::id::GameId;
use crate::installed::InstalledArea;
use crate::list::{Numbered, SpotList};
use crate::message::{Message, MessageText};
use crate::tag::PlayerTag;
use crate::trigger::Trigger;

/// One trigger of a [`Pack`](crate::Pack), and the spots that it hands out.
///
/// ```
/// use rtp_game::{BlockPos, Message, PackArea};
///
/// let area = PackArea::new("rtp_nether".parse()?, "the_nether".parse()?)
///     .require_tag("vip".parse()?)
///     .message(Message::TooSoon, "Noch {seconds} s.".parse()?)
///     .spots([(BlockPos::new(200, 70, -90), "netherrack".parse()?)]);
/// assert_eq!(area.len(), 1);
/// # Ok::<(), rtp_game::ParseError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct PackArea {
    pub(super) trigger: Trigger,
    pub(super) dimension: GameId,
    pub(super) name: Option<String>,
    pub(super) cooldown_seconds: u32,
    pub(super) cooldown_group: Option<Trigger>,
    pub(super) protection_seconds: u32,
    pub(super) required_tag: Option<PlayerTag>,
    pub(super) first_join: bool,
    pub(super) messages: BTreeMap<Message, MessageText>,
    pub(super) rule: Rule,
    pub(super) ground: BTreeSet<GameId>,
    salt: Option<u64>,
    /// What a top-up goes on with.
    earlier: Option<SpotList>,
    added: Vec<BlockPos>,
}

impl PackArea {
    /// The longest [protection](Self::protection_seconds).
    pub const MAX_PROTECTION_SECONDS: u32 = 600;

    /// An area with no spots, the default rule, a cooldown of 60 s and protection for 5 s.
    pub fn new(trigger: Trigger, dimension: GameId) -> Self {
        Self {
            trigger,
            dimension,
            name: None,
            cooldown_seconds: 60,
            cooldown_group: None,
            protection_seconds: 5,
            required_tag: None,
            first_join: false,
            messages: BTreeMap::new(),
            rule: Rule::default(),
            ground: BTreeSet::new(),
            salt: None,
            earlier: None,
            added: Vec::new(),
        }
    }

    /// An area that goes on from an installed one, with its numbering and its counter, so that no
    /// used spot comes back however far the game is ahead of its last save.
    ///
    /// `judge` is asked about each spot that the last save has as unused. It gives the block under
    /// a spot that is to stay, and `None` to strike the spot out. The crate's README has an example.
    pub fn top_up(
        installed: &InstalledArea,
        mut judge: impl FnMut(BlockPos) -> Option<GameId>,
    ) -> Self {
        let mut area = Self::new(installed.trigger().clone(), installed.dimension().clone());
        let mut list = installed.unused_list();
        list.spots
            .retain(|spot| judge(spot.pos()).map(|ground| area.ground.insert(ground)).is_some());
        area.earlier = Some(list);
        area
    }

    /// Adds spots: where the feet go, and the block under them.
    pub fn spots(mut self, spots: impl IntoIterator<Item = (BlockPos, GameId)>) -> Self {
        for (feet, ground) in spots {
            self.added.push(feet);
            self.ground.insert(ground);
        }
        self
    }

    /// Names the area, for `{area}` in messages and for [`InstalledArea::name`].
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Sets how long a player waits between teleports.
    pub fn cooldown_seconds(self, seconds: u32) -> Self {
        Self { cooldown_seconds: seconds, ..self }
    }

    /// Counts the cooldown from the last teleport into any area of this group. By default an
    /// area's group is its own trigger.
    pub fn cooldown_group(self, group: Trigger) -> Self {
        Self { cooldown_group: Some(group), ..self }
    }

    /// Sets how long a player takes no damage after a teleport, up to
    /// [`MAX_PROTECTION_SECONDS`](Self::MAX_PROTECTION_SECONDS). Even with 0 a fall is cleared.
    pub fn protection_seconds(self, seconds: u32) -> Self {
        Self { protection_seconds: seconds.min(Self::MAX_PROTECTION_SECONDS), ..self }
    }

    /// Lets only players with this tag use the trigger.
    pub fn require_tag(self, tag: PlayerTag) -> Self {
        Self { required_tag: Some(tag), ..self }
    }

    /// Sets whether a player who has never played in the world is sent, once.
    pub fn first_join(self, first_join: bool) -> Self {
        Self { first_join, ..self }
    }

    /// Replaces the text of a message.
    pub fn message(mut self, message: Message, text: MessageText) -> Self {
        self.messages.insert(message, text);
        self
    }

    /// Sets the rule whose blocks, safety radius and drop the pack tests before it teleports.
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Gives the spots a counter of their own, even if a pack of the same spots has run before.
    ///
    /// Without a salt the same spots have the same counter, so that writing a pack again does not
    /// start it afresh. A [top-up](Self::top_up) keeps its counter whatever the salt.
    pub fn salt(self, salt: u64) -> Self {
        Self { salt: Some(salt), ..self }
    }

    /// The number of spots, with those that a top-up kept.
    pub fn len(&self) -> usize {
        self.earlier.as_ref().map_or(0, |earlier| earlier.spots.len()) + self.added.len()
    }

    /// Whether there is no spot.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(super) fn batch(&self) -> String {
        if let Some(earlier) = &self.earlier {
            return earlier.batch.clone();
        }
        let mut hash = crc32fast::Hasher::new();
        hash.update(self.dimension.as_str().as_bytes());
        for coordinate in self.added.iter().flat_map(|spot| [spot.x, spot.y, spot.z]) {
            hash.update(&coordinate.to_be_bytes());
        }
        if let Some(salt) = self.salt {
            hash.update(&salt.to_be_bytes());
        }
        format!("batch_{:08x}", hash.finalize())
    }

    pub(super) fn list(&self) -> SpotList {
        let (last, mut spots) =
            self.earlier.clone().map_or((0, Vec::new()), |earlier| (earlier.last, earlier.spots));
        spots
            .extend((last + 1..).zip(&self.added).map(|(number, &pos)| Numbered::new(number, pos)));
        SpotList {
            trigger: self.trigger.to_string(),
            name: self.name.clone(),
            dimension: self.dimension.to_string(),
            batch: self.batch(),
            last: last + self.added.len() as u32,
            spots,
        }
    }
}
