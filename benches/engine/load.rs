//! An engine with its defaults and one worker, pulsed like a server's, on a world of 4,096 region files.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, iter, thread};

use anyhow::{Result, ensure};
use rand_core::SeedableRng;
use rand_pcg::Pcg64;
use tess_rtp_benches::{Contender, Row, Suite, WorkerClock, call_time};
use tess_rtp_demo::{DemoWorld, RegionFolder};
use tess_rtp_engine::{
    Area, ChunkPos, Engine, Order, Queues, Rect, Rule, Site, Spots, SystemClock, World,
};

use crate::setup::{BUDGET, rng};
use crate::sources::Checkers;

const TICK: Duration = Duration::from_millis(50);
/// Regions from the origin to the edge.
const HALF: i32 = 32;
const WARM_UP_SPOTS: usize = 8000;
const PLAYERS: usize = 500;
const EDITS_PER_TICK: usize = 20;

pub(crate) fn rows(suite: &mut Suite) -> Result<()> {
    let files = Site::anvil(&World::open(patchwork()?)?.dimension(None)?, Rule::default())?;
    let flat = Site::new(Checkers::new(HALF), Rule::default());
    let sites = [(files, "files of 25 chunks", 5000.0), (flat, "full regions in memory", 1000.0)];
    for (site, name, least_rate) in sites {
        for order in [Order::Even, Order::Accumulate] {
            let mut server = Server::start(site.clone(), order)?;
            suite.group(|suite| server.rows(suite, &format!("{name}, `{order}`"), least_rate));
        }
    }
    suite.try_group(unbounded)
}

struct Server {
    engine: Engine,
    order: Order,
    spots: Spots,
    pulses: Vec<Duration>,
    /// The players edit the chunks that they landed in.
    landed: VecDeque<ChunkPos>,
    /// Time passes only while the worker has a core or needs none, as on a quiet machine.
    clock: WorkerClock,
}

impl Server {
    fn start(site: Site, order: Order) -> Result<Self> {
        let mut engine = Engine::new(site.threads(NonZeroUsize::MIN))?;
        let spots = engine.add_area(
            "all",
            Area::everywhere().order(order),
            Queues::default(),
            &mut rng(),
        )?;
        // In short ticks, for long enough to have opened most files.
        let mut taken = 0;
        while taken < WARM_UP_SPOTS {
            ensure!(!engine.is_idle(), "the world ran out of spots");
            engine.pulse(&SystemClock, BUDGET);
            thread::sleep(BUDGET);
            taken += iter::from_fn(|| spots.take()).count();
        }
        let clock = WorkerClock::start(1);
        Ok(Self { engine, order, spots, pulses: Vec::new(), landed: VecDeque::new(), clock })
    }

    fn rows(&mut self, suite: &mut Suite, name: &str, least_rate: f64) {
        let ticks = suite.pick(30, 200);
        let [spot] = suite.measure(|| [self.time_of_a_spot(ticks)]);
        let row = Row::figure(format!("Spots a second, 4,096 {name}"), spot.per_second());
        suite.push(row.at_least(least_rate));

        let [wait] = suite.measure(|| [self.longest_wait_after_a_drain()]);
        let name = format!("Longest wait of {PLAYERS} players after a drain, 4,096 {name}");
        suite.push(Row::cost(name, wait, "a second", Duration::from_secs(1).into()).at_most(1.0));

        self.pulses.sort_unstable();
        let count = self.pulses.len();
        for (what, at) in [("99th-percentile", count * 99 / 100), ("Longest", count - 1)] {
            let name =
                format!("{what} of those {count} pulses, with {EDITS_PER_TICK} edits a tick");
            suite.push(Row::cost(name, self.pulses[at].into(), "its budget", BUDGET.into()));
        }
    }

    /// One tick, in which up to `wanted` spots are taken. Returns how many.
    fn tick(&mut self, wanted: usize) -> usize {
        let end = self.clock.elapsed() + TICK;
        self.pulses.push(call_time(|| self.engine.pulse(&SystemClock, BUDGET)));
        for chunk in iter::from_fn(|| self.landed.pop_front()).take(EDITS_PER_TICK) {
            self.engine.edited(chunk);
            self.engine.saved(chunk);
        }
        let before = self.landed.len();
        self.landed
            .extend(iter::from_fn(|| self.spots.take()).take(wanted).map(|spot| spot.chunk()));
        while let Some(left) = end.checked_sub(self.clock.elapsed()) {
            thread::sleep(left);
        }
        self.landed.len() - before
    }

    /// While every spot is taken at once.
    fn time_of_a_spot(&mut self, ticks: u32) -> Duration {
        // What was queued before is not counted.
        (0..5).for_each(|_| _ = self.tick(usize::MAX));
        let start = self.clock.elapsed();
        let taken: usize = (0..ticks).map(|_| self.tick(usize::MAX)).sum();
        self.clock
            .elapsed()
            .saturating_sub(start)
            .checked_div(taken as u32)
            .unwrap_or(Duration::MAX)
    }

    /// The area is added anew, so that all three queues are empty and the hot one is at its least.
    fn longest_wait_after_a_drain(&mut self) -> Duration {
        self.engine.remove_area("all").expect("it was added");
        // Another seed each time, or a further try would find its verdicts cached.
        let mut rng = Pcg64::seed_from_u64(self.pulses.len() as u64);
        let spots = self.engine.add_area(
            "all",
            Area::everywhere().order(self.order),
            Queues::default(),
            &mut rng,
        );
        self.spots = spots.expect("the name is free");
        let (start, mut waiting) = (self.clock.elapsed(), PLAYERS);
        while waiting > 0 {
            assert!(!self.engine.is_idle(), "the world ran out of spots");
            waiting -= self.tick(waiting);
        }
        self.clock.elapsed().saturating_sub(start)
    }
}

/// Generated land in a corner of each region. Whole regions would take 28 GB.
fn patchwork() -> Result<PathBuf> {
    let world = Suite::target_dir().join("bench-worlds/patchwork");
    if !world.exists() {
        let (draft, terrain) = (world.with_extension("draft"), DemoWorld::default().terrain());
        let folder = RegionFolder::new(draft.join("region"));
        for (x, z) in (-HALF..HALF).flat_map(|x| (-HALF..HALF).map(move |z| (32 * x, 32 * z))) {
            folder.write((0..25).map(|at| terrain.chunk(ChunkPos::new(x + at % 5, z + at / 5))))?;
        }
        fs::rename(draft, &world)?;
    }
    // The row is about the engine, not the disk.
    for file in fs::read_dir(world.join("region"))? {
        fs::read(file?.path())?;
    }
    Ok(world)
}

/// The calls outside the pulse, on an area as wide as the game allows.
fn unbounded(suite: &mut Suite) -> Result<()> {
    let mut engine = Engine::new(Site::without_files(Rule::default()))?;
    let area = Area::everywhere().ask_host(true);
    let [time] = suite.race([Contender::new(1, || {
        engine
            .add_area("all", area.clone(), Queues::default(), &mut rng())
            .expect("the name is free");
        engine.set_border(Rect::new((-20_000_003, -19_999_001), (20_000_501, 20_001_007)));
        engine.remove_area("all").expect("it was added");
        engine.set_border(None);
    })]);
    let name = "`add_area` and `set_border` on an unbounded area";
    suite.push(Row::cost(name, time, "a pulse's budget", BUDGET.into()).at_most(1.0));
    Ok(())
}
