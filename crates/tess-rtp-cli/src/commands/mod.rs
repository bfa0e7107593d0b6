//! One module for each command, and the few that need none.

mod check;
mod chunk_syntax;
mod datapack;
mod demo;
mod draw;
mod game_dimension;
mod import;
mod map;
mod pick;
mod scan;
mod serve;
mod status;

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use clap::CommandFactory;
use clap_complete::Shell;

use crate::args::{Command, Reset};
use crate::config::{self, Config};
use crate::exit::{Ending, stdout_failed, usage};
use crate::interrupt;
use crate::output::file::Destination;
use crate::output::terminal::{self, counted};
use crate::state;

pub(crate) fn run(command: Command) -> Result<Ending> {
    interrupt::survive_file_size_limit()?;
    let makes_temporary_files = match &command {
        Command::Pick(args) => args.input.demo,
        other => matches!(other, Command::Map(_) | Command::Datapack(_) | Command::Init { .. }),
    };
    if makes_temporary_files {
        interrupt::watch()?;
    }
    match command {
        Command::Pick(args) => return pick::run(args),
        Command::Datapack(args) => return datapack::run(args),
        Command::Status(args) => return status::run(args),
        Command::Scan(args) => scan::run(args)?,
        Command::Check(args) => check::run(args)?,
        Command::Map(args) => map::run(args)?,
        Command::Serve(args) => serve::run(args)?,
        Command::Demo(args) => demo::run(&args)?,
        Command::Reset(args) => reset(args)?,
        Command::Import(args) => import::run(&args)?,
        Command::Init { file } => init(&file)?,
        Command::Completions { shell } => completions(shell)?,
    }
    Ok(Ending::Done)
}

fn reset(args: Reset) -> Result<()> {
    let config = args.config.as_deref().map(Config::read).transpose()?.unwrap_or_default();
    let folder = args.state.or(config.state.state);
    let dimension = args.dimension.as_ref();
    let freed = match (args.record.server(&config.record)?, folder) {
        (Some(server), folder) => state::reset_shared(&server, folder.as_deref(), dimension)?,
        (None, Some(folder)) => state::reset(&folder, dimension)?,
        (None, None) => return Err(usage("the config file names no state; pass --state DIR")),
    };
    let freed = counted(freed, "chunk");
    terminal::note(format_args!("{freed} can be given out again"));
    Ok(())
}

fn init(file: &Path) -> Result<()> {
    let name = file.display();
    ensure!(!file.exists(), "{name} exists already; remove it or name another file");
    Destination::new(file)?.stage(config::template().as_bytes())?.publish()?;
    terminal::note(format_args!("wrote {name}; edit it, and pass --config {name}"));
    Ok(())
}

fn completions(shell: Shell) -> Result<()> {
    // Through a buffer, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "rtp", &mut script);
    std::io::stdout().write_all(&script).map_err(stdout_failed)
}
