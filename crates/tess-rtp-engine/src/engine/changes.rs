//! What the host reports: edits, saves, and a new border or exclusion.

use std::sync::Arc;

use rtp_backlog::{Ticket, Validity};
use rtp_curve::{ChunkPos, Figure, Rect, RegionPos};
use rtp_state::ChunkSet;
use rtp_state::keys;
use rtp_survey::Spot;
use rtp_survey::schedule::{Origin, Subject};
use rtp_survey::{SharedFigure, Zone};

use super::Engine;
use crate::schedule::timers::Timer;

impl Engine {
    /// Reports that blocks of a chunk have changed in memory. Once this returns, no spot can be taken that
    /// is in the chunk or whose way out crosses it. Its bytes on disk are not trusted until it is
    /// [`saved`](Self::saved), so until then it is a wall to the ways out that are looked for in the files.
    pub fn edited(&mut self, chunk: ChunkPos) {
        let Some(key) = keys::key(chunk) else { return };
        self.forget(chunk, key);
        self.tables.unsaved.insert(key);
        self.tables.unknown.insert(key);
        self.neighbour_edited(chunk);
        if self.requests.is_awaited(chunk) {
            // The entries that ask the host keep their places, and no entry keeps a verdict.
            self.tickets_at(chunk).into_iter().for_each(|ticket| self.leave_to_host(ticket));
        } else {
            self.drop_entries(chunk);
        }
        self.refresh(chunk);
    }

    /// Reports that a chunk's file holds every edit reported so far. Call it after the write has finished,
    /// and not at all if the chunk was edited again meanwhile. New chunks and new regions come in this way.
    pub fn saved(&mut self, chunk: ChunkPos) {
        let Some(key) = keys::key(chunk) else { return };
        self.discover(chunk.region());
        self.tables.unsaved.remove(key);
        self.neighbour_saved(chunk);
        if self.cache.origin(chunk) == Some(Origin::Host) && !self.requests.is_awaited(chunk) {
            // What was saved is what the host judged. An area whose edge leaves out that landing needs
            // the file, which may have been read too early, and so draws the chunk anew.
            for ticket in self.unverified_at(chunk) {
                self.backlog.invalidate(ticket);
            }
            return self.refresh(chunk);
        }
        self.forget(chunk, key);
        // The request's time runs on until there is a verdict, for the file may still lack the chunk.
        if self.requests.stop_awaiting(chunk) {
            for ticket in self.tickets_at(chunk) {
                self.backlog.reopen(ticket);
            }
        } else {
            self.drop_entries(chunk);
        }
        self.refresh(chunk);
    }

    /// Ends the host's [rejection](crate::Approval::Reject) of a chunk. Returns whether there was one.
    pub fn pardon(&mut self, chunk: ChunkPos) -> bool {
        self.timers.cancel(Timer::Rejection(chunk));
        let pardoned = keys::key(chunk).is_some_and(|key| self.tables.rejected.remove(key));
        self.refresh(chunk);
        pardoned
    }

    /// Moves the world border, as in [`Site::border`](crate::Site::border). Once this returns, no spot
    /// beyond it can be taken. It costs a pass over the regions for each area.
    pub fn set_border(&mut self, border: impl Into<Option<Rect>>) {
        let old = self.site.walking_border();
        self.site.mask_mut().set_border(border.into());
        self.wall_moved(old);
        self.apply_new_mask();
    }

    /// Adds a rectangle of columns in which nobody lands. Once this returns, no spot in it can be taken.
    pub fn exclude(&mut self, rect: Rect) {
        self.site.mask_mut().exclude([rect]);
        self.withdraw_outsiders();
    }

    /// Replaces all exclusions. It costs a pass over the regions for each area.
    pub fn set_exclusions(&mut self, rects: impl IntoIterator<Item = Rect>) {
        self.site.mask_mut().clear_exclusions();
        self.site.mask_mut().exclude(rects);
        self.apply_new_mask();
    }

    /// Replaces the figures of [`Site::keep_out`](crate::Site::keep_out). Once this returns, no spot in them
    /// can be taken. It costs a pass over the regions for each area.
    pub fn set_kept_out(
        &mut self,
        figures: impl IntoIterator<Item: Figure + Send + Sync + 'static>,
    ) {
        self.site.mask_mut().kept_out = shared(figures);
        self.apply_new_mask();
    }

    /// The same for the figures of [`Site::keep_within`](crate::Site::keep_within).
    pub fn set_kept_within(
        &mut self,
        figures: impl IntoIterator<Item: Figure + Send + Sync + 'static>,
    ) {
        self.site.mask_mut().within = shared(figures);
        self.apply_new_mask();
    }

    /// Reports chunks that others have given out, such as those of a shared [`Record`](crate::Record). Once
    /// this returns, no spot in them, or within an area's clearance of them, can be taken. It costs a pass
    /// over the set.
    pub fn mark_given(&mut self, chunks: &ChunkSet) {
        for area in &mut self.areas {
            let mut lost = Vec::new();
            area.withdraw(|spot| chunks.contains(spot.chunk()), &mut lost);
            area.tally.safe -= lost.len() as u64;
            area.tally.given += lost.len() as u64;
        }
        let new = |run| self.tables.given.good_runs_in(run);
        let new: Vec<_> = chunks.as_table().runs().flat_map(new).collect();
        new.iter().for_each(|run| _ = self.tables.given.insert_range(run.clone()));
        let mut too_near = Vec::new();
        self.areas.iter_mut().for_each(|area| area.note_others(&new, &mut too_near));
        self.take_back(too_near);
    }

    pub(super) fn expire(&mut self, timer: Timer) {
        match timer {
            Timer::Rejection(chunk) => _ = self.pardon(chunk),
            Timer::Retry(Subject::Chunk(chunk)) => {
                keys::key(chunk).map(|key| self.tables.unreadable.remove(key));
                self.refresh(chunk);
            }
            Timer::Retry(Subject::Region(region)) => {
                self.tables.unreadable.remove_range(keys::region_keys(region));
                self.refresh_region(region);
            }
        }
    }

    /// Drops every verdict on a chunk: cached, learned, queued, or still with a worker.
    pub(super) fn forget(&mut self, chunk: ChunkPos, key: u64) {
        self.cache.edit(chunk);
        self.tables.forget(key);
        self.timers.cancel(Timer::Retry(Subject::Chunk(chunk)));
        if self.tables.given.contains(key) {
            self.withdraw(|_, spot| spot.chunk() == chunk);
        }
    }

    /// A chunk that keeps changing would block the head for ever if it kept its place, so it is drawn anew.
    fn drop_entries(&mut self, chunk: ChunkPos) {
        for ticket in self.tickets_at(chunk) {
            self.backlog.invalidate(ticket);
        }
    }

    /// Skips a chunk that the host has not answered for in time.
    pub(super) fn give_up_request(&mut self, chunk: ChunkPos) {
        let unanswered = self.unverified_at(chunk);
        if !unanswered.is_empty() {
            self.set_aside(Subject::Chunk(chunk), &unanswered, true);
        }
    }

    fn unverified_at(&self, chunk: ChunkPos) -> Vec<Ticket> {
        let mut tickets = self.tickets_at(chunk);
        tickets.retain(|ticket| self.backlog.validity(*ticket) == Some(&Validity::Unverified));
        tickets
    }

    pub(super) fn discover(&mut self, region: RegionPos) {
        if !self.tables.regions.contains_key(&region) {
            self.tables.regions.insert(region, Default::default());
            self.refresh_region(region);
        }
    }

    /// Brings each area's table into line with the shared tables, for one chunk.
    pub(super) fn refresh(&mut self, chunk: ChunkPos) {
        let Some(key) = keys::key(chunk) else { return };
        let (exists, queued) =
            (self.tables.regions.contains_key(&chunk.region()), self.tickets_at(chunk));
        for area in &mut self.areas {
            let open = (exists || area.plan.asks_host)
                && area.plan.zone(self.site.mask()).reaches(Rect::cell(chunk.x, chunk.z))
                && !self.tables.blocks(key, area.plan.asks_host)
                && queued.iter().all(|ticket| ticket.area() != area.id);
            area.set_covered(key, !open);
        }
    }

    pub(super) fn refresh_region(&mut self, region: RegionPos) {
        for area in &mut self.areas {
            area.rederive_region(region, self.site.mask(), &self.tables);
        }
        for ticket in self.backlog.tickets_in(region) {
            if let Some((at, key)) = self.area_of(ticket).zip(keys::key(ticket.chunk())) {
                self.areas[at].set_covered(key, true);
            }
        }
    }

    pub(super) fn rederive(&mut self, at: usize) {
        let area = &mut self.areas[at];
        let live = self.backlog.entries(area.id).filter(|entry| *entry.1 != Validity::Invalidated);
        area.rederive(self.site.mask(), &self.tables, live.map(|entry| entry.0.chunk()));
    }

    fn apply_new_mask(&mut self) {
        self.withdraw_outsiders();
        (0..self.areas.len()).for_each(|at| self.rederive(at));
    }

    /// Withdraws the spots, and reopens the entries, whose landing is no longer inside their area.
    pub(super) fn withdraw_outsiders(&mut self) {
        self.withdraw(|zone, spot| !zone.allows(spot.pos().column()));
        (0..self.areas.len()).for_each(|at| self.reopen_outsiders(at));
    }

    pub(super) fn reopen_outsiders(&mut self, at: usize) {
        let area = &self.areas[at];
        let zone = area.plan.zone(self.site.mask());
        let outside =
            self.backlog.entries(area.id).filter_map(|(ticket, validity)| match validity {
                Validity::Validated(spot) if !zone.allows(spot.pos().column()) => Some(ticket),
                _ => None,
            });
        for ticket in outside.collect::<Vec<_>>() {
            self.backlog.reopen(ticket);
        }
    }

    pub(super) fn withdraw(&mut self, stale: impl Fn(Zone<'_>, &Spot) -> bool) {
        let mut withdrawn = Vec::new();
        for area in self.areas.iter_mut().filter(|area| !area.is_on_demand()) {
            let plan = area.plan.clone();
            area.withdraw(|spot| stale(plan.zone(self.site.mask()), spot), &mut withdrawn);
        }
        self.stats.withdrawn += withdrawn.len() as u64;
        self.take_back(withdrawn);
    }

    /// Makes chunks available again: those of spots that were taken and reached nobody, or all after a reset
    /// of the record. Spots that are queued in them are withdrawn first.
    pub fn give_back(&mut self, chunks: impl IntoIterator<Item = ChunkPos>) {
        let chunks: ChunkSet = chunks.into_iter().collect();
        self.withdraw(|_, spot| chunks.contains(spot.chunk()));
        self.take_back(chunks.iter());
    }

    /// The same for chunks that are in no queue.
    pub(crate) fn take_back(&mut self, chunks: impl IntoIterator<Item = ChunkPos>) {
        for chunk in chunks {
            keys::key(chunk).map(|key| self.tables.given.remove(key));
            self.refresh(chunk);
        }
    }
}

fn shared(figures: impl IntoIterator<Item: Figure + Send + Sync + 'static>) -> Vec<SharedFigure> {
    figures.into_iter().map(|figure| Arc::new(figure) as SharedFigure).collect()
}
