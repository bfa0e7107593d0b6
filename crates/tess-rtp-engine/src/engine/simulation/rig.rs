//! An engine whose clock and workers the test moves by hand.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use rtp_survey::schedule::{Job, Pool, Worker};

use super::world::{Disk, Floor};
use crate::schedule::reading::{ReadBatch, Report};
use crate::{Approval, Area, ChunkPos, Engine, Pulse, Queues, Rule, Site, Spot, Spots};

pub(super) const TICK: Duration = Duration::from_millis(50);
pub(super) const TIMEOUT_TICKS: u32 = 20;

pub(super) struct Rig {
    pub(super) engine: Engine,
    pub(super) disk: Disk,
    /// The truth: the chunks as the host has them.
    pub(super) memory: BTreeMap<ChunkPos, Floor>,
    pub(super) rng: Pcg64,
    pub(super) now: Duration,
    /// Jobs not yet run, and reports not yet delivered.
    pub(super) jobs: Vec<ReadBatch>,
    pub(super) reports: Vec<Report>,
    worker: Worker,
    inbox: Receiver<ReadBatch>,
    outbox: Sender<std::thread::Result<Report>>,
}

impl Rig {
    /// An engine that judges each chunk alone.
    pub(super) fn new(
        seed: u64,
        pages: usize,
        chunks: impl Iterator<Item = (ChunkPos, bool)>,
    ) -> Self {
        Self::with_rule(Rule::builder().way_out(0).build().unwrap(), seed, pages, chunks)
    }

    pub(super) fn with_rule(
        rule: Rule,
        seed: u64,
        pages: usize,
        chunks: impl Iterator<Item = (ChunkPos, bool)>,
    ) -> Self {
        let memory: BTreeMap<_, _> =
            chunks.map(|(pos, safe)| (pos, Floor { pos, version: 1, safe })).collect();
        let disk = Disk::default();
        disk.files().chunks.clone_from(&memory);
        let site = Site::new(disk.clone(), rule).threads(NonZeroUsize::MIN);
        let worker = Worker::new(Arc::new(disk.clone()), site.rule().clone());
        let options = Engine::builder(site).survey_budget(pages * Engine::SURVEY_PAGE_BYTES);
        let (pool, inbox, outbox) = Pool::without_threads();
        let engine = options.request_timeout(TIMEOUT_TICKS * TICK).build_with(pool).unwrap();
        let (rng, jobs, reports) = (Pcg64::seed_from_u64(seed), Vec::new(), Vec::new());
        Self {
            engine,
            disk,
            memory,
            rng,
            now: Duration::ZERO,
            jobs,
            reports,
            worker,
            inbox,
            outbox,
        }
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.rng.next_u32() as usize % bound
    }

    pub(super) fn add_area(&mut self, name: &str, area: Area, queues: Queues) -> Spots {
        self.engine.add_area(name, area, queues, &mut self.rng).unwrap()
    }

    /// One pulse, whose every job must be of one file.
    pub(super) fn pulse(
        &mut self,
        steps: u32,
        check: impl FnMut(&str, &Spot) -> Approval,
    ) -> Pulse {
        // Each look at the clock takes a microsecond, so the budget counts steps.
        let (now, looks) = (self.now, std::cell::Cell::new(0));
        let clock = || now + Duration::from_micros(looks.replace(looks.get() + 1));
        let pulse = self.engine.pulse_with(&clock, Duration::from_micros(steps.into()), check);
        self.now += TICK;
        let jobs: Vec<_> = self.inbox.try_iter().collect();
        assert_eq!(jobs.first().map(|job| job.batch.region), pulse.dispatched);
        assert_eq!(jobs.len(), pulse.batches);
        for ReadBatch { batch, .. } in &jobs {
            assert!(batch.tasks.iter().all(|task| task.chunk.region() == batch.region));
        }
        self.jobs.extend(jobs);
        pulse
    }

    pub(super) fn run_job(&mut self, at: usize) {
        let job = self.jobs.remove(at);
        self.reports.push(job.run(&mut self.worker));
    }

    pub(super) fn deliver(&mut self, at: usize) {
        self.outbox.send(Ok(self.reports.remove(at))).unwrap();
    }

    /// A pulse, with workers that finish before the next.
    pub(super) fn tick(&mut self) -> Pulse {
        let pulse = self.pulse(10_000, |_, _| Approval::Accept);
        self.finish_work();
        pulse
    }

    pub(super) fn finish_work(&mut self) {
        (0..self.jobs.len()).for_each(|_| self.run_job(0));
        (0..self.reports.len()).for_each(|_| self.deliver(0));
    }

    /// Ticks until the engine is idle, and takes every spot.
    pub(super) fn drain(&mut self, spots: &Spots) -> Vec<Spot> {
        let mut taken = Vec::new();
        for _ in 0..1000 {
            self.tick();
            taken.extend(std::iter::from_fn(|| spots.take()));
            if self.engine.is_idle() {
                return taken;
            }
        }
        panic!("the engine never went idle: {:?}", self.engine.stats());
    }

    /// Changes a chunk in memory, or generates it, and tells nobody.
    pub(super) fn change(&mut self, pos: ChunkPos, safe: bool) -> Floor {
        let floor = self.memory.entry(pos).or_insert(Floor { pos, version: 0, safe });
        *floor = Floor { pos, version: floor.version + 1, safe };
        *floor
    }

    pub(super) fn edit(&mut self, pos: ChunkPos, safe: bool) {
        self.change(pos, safe);
        self.engine.edited(pos);
    }

    pub(super) fn save(&mut self, pos: ChunkPos) {
        self.disk.files().chunks.insert(pos, self.memory[&pos]);
        self.engine.saved(pos);
    }

    /// Whether the spot is safe in the chunk as it is now, and was found on that very version.
    pub(super) fn is_current(&self, spot: &Spot) -> bool {
        let floor = self.memory[&spot.chunk()];
        floor.safe && spot.pos().y == floor.version % 1000 + 1
    }
}
