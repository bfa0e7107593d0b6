//! The start of a verification: from a batch of the backlog to a job for the workers.

use arrayvec::ArrayVec;
use hashbrown::HashSet;
use rtp_backlog::Ticket;
use rtp_curve::{ChunkPos, Key};
use rtp_landing::Columns;
use rtp_state::keys::{self, CURVE};
use rtp_survey::ChunkVerdict;
use rtp_survey::schedule::Batch;

use super::Engine;
use crate::host::clock::Clock;
use crate::host::stats::Pulse;
use crate::schedule::reading::{InProgress, ReadBatch};
use crate::schedule::slice::Slice;

/// Batches go to the workers in groups of about this many chunks, since waking a worker for each one would
/// take longer than making it.
const GROUP: usize = 16;

impl Engine {
    /// Hands the batches of the oldest unverified entries to the workers, until the time is up.
    pub(super) fn dispatch<C: Clock + ?Sized>(&mut self, slice: &Slice<'_, C>, pulse: &mut Pulse) {
        // Each batch has a chunk, so a group has room for all of its batches.
        let (mut group, mut chunks) = (ArrayVec::new(), 0);
        // A step is one batch, since each may have a page of the cache to clear.
        slice.repeat(|| {
            let has_room = self.in_progress.len() < self.most_in_progress;
            let Some(batch) = has_room.then(|| self.backlog.check_out()).flatten() else {
                return false;
            };
            chunks += batch.tickets().len();
            group.extend(self.prepare(batch));
            if chunks >= GROUP {
                self.submit(&mut group, pulse);
                chunks = 0;
            }
            true
        });
        self.submit(&mut group, pulse);
    }

    fn submit(&mut self, group: &mut ArrayVec<ReadBatch, GROUP>, pulse: &mut Pulse) {
        self.stats.batches += group.len() as u64;
        pulse.batches += group.len();
        for job in group.drain(..) {
            pulse.dispatched.get_or_insert(job.batch.region);
            self.pool.submit(job);
        }
    }

    /// Returns `None` if no entry needs the file.
    fn prepare(&mut self, batch: rtp_backlog::Batch) -> Option<ReadBatch> {
        let region = batch.region();
        let mut tickets = batch.tickets().to_vec();
        tickets.retain(|ticket| self.needs_file(*ticket));
        if tickets.is_empty() {
            self.backlog.check_in(batch);
            return None;
        }
        tickets.sort_unstable_by_key(|ticket| ticket.chunk().slot());
        self.cache.begin(region, tickets.len());
        let walking = self.walking(region);
        let tasks = tickets
            .chunk_by(|a, b| a.chunk() == b.chunk())
            .map(|same| self.cache.task(same[0].chunk(), self.edges(same), walking.is_some()))
            .collect();
        let info = self.tables.regions.get(&region).copied().unwrap_or_default();
        let upcoming = if info.listed { Vec::new() } else { self.upcoming(tickets[0]) };
        self.in_progress.insert(region, InProgress { batch, tickets, changed: HashSet::new() });
        let batch = Batch { region, version: info.version, tasks, column: None, walking };
        Some(ReadBatch {
            batch,
            list_absent: !info.listed,
            upcoming,
            right_of_way: self.right_of_way.clone(),
        })
    }

    /// The chunks in an entry's region that its area can give, if it is going to try them all.
    fn upcoming(&self, ticket: Ticket) -> Vec<ChunkPos> {
        let mut chunks = Vec::new();
        if let Some(area) = self.area_of(ticket).map(|at| &self.areas[at])
            && area.reads_all()
        {
            area.plan.zone(self.site.mask()).for_each_run(ticket.chunk().region(), |run| {
                let open = run.filter(|key| !self.tables.blocks(*key, false));
                chunks.extend(open.filter_map(|key| CURVE.chunk(Key::new(key))));
            });
        }
        chunks
    }

    /// Decides an entry at once if the file has nothing to add.
    fn needs_file(&mut self, ticket: Ticket) -> bool {
        let chunk = ticket.chunk();
        let (Some(at), Some(key)) = (self.area_of(ticket), keys::key(chunk)) else { return false };
        let (tables, tally) = (&mut self.tables, &mut self.areas[at].tally);
        if tables.blocks(key, true) {
            tally.given += u64::from(tables.given.contains(key));
            tally.known_bad += u64::from(tables.bad.contains(key));
            self.backlog.invalidate(ticket);
            return false;
        }
        if self.hosts_verdict(chunk).is_some_and(|verdict| self.resolve(ticket, &verdict, &[])) {
            self.stats.cache_hits += 1;
            return false;
        }
        let tables = &self.tables;
        let on_disk = tables.regions.contains_key(&chunk.region())
            && !tables.unsaved.contains(key)
            && !tables.unknown.contains(key);
        if !on_disk {
            self.leave_to_host(ticket);
        }
        on_disk
    }

    /// The columns that are left of the entries' chunk, for each whose area does not hold all of it.
    pub(super) fn edges(&self, tickets: &[Ticket]) -> Vec<Columns> {
        let columns = |ticket: &Ticket| {
            Some(
                self.areas[self.area_of(*ticket)?]
                    .plan
                    .zone(self.site.mask())
                    .columns(ticket.chunk()),
            )
        };
        tickets.iter().filter_map(columns).filter(|columns| *columns != Columns::ALL).collect()
    }

    /// Decides an entry with its chunk's verdict, and those on the columns inside edges. Returns false, and
    /// leaves it unverified, if it needs columns that were not judged.
    pub(super) fn resolve(
        &mut self,
        ticket: Ticket,
        whole: &ChunkVerdict,
        edges: &[(Columns, ChunkVerdict)],
    ) -> bool {
        let Some(at) = self.area_of(ticket) else { return true };
        let area = &mut self.areas[at];
        let zone = area.plan.zone(self.site.mask());
        let verdict = match whole {
            ChunkVerdict::Safe(spot) if !zone.allows(spot.pos().column()) => {
                let columns = zone.columns(ticket.chunk());
                if columns.is_empty() {
                    area.tally.outside += u64::from(self.backlog.invalidate(ticket));
                    return true;
                }
                let Some((_, verdict)) = edges.iter().find(|edge| edge.0 == columns) else {
                    return false;
                };
                verdict
            }
            _ => whole,
        };
        match verdict {
            ChunkVerdict::Safe(spot) => _ = self.backlog.validate(ticket, spot.clone()),
            ChunkVerdict::Refused(refusal) => {
                if self.backlog.invalidate(ticket) {
                    area.tally.refuse(refusal.cause, 1);
                }
                self.note_refusal(ticket.chunk(), refusal.cause);
            }
            ChunkVerdict::Ungenerated => {
                area.tally.unfinished += 1;
                self.leave_to_host(ticket);
            }
        }
        true
    }

    /// The file cannot tell about this entry: ask the host if its area does, else skip it.
    pub(super) fn leave_to_host(&mut self, ticket: Ticket) {
        if !self.area_of(ticket).is_some_and(|at| self.areas[at].plan.asks_host) {
            self.backlog.invalidate(ticket);
        } else if self.backlog.defer(ticket) {
            self.requests.add(ticket);
        }
    }

    /// The next chunk that an area with [`Area::ask_host`](crate::Area::ask_host) waits for.
    ///
    /// Generate or load it, then pass it to [`judge`](Self::judge) or report it [`saved`](Self::saved). Requests
    /// come in the order in which their spots will be given out. Spots keep that order, so the area waits until then, or until the [timeout](crate::EngineBuilder::request_timeout).
    pub fn next_request(&mut self) -> Option<ChunkPos> {
        loop {
            let chunk = self.requests.next(&self.backlog)?;
            self.drop_outside(chunk);
            if !self.tickets_at(chunk).is_empty() {
                self.requests.start_clock(chunk, self.now);
                return Some(chunk);
            }
            self.requests.stop_awaiting(chunk);
        }
    }

    /// Drops a chunk's entries in the areas that have lost all its columns since they drew it.
    fn drop_outside(&mut self, chunk: ChunkPos) {
        for ticket in self.tickets_at(chunk) {
            let Some(area) = self.area_of(ticket).map(|at| &mut self.areas[at]) else { continue };
            if area.plan.zone(self.site.mask()).columns(chunk).is_empty() {
                area.tally.outside += u64::from(self.backlog.invalidate(ticket));
            }
        }
    }
}
