//! The command line.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, Parser, ValueEnum, value_parser};
use clap_complete::Shell;
use tess_rtp::anvil::DimensionId;

use crate::datapack::{Release, Trigger};
use crate::input::values;
use crate::output::game::GameId;
use crate::settings::{Landing, Place, Spread};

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
    /// Print safe spots, at most one for each chunk
    #[command(override_usage = "rtp pick [OPTIONS] <WORLD>\n       rtp pick [OPTIONS] --demo")]
    #[command(after_help = "\
Examples:
  rtp pick --demo
  rtp pick world -n 50 --center -200,300 --radius 5000 --min-radius 500
  rtp pick world --dimension nether --all --format csv > nether.csv
  rtp pick world -n 1 --state rtp-state --format commands --player Alex")]
    Pick(Pick),
    /// Judge every chunk, and count them by cause and biome
    #[command(after_help = "\
Examples:
  rtp scan world
  rtp scan world --state rtp-state --format json")]
    Scan(Scan),
    /// Say whether a block's column and chunk are safe, and why
    #[command(after_help = "\
Examples:
  rtp check world -120 64
  rtp check world 800 -35 --exclude bases.csv --format json")]
    Check(Check),
    /// Draw the good and the bad land as a PNG
    #[command(after_help = "\
Examples:
  rtp map world -o map.png
  rtp map world -o map.png --radius 5000 --state rtp-state --size 2048")]
    Map(Map),
    /// Write a datapack that gives players /trigger rtp (Minecraft 1.20.3 and later)
    #[command(after_help = "\
Examples:
  rtp datapack world -n 10000 -o rtp.zip --state rtp-state --cooldown 5m
  rtp datapack world -n 500 -o nether.zip --dimension nether --trigger rtp_nether

Copy the zip into the world's datapacks folder and run /reload.")]
    Datapack(Datapack),
    /// Write a generated world to try the other commands on
    #[command(after_help = "Example:\n  rtp demo demo-world --radius 2000")]
    Demo(Demo),
    /// Make the chunks given out available again
    #[command(after_help = "\
Examples:
  rtp reset --state rtp-state
  rtp reset --state rtp-state --dimension nether")]
    Reset(Reset),
    /// Write a commented config file
    #[command(after_help = "Example:\n  rtp init && rtp pick world --config rtp.toml")]
    Init {
        /// The file to create
        #[arg(default_value = "rtp.toml", value_parser = output_file())]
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

const WORLD: &str = "A world, dimension, region or server folder; it is only ever read";

fn output_file() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        if path.as_os_str() == "-" {
            return Err("this cannot be written to standard output; name a file");
        }
        Ok(path)
    })
}

#[derive(Args, Debug)]
pub(crate) struct Pick {
    #[arg(help = WORLD, required_unless_present = "demo")]
    pub(crate) world: Option<PathBuf>,
    /// Use a generated world in a temporary folder
    #[arg(long, conflicts_with = "world")]
    pub(crate) demo: bool,
    /// How many spots
    #[arg(short = 'n', long, default_value = "10", value_parser = values::count, allow_negative_numbers = true)]
    pub(crate) count: NonZeroU64,
    /// A spot for every chunk that has one
    #[arg(long, conflicts_with = "count")]
    pub(crate) all: bool,
    /// How to print the spots
    #[arg(long, default_value = "table", ignore_case = true)]
    pub(crate) format: SpotFormat,
    /// Whom --format commands teleports: a name or a selector
    #[arg(long, default_value = "@s", value_parser = values::player)]
    pub(crate) player: String,
    #[command(flatten)]
    pub(crate) draw: Draw,
    #[command(flatten)]
    pub(crate) common: Common,
}

#[derive(Args, Debug)]
pub(crate) struct Scan {
    #[arg(help = WORLD)]
    pub(crate) world: PathBuf,
    /// How to print the counts
    #[arg(long, default_value = "text", ignore_case = true)]
    pub(crate) format: ReportFormat,
    #[command(flatten)]
    _unused: Unused,
    #[command(flatten)]
    pub(crate) common: Common,
}

#[derive(Args, Debug)]
pub(crate) struct Check {
    #[arg(help = WORLD)]
    pub(crate) world: PathBuf,
    /// Blocks east of the origin
    #[arg(value_parser = values::block, allow_negative_numbers = true)]
    pub(crate) x: i32,
    /// Blocks south of the origin
    #[arg(value_parser = values::block, allow_negative_numbers = true)]
    pub(crate) z: i32,
    /// How to print the verdict
    #[arg(long, default_value = "text", ignore_case = true)]
    pub(crate) format: ReportFormat,
    #[command(flatten)]
    _unused: Unused,
    #[command(flatten)]
    pub(crate) common: Common,
}

#[derive(Args, Debug)]
pub(crate) struct Map {
    #[arg(help = WORLD)]
    pub(crate) world: PathBuf,
    /// The PNG to write, outside the world
    #[arg(short, long, value_name = "FILE", value_parser = output_file())]
    pub(crate) output: PathBuf,
    /// The most pixels that the land may take on a side, from 256 to 8192
    #[arg(long, value_name = "PIXELS", default_value = "1024", value_parser = value_parser!(u16).range(256..=8192))]
    pub(crate) size: u16,
    #[command(flatten)]
    _unused: Unused,
    #[command(flatten)]
    pub(crate) common: Common,
}

#[derive(Args, Debug)]
pub(crate) struct Datapack {
    #[arg(help = WORLD)]
    pub(crate) world: PathBuf,
    /// The zip to write, outside the world
    #[arg(short, long, value_name = "FILE", value_parser = output_file())]
    pub(crate) output: PathBuf,
    /// How many spots the pack holds; each teleport uses one
    #[arg(short = 'n', long, default_value = "1000", value_parser = values::count, allow_negative_numbers = true)]
    pub(crate) count: NonZeroU64,
    /// The wait between a player's teleports, such as 90s or 5m [default: 60s]
    #[arg(long, value_name = "TIME", value_parser = values::seconds, allow_negative_numbers = true)]
    pub(crate) cooldown: Option<u32>,
    /// The word after /trigger; packs that run side by side need different ones [default: rtp]
    #[arg(long, value_name = "NAME", value_parser = Trigger::parse)]
    pub(crate) trigger: Option<Trigger>,
    /// The server's release, such as 1.21.4 [default: the one in level.dat]
    #[arg(long, value_name = "VERSION", value_parser = Release::named)]
    pub(crate) game_version: Option<Release>,
    #[command(flatten)]
    pub(crate) draw: Draw,
    #[command(flatten)]
    pub(crate) common: Common,
}

#[derive(Args, Debug)]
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

#[derive(Args, Debug)]
pub(crate) struct Reset {
    /// The state folder
    #[arg(long, value_name = "DIR", required_unless_present = "config")]
    pub(crate) state: Option<PathBuf>,
    /// Take the state folder from this config file
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,
    /// Reset only this dimension [default: all of them]
    #[arg(long, value_name = "NAME", value_parser = values::dimension)]
    pub(crate) dimension: Option<DimensionId>,
}

/// Options of the commands that give spots out.
#[derive(Args, Debug)]
pub(crate) struct Draw {
    /// The same seed, world and options give the same spots [default: a random one]
    #[arg(long, value_name = "N", value_parser = values::seed, allow_negative_numbers = true)]
    pub(crate) seed: Option<u64>,
    #[command(flatten)]
    pub(crate) spread: Spread,
    /// The dimension's id in commands, where the server has its own, as for a plugin's extra world
    #[arg(long, value_name = "ID", value_parser = GameId::parse)]
    pub(crate) game_dimension: Option<GameId>,
}

/// Accepted by the commands that give no spots out, so that one set of options serves all.
#[derive(Args, Debug)]
struct Unused {
    /// Has no effect here; it keeps the spots of pick and datapack apart
    #[arg(long = "min-distance", value_name = "BLOCKS", value_parser = values::distance, allow_negative_numbers = true)]
    _min_distance: Option<u32>,
}

/// Options of every command that reads a world.
#[derive(Args, Debug)]
pub(crate) struct Common {
    /// Read settings from this file (see rtp init); flags win over it
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,
    /// Use this named area of the config file
    #[arg(long, value_name = "NAME", requires = "config")]
    pub(crate) area: Option<String>,
    /// Remember verdicts and the chunks given out in this folder, so that none repeats
    #[arg(long, value_name = "DIR")]
    pub(crate) state: Option<PathBuf>,
    /// Use the state even if another world made it, as after moving a world
    #[arg(long)]
    pub(crate) adopt_state: bool,
    /// Go on without the world border if its file cannot be read
    #[arg(long)]
    pub(crate) ignore_unreadable_border: bool,
    /// How many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = values::threads, allow_negative_numbers = true)]
    pub(crate) threads: Option<NonZeroUsize>,
    /// Print every warning about a chunk, not the first five and a sum
    #[arg(short, long)]
    pub(crate) verbose: bool,
    #[command(flatten)]
    pub(crate) place: Place,
    #[command(flatten)]
    pub(crate) landing: Landing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum SpotFormat {
    Table,
    Csv,
    Json,
    Jsonl,
    Commands,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum ReportFormat {
    #[value(alias = "table")]
    Text,
    Json,
}
