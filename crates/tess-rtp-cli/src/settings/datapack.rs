//! What goes into a datapack: `[datapack]` and its flags.

use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde::Deserialize;
use tess_rtp::game::{Release, Trigger};

use super::readers;
use crate::exit::usage;
use crate::input::values;
use crate::keys::value::{self, FromText};

const DEFAULT_COUNT: NonZeroU64 = NonZeroU64::new(1000).unwrap();

#[derive(Args, Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct PackOptions {
    /// The zip to write, outside the world
    #[arg(short, long, value_name = "FILE", value_parser = values::output_file(), required_unless_present = "config")]
    #[serde(deserialize_with = "value::path")]
    output: Option<PathBuf>,
    /// How many spots the pack holds; each teleport uses one [default: 1000]
    #[arg(short = 'n', long, value_parser = values::count, allow_negative_numbers = true)]
    #[serde(deserialize_with = "readers::count")]
    count: Option<NonZeroU64>,
    /// The wait between a player's teleports, such as 90s or 5m [default: 60s]
    #[arg(long, value_name = "TIME", value_parser = values::seconds, allow_negative_numbers = true)]
    #[serde(deserialize_with = "readers::seconds")]
    pub(crate) cooldown: Option<u32>,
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
