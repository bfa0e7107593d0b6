//! A batch on its way to the workers and back.

use hashbrown::HashSet;
use rtp_backlog::Ticket;
use rtp_curve::{ChunkPos, RegionPos};
use rtp_survey::SourceError;
use rtp_survey::internal::{Batch, Job, Observation, Readings, Worker};

/// The engine's job for the pool.
#[derive(Debug)]
pub(crate) struct ReadBatch(pub(crate) Batch);

#[derive(Debug)]
pub(crate) struct Report {
    pub(crate) region: RegionPos,
    pub(crate) readings: Result<Readings, SourceError>,
    pub(crate) retries: u64,
}

impl Job for ReadBatch {
    type Report = Report;

    fn run(self, worker: &mut Worker) -> Report {
        let readings = worker.run(&self.0);
        Report { region: self.0.region, readings, retries: worker.take_retries() }
    }
}

/// What the engine keeps while a batch is with the workers.
#[derive(Debug)]
pub(crate) struct InProgress {
    pub(crate) batch: rtp_backlog::Batch,
    /// The entries that the job is for, sorted by chunk as its tasks are.
    pub(crate) tickets: Vec<Ticket>,
    /// The region's page of the cache, as it was before any byte was read.
    pub(crate) seen: Option<Observation>,
    /// The chunks within reach of its walks that have changed since.
    pub(crate) changed: HashSet<ChunkPos>,
}
