//! The command line: one file for each command.

mod check;
mod common;
mod datapack;
mod demo;
mod import;
mod map;
mod pick;
mod reset;
mod scan;
mod serve;
mod status;

use std::path::PathBuf;

use clap::Parser;
use clap_complete::Shell;

pub(crate) use self::check::Check;
pub(crate) use self::common::{Common, Draw, ReportFormat, ReportOptions, WorldOrDemo};
pub(crate) use self::datapack::Datapack;
pub(crate) use self::demo::Demo;
pub(crate) use self::import::Import;
pub(crate) use self::map::{Map, MapOptions};
pub(crate) use self::pick::{Pick, PickOptions, SpotFormat};
pub(crate) use self::reset::Reset;
pub(crate) use self::scan::{Scan, ScanOptions};
pub(crate) use self::serve::{Serve, ServeOptions};
pub(crate) use self::status::{Status, StatusOptions};
use crate::input::values;

/// Safe landing spots for random teleports, from the files of a Minecraft Java world
#[derive(Debug, Parser)]
#[command(
    name = "rtp",
    bin_name = "rtp",
    version,
    args_override_self = true,
    after_help = "\
Examples:
  rtp pick --demo                          ten spots in a generated world
  rtp pick world -n 50 --radius 5000       fifty spots in yours
  rtp map world -o map.png                 see the good and the bad land
  rtp datapack world -n 1000 -o rtp.zip    give players /trigger rtp

Exit codes: 0 done, 1 failed, 2 wrong usage, 3 fewer spots than asked for."
)]
pub(crate) enum Command {
    Pick(Pick),
    Scan(Scan),
    Check(Check),
    Map(Map),
    Datapack(Datapack),
    Status(Status),
    Serve(Serve),
    Demo(Demo),
    Reset(Reset),
    Import(Import),
    /// Write a commented config file
    #[command(after_help = "Example:\n  rtp init && rtp pick world --config rtp.toml")]
    Init {
        /// The file to create
        #[arg(default_value = "rtp.toml", value_parser = values::output_file())]
        file: PathBuf,
    },
    /// Print a script that completes rtp's arguments in a shell
    #[command(after_help = "\
Examples:
  rtp completions bash > ~/.local/share/bash-completion/completions/rtp
  rtp completions fish > ~/.config/fish/completions/rtp.fish")]
    Completions {
        /// The shell
        shell: Shell,
    },
}
