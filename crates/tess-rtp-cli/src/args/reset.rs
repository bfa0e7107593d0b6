//! The arguments of `rtp reset`.

use std::path::PathBuf;

use clap::Args;
use tess_rtp::anvil::DimensionId;

use crate::input::values;
use crate::settings::RecordFlags;

/// Make the chunks given out available again
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  rtp reset --state rtp-state
  rtp reset --state rtp-state --dimension nether
  rtp reset --record redis://10.0.0.5")]
pub(crate) struct Reset {
    /// The state folder
    #[arg(long, value_name = "DIR", required_unless_present_any = ["config", "record"])]
    pub(crate) state: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) record: RecordFlags,
    /// Take the state folder and the record from this config file
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,
    /// Reset only this dimension [default: all of them]
    #[arg(long, value_name = "NAME", value_parser = values::dimension)]
    pub(crate) dimension: Option<DimensionId>,
}
