//! The end of a verification: from a worker's report to the ledger, the survey cache and the backlog.

use rtp_backlog::{Ticket, Validity};
use rtp_curve::{ChunkPos, RegionPos};

use super::Engine;
use super::pool::Report;
use super::survey::{Origin, Overtaken};
use super::timers::Timer;
use crate::error::Subject;
use crate::source::Change;
use crate::worker::{Reading, Readings, TRIES};
use crate::{Finding, Listing, SourceError, Warning, keys};

impl Engine {
    pub(super) fn settle(&mut self, (region, body): Report) {
        let Some(flight) = self.flights.remove(&region) else { return };
        let overtaken = self.survey.conclude(flight.seen);
        match body {
            Ok(readings) if overtaken == Overtaken::ByEviction => {
                self.stats.overtaken += readings.chunks.len() as u64;
            }
            Ok(Readings { listing, chunks }) => {
                self.failures.remove(&Subject::Region(region));
                self.compare(region, &listing, overtaken);
                let groups = flight.tickets.chunk_by(|a, b| a.chunk() == b.chunk());
                for (reading, tickets) in chunks.into_iter().zip(groups) {
                    let chunk = tickets[0].chunk();
                    self.stats.chunks_read += u64::from(matches!(reading, Reading::Judged(..)));
                    if self.survey.stands(chunk, overtaken) {
                        self.settle_chunk(chunk, reading, tickets);
                    } else {
                        self.stats.overtaken += 1;
                    }
                }
            }
            Err(error) => self.fail(Subject::Region(region), &error, &flight.tickets),
        }
        self.backlog.check_in(flight.batch);
    }

    fn settle_chunk(&mut self, chunk: ChunkPos, reading: Reading, tickets: &[Ticket]) {
        // The file was only read for an edge, and is of no use unless it agrees with the host.
        let is_hosts = self.survey.origin(chunk) == Some(Origin::Host);
        let (whole, edges) = match reading {
            Reading::Failed(error) => return self.fail(Subject::Chunk(chunk), &error, tickets),
            Reading::NotReached => return,
            Reading::Absent => {
                if !is_hosts {
                    self.learn(chunk, &Finding::Ungenerated);
                }
                return tickets.iter().for_each(|ticket| self.leave_to_host(*ticket));
            }
            Reading::Judged(_, answer) if is_hosts => {
                if self.survey.finding(chunk).as_ref() != Some(&answer.whole) {
                    return tickets.iter().for_each(|ticket| self.leave_to_host(*ticket));
                }
                (answer.whole, answer.edges)
            }
            Reading::Unchanged => {
                let Some(finding) = self.survey.finding(chunk) else { return };
                self.stats.cache_hits += 1;
                (finding, Vec::new())
            }
            Reading::Judged(stamp, answer) => {
                self.survey.store(chunk, &answer.whole, Origin::File(stamp));
                if let Some(version) = answer.newer_version {
                    self.warn(Warning::newer(chunk, version));
                }
                (answer.whole, answer.edges)
            }
        };
        self.failures.remove(&Subject::Chunk(chunk));
        if whole != Finding::Ungenerated && !self.awaited.contains(&chunk) {
            self.timers.cancel(Timer::Request(chunk));
        }
        self.learn(chunk, &whole);
        for ticket in tickets {
            self.resolve(*ticket, &whole, &edges);
        }
    }

    /// Tells every area what was found on all of a chunk's columns.
    pub(super) fn learn(&mut self, chunk: ChunkPos, whole: &Finding) {
        let Some(key) = keys::key(chunk) else { return };
        let is_bad = match whole {
            Finding::Safe(_) => return,
            Finding::Refused(_) => true,
            Finding::Ungenerated => false,
        };
        if is_bad { &mut self.ledger.bad } else { &mut self.ledger.unknown }.insert(key);
        let lanes = self.lanes.iter_mut().filter(|lane| is_bad || !lane.area.asks_host);
        lanes.for_each(|lane| lane.set_covered(key, true));
    }

    /// Leaves the entries for another try, or gives up on what cannot be read.
    fn fail(&mut self, subject: Subject, error: &SourceError, tickets: &[Ticket]) {
        if error.is_transient() {
            let failures = self.failures.entry(subject).or_default();
            *failures += 1;
            if *failures < TRIES {
                self.stats.retries += 1;
                return;
            }
        }
        self.failures.remove(&subject);
        self.warn(Warning::unreadable(subject, error));
        let mut lanes: Vec<_> = tickets.iter().filter_map(|ticket| self.lane_of(*ticket)).collect();
        lanes.sort_unstable();
        lanes.dedup();
        lanes.into_iter().for_each(|at| self.lanes[at].tally.unreadable += 1);
        // A damaged chunk comes back when it is rewritten. Nothing would show that for a file that stays shut.
        let rests = error.is_transient() || matches!(subject, Subject::Region(_));
        self.set_aside(subject, tickets, rests);
    }

    pub(super) fn set_aside(&mut self, subject: Subject, tickets: &[Ticket], rests: bool) {
        let keys = match subject {
            Subject::Region(region) => keys::region_keys(region),
            Subject::Chunk(chunk) => keys::key(chunk).map_or(0..0, |key| key..key + 1),
        };
        self.ledger.unreadable.insert_range(keys.clone());
        self.lanes.iter_mut().for_each(|lane| lane.cover(keys.clone()));
        for ticket in tickets {
            self.backlog.invalidate(*ticket);
        }
        if rests {
            self.timers.set(Timer::Rest(subject), self.now.saturating_add(self.patience));
        }
    }

    /// Takes in a region's listing: drops what a rewrite has outdated, and skips the absent chunks.
    fn compare(&mut self, region: RegionPos, listing: &Listing, overtaken: Overtaken) {
        let record = self.ledger.regions.entry(region).or_default();
        let change = record.version.replace(listing.version).map(|old| listing.version.since(old));
        let listed = std::mem::replace(&mut record.listed, true);
        match change {
            Some(Change::None) if listed => return,
            Some(Change::None) | None => {}
            Some(change) => self.drop_outdated(region, listing, change),
        }
        let absent = |chunk| {
            listing.stamp(chunk).is_none()
                && self.survey.stands(chunk, overtaken)
                && self.survey.origin(chunk) != Some(Origin::Host)
        };
        for run in keys::runs_where(region, absent) {
            self.ledger.unknown.insert_range(run.clone());
            let lanes = self.lanes.iter_mut().filter(|lane| !lane.area.asks_host);
            lanes.for_each(|lane| lane.skip_absent(run.clone()));
        }
    }

    /// Only a cached verdict with the chunk's present stamp, or the host's own, survives a rewrite.
    fn drop_outdated(&mut self, region: RegionPos, listing: &Listing, change: Change) {
        let outdated: Vec<bool> = region
            .chunks()
            .map(|chunk| match self.survey.origin(chunk) {
                Some(Origin::Host) => false,
                Some(Origin::File(stamp)) => {
                    change == Change::Unstamped || listing.stamp(chunk) != Some(stamp)
                }
                None => keys::key(chunk).is_some_and(|key| !self.ledger.unsaved.contains(key)),
            })
            .collect();
        let is_outdated = |chunk: ChunkPos| chunk.region() == region && outdated[chunk.slot()];
        self.withdraw(|_, spot| is_outdated(spot.chunk()));
        let validated = |ticket: &Ticket| {
            matches!(self.backlog.validity(*ticket), Some(Validity::Validated(_)))
        };
        let tickets = self.backlog.tickets_in(region).filter(|ticket| is_outdated(ticket.chunk()));
        for ticket in tickets.filter(validated).collect::<Vec<_>>() {
            self.backlog.reopen(ticket);
        }
        for chunk in region.chunks().filter(|chunk| is_outdated(*chunk)) {
            let Some(key) = keys::key(chunk) else { continue };
            let was_judged = self.survey.origin(chunk).is_some();
            self.survey.forget(chunk);
            let still_absent = listing.stamp(chunk).is_none() && self.ledger.unknown.contains(key);
            if !still_absent && (self.ledger.forget(key) || was_judged) {
                self.refresh(chunk);
            }
        }
    }
}
