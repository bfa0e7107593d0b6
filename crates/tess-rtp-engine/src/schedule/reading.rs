//! A batch on its way to the workers and back.

use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashSet;
use rtp_backlog::Ticket;
use rtp_curve::{ChunkPos, RegionPos};
use rtp_state::keys;
use rtp_state::verdicts::Version;
use rtp_survey::schedule::{Batch, Job, Reading, Readings, Worker};
use rtp_survey::{Listing, SourceError};

use crate::schedule::slice::RightOfWay;

/// The engine's job for the pool.
#[derive(Debug)]
pub(crate) struct ReadBatch {
    pub(crate) batch: Batch,
    /// The engine does not know yet which chunks the region lacks.
    pub(crate) list_absent: bool,
    /// The region's chunks that are sure to be asked for, now or later.
    pub(crate) upcoming: Vec<ChunkPos>,
    pub(crate) right_of_way: RightOfWay,
}

#[derive(Debug)]
pub(crate) struct Report {
    pub(crate) region: RegionPos,
    pub(crate) found: Result<Found, SourceError>,
    pub(crate) retries: u64,
}

/// A worker's [`Readings`], as the pulse needs them.
#[derive(Debug)]
pub(crate) struct Found {
    pub(crate) version: Version,
    /// `None` if the engine knew this version, so that the pulse need neither look at it nor free it.
    pub(crate) listing: Option<Arc<Listing>>,
    /// The keys of the absent chunks, if they were asked for. Finding them would take long for a pulse.
    pub(crate) absent: Option<Vec<Range<u64>>>,
    pub(crate) chunks: Vec<Reading>,
    pub(crate) neighbours: Vec<(RegionPos, Version)>,
}

impl Job for ReadBatch {
    type Report = Report;

    fn run(self, worker: &mut Worker) -> Report {
        self.right_of_way.give();
        let region = self.batch.region;
        let readings = worker.run_ahead(&self.batch, &self.upcoming);
        let found = readings.map(|Readings { listing, chunks, neighbours }| {
            let absent = (self.list_absent && !listing.is_full())
                .then(|| keys::runs_where(region, |chunk| listing.stamp(chunk).is_none()));
            let version = listing.version();
            let is_news = self.list_absent || self.batch.version != Some(version);
            Found { version, listing: is_news.then_some(listing), absent, chunks, neighbours }
        });
        Report { region, found, retries: worker.take_retries() }
    }
}

/// What the engine keeps while a batch is with the workers.
#[derive(Debug)]
pub(crate) struct InProgress {
    pub(crate) batch: rtp_backlog::Batch,
    /// The entries that the job is for, sorted by chunk as its tasks are.
    pub(crate) tickets: Vec<Ticket>,
    /// The chunks within reach of its walks that have changed since.
    pub(crate) changed: HashSet<ChunkPos>,
}
