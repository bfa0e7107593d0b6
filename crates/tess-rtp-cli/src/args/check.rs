//! The arguments of `rtp check`.

use std::path::PathBuf;

use clap::Args;

use super::common::{Common, ReportOptions, Unused, WORLD};
use crate::input::values;

/// Say whether a block's column and chunk are safe, and why
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  rtp check world -120 64
  rtp check world 800 -35 --exclude bases.csv --format json")]
pub(crate) struct Check {
    #[arg(help = WORLD)]
    pub(crate) world: PathBuf,
    /// Blocks east of the origin
    #[arg(value_parser = values::block, allow_negative_numbers = true)]
    pub(crate) x: i32,
    /// Blocks south of the origin
    #[arg(value_parser = values::block, allow_negative_numbers = true)]
    pub(crate) z: i32,
    #[command(flatten)]
    pub(crate) options: ReportOptions,
    #[command(flatten)]
    _unused: Unused,
    #[command(flatten)]
    pub(crate) common: Common,
}
