//! The arguments of `rtp datapack`.

use std::path::PathBuf;

use clap::Args;

use super::common::{Common, Draw, WORLD};
use crate::settings::PackOptions;

/// Write a datapack that gives players /trigger rtp (Minecraft 1.19.4 and later)
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  rtp datapack world -n 10000 -o rtp.zip --state rtp-state --cooldown 5m
  rtp datapack world -n 10000 -o rtp.zip --state rtp-state --cooldown 5m --top-up
  rtp datapack world -o rtp.zip --config rtp.toml --all-areas
  rtp datapack world -n 500 -o nether.zip --dimension nether --trigger rtp_nether

Copy the zip into the world's datapacks folder and run /reload (/minecraft:reload on Paper).")]
#[command(override_usage = "rtp datapack [OPTIONS] --output <FILE> <WORLD>")]
pub(crate) struct Datapack {
    #[arg(help = WORLD)]
    pub(crate) world: PathBuf,
    #[command(flatten)]
    pub(crate) options: PackOptions,
    #[command(flatten)]
    pub(crate) draw: Draw,
    #[command(flatten)]
    pub(crate) common: Common,
}
