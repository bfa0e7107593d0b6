//! `rtp demo`, and the world behind `--demo`.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result};
use indicatif::HumanBytes;
use tempfile::TempDir;
use tess_rtp::demo::{DemoWorld, Error};
use tess_rtp::setup::thread_count;
use tess_rtp::setup::words::counted;

use crate::args::DemoArgs;
use crate::exit::usage;
use crate::interrupt::Temporary;
use crate::output::progress;
use crate::output::terminal;

/// A world of more chunks than this may fill a disk.
const LARGE: u64 = 250_000;
/// The least that a chunk takes in a region file, in bytes.
const SECTOR: u64 = 4096;

pub(super) fn run(args: &DemoArgs) -> Result<()> {
    let mut world = DemoWorld::new(args.seed);
    if let Some(radius) = args.radius {
        world = world.radius(radius);
    }
    if world.chunk_count() > LARGE {
        let chunks = counted(world.chunk_count(), "chunk");
        let size = HumanBytes(world.chunk_count().saturating_mul(SECTOR));
        terminal::warning(format_args!("writing {chunks}, which take at least {size}"));
    }
    write(world, &args.dir, args.threads, &mut || ())?;
    let (chunks, folder) = (counted(world.chunk_count(), "chunk"), args.dir.display());
    terminal::note(format_args!("wrote {chunks} to {folder}; try `rtp scan {folder}`"));
    Ok(())
}

/// The default demo world, which is removed when the result is dropped.
pub(crate) fn temporary(threads: Option<NonZeroUsize>) -> Result<Temporary> {
    let ((), folder) = Temporary::new(|| Ok(((), TempDir::with_prefix("rtp-demo-")?.keep())))
        .context("cannot make a temporary folder")?;
    folder.fill(|pause| write(DemoWorld::default(), folder.path(), threads, pause))?;
    Ok(folder)
}

/// Calls `pause` after each region file.
fn write(
    world: DemoWorld,
    folder: &Path,
    threads: Option<NonZeroUsize>,
    pause: &mut dyn FnMut(),
) -> Result<()> {
    let bar = progress::bar(world.chunk_count(), "chunks generated");
    let world = world.threads(thread_count(threads));
    let progress = |chunks| {
        bar.set_position(chunks);
        pause();
    };
    world.write_with_progress(folder, progress).map_err(|error| match error {
        Error::Radius(_) => usage(error),
        _ => error.into(),
    })
}
