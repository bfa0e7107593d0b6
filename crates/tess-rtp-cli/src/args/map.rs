//! The arguments of `rtp map`, and `[map]`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};
use serde::Deserialize;

use super::common::{Common, Unused, WORLD};
use crate::exit::usage;
use crate::input::values;
use crate::keys::value;

/// Draw the good and the bad land as a PNG
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  rtp map world -o map.png
  rtp map world -o map.png --radius 5000 --state rtp-state --size 2048")]
#[command(override_usage = "rtp map [OPTIONS] --output <FILE> <WORLD>")]
pub(crate) struct Map {
    #[arg(help = WORLD)]
    pub(crate) world: PathBuf,
    #[command(flatten)]
    pub(crate) options: MapOptions,
    #[command(flatten)]
    _unused: Unused,
    #[command(flatten)]
    pub(crate) common: Common,
}

#[derive(Args, Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct MapOptions {
    /// The PNG to write, outside the world
    #[arg(short, long, value_name = "FILE", value_parser = values::output_file(), required_unless_present = "config")]
    #[serde(deserialize_with = "value::path")]
    output: Option<PathBuf>,
    /// The most pixels that the land may take on a side, from 256 to 8192 [default: 1024]
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u16).range(256..=8192))]
    #[serde(deserialize_with = "value::between::<256, 8192, _, _>")]
    size: Option<u16>,
}

impl MapOptions {
    pub(crate) fn over(self, weaker: Self) -> Self {
        Self { output: self.output.or(weaker.output), size: self.size.or(weaker.size) }
    }

    pub(crate) fn output(&self) -> Result<PathBuf> {
        let missing = || usage("the config file has no output under [map]; pass -o FILE");
        self.output.clone().ok_or_else(missing)
    }

    pub(crate) fn size(&self) -> u16 {
        self.size.unwrap_or(1024)
    }
}
