//! An engine with its defaults and one worker, pulsed like a server's, on a world of 4,096 region files.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{fs, iter, thread};

use anyhow::{Result, ensure};
use tess_rtp_benches::{Contender, Quantity, Row, Suite};
use tess_rtp_demo::{DemoWorld, RegionFolder};
use tess_rtp_engine::{
    Area, ChunkPos, Engine, Queues, Rect, Rule, Site, Spots, SystemClock, World,
};

use crate::setup::{BUDGET, rng};
use crate::sources::Checkers;

const TICK: Duration = Duration::from_millis(50);
/// Regions from the origin to the edge.
const HALF: i32 = 32;
const PLAYERS: usize = 500;
const EDITS_PER_TICK: usize = 20;

pub(crate) fn rows(suite: &mut Suite) -> Result<()> {
    let files = Site::anvil(&World::open(patchwork()?)?.dimension(None)?, Rule::default())?;
    let flat = Site::new(Checkers::new(HALF), Rule::default());
    for (site, name) in [(files, "files of 25 chunks"), (flat, "full regions in memory")] {
        let mut server = Server::start(site)?;
        let ticks = suite.pick(30, 200);
        // Long enough to have opened each file once.
        server.take_for(120);
        let rate = server.take_for(ticks);
        let row = Row::figure(format!("Spots a second, 4,096 {name}"), Quantity::count(rate));
        suite.push(row.at_least(1000.0));

        let wait = server.longest_wait_after_a_drain()?;
        let name = format!("Longest wait of {PLAYERS} players after a drain, 4,096 {name}");
        suite.push(
            Row::cost(name, wait.into(), "a second", Duration::from_secs(1).into()).at_most(1.0),
        );
        server.pulses.sort_unstable();
        let count = server.pulses.len();
        for (what, at) in [("99th-percentile", count * 99 / 100), ("Longest", count - 1)] {
            let name =
                format!("{what} of those {count} pulses, with {EDITS_PER_TICK} edits a tick");
            suite.push(Row::cost(name, server.pulses[at].into(), "its budget", BUDGET.into()));
        }
    }
    unbounded(suite)
}

struct Server {
    engine: Engine,
    spots: Spots,
    pulses: Vec<Duration>,
    /// The players edit the chunks that they landed in.
    landed: VecDeque<ChunkPos>,
}

impl Server {
    fn start(site: Site) -> Result<Self> {
        let mut engine = Engine::new(site.threads(NonZeroUsize::MIN))?;
        let spots = engine.add_area("all", Area::everywhere(), Queues::default(), &mut rng())?;
        Ok(Self { engine, spots, pulses: Vec::new(), landed: VecDeque::new() })
    }

    /// One tick, in which up to `wanted` spots are taken. Returns how many.
    fn tick(&mut self, wanted: usize) -> usize {
        let start = Instant::now();
        self.engine.pulse(&SystemClock, BUDGET);
        self.pulses.push(start.elapsed());
        for chunk in iter::from_fn(|| self.landed.pop_front()).take(EDITS_PER_TICK) {
            self.engine.edited(chunk);
            self.engine.saved(chunk);
        }
        let before = self.landed.len();
        self.landed
            .extend(iter::from_fn(|| self.spots.take()).take(wanted).map(|spot| spot.chunk()));
        thread::sleep(TICK.saturating_sub(start.elapsed()));
        self.landed.len() - before
    }

    /// The spots a second, while every one is taken at once.
    fn take_for(&mut self, ticks: u32) -> u64 {
        let start = Instant::now();
        let taken: usize = (0..ticks).map(|_| self.tick(usize::MAX)).sum();
        (taken as f64 / start.elapsed().as_secs_f64()) as u64
    }

    /// The area is added anew, so that all three queues are empty and the hot one is at its least.
    fn longest_wait_after_a_drain(&mut self) -> Result<Duration> {
        self.engine.remove_area("all")?;
        self.spots =
            self.engine.add_area("all", Area::everywhere(), Queues::default(), &mut rng())?;
        let (start, mut waiting) = (Instant::now(), PLAYERS);
        while waiting > 0 {
            ensure!(!self.engine.is_idle(), "the world ran out of spots");
            waiting -= self.tick(waiting);
        }
        Ok(start.elapsed())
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
        engine.add_area("all", area, Queues::default(), &mut rng()).expect("the name is free");
        engine.set_border(Rect::new((-20_000_003, -19_999_001), (20_000_501, 20_001_007)));
        engine.remove_area("all").expect("it was added");
        engine.set_border(None);
    })]);
    let name = "`add_area` and `set_border` on an unbounded area";
    suite.push(Row::cost(name, time, "a pulse's budget", BUDGET.into()).at_most(1.0));
    Ok(())
}
