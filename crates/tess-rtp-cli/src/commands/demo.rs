//! `rtp demo`, and the world behind `rtp pick --demo`.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::TempDir;
use tess_rtp::demo::{DemoWorld, Error};

use crate::args::Demo;
use crate::exit::usage;
use crate::output::progress;
use crate::output::terminal::{self, counted};
use crate::threads;

pub(super) fn run(args: &Demo) -> Result<()> {
    let world = args.radius.into_iter().fold(DemoWorld::new(args.seed), DemoWorld::radius);
    write(world, &args.dir, args.threads)?;
    let (chunks, folder) = (counted(world.chunk_count(), "chunk"), args.dir.display());
    terminal::note(format_args!("wrote {chunks} to {folder}; try `rtp scan {folder}`"));
    Ok(())
}

/// The default demo world, which is removed when the result is dropped.
pub(super) fn temporary(threads: Option<NonZeroUsize>) -> Result<TempDir> {
    let folder = TempDir::with_prefix("rtp-demo-").context("cannot make a temporary folder")?;
    write(DemoWorld::default(), folder.path(), threads)?;
    Ok(folder)
}

fn write(world: DemoWorld, folder: &Path, threads: Option<NonZeroUsize>) -> Result<()> {
    let bar = progress::bar(world.chunk_count(), "chunks generated");
    let world = world.threads(threads::count(threads));
    world.write_with_progress(folder, |chunks| bar.set_position(chunks)).map_err(
        |error| match error {
            Error::Radius(_) => usage(error),
            _ => error.into(),
        },
    )
}
