//! The command line. The flags of settings come from the table in `rtp-config`.

mod flags;
mod input;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Parser};
use clap_complete::Shell;
use tess_rtp::config::Command::{Check, Datapack, History, Map, Pick, Reset, Scan, Serve, Status};
use tess_rtp::config::{parse_block, parse_seed};
use tess_rtp::curve::ColumnPos;

pub(crate) use self::input::{Input, InputOrDemo, Session};
use crate::exit::usage;

/// Safe landing spots for random teleports, from the files of a Minecraft Java world
#[derive(Debug, Parser)]
#[command(
    name = "rtp",
    bin_name = "rtp",
    version,
    args_override_self = true,
    after_help = "\
Examples, in the server's folder:
  rtp setup                          give players /rtp
  rtp pick --demo                    ten spots in a generated world
  rtp pick -n 50 --radius 5000       fifty spots in yours
  rtp map -o map.png                 see the good and the bad land
  rtp serve                          a live map, and spots over HTTP

Every flag has a key in rtp.toml (see rtp init), and --no-NAME turns a switch of that file off.
Exit codes: 0 done, 1 failed, 2 wrong usage, 3 fewer spots than asked for."
)]
pub(crate) enum Command {
    /// Give a server's players /rtp: write the config, install the datapack and add the alias
    #[command(after_help = "\
It shows what it found and what it would change, and asks. Run it again to top the pack up,
or after you have edited rtp.toml.")]
    Setup(SetupArgs),
    /// Print safe spots, at most one for each chunk
    #[command(after_help = "\
Examples:
  rtp pick --demo
  rtp pick -n 50 --center -200,300 --radius 5000 --min-radius 500
  rtp pick --dimension nether --all --format csv > nether.csv
  rtp pick -n 8 --group 4 --evenly --min-radius 2950 --radius 3050
  rtp pick -n 1 --format commands --player Alex")]
    Pick(InputOrDemo<{ Pick as u8 }>),
    /// Judge every chunk, and count them by cause and biome
    #[command(after_help = "\
Examples:
  rtp scan
  rtp scan --state rtp-state --format json
  rtp scan modded-world --suggest > blocks.toml")]
    Scan(Input<{ Scan as u8 }>),
    /// Say whether a block's column and chunk are safe, and why
    #[command(override_usage = "rtp check [OPTIONS] [WORLD] <X> <Z>")]
    #[command(after_help = "\
Examples:
  rtp check -120 64
  rtp check world 800 -35 --exclude bases.csv --format json")]
    Check(CheckArgs),
    /// Draw the good and the bad land as a PNG
    #[command(after_help = "\
Examples:
  rtp map -o map.png
  rtp map -o map.png --radius 5000 --size 2048")]
    Map(Input<{ Map as u8 }>),
    /// Write a datapack that gives players /trigger rtp (Minecraft 1.19.4 and later)
    #[command(after_help = "\
Examples:
  rtp datapack -n 10000 -o rtp.zip --cooldown 5m
  rtp datapack -o rtp.zip --all-areas
  rtp datapack -n 500 -o nether.zip --dimension nether --trigger rtp_nether

Copy the zip into the world's datapacks folder and run /reload (/minecraft:reload on Paper).
Run it again to top the pack up.")]
    Datapack(Input<{ Datapack as u8 }>),
    /// Show for each area what is given out, what is left, and what the installed datapack has left
    #[command(after_help = "\
Examples:
  rtp status
  rtp status --warn-below 200 --format json")]
    Status(Input<{ Status as u8 }>),
    /// Give spots out over HTTP; over RCON teleport players, stock the datapack and generate land
    #[command(after_help = "\
Examples:
  rtp serve --demo
  rtp serve --token-file token
  rtp serve --generate --radius 10000

It serves every area of the config file, or with --area that one alone.
Routes: POST /v1/spots?area=NAME&count=N, POST /v1/teleport?player=NAME, GET /v1/history,
GET /v1/status, GET /metrics.")]
    Serve(ServeInput),
    /// Show who was sent where, and when
    #[command(after_help = "\
Examples:
  rtp history --player Alex --since 7d
  rtp history --near 1200,-344 --radius 300 --format csv
  rtp history --area nether -n 20")]
    History(Input<{ History as u8 }>),
    /// Write a generated world to try the other commands on
    #[command(after_help = "Example:\n  rtp demo demo-world --radius 2000")]
    Demo(DemoArgs),
    /// Make the chunks given out available again, but for those that wait in a pack or a stock
    #[command(after_help = "\
Examples:
  rtp reset
  rtp reset --area wilds
  rtp reset --dimension nether --record redis://10.0.0.5

With no --area or --dimension it resets every dimension.")]
    Reset(Input<{ Reset as u8 }>),
    /// Print another teleport plugin's settings as an rtp.toml
    #[command(after_help = "\
Examples:
  rtp import plugins/BetterRTP/config.yml > rtp.toml
  rtp import plugins/Essentials/tpr.yml > rtp.toml
  rtp import plugins/HuskHomes/config.yml > rtp.toml
  rtp import plugins/RTP/config.yml > rtp.toml

What could not be carried over is listed on standard error.")]
    Import {
        /// The plugin's config file, or its folder
        file: PathBuf,
    },
    /// Write a commented config file
    #[command(after_help = "Example:\n  rtp init && rtp pick")]
    Init {
        /// The file to create
        #[arg(default_value = "rtp.toml")]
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
    /// Write the man pages, for a package
    #[command(hide = true)]
    Man {
        /// A folder that exists
        folder: PathBuf,
    },
}

#[derive(Args, Debug)]
pub(crate) struct SetupArgs {
    /// The folder with server.properties
    #[arg(default_value = ".")]
    pub(crate) server: PathBuf,
    /// Agree to the changes; with no terminal and without this, they are only shown
    #[arg(short, long)]
    pub(crate) yes: bool,
    /// Take back what was installed, and keep the record
    #[arg(long)]
    pub(crate) remove: bool,
}

#[derive(Args, Debug)]
pub(crate) struct CheckArgs {
    #[command(flatten)]
    input: Input<{ Check as u8 }>,
    /// Blocks east of the origin
    #[arg(allow_negative_numbers = true)]
    x: Option<String>,
    /// Blocks south of the origin
    #[arg(allow_negative_numbers = true)]
    z: Option<String>,
}

impl CheckArgs {
    /// It is the first of the three that may be left out, which clap cannot say.
    pub(crate) fn split(self) -> Result<(Input<{ Check as u8 }>, ColumnPos)> {
        let Self { mut input, x, z } = self;
        let (x, z) = match z {
            None => (input.world.take().map(|x| x.display().to_string()), x),
            z => (x, z),
        };
        let block = |name: &str, text: Option<String>| {
            let text = text.ok_or_else(|| usage("name the column: rtp check [WORLD] X Z"))?;
            parse_block(&text)
                .map_err(|cause| usage(format_args!("{name}: {cause}, found {text:?}")))
        };
        Ok((input, ColumnPos::new(block("X", x)?, block("Z", z)?)))
    }
}

#[derive(Args, Debug)]
pub(crate) struct DemoArgs {
    /// A folder that is new or empty
    pub(crate) dir: PathBuf,
    /// Half the side of the square world [default: 768]
    #[arg(long, value_name = "BLOCKS", allow_negative_numbers = true)]
    pub(crate) radius: Option<u32>,
    /// Decides the terrain
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_seed, allow_negative_numbers = true)]
    pub(crate) seed: u64,
    /// How many threads [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub(crate) threads: Option<NonZeroUsize>,
}

pub(crate) type ServeInput = InputOrDemo<{ Serve as u8 }>;
