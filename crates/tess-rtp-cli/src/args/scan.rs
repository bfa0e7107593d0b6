//! The arguments of `rtp scan`.

use std::path::PathBuf;

use clap::Args;

use super::common::{Common, ReportOptions, Unused, WORLD};

/// Judge every chunk, and count them by cause and biome
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  rtp scan world
  rtp scan world --state rtp-state --format json")]
pub(crate) struct Scan {
    #[arg(help = WORLD)]
    pub(crate) world: PathBuf,
    #[command(flatten)]
    pub(crate) options: ReportOptions,
    #[command(flatten)]
    _unused: Unused,
    #[command(flatten)]
    pub(crate) common: Common,
}
