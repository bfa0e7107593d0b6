//! Arguments that several commands take.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use serde::Deserialize;
use tess_rtp::game::GameId;

use crate::input::values;
use crate::settings::{
    Biomes, ClaimOptions, Landing, Layer, Place, RecordFlags, RunOptions, Spread, StateFlags,
    WorldOptions,
};

pub(super) const WORLD: &str = "A world, dimension, region or server folder; it is only ever read";

/// The world of a command that can also run without one.
#[derive(Args, Debug)]
pub(crate) struct WorldOrDemo {
    #[arg(help = WORLD, required_unless_present = "demo")]
    pub(crate) world: Option<PathBuf>,
    /// Use a generated world in a temporary folder
    #[arg(long, conflicts_with = "world")]
    pub(crate) demo: bool,
}

/// Options of every command that reads a world.
#[derive(Args, Clone, Debug)]
pub(crate) struct Common {
    /// Read settings from this file (see rtp init); flags win over it
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,
    /// Use this named area of the config file
    #[arg(long, value_name = "NAME", requires = "config")]
    pub(crate) area: Option<String>,
    #[command(flatten)]
    pub(crate) state: StateFlags,
    #[command(flatten)]
    pub(crate) record: RecordFlags,
    #[command(flatten)]
    pub(crate) world: WorldOptions,
    #[command(flatten)]
    pub(crate) run: RunOptions,
    #[command(flatten)]
    pub(crate) place: Place,
    #[command(flatten)]
    pub(crate) claims: ClaimOptions,
    #[command(flatten)]
    pub(crate) biomes: Biomes,
    #[command(flatten)]
    pub(crate) landing: Landing,
    /// Its flags are in `Draw`, since only the commands that give spots out take them.
    #[arg(skip)]
    pub(crate) spread: Spread,
}

impl Common {
    pub(crate) fn with_draw(self, draw: &Draw) -> Self {
        Self { spread: draw.spread.clone(), ..self }
    }

    /// The flags that change an area.
    pub(crate) fn layer(&self) -> Layer {
        let Self { place, claims, biomes, landing, spread, .. } = self.clone();
        Layer { place, claims, biomes, landing, spread, ..Layer::default() }
    }
}

/// Options of the commands that give spots out.
#[derive(Args, Clone, Debug)]
pub(crate) struct Draw {
    /// The dimension's id in commands, where the server has its own, as for a plugin's extra world
    #[arg(long, value_name = "ID", value_parser = GameId::parse)]
    pub(crate) game_dimension: Option<GameId>,
    #[command(flatten)]
    pub(crate) spread: Spread,
}

impl Draw {
    /// These flags, with the area's settings filling the gaps.
    pub(crate) fn over(self, area: &Layer) -> Self {
        Self {
            spread: self.spread.over(area.spread.clone()),
            game_dimension: self.game_dimension.or_else(|| area.place.game_dimension.clone()),
        }
    }
}

/// Accepted by the commands that give no spots out, so that one set of options serves all.
#[derive(Args, Debug)]
pub(super) struct Unused {
    /// Has no effect here; it keeps the spots of pick and datapack apart
    #[arg(long = "min-distance", value_name = "BLOCKS", value_parser = values::distance, allow_negative_numbers = true)]
    _min_distance: Option<u32>,
}

/// Options of the commands that print a report.
#[derive(Args, Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct ReportOptions {
    /// How to print the result [default: text]
    #[arg(long, ignore_case = true)]
    format: Option<ReportFormat>,
}

impl ReportOptions {
    /// The format that these options ask for, or else `weaker`.
    pub(crate) fn format(self, weaker: Self) -> ReportFormat {
        self.format.or(weaker.format).unwrap_or(ReportFormat::Text)
    }
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ReportFormat {
    #[value(alias = "table")]
    Text,
    Json,
}
