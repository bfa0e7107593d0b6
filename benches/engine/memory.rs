//! What the engine reads twice, and what it holds.

use std::iter;
use std::time::Duration;

use anyhow::{Result, ensure};
use tess_rtp_benches::{Quantity, Row, Suite};
use tess_rtp_engine::{Approval, Area, Dimension, Engine, Order, Queues, Rule, Site};

use crate::setup::{ALLOCATOR, BUDGET, rng};
use crate::sources::{Checkers, Watched};

/// Three areas draw the same world, and the host puts off every third spot, so chunks come up again and again.
/// The way out is off, since a walk needs the blocks and the cache holds only verdicts.
pub(crate) fn repeated_reads(suite: &mut Suite, dimension: &Dimension) -> Result<()> {
    let source = Watched::new(dimension, Duration::ZERO);
    let reads = source.reads.clone();
    let mut engine = Engine::new(Site::new(source, Rule::builder().way_out(0).build()?))?;
    let mut rng = rng();
    let areas = ["a", "b", "c"].map(|name| {
        engine.add_area(
            name,
            Area::everywhere().order(Order::Accumulate),
            Queues::default(),
            &mut rng,
        )
    });
    let areas: Vec<_> = areas.into_iter().collect::<Result<_, _>>()?;
    let (clock, mut checks) = (tess_rtp_engine::SystemClock, 0);
    while !engine.is_idle() {
        engine.pulse_with(&clock, BUDGET, |_, _| {
            checks += 1;
            if checks % 3 == 0 { Approval::RejectFor(Duration::ZERO) } else { Approval::Accept }
        });
        areas.iter().for_each(|spots| while spots.take().is_some() {});
        engine.wait(BUDGET);
    }
    let (reads, hits) = (reads.lock().expect("nobody panics"), engine.stats().cache_hits);
    ensure!(hits > 0, "no chunk came up twice, so nothing was shown");
    let repeats = reads.values().map(|count| count - 1).sum();
    suite.push(
        Row::figure("Unchanged chunks inflated twice, with no way out", Quantity::count(repeats))
            .at_most(0.0),
    );
    suite.note(format!("That run inflated {} chunks and had {hits} cache hits.", reads.len()));
    Ok(())
}

/// What the manual tells a host to allow for each place in a queue, and for each worker.
const QUEUE_ENTRY_BYTES: usize = 512;
const WORKER_BYTES: usize = 1 << 20;

pub(crate) fn many_draws(suite: &mut Suite) -> Result<()> {
    let (draws, survey, threads, [backlog, cold, hot]) =
        (suite.pick(200_000, 1_000_000), 4 << 20, 2, [8192, 64, 256]);
    let live = || {
        let stats = ALLOCATOR.stats();
        stats.bytes_allocated - stats.bytes_deallocated
    };
    let before = live();
    let site = Site::new(Checkers::new(20), Rule::default()).threads(threads.try_into()?);
    let mut engine = Engine::builder(site).survey_budget(survey).build()?;
    let queues = Queues::default().backlog(backlog).cold(cold).hot(hot);
    let spots =
        engine.add_area("all", Area::everywhere().order(Order::Accumulate), queues, &mut rng())?;
    let (clock, mut drawn, mut taken, mut peak) = (tess_rtp_engine::SystemClock, 0, 0, 0);
    while drawn < draws {
        drawn += engine.pulse(&clock, BUDGET).drawn;
        taken += iter::from_fn(|| spots.take()).count();
        peak = peak.max(live().saturating_sub(before));
        engine.wait(BUDGET);
    }
    let tables = engine.stats().table_bytes;
    let allowed = survey + (backlog + cold + hot) * QUEUE_ENTRY_BYTES + threads * WORKER_BYTES;
    let [peak, allowed] = [peak, allowed].map(|bytes| Quantity::mebibytes(bytes as u64));
    suite.push(
        Row::cost(format!("Peak heap over {draws} draws"), peak, "its budgets", allowed)
            .at_most(1.0),
    );
    suite.note(format!(
        "Those draws gave {taken} spots and left {} kB of run tables.",
        tables / 1000
    ));
    Ok(())
}
