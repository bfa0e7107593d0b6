//! What goes into a datapack: `[datapack]` and its flags.

use std::collections::BTreeMap;
use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use serde::{Deserialize, Deserializer};
use tess_rtp::game::{Message, MessageText, Pack, PackArea, PlayerTag, Release, Trigger};

use super::readers;
use crate::exit::usage;
use crate::input::names::nearest;
use crate::input::values;
use crate::keys::value::{self, FromText, Text};
use crate::output::terminal::grouped;

const DEFAULT_COUNT: NonZeroU64 = NonZeroU64::new(1000).unwrap();

#[derive(Args, Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct PackOptions {
    /// The zip to write, outside the world
    #[arg(short, long, value_name = "FILE", value_parser = values::output_file(), required_unless_present = "config")]
    #[serde(deserialize_with = "value::path")]
    output: Option<PathBuf>,
    /// How many spots the pack holds for each area, up to 1,000,000; a teleport uses one [default: 1000]
    #[arg(short = 'n', long, value_parser = count, allow_negative_numbers = true)]
    #[serde(deserialize_with = "read_count")]
    count: Option<NonZeroU64>,
    /// Keep the installed pack's unused spots that are still good, and add only what is missing
    #[arg(long)]
    pub(crate) top_up: bool,
    /// Put every named area of the config file in the pack, each with its own trigger
    #[arg(long, requires = "config", conflicts_with = "area")]
    pub(crate) all_areas: bool,
    /// The wait between a player's teleports, such as 90s or 5m [default: 60s]
    #[arg(long, value_name = "TIME", value_parser = values::seconds, allow_negative_numbers = true)]
    #[serde(deserialize_with = "readers::seconds")]
    cooldown: Option<u32>,
    /// Share the cooldown with the other areas of this group [default: the trigger]
    #[arg(long, value_name = "NAME", value_parser = Trigger::parse)]
    #[serde(deserialize_with = "value::text")]
    cooldown_group: Option<Trigger>,
    /// How long a player takes no damage after a teleport, up to 10m [default: 5s]
    #[arg(long, value_name = "TIME", value_parser = protection, allow_negative_numbers = true)]
    #[serde(deserialize_with = "read_protection")]
    protection: Option<u32>,
    /// Let only players with this tag use the trigger
    #[arg(long, value_name = "TAG")]
    #[serde(deserialize_with = "value::text")]
    pub(crate) require_tag: Option<PlayerTag>,
    /// Send each player who has never played in the world, once
    #[arg(long, num_args = 0, default_missing_value = "true")]
    pub(crate) first_join: Option<bool>,
    #[arg(skip)]
    #[serde(deserialize_with = "read_messages")]
    messages: BTreeMap<Message, MessageText>,
    /// The word after /trigger; packs that run side by side need different ones [default: rtp]
    #[arg(long, value_name = "NAME", value_parser = Trigger::parse)]
    #[serde(deserialize_with = "value::text")]
    pub(crate) trigger: Option<Trigger>,
    /// The server's release, such as 1.21.4 [default: the one in level.dat]
    #[arg(long, value_name = "VERSION", value_parser = Release::named)]
    #[serde(deserialize_with = "value::text")]
    pub(crate) game_version: Option<Release>,
}

impl PackOptions {
    pub(crate) fn over(self, weaker: Self) -> Self {
        Self {
            output: self.output.or(weaker.output),
            count: self.count.or(weaker.count),
            cooldown: self.cooldown.or(weaker.cooldown),
            top_up: self.top_up || weaker.top_up,
            all_areas: self.all_areas || weaker.all_areas,
            cooldown_group: self.cooldown_group.or(weaker.cooldown_group),
            protection: self.protection.or(weaker.protection),
            require_tag: self.require_tag.or(weaker.require_tag),
            first_join: self.first_join.or(weaker.first_join),
            messages: weaker.messages.into_iter().chain(self.messages).collect(),
            trigger: self.trigger.or(weaker.trigger),
            game_version: self.game_version.or(weaker.game_version),
        }
    }

    pub(crate) fn output(&self) -> Result<PathBuf> {
        let missing = || usage("the config file has no output under [datapack]; pass -o FILE");
        self.output.clone().ok_or_else(missing)
    }

    pub(crate) fn count(&self) -> NonZeroU64 {
        self.count.unwrap_or(DEFAULT_COUNT)
    }

    /// The area with what these options say of its players.
    pub(crate) fn apply(&self, area: PackArea) -> PackArea {
        let area = self.cooldown.into_iter().fold(area, PackArea::cooldown_seconds);
        let area = self.cooldown_group.iter().cloned().fold(area, PackArea::cooldown_group);
        let area = self.protection.into_iter().fold(area, PackArea::protection_seconds);
        let area = self.require_tag.iter().cloned().fold(area, PackArea::require_tag);
        let area = self.first_join.into_iter().fold(area, PackArea::first_join);
        self.messages
            .iter()
            .fold(area, |area, (&message, text)| area.message(message, text.clone()))
    }
}

fn count(text: &str) -> Result<NonZeroU64> {
    let (count, limit) = (values::count(text)?, Pack::MAX_SPOTS as u64);
    ensure!(count.get() <= limit, "a pack holds at most {} spots", grouped(limit));
    Ok(count)
}

fn protection(text: &str) -> Result<u32> {
    let (seconds, limit) = (values::seconds(text)?, PackArea::MAX_PROTECTION_SECONDS);
    ensure!(seconds <= limit, "protection lasts at most {limit} s");
    Ok(seconds)
}

fn read_count<'de, D: Deserializer<'de>>(key: D) -> Result<Option<NonZeroU64>, D::Error> {
    value::like_flag(key, count)
}

fn read_protection<'de, D: Deserializer<'de>>(key: D) -> Result<Option<u32>, D::Error> {
    value::like_flag(key, protection)
}

fn read_messages<'de, D: Deserializer<'de>>(
    table: D,
) -> Result<BTreeMap<Message, MessageText>, D::Error> {
    let texts = BTreeMap::<Text<Message>, Text<MessageText>>::deserialize(table)?;
    Ok(texts.into_iter().map(|(Text(message), Text(text))| (message, text)).collect())
}

impl FromText for Message {
    fn from_text(text: &str) -> Result<Self> {
        let (name, names) =
            (text.to_ascii_lowercase().replace('-', "_"), Self::all().map(Self::name));
        Self::all().find(|message| message.name() == name).ok_or_else(|| {
            match nearest(&name, names.clone()) {
                Some(right) => anyhow!("there is no such message; did you mean `{right}`?"),
                None => anyhow!("the messages are {}", names.collect::<Vec<_>>().join(", ")),
            }
        })
    }
}

impl FromText for MessageText {
    fn from_text(text: &str) -> Result<Self> {
        Ok(text.parse()?)
    }
}

impl FromText for PlayerTag {
    fn from_text(text: &str) -> Result<Self> {
        Ok(text.parse()?)
    }
}

impl FromText for Trigger {
    fn from_text(text: &str) -> Result<Self> {
        Ok(Self::parse(text)?)
    }
}

impl FromText for Release {
    fn from_text(text: &str) -> Result<Self> {
        Ok(Self::named(text)?)
    }
}
