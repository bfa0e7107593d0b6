//! The arguments of `rtp pick`, and `[pick]`.

use std::num::NonZeroU64;

use clap::{Args, ValueEnum, value_parser};
use serde::{Deserialize, Deserializer};

use super::common::{Common, Draw, WorldOrDemo};
use crate::input::values;
use crate::keys::value;
use crate::settings::readers;
use crate::settings::teams::{Grouping, MOST_MEMBERS, WIDEST_TEAM};

const DEFAULT_COUNT: NonZeroU64 = NonZeroU64::new(10).unwrap();

/// Print safe spots, at most one for each chunk
#[derive(Args, Debug)]
#[command(override_usage = "rtp pick [OPTIONS] <WORLD>\n       rtp pick [OPTIONS] --demo")]
#[command(after_help = "\
Examples:
  rtp pick --demo
  rtp pick world -n 50 --center -200,300 --radius 5000 --min-radius 500
  rtp pick world --dimension nether --all --format csv > nether.csv
  rtp pick world -n 8 --group 4 --evenly --min-radius 2950 --radius 3050
  rtp pick world -n 1 --state rtp-state --format commands --player Alex")]
pub(crate) struct Pick {
    #[command(flatten)]
    pub(crate) input: WorldOrDemo,
    #[command(flatten)]
    pub(crate) options: PickOptions,
    #[command(flatten)]
    pub(crate) draw: Draw,
    #[command(flatten)]
    pub(crate) common: Common,
}

#[derive(Args, Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct PickOptions {
    /// How many spots, or groups [default: 10]
    #[arg(short = 'n', long, value_parser = values::count, allow_negative_numbers = true)]
    #[serde(deserialize_with = "readers::count")]
    count: Option<NonZeroU64>,
    /// A spot for every chunk that has one
    #[arg(long, conflicts_with = "count")]
    all: bool,
    /// How to print the spots [default: table]
    #[arg(long, ignore_case = true)]
    format: Option<SpotFormat>,
    /// Whom --format commands teleports: a name or a selector; @s by default
    #[arg(long, value_parser = values::player)]
    #[serde(deserialize_with = "player")]
    player: Option<String>,
    /// Give groups of this many spots, which can walk to each other
    #[arg(long, value_name = "SIZE", value_parser = value_parser!(u32).range(1..=MOST_MEMBERS), allow_negative_numbers = true)]
    #[serde(deserialize_with = "value::between::<1, MOST_MEMBERS, _, _>")]
    group: Option<u32>,
    /// How far the members of a group may be from its first [default: 8]
    #[arg(long, value_name = "BLOCKS", value_parser = value_parser!(u32).range(1..=WIDEST_TEAM), allow_negative_numbers = true)]
    #[serde(deserialize_with = "value::between::<1, WIDEST_TEAM, _, _>")]
    group_radius: Option<u32>,
    /// Set the groups at equal angles in the ring from --min-radius to --radius
    #[arg(long)]
    evenly: bool,
    /// Give and record nothing unless there are as many as asked for
    #[arg(long)]
    all_or_nothing: bool,
}

impl PickOptions {
    pub(crate) fn over(self, weaker: Self) -> Self {
        Self {
            all: self.all || (weaker.all && self.count.is_none()),
            count: self.count.or(weaker.count),
            format: self.format.or(weaker.format),
            player: self.player.or(weaker.player),
            group: self.group.or(weaker.group),
            group_radius: self.group_radius.or(weaker.group_radius),
            evenly: self.evenly || weaker.evenly,
            all_or_nothing: self.all_or_nothing || weaker.all_or_nothing,
        }
    }

    pub(crate) fn grouping(&self) -> Grouping {
        let Self { group: size, group_radius: radius, evenly, all_or_nothing, .. } = *self;
        Grouping { size, radius, evenly, all_or_nothing }
    }

    /// `None` asks for all.
    pub(crate) fn count(&self) -> Option<NonZeroU64> {
        (!self.all).then(|| self.count.unwrap_or(DEFAULT_COUNT))
    }

    pub(crate) fn format(&self) -> SpotFormat {
        self.format.unwrap_or(SpotFormat::Table)
    }

    pub(crate) fn player(&self) -> String {
        self.player.as_deref().unwrap_or("@s").to_owned()
    }
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum SpotFormat {
    Table,
    Csv,
    Json,
    Jsonl,
    Commands,
}

fn player<'de, D: Deserializer<'de>>(name: D) -> Result<Option<String>, D::Error> {
    value::like_flag(name, values::player)
}
