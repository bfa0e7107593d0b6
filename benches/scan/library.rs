//! Rows about the engine's `scan`, in this process. Times are per chunk.

use std::{num::NonZeroUsize, path::Path, thread};

use anyhow::{Context, Result, ensure};
use tess_rtp_benches::{Contender, Row, Suite, WorkerClock};
use tess_rtp_engine::{AnvilSource, Rule, Site, Survey, World};

use crate::{
    peers::{self, Inflater},
    worlds::{Generated, Subject},
};

/// A whole scan: it opens the world, builds the rule, reads the files and judges every chunk.
/// It fails unless all `chunks` are read, so that no scan wins by skipping some.
fn scan(path: &Path, threads: u32, chunks: u64, after_region: impl FnMut()) -> Result<()> {
    scan_with(false, path, threads, chunks, after_region)
}

fn scan_with(
    allow_built: bool,
    path: &Path,
    threads: u32,
    chunks: u64,
    mut after_region: impl FnMut(),
) -> Result<()> {
    let dimension = World::open(path)?.dimension(None)?;
    let rule = Rule::builder().allow_built(allow_built);
    let rule = if dimension.has_ceiling()? { rule.roof(Rule::NETHER_ROOF) } else { rule };
    let threads = NonZeroUsize::new(threads as usize).context("no threads")?;
    // With no border, since the baselines read the chunks outside it too.
    let site = Site::new(AnvilSource::new(&dimension), rule.build()?).threads(threads);
    let summary = Survey::new(&site).scan(|_| after_region())?;
    let is_whole = summary.chunks_read() == chunks && summary.tally().unreadable == 0;
    ensure!(is_whole, "not every chunk of {} was read", path.display());
    Ok(())
}

/// The processor time of a scan on one thread.
pub(crate) fn scanner(path: &Path, chunks: u64) -> Contender<'_> {
    Contender::new(chunks, move || scan(path, 1, chunks, || {}).expect("the world can be scanned"))
}

/// The time of a scan by two workers, if each had a core. Processor time would not show that they
/// wait for each other.
fn two_workers(world: &Generated) -> Contender<'_> {
    Contender::self_timed(world.chunks, move || {
        let mut clock = WorkerClock::start(2);
        // The clock must see the workers before they end.
        scan(&world.path, 2, world.chunks, || _ = clock.elapsed())
            .expect("the world can be scanned");
        clock.elapsed()
    })
}

pub(crate) fn against_peers(suite: &mut Suite, subject: &Subject) -> Result<()> {
    let Subject { name, path, most_cost, .. } = subject;
    let dimension = World::open(path)?.dimension(None)?;
    let mut inflater = Inflater::load(&dimension)?;
    let chunks = inflater.chunk_count();
    ensure!(chunks > 0, "{} has no chunks", path.display());
    let files: Vec<_> = dimension.regions()?.iter().map(|&at| dimension.region_path(at)).collect();
    let (name, mut parsed) = (format!("One-thread scan, per chunk: {name}"), 0);
    suite.group(|suite| {
        let contenders = [
            scanner(path, chunks),
            Contender::new(chunks, || inflater.inflate_all()),
            Contender::new(chunks, || parsed = peers::fastanvil(&files)),
        ];
        // A round of so many chunks takes seconds.
        let [ours, floor, fastanvil] = match chunks {
            20_000.. => suite.race_rounds(suite.pick(2, 3), contenders),
            _ => suite.race(contenders),
        };
        let cost = Row::cost(&name, ours, "libdeflate, inflating only", floor);
        let speedup = Row::speedup(&name, ours, "fastanvil, one column", fastanvil);
        suite.push(cost.at_most(*most_cost));
        suite.push(speedup.at_least(3.0));
    });
    if parsed < chunks {
        let (unread, name) = (chunks - parsed, &subject.name);
        suite.note(format!("fastanvil gives up on {unread} of the {chunks} chunks of {name}."));
    }
    Ok(())
}

/// What it costs to look for the beds and chests of players.
pub(crate) fn buildings(suite: &mut Suite, Subject { name, path, .. }: &Subject, chunks: u64) {
    let name = format!("One-thread scan, per chunk: {name}");
    suite.group(|suite| {
        let without = Contender::new(chunks, || {
            scan_with(true, path, 1, chunks, || {}).expect("the world can be scanned");
        });
        let [with, without] = suite.race_rounds(suite.pick(2, 5), [scanner(path, chunks), without]);
        suite.push(Row::cost(&name, with, "`--allow-built`", without).at_most(1.03));
    });
}

pub(crate) fn scaling(suite: &mut Suite, small: &Generated, large: &Generated) {
    // Turns of one length, since a short one fits into a quiet moment more often.
    let scans = large.chunks / small.chunks;
    let on_small = Contender::new(scans * small.chunks, || {
        let scanned = (0..scans).try_for_each(|_| scan(&small.path, 1, small.chunks, || {}));
        scanned.expect("the world can be scanned");
    });
    let contenders = [on_small, scanner(&large.path, large.chunks), two_workers(large)];
    let [on_small, one, two] = suite.race_rounds(suite.pick(2, 3), contenders);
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
