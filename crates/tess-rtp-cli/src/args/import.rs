//! The arguments of `rtp import`.

use std::path::PathBuf;

use clap::Args;

/// Print another teleport plugin's settings as an rtp.toml
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  rtp import plugins/BetterRTP/config.yml > rtp.toml
  rtp import plugins/Essentials/tpr.yml > rtp.toml
  rtp import plugins/HuskHomes/config.yml > rtp.toml
  rtp import plugins/RTP/config.yml > rtp.toml

What could not be carried over is listed on standard error.")]
pub(crate) struct Import {
    /// The plugin's config file, or its folder
    pub(crate) file: PathBuf,
}
