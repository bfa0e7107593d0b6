//! Rows about the engine's `scan`, in this process. Times are per chunk.

use std::{num::NonZeroUsize, path::Path, thread};

use anyhow::{Context, Result, ensure};
use tess_rtp_benches::{Contender, Row, Suite};
use tess_rtp_engine::{AnvilSource, Area, Rule, Site, Summary, World};

use crate::{
    peers::{self, Inflater},
    worlds::{Generated, Subject},
};

/// A whole scan: it opens the world, builds the rule, reads the files and judges every chunk.
fn scan(path: &Path, threads: usize) -> Result<Summary> {
    let dimension = World::open(path)?.dimension(None)?;
    let rule = Rule::builder();
    let rule = if dimension.has_ceiling()? { rule.roof(Rule::NETHER_ROOF) } else { rule };
    let threads = NonZeroUsize::new(threads).context("no threads")?;
    // With no border, since the baselines read the chunks outside it too.
    let site = Site::new(AnvilSource::new(&dimension), rule.build()?).threads(threads);
    Ok(tess_rtp_engine::scan(&site, &Area::everywhere(), None, |_| {})?)
}

/// Panics unless every chunk is read, so that no scan wins by skipping some.
pub(crate) fn scanner(path: &Path, threads: usize, chunks: u64) -> Contender<'_> {
    Contender::new(chunks, move || {
        let summary = scan(path, threads).expect("the world can be scanned");
        assert_eq!(summary.chunks_read(), chunks, "chunks read in {}", path.display());
        assert_eq!(summary.tally().unreadable, 0, "unreadable chunks in {}", path.display());
    })
}

pub(crate) fn against_peers(suite: &mut Suite, subject: &Subject) -> Result<()> {
    let Subject { name, path, has_targets } = subject;
    let dimension = World::open(path)?.dimension(None)?;
    let mut inflater = Inflater::load(&dimension)?;
    let chunks = inflater.chunk_count();
    ensure!(chunks > 0, "{} has no chunks", path.display());
    let files: Vec<_> = dimension.regions()?.iter().map(|&at| dimension.region_path(at)).collect();
    let unread = chunks - peers::fastanvil(&files);
    if unread > 0 {
        suite.note(format!("fastanvil gives up on {unread} of the {chunks} chunks of {name}."));
    }

    let [ours, floor, fastanvil] = suite.race([
        scanner(path, 1, chunks),
        Contender::new(chunks, || inflater.inflate_all()),
        Contender::new(chunks, || peers::fastanvil(&files)),
    ]);
    let name = format!("One-thread scan, per chunk: {name}");
    let cost = Row::cost(&name, ours, "libdeflate, inflating only", floor);
    let speedup = Row::speedup(&name, ours, "fastanvil, one column", fastanvil);
    suite.push(if *has_targets { cost.at_most(1.5) } else { cost });
    suite.push(if *has_targets { speedup.at_least(3.0) } else { speedup });
    Ok(())
}

pub(crate) fn scaling(suite: &mut Suite, small: &Generated, large: &Generated) {
    let [on_small, one, two] = suite.race_rounds(
        3,
        [(small, 1), (large, 1), (large, 2)]
            .map(|(world, threads)| scanner(&world.path, threads, world.chunks)),
    );
    let name = format!("Two-thread scan, per chunk: {large}");
    let threads = Row::speedup(name, two, "one thread", one);
    if thread::available_parallelism().is_ok_and(|cores| cores.get() == 1) {
        suite.note("This machine has one core, so two threads have no target.");
        suite.push(threads);
    } else {
        suite.push(threads.at_least(1.7));
    }
    // The sizes are not exactly ten to one, so the bound of eleven to ten is put on each chunk.
    let name = format!("One-thread scan, per chunk: {large}");
    suite.push(Row::cost(name, one, &small.to_string(), on_small).at_most(1.1));
}
