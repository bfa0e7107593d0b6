//! One trigger of a pack: its settings and its spots.

use std::collections::{BTreeMap, BTreeSet};

use rtp_curve::{BlockPos, ChunkPos};
use rtp_landing::Rule;

use crate::command::GameCommand;
use crate::error::PackError;
use crate::id::GameId;
use crate::installed::InstalledArea;
use crate::list::{Numbered, NumberedPlace, SpotList};
use crate::message::Message;
use crate::price::Price;
use crate::tag::PlayerTag;
use crate::text::MessageText;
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
    pub(super) warmup_seconds: u32,
    pub(super) price: Option<Price>,
    pub(super) after: Option<GameCommand>,
    pub(super) first_join: bool,
    pub(super) on_respawn: bool,
    pub(super) set_spawn: bool,
    pub(super) back: bool,
    pub(super) menu: bool,
    pub(super) messages: BTreeMap<Message, MessageText>,
    pub(super) rule: Rule,
    pub(super) ground: BTreeSet<GameId>,
    salt: Option<u64>,
    /// What a top-up goes on with.
    earlier: Option<SpotList>,
    added: Vec<Added>,
}

#[derive(Clone, Copy, Debug)]
enum Added {
    Spot(BlockPos),
    Place(ChunkPos),
}

/// What a top-up does with a place of the installed pack. See [`PackArea::keep_places`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlaceFate {
    /// Its land still does not exist.
    Keep,
    /// Its land exists by now, and has this spot on this ground.
    Spot(BlockPos, GameId),
    /// Nobody is to go there.
    StrikeOut,
}

impl PackArea {
    /// The longest [protection](Self::protection_seconds).
    pub const MAX_PROTECTION_SECONDS: u32 = 600;
    /// The longest [warm-up](Self::warmup_seconds).
    pub const MAX_WARMUP_SECONDS: u32 = 600;
    /// The longest way out that lies within the land that is generated for a [place](Self::places).
    pub const MAX_WAY_OUT: u16 = 32;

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
            warmup_seconds: 0,
            price: None,
            after: None,
            first_join: false,
            on_respawn: false,
            set_spawn: false,
            back: false,
            menu: false,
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
    /// The places are struck out, unless you [keep them](Self::keep_places).
    pub fn top_up(
        installed: &InstalledArea,
        mut judge: impl FnMut(BlockPos) -> Option<GameId>,
    ) -> Self {
        let mut area = Self::new(installed.trigger().clone(), installed.dimension().clone());
        let mut list = installed.unused_list();
        list.spots
            .retain(|spot| judge(spot.pos()).map(|ground| area.ground.insert(ground)).is_some());
        list.places.clear();
        area.earlier = Some(list);
        area
    }

    /// Lets a [top-up](Self::top_up) from `installed` go on with that area's unused places too.
    pub fn keep_places(
        mut self,
        installed: &InstalledArea,
        mut judge: impl FnMut(ChunkPos) -> PlaceFate,
    ) -> Self {
        let Some(list) = &mut self.earlier else { return self };
        for place in installed.unused_list().places {
            match judge(place.chunk()) {
                PlaceFate::Keep => list.places.push(place),
                PlaceFate::Spot(feet, ground) => {
                    list.spots.push(Numbered::new(place.0, feet));
                    self.ground.insert(ground);
                }
                PlaceFate::StrikeOut => {}
            }
        }
        list.spots.sort_by_key(|spot| spot.0);
        self
    }

    /// Adds spots: where the feet go, and the block under them.
    pub fn spots(mut self, spots: impl IntoIterator<Item = (BlockPos, GameId)>) -> Self {
        for (feet, ground) in spots {
            self.added.push(Added::Spot(feet));
            self.ground.insert(ground);
        }
        self
    }

    /// Adds places: chunks that do not exist yet. The game generates each a little before it is
    /// needed, and the pack looks for a spot in it. Spots and places are used in the order of adding.
    ///
    /// The spot is within 4 blocks of the chunk's middle. The pack walks from it through the 5×5
    /// chunks around, and does not know the world border.
    pub fn places(mut self, chunks: impl IntoIterator<Item = ChunkPos>) -> Self {
        self.added.extend(chunks.into_iter().map(Added::Place));
        self
    }

    /// Checks that a pack can test [places](Self::places) under this rule.
    ///
    /// # Errors
    ///
    /// Under a roof, and for a way out beyond [`MAX_WAY_OUT`](Self::MAX_WAY_OUT).
    pub fn can_generate(rule: &Rule) -> Result<(), PackError> {
        match rule.way_out() {
            _ if rule.roof().is_some() => Err(PackError::Roof),
            0..=Self::MAX_WAY_OUT => Ok(()),
            _ => Err(PackError::LongWayOut { limit: Self::MAX_WAY_OUT }),
        }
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

    /// Sets whether a player with no bed is sent after each death, at no cost.
    pub fn on_respawn(self, on_respawn: bool) -> Self {
        Self { on_respawn, ..self }
    }

    /// Sets whether a player with no bed respawns where they were last sent.
    pub fn set_spawn(self, set_spawn: bool) -> Self {
        Self { set_spawn, ..self }
    }

    /// Sets how long a player who asks must stand still and unhurt, up to
    /// [`MAX_WARMUP_SECONDS`](Self::MAX_WARMUP_SECONDS). The land loads meanwhile.
    pub fn warmup_seconds(self, seconds: u32) -> Self {
        Self { warmup_seconds: seconds.min(Self::MAX_WARMUP_SECONDS), ..self }
    }

    /// Sets what a player who asks pays, once they have arrived.
    pub fn price(self, price: Price) -> Self {
        Self { price: Some(price), ..self }
    }

    /// Sets a command that runs as and at each player who has arrived.
    pub fn after(self, command: GameCommand) -> Self {
        Self { after: Some(command), ..self }
    }

    /// Sets whether a player who asked can go back once, if the place is still safe. The first
    /// such area of a pack gives the way back its warm-up, protection and messages.
    pub fn back(self, back: bool) -> Self {
        Self { back, ..self }
    }

    /// Sets whether the area is in the pause screen's menu, in a release that
    /// [has menus](crate::Release::has_menus).
    pub fn menu(self, menu: bool) -> Self {
        Self { menu, ..self }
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

    /// The number of spots and places, with those that a top-up kept.
    pub fn len(&self) -> usize {
        let kept = |list: &SpotList| list.spots.len() + list.places.len();
        self.earlier.as_ref().map_or(0, kept) + self.added.len()
    }

    /// Whether there is no spot.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(super) fn generates(&self) -> bool {
        self.earlier.as_ref().is_some_and(|list| !list.places.is_empty())
            || self.added.iter().any(|added| matches!(added, Added::Place(_)))
    }

    pub(super) fn shown_name(&self) -> &str {
        self.name.as_deref().unwrap_or(self.trigger.as_str())
    }

    pub(super) fn batch(&self) -> String {
        if let Some(earlier) = &self.earlier {
            return earlier.batch.clone();
        }
        let mut hash = crc32fast::Hasher::new();
        hash.update(self.dimension.as_str().as_bytes());
        let coordinates = |added: &Added| match *added {
            Added::Spot(BlockPos { x, y, z }) => [x, y, z],
            Added::Place(ChunkPos { x, z }) => [x, i32::MAX, z],
        };
        for coordinate in self.added.iter().flat_map(coordinates) {
            hash.update(&coordinate.to_be_bytes());
        }
        if let Some(salt) = self.salt {
            hash.update(&salt.to_be_bytes());
        }
        format!("batch_{:08x}", hash.finalize())
    }

    pub(super) fn list(&self) -> SpotList {
        let earlier = self.earlier.clone().unwrap_or_default();
        let mut list = SpotList {
            trigger: self.trigger.to_string(),
            name: self.name.clone(),
            dimension: self.dimension.to_string(),
            batch: self.batch(),
            ..earlier
        };
        for added in &self.added {
            list.last += 1;
            match *added {
                Added::Spot(feet) => list.spots.push(Numbered::new(list.last, feet)),
                Added::Place(ChunkPos { x, z }) => list.places.push(NumberedPlace(list.last, x, z)),
            }
        }
        list
    }
}
