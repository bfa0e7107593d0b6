//! The end of a verification: from a worker's report to the shared tables, the verdict cache and the backlog.

use std::ops::Range;

use rtp_backlog::{Ticket, Validity};
use rtp_curve::{ChunkPos, RegionPos};

use rtp_state::keys;
use rtp_state::verdicts::Change;
use rtp_survey::schedule::{Origin, Overtaken, Reading, Subject};
use rtp_survey::{ChunkVerdict, Listing, SourceError, Warning};

use super::Engine;
use crate::schedule::reading::{Found, Report};
use crate::schedule::timers::Timer;

impl Engine {
    pub(super) fn apply_report(&mut self, Report { region, found, retries }: Report) {
        let Some(sent) = self.in_progress.remove(&region) else { return };
        self.stats.retries += retries;
        let overtaken = self.cache.conclude(region);
        let known = self.tables.regions.get(&region).and_then(|info| info.version);
        let is_outdated = |found: &Found| found.listing.is_none() && known != Some(found.version);
        match found {
            Ok(found) if overtaken == Overtaken::ByEviction || is_outdated(&found) => {
                self.stats.overtaken += found.chunks.len() as u64;
            }
            Ok(Found { listing, absent, chunks, neighbours, .. }) => {
                self.note_neighbours(&neighbours);
                if let Some(listing) = listing
                    && self.catch_up(region, &listing)
                {
                    self.skip_absent(region, &listing, overtaken, absent);
                }
                let groups = sent.tickets.chunk_by(|a, b| a.chunk() == b.chunk());
                for (reading, tickets) in chunks.into_iter().zip(groups) {
                    let chunk = tickets[0].chunk();
                    self.stats.chunks_read += u64::from(matches!(reading, Reading::Judged(..)));
                    if !self.cache.stands(chunk, overtaken) {
                        self.stats.overtaken += 1;
                    } else if self.is_walk_overtaken(chunk, &reading, &sent.changed) {
                        self.stats.overtaken += 1;
                        self.draw_anew(tickets);
                    } else {
                        self.apply_reading(chunk, reading, tickets);
                    }
                }
            }
            Err(error) => self.fail(Subject::Region(region), &error, &sent.tickets),
        }
        self.backlog.check_in(sent.batch);
    }

    fn apply_reading(&mut self, chunk: ChunkPos, reading: Reading, tickets: &[Ticket]) {
        // The file was only read for an edge, and is of no use unless it agrees with the host.
        let is_hosts = self.cache.origin(chunk) == Some(Origin::Host);
        let (whole, walked, edges) = match reading {
            Reading::Failed(error) => return self.fail(Subject::Chunk(chunk), &error, tickets),
            Reading::Absent => {
                if !is_hosts {
                    self.learn(chunk, &ChunkVerdict::Ungenerated);
                }
                return tickets.iter().for_each(|ticket| self.leave_to_host(*ticket));
            }
            Reading::Judged(_, answer) if is_hosts => {
                let hosts = self.cache.verdict(chunk);
                if !hosts.is_some_and(|hosts| hosts == answer.whole || hosts == *answer.offered()) {
                    return tickets.iter().for_each(|ticket| self.leave_to_host(*ticket));
                }
                (answer.whole, answer.walked, answer.edges)
            }
            Reading::Unchanged(basis) => {
                let Some(verdict) = self.cache.confirm(chunk, basis) else { return };
                self.stats.cache_hits += 1;
                (verdict, None, Vec::new())
            }
            Reading::Judged(basis, answer) => {
                self.cache.store(chunk, &answer.whole, Origin::File(basis));
                if let Some(version) = answer.newer_version {
                    self.warn(Warning::newer(chunk, version));
                }
                (answer.whole, answer.walked, answer.edges)
            }
        };
        if whole != ChunkVerdict::Ungenerated && !self.requests.is_awaited(chunk) {
            self.requests.answered(chunk, self.now);
        }
        self.learn(chunk, &whole);
        for ticket in tickets {
            self.resolve(*ticket, walked.as_ref().unwrap_or(&whole), &edges);
        }
    }

    /// Tells every area what was found on all of a chunk's columns.
    pub(super) fn learn(&mut self, chunk: ChunkPos, whole: &ChunkVerdict) {
        let Some(key) = keys::key(chunk) else { return };
        let is_bad = match whole {
            ChunkVerdict::Safe(_) => return,
            ChunkVerdict::Refused(_) => true,
            ChunkVerdict::Ungenerated => false,
        };
        if is_bad { &mut self.tables.bad } else { &mut self.tables.unknown }.insert(key);
        let areas = self.areas.iter_mut().filter(|area| is_bad || !area.plan.asks_host);
        areas.for_each(|area| area.set_covered(key, true));
    }

    /// Gives up on what cannot be read. The worker has tried again where that could help.
    fn fail(&mut self, subject: Subject, error: &SourceError, tickets: &[Ticket]) {
        self.warn(Warning::unreadable(subject, error));
        let mut areas: Vec<_> = tickets.iter().filter_map(|ticket| self.area_of(*ticket)).collect();
        areas.sort_unstable();
        areas.dedup();
        areas.into_iter().for_each(|at| self.areas[at].tally.unreadable += 1);
        // A damaged chunk comes back when it is rewritten. Nothing would show that for a file that stays shut.
        let retry_later = error.is_transient() || matches!(subject, Subject::Region(_));
        self.set_aside(subject, tickets, retry_later);
    }

    pub(super) fn set_aside(&mut self, subject: Subject, tickets: &[Ticket], retry_later: bool) {
        let keys = match subject {
            Subject::Region(region) => keys::region_keys(region),
            Subject::Chunk(chunk) => keys::key(chunk).map_or(0..0, |key| key..key + 1),
        };
        self.tables.unreadable.insert_range(keys.clone());
        self.areas.iter_mut().for_each(|area| _ = area.cover(keys.clone()));
        for ticket in tickets {
            self.backlog.invalidate(*ticket);
        }
        if retry_later {
            self.timers.set(Timer::Retry(subject), self.now.saturating_add(self.request_timeout));
        }
    }

    /// Takes in a region's listing: drops what a rewrite has outdated, and skips the absent chunks.
    pub(super) fn compare(&mut self, region: RegionPos, listing: &Listing, overtaken: Overtaken) {
        if self.catch_up(region, listing) {
            self.skip_absent(region, listing, overtaken, None);
        }
    }

    /// Returns whether the listing may have absent chunks that are not known yet.
    fn catch_up(&mut self, region: RegionPos, listing: &Listing) -> bool {
        let info = self.tables.regions.entry(region).or_default();
        let old = info.version.replace(listing.version());
        let listed = std::mem::replace(&mut info.listed, true);
        match listing.version().since(old) {
            Change::None if listed => return false,
            Change::None => {}
            _ if old.is_none() => {}
            change => self.drop_outdated(region, listing, change),
        }
        !listing.is_full()
    }

    /// `found` are the keys that the listing lacks, if a worker has found them.
    fn skip_absent(
        &mut self,
        region: RegionPos,
        listing: &Listing,
        overtaken: Overtaken,
        found: Option<Vec<Range<u64>>>,
    ) {
        let absent = |chunk| {
            listing.stamp(chunk).is_none()
                && self.cache.stands(chunk, overtaken)
                && self.cache.origin(chunk) != Some(Origin::Host)
        };
        let found = found.filter(|_| overtaken == Overtaken::No && !self.cache.has_hosts(region));
        for run in found.unwrap_or_else(|| keys::runs_where(region, absent)) {
            self.tables.unknown.insert_range(run.clone());
            let areas = self.areas.iter_mut().filter(|area| !area.plan.asks_host);
            areas.for_each(|area| area.skip_absent(run.clone()));
        }
    }

    /// Only a cached verdict that is sure to hold, or the host's own, survives a rewrite.
    fn drop_outdated(&mut self, region: RegionPos, listing: &Listing, change: Change) {
        let was_judged: Vec<_> =
            region.chunks().map(|at| self.cache.origin(at).is_some()).collect();
        self.cache.catch_up(region, listing, change);
        self.neighbours_rewritten(region, listing, change);
        let outdated = |chunk: ChunkPos| match self.cache.origin(chunk) {
            Some(Origin::Host) => false,
            Some(Origin::File(basis)) => !basis.is_sure(),
            None if was_judged[chunk.slot()] => true,
            None => keys::key(chunk).is_some_and(|key| !self.tables.unsaved.contains(key)),
        };
        let outdated: Vec<bool> = region.chunks().map(outdated).collect();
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
            let still_absent = listing.stamp(chunk).is_none() && self.tables.unknown.contains(key);
            if !still_absent && (self.tables.forget(key) || was_judged[chunk.slot()]) {
                self.refresh(chunk);
            }
        }
    }
}
