//! The arguments of `rtp scan`, and `[scan]`.

use std::path::PathBuf;

use clap::Args;
use serde::Deserialize;

use super::common::{Common, ReportFormat, Unused, WORLD};

/// Judge every chunk, and count them by cause and biome
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  rtp scan world
  rtp scan world --state rtp-state --format json
  rtp scan modded-world --suggest > blocks.toml")]
pub(crate) struct Scan {
    #[arg(help = WORLD)]
    pub(crate) world: PathBuf,
    #[command(flatten)]
    pub(crate) options: ScanOptions,
    #[command(flatten)]
    _unused: Unused,
    #[command(flatten)]
    pub(crate) common: Common,
}

#[derive(Args, Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct ScanOptions {
    /// How to print the counts [default: text]
    #[arg(long, ignore_case = true)]
    pub(crate) format: Option<ReportFormat>,
    /// Print a blocks section for the config file in place of the counts, with a guess at each unknown block
    #[arg(long, conflicts_with = "format")]
    pub(crate) suggest: bool,
}

impl ScanOptions {
    pub(crate) fn over(self, weaker: Self) -> Self {
        Self {
            suggest: self.suggest || (weaker.suggest && self.format.is_none()),
            format: self.format.or(weaker.format),
        }
    }
}
