//! The arguments of `rtp demo`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use crate::input::values;

/// Write a generated world to try the other commands on
#[derive(Args, Debug)]
#[command(after_help = "Example:\n  rtp demo demo-world --radius 2000")]
pub(crate) struct Demo {
    /// A folder that is new or empty
    pub(crate) dir: PathBuf,
    /// Half the side of the square world [default: 768]
    #[arg(long, value_name = "BLOCKS", value_parser = values::distance, allow_negative_numbers = true)]
    pub(crate) radius: Option<u32>,
    /// Decides the terrain
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::seed, allow_negative_numbers = true)]
    pub(crate) seed: u64,
    /// How many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = values::threads, allow_negative_numbers = true)]
    pub(crate) threads: Option<NonZeroUsize>,
}
