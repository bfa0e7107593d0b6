//! `rtp history`.

use std::io::BufWriter;
use std::ops::ControlFlow;

use anyhow::Result;
use tess_rtp::setup::words::counted;
use tess_rtp::setup::{Visits, history};

use crate::args::Input;
use crate::exit::stdout_failed;
use crate::output::history::HistoryWriter;
use crate::output::terminal;

pub(super) fn run<const COMMAND: u8>(args: &Input<COMMAND>) -> Result<()> {
    let world = match args.world() {
        Err(_) if args.world.is_none() => None,
        world => Some(world?),
    };
    // The area may have left the config file since.
    let options = args.layers(world.as_ref())?.options(None)?;
    let mut filter = options.history.filter()?;
    filter.area.clone_from(&args.area);
    let history = history::open(world.as_ref(), &options.settings()?)?;

    let out = BufWriter::new(anstream::stdout().lock());
    let mut writer = HistoryWriter::new(out, options.history.format, Visits::new(world.as_ref()));
    let (mut written, mut damaged) = (Ok(()), 0);
    if let Some(count) = options.history.count {
        let latest = history.latest(&filter, count.get().try_into().unwrap_or(usize::MAX))?;
        written = latest.iter().rev().try_for_each(|entry| writer.write(entry));
    } else {
        damaged = history.read(&filter, |entry| {
            written = writer.write(&entry);
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
    }
    if written.and_then(|()| writer.finish()).map_err(stdout_failed)? == 0 {
        terminal::note("the history has no such spot");
    }
    if damaged > 0 {
        let places = counted(damaged, "place");
        terminal::warning(format_args!(
            "the history is damaged in {places}, so spots may be missing"
        ));
    }
    Ok(())
}
