//! `rtp demo`, and the world behind `--demo`.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result};
use indicatif::HumanBytes;
use tempfile::TempDir;
use tess_rtp::demo::{DemoWorld, Error};

use crate::args::{Demo, WorldOrDemo};
use crate::exit::usage;
use crate::interrupt::Temporary;
use crate::output::progress;
use crate::output::terminal::{self, counted};
use crate::threads;

/// A world of more chunks than this may fill a disk.
const LARGE: u64 = 250_000;
/// The least that a chunk takes in a region file, in bytes.
const SECTOR: u64 = 4096;

pub(super) fn run(args: &Demo) -> Result<()> {
    let world = args.radius.into_iter().fold(DemoWorld::new(args.seed), DemoWorld::radius);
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

/// The folder that WORLD names, or the one that `--demo` stands for.
pub(super) enum WorldFolder<'a> {
    Given(&'a Path),
    Demo(Temporary),
}

impl<'a> WorldFolder<'a> {
    pub(super) fn new(input: &'a WorldOrDemo, threads: Option<NonZeroUsize>) -> Result<Self> {
        match &input.world {
            Some(path) => Ok(Self::Given(path)),
            None => temporary(threads).map(Self::Demo),
        }
    }

    pub(super) fn path(&self) -> &Path {
        match self {
            Self::Given(path) => path,
            Self::Demo(folder) => folder.path(),
        }
    }
}

/// The default demo world, which is removed when the result is dropped.
fn temporary(threads: Option<NonZeroUsize>) -> Result<Temporary> {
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
    let world = world.threads(threads::count(threads));
    let progress = |chunks| {
        bar.set_position(chunks);
        pause();
    };
    world.write_with_progress(folder, progress).map_err(|error| match error {
        Error::Radius(_) => usage(error),
        _ => error.into(),
    })
}
