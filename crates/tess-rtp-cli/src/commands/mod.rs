//! One module for each command, and the few that need none.

mod check;
mod datapack;
pub(crate) mod demo;
mod history;
mod import;
mod map;
mod pick;
mod reset;
mod scan;
mod serve;
mod setup;
mod status;

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::CommandFactory;
use clap_complete::Shell;
use tess_rtp::config::{self, Config};

use crate::args::Command;
use crate::exit::{Ending, stdout_failed, usage};
use crate::interrupt::{self, ServiceSignals};
use crate::output::file::Destination;
use crate::output::terminal;

pub(crate) fn run(command: Command) -> Result<Ending> {
    interrupt::survive_file_size_limit()?;
    let makes_temporary_files = match &command {
        Command::Pick(args) => args.demo,
        other => matches!(
            other,
            Command::Map(_) | Command::Datapack(_) | Command::Setup(_) | Command::Init { .. }
        ),
    };
    if makes_temporary_files {
        interrupt::watch()?;
    }
    match command {
        Command::Setup(args) => return setup::run(&args),
        Command::Pick(args) => return pick::run(args.open()?),
        Command::Datapack(args) => return datapack::run(args.open()?),
        Command::Status(args) => return status::run(args.open()?),
        Command::Scan(args) => scan::run(args.open()?)?,
        Command::Check(args) => check::run(args)?,
        Command::Map(args) => map::run(args.open()?)?,
        Command::Serve(args) => serve::run(ServiceSignals::catch()?, &args)?,
        Command::History(args) => history::run(&args)?,
        Command::Demo(args) => demo::run(&args)?,
        Command::Reset(args) => reset::run(&args)?,
        Command::Import { file } => import::run(&file)?,
        Command::Init { file } => init(&file)?,
        Command::Completions { shell } => completions(shell)?,
        Command::Man { folder } => man_pages(&folder)?,
    }
    Ok(Ending::Done)
}

fn init(file: &Path) -> Result<()> {
    let name = file.display();
    ensure!(file != "-", usage("this cannot be written to standard output; name a file"));
    ensure!(!file.exists(), "{name} exists already; remove it or name another file");
    Destination::new(file)?.stage(config::template().as_bytes())?.publish()?;
    if file == Config::FILE_NAME {
        terminal::note(format_args!("wrote {name}, which rtp reads from now on; edit it"));
    } else {
        terminal::note(format_args!("wrote {name}; edit it, and pass --config {name}"));
    }
    Ok(())
}

fn completions(shell: Shell) -> Result<()> {
    // Through a buffer, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "rtp", &mut script);
    std::io::stdout().write_all(&script).map_err(stdout_failed)
}

fn man_pages(folder: &Path) -> Result<()> {
    clap_mangen::generate_to(Command::command(), folder)
        .with_context(|| format!("cannot write the man pages into {}", folder.display()))
}
