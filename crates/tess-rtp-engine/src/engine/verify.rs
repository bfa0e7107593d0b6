//! The start of a verification: from a batch of the backlog to a job for the workers.

use rtp_backlog::{Batch, Ticket};
use rtp_curve::{ChunkPos, RegionPos};
use rtp_landing::Columns;
use tess_storage::DirtyObservation;

use super::Engine;
use super::survey::Origin;
use super::timers::Timer;
use crate::worker::{Job, Task};
use crate::{Finding, keys};

/// A batch that is with the workers.
#[derive(Debug)]
pub(super) struct Flight {
    pub(super) batch: Batch,
    /// The entries that the job is for, sorted by chunk as its tasks are.
    pub(super) tickets: Vec<Ticket>,
    /// The page as it was before any byte was read.
    pub(super) seen: Option<DirtyObservation>,
}

impl Engine {
    /// Enough that a worker finds its next batch waiting.
    pub(crate) const FLIGHTS_PER_THREAD: usize = 4;

    /// Takes the batch of the oldest unverified entry. Returns true if that needed no file, so that the pulse
    /// may try another.
    pub(super) fn dispatch(&mut self, dispatched: &mut Option<RegionPos>) -> bool {
        if dispatched.is_some() || self.flights.len() >= self.most_flights {
            return false;
        }
        let Some(batch) = self.backlog.check_out() else { return false };
        let region = batch.region();
        let mut tickets = batch.tickets().to_vec();
        tickets.retain(|ticket| self.needs_file(*ticket));
        if tickets.is_empty() {
            self.backlog.check_in(batch);
            return true;
        }
        tickets.sort_unstable_by_key(|ticket| ticket.chunk().slot());
        self.survey.admit(region, self.flights.keys().copied());
        let tasks =
            tickets.chunk_by(|a, b| a.chunk() == b.chunk()).map(|same| self.task(same)).collect();
        let version = self.ledger.regions.get(&region).and_then(|record| record.version);
        self.flights.insert(region, Flight { batch, tickets, seen: self.survey.observe(region) });
        self.pool.submit(Job { region, version, tasks });
        self.stats.batches += 1;
        *dispatched = Some(region);
        false
    }

    /// Settles an entry on the spot if the file has nothing to add.
    fn needs_file(&mut self, ticket: Ticket) -> bool {
        let chunk = ticket.chunk();
        let (Some(at), Some(key)) = (self.lane_of(ticket), keys::key(chunk)) else { return false };
        let (ledger, tally) = (&mut self.ledger, &mut self.lanes[at].tally);
        if ledger.blocks(key, true) {
            tally.given += u64::from(ledger.given.contains(key));
            tally.known_bad += u64::from(ledger.bad.contains(key));
            self.backlog.invalidate(ticket);
            return false;
        }
        if self.survey.origin(chunk) == Some(Origin::Host)
            && self.survey.finding(chunk).is_some_and(|finding| self.resolve(ticket, &finding, &[]))
        {
            self.stats.cache_hits += 1;
            return false;
        }
        let ledger = &self.ledger;
        let on_disk = ledger.regions.contains_key(&chunk.region())
            && !ledger.unsaved.contains(key)
            && !ledger.unknown.contains(key);
        if !on_disk {
            self.leave_to_host(ticket);
        }
        on_disk
    }

    /// The task for the entries of one chunk.
    fn task(&self, tickets: &[Ticket]) -> Task {
        let chunk = tickets[0].chunk();
        let edges = self.edges(tickets);
        let would_do =
            |finding: Finding| edges.iter().all(|columns| finding.holds_within(*columns));
        let cached = match self.survey.origin(chunk) {
            Some(Origin::File(stamp)) if self.survey.finding(chunk).is_some_and(would_do) => {
                Some(stamp)
            }
            _ => None,
        };
        Task { chunk, cached, edges }
    }

    /// The columns that are left of the entries' chunk, for each whose area does not hold all of it.
    pub(super) fn edges(&self, tickets: &[Ticket]) -> Vec<Columns> {
        let columns = |ticket: &Ticket| {
            Some(
                self.lanes[self.lane_of(*ticket)?]
                    .area
                    .zone(&self.site.fence)
                    .columns(ticket.chunk()),
            )
        };
        tickets.iter().filter_map(columns).filter(|columns| *columns != Columns::ALL).collect()
    }

    /// Settles an entry with its chunk's finding, and those on the columns inside edges. Returns false, and
    /// leaves it unverified, if it needs columns that were not judged.
    pub(super) fn resolve(
        &mut self,
        ticket: Ticket,
        whole: &Finding,
        edges: &[(Columns, Finding)],
    ) -> bool {
        let Some(at) = self.lane_of(ticket) else { return true };
        let lane = &mut self.lanes[at];
        let zone = lane.area.zone(&self.site.fence);
        let finding = match whole {
            Finding::Safe(spot) if !zone.allows(spot.pos.column()) => {
                let columns = zone.columns(ticket.chunk());
                if columns.is_empty() {
                    lane.tally.outside += u64::from(self.backlog.invalidate(ticket));
                    return true;
                }
                let Some((_, finding)) = edges.iter().find(|edge| edge.0 == columns) else {
                    return false;
                };
                finding
            }
            _ => whole,
        };
        match finding {
            Finding::Safe(spot) => _ = self.backlog.validate(ticket, spot.clone()),
            Finding::Refused(refusal) => {
                if self.backlog.invalidate(ticket) {
                    lane.tally.refuse(refusal.cause, 1);
                }
            }
            Finding::Ungenerated => {
                lane.tally.unfinished += 1;
                self.leave_to_host(ticket);
            }
        }
        true
    }

    /// The file cannot tell about this entry: ask the host if its area does, else skip it.
    pub(super) fn leave_to_host(&mut self, ticket: Ticket) {
        let chunk = ticket.chunk();
        if !self.lane_of(ticket).is_some_and(|at| self.lanes[at].area.asks_host) {
            self.backlog.invalidate(ticket);
        } else if self.backlog.defer(ticket) && self.awaited.insert(chunk) {
            self.requests.push_back(chunk);
        }
    }

    /// The next chunk that an area with [`Area::ask_host`](crate::Area::ask_host) waits for.
    ///
    /// Generate or load it, then pass it to [`judge`](Self::judge) or report it [`saved`](Self::saved). Spots
    /// keep their order, so the area waits until then, or until the engine's patience runs out.
    pub fn next_request(&mut self) -> Option<ChunkPos> {
        while let Some(chunk) = self.requests.pop_front() {
            self.drop_outside(chunk);
            if self.tickets_at(chunk).is_empty() {
                self.awaited.remove(&chunk);
                continue;
            }
            // Asking again, after a save that did not help, wins no more time.
            if !self.timers.is_set(Timer::Request(chunk)) {
                self.timers.set(Timer::Request(chunk), self.now.saturating_add(self.patience));
            }
            return Some(chunk);
        }
        None
    }

    /// Drops a chunk's entries in the areas that have lost all its columns since they drew it.
    fn drop_outside(&mut self, chunk: ChunkPos) {
        for ticket in self.tickets_at(chunk) {
            let Some(lane) = self.lane_of(ticket).map(|at| &mut self.lanes[at]) else { continue };
            if lane.area.zone(&self.site.fence).columns(chunk).is_empty() {
                lane.tally.outside += u64::from(self.backlog.invalidate(ticket));
            }
        }
    }
}
