//! The arguments of `rtp status`.

use std::path::PathBuf;

use clap::Args;
use serde::Deserialize;

use super::common::{Common, ReportFormat, WORLD};

/// Show for each area what is given out, what is left, and what the installed datapack has left
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  rtp status world --state rtp-state
  rtp status world --config rtp.toml --warn-below 200 --format json")]
pub(crate) struct Status {
    #[arg(help = WORLD)]
    pub(crate) world: PathBuf,
    #[command(flatten)]
    pub(crate) options: StatusOptions,
    #[command(flatten)]
    pub(crate) common: Common,
}

#[derive(Args, Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct StatusOptions {
    /// How to print the result [default: text]
    #[arg(long, ignore_case = true)]
    pub(crate) format: Option<ReportFormat>,
    /// Exit with 3 if an area has fewer chunks left than this, or its pack fewer spots
    #[arg(long, value_name = "N")]
    pub(crate) warn_below: Option<u64>,
}

impl StatusOptions {
    pub(crate) fn over(self, weaker: Self) -> Self {
        Self {
            format: self.format.or(weaker.format),
            warn_below: self.warn_below.or(weaker.warn_below),
        }
    }
}
