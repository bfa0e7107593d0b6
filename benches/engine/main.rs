//! The embedded engine: taking a spot, the length of a pulse, repeated reads, and memory.

mod load;
mod memory;
mod pulse;
mod setup;
mod sources;

use std::collections::VecDeque;
use std::hint::black_box;
use std::sync::Mutex;
use std::time::Instant;

use anyhow::Result;
use tess_rtp_benches::{Contender, Quantity, Row, Suite};
use tess_rtp_demo::DemoWorld;
use tess_rtp_engine::{Area, Engine, Order, Queues, Rule, Site, World};

use self::setup::{ALLOCATOR, BUDGET, rng};
use self::sources::Checkers;

fn main() -> Result<()> {
    let mut suite = Suite::new("engine");
    let folder = tempfile::tempdir()?;
    DemoWorld::new(1).radius(suite.pick(768, 1536)).write(folder.path())?;
    let dimension = World::open(folder.path())?.dimension(None)?;

    suite.try_group(take)?;
    suite.group(|suite| pulse::lengths(suite, &dimension));
    load::rows(&mut suite)?;
    memory::repeated_reads(&mut suite, &dimension)?;
    memory::many_draws(&mut suite)?;
    Ok(suite.finish()?)
}

fn take(suite: &mut Suite) -> Result<()> {
    const SPOTS: usize = 4096;
    // A spot is the same without a way out, and the queue refills in time for many more rounds.
    let rule = Rule::builder().way_out(0).build()?;
    let mut engine = Engine::new(Site::new(Checkers::new(16), rule))?;
    let queues = Queues::default().backlog(1 << 15).cold(1).hot(SPOTS);
    let spots =
        engine.add_area("all", Area::everywhere().order(Order::Accumulate), queues, &mut rng())?;
    let (clock, mut allocations) = (tess_rtp_engine::SystemClock, 0);
    let ours = || {
        // Workers at rest, so that the timing and the count are of the taker alone.
        engine.pause_refill(false);
        while spots.len() < SPOTS || engine.stats().batches_in_flight > 0 {
            engine.pause_refill(spots.len() == SPOTS);
            engine.pulse(&clock, BUDGET);
            engine.wait(BUDGET);
        }
        let (before, start) = (ALLOCATOR.stats(), Instant::now());
        (0..SPOTS).for_each(|_| drop(black_box(spots.take()).expect("the queue is full")));
        let (time, change) = (start.elapsed(), ALLOCATOR.stats() - before);
        allocations += change.allocations + change.reallocations;
        time
    };
    let full = || Mutex::new((0..SPOTS as i32).map(|position| [position; 3]).collect());
    let theirs = |queue: &mut Mutex<VecDeque<_>>| {
        for _ in 0..SPOTS {
            black_box(black_box(&*queue).lock().expect("nobody panics").pop_front());
        }
    };
    let contenders = [
        Contender::self_timed(SPOTS as u64, ours),
        Contender::with_setup(SPOTS as u64, full, theirs),
    ];
    let [ours, theirs] = suite.race_rounds(suite.pick(20, 60), contenders);
    suite.push(
        Row::cost("Take a ready spot", ours, "a pop from a `Mutex<VecDeque>`", theirs).at_most(3.0),
    );
    suite.push(
        Row::figure("Allocations while taking", Quantity::count(allocations as u64)).at_most(0.0),
    );
    Ok(())
}
