//! A batch on its way to the workers and back.

use std::ops::Range;

use hashbrown::HashSet;
use rtp_backlog::Ticket;
use rtp_curve::{ChunkPos, RegionPos};
use rtp_state::keys;
use rtp_survey::SourceError;
use rtp_survey::schedule::{Batch, Job, Readings, Worker};

use crate::schedule::slice::RightOfWay;

/// The engine's job for the pool.
#[derive(Debug)]
pub(crate) struct ReadBatch {
    pub(crate) batch: Batch,
    /// The engine does not know yet which chunks the region lacks.
    pub(crate) list_absent: bool,
    pub(crate) right_of_way: RightOfWay,
}

#[derive(Debug)]
pub(crate) struct Report {
    pub(crate) region: RegionPos,
    pub(crate) readings: Result<Readings, SourceError>,
    pub(crate) retries: u64,
    /// The keys of the absent chunks, if they were asked for. Finding them would take long for a pulse.
    pub(crate) absent: Option<Vec<Range<u64>>>,
}

impl Job for ReadBatch {
    type Report = Report;

    fn run(self, worker: &mut Worker) -> Report {
        self.right_of_way.give();
        let (region, readings) = (self.batch.region, worker.run_ahead(&self.batch));
        let listing = readings.as_ref().ok().map(|readings| &readings.listing);
        let absent = listing
            .filter(|listing| self.list_absent && !listing.is_full())
            .map(|listing| keys::runs_where(region, |chunk| listing.stamp(chunk).is_none()));
        Report { region, readings, retries: worker.take_retries(), absent }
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
