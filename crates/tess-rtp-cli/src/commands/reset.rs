//! `rtp reset`.

use anyhow::Result;
use tess_rtp::anvil::World;
use tess_rtp::setup::words::counted;
use tess_rtp::setup::{Reset, StatePlace};

use crate::args::Input;
use crate::output::file::parent;
use crate::output::terminal;

pub(super) fn run<const COMMAND: u8>(args: &Input<COMMAND>) -> Result<()> {
    let world = match args.world() {
        Err(_) if args.world.is_none() => None,
        world => Some(world?),
    };
    let layers = args.layers(world.as_ref())?;
    let options = layers.options(args.area.as_deref())?;
    let settings = options.settings()?;
    // The state and the config usually lie in the server's folder.
    let state = if let StatePlace::Folder(state) = &settings.state { Some(&**state) } else { None };
    let mut beside = state.into_iter().chain(layers.config().path()).map(parent);
    let world = world.or_else(|| beside.find_map(|folder| World::open(folder).ok()));

    let mut reset = Reset::default();
    if args.area.is_some() {
        reset = Reset::of_area(&options.area, world.as_ref())?;
    } else if layers.flags().has("dimension") {
        reset.dimension = options.area.dimension;
    }
    let freed = reset.run(world.as_ref(), &settings)?;
    terminal::note(format_args!("{} can be given out again", counted(freed.chunks, "chunk")));
    if freed.waiting > 0 {
        let chunks = counted(freed.waiting, "chunk");
        terminal::detail(format_args!(
            "The record keeps {chunks} whose spots still wait for a player."
        ));
    }
    Ok(())
}
