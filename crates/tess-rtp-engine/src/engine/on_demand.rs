//! The areas of a ledger. Their spots wait in the backlog and belong to no area until they are asked for, so an
//! area that nobody uses keeps no land from the others.

use std::sync::Arc;
use std::time::Duration;

use rand_core::Rng;
use rtp_backlog::Validity;
use rtp_curve::{ChunkPos, ColumnPos, RegionPos};
use rtp_landing::Columns;
use rtp_state::{ChunkSet, keys};
use rtp_survey::{Site, Spot, Tally};

use super::Engine;
use super::files::Looks;
use crate::area::plan::Plan;
use crate::area::queues::Queues;
use crate::area::settings::Area;
use crate::error::Error;
use crate::host::clock::Clock;
use crate::host::stats::Pulse;
use crate::schedule::area_queues::AreaQueues;
use crate::select::look_ahead::LookAhead;

/// The waiting spots are drawn anew once the land has grown by one part in so many. On a quiet server they would
/// otherwise keep new land from being used for days.
const GROWTH_TO_REDRAW: u64 = 8;

/// What an area gives next.
#[derive(Debug)]
pub(crate) enum Next {
    Spot(Spot),
    /// A chunk that is not generated yet, in an area that asks for those.
    Place(ChunkPos),
}

/// The column that stands for a chunk with no landing yet.
pub(crate) fn middle(chunk: ChunkPos) -> ColumnPos {
    let ColumnPos { x, z } = chunk.origin();
    ColumnPos::new(x + 8, z + 8)
}

impl Engine {
    /// Whether this engine's verdicts hold for that site.
    pub(crate) fn judges_as(&self, site: &Site) -> bool {
        Arc::ptr_eq(self.site.source(), site.source())
            && self.site.rule().fingerprint() == site.rule().fingerprint()
            && self.site.walking_border() == site.walking_border()
    }

    /// The site, with today's border and exclusions.
    pub(crate) fn site(&self) -> &Site {
        &self.site
    }

    pub(crate) fn queues(&self) -> &[AreaQueues] {
        &self.areas
    }

    /// An area's tally without the chunks that do not exist. It may open region files.
    pub(crate) fn exact_tally(&self, at: usize) -> Tally {
        let mut tally = self.areas[at].tally.clone();
        tally.outside -= self.areas[at].absent_outside(&**self.site.source(), &self.tables);
        tally
    }

    pub(crate) fn queues_mut(&mut self) -> &mut [AreaQueues] {
        &mut self.areas
    }

    pub(crate) fn is_reading(&self) -> bool {
        !self.in_progress.is_empty()
    }

    pub(crate) fn ready(&self, at: usize) -> impl Iterator<Item = &Spot> {
        self.backlog.entries(self.areas[at].id).filter_map(|(_, validity)| match validity {
            Validity::Validated(spot) => Some(spot),
            _ => None,
        })
    }

    /// Returns the area's place.
    pub(crate) fn add_on_demand<R: Rng + ?Sized>(
        &mut self,
        name: &str,
        site: &Site,
        area: Area,
        look_ahead: LookAhead,
        rng: &mut R,
    ) -> Result<usize, Error> {
        let plan = Plan { area, limits: Some(site.clone()) };
        self.add_plan(name, plan, Queues::default().backlog(LookAhead::MOST), rng)?;
        let at = self.areas.len() - 1;
        self.areas[at].look_ahead = Some(look_ahead);
        Ok(at)
    }

    /// Gives one area the border, exclusions and claims of a site.
    pub(crate) fn set_limits(&mut self, at: usize, site: &Site) {
        let Some(own) = &mut self.areas[at].plan.limits else { return };
        if own.mask().is_same(site.mask()) {
            return;
        }
        own.mask_mut().clone_from(site.mask());
        // The engine's own mask only gives the wall that all ways out keep within.
        let old = self.site.walking_border();
        self.site.mask_mut().clone_from(site.mask());
        self.wall_moved(old);
        self.areas[at].retry_aged();
        self.reopen_outsiders(at);
        self.rederive(at);
    }

    /// Makes the area's next spot its own, if that has been judged. With `looks`, its files are looked at first.
    pub(crate) fn claim(&mut self, at: usize, mut looks: Option<&mut Looks>) -> Option<Next> {
        let id = self.areas[at].id;
        loop {
            let (ticket, validity) = self.backlog.head(id)?;
            let Validity::Validated(spot) = validity else {
                let chunk = ticket.chunk();
                if !self.areas[at].plan.asks_host || !self.requests.stop_awaiting(chunk) {
                    return None;
                }
                // The other areas that wait for it must ask for themselves.
                self.tickets_at(chunk).into_iter().for_each(|other| _ = self.backlog.reopen(other));
                self.backlog.invalidate(ticket);
                if self.give_place(at, chunk) {
                    return Some(Next::Place(chunk));
                }
                continue;
            };
            if let Some(looks) = &mut looks
                && let Some(region) = looks.next_due(spot, &self.tables)
            {
                self.follow_region(region, &mut looks.reader);
                continue;
            }
            let (_, spot) = self.backlog.promote(id)?;
            if self.give(at, &spot) {
                return Some(Next::Spot(spot));
            }
        }
    }

    /// The player may come to stand anywhere in such a chunk, so all of it must be in the area.
    fn give_place(&mut self, at: usize, chunk: ChunkPos) -> bool {
        let (area, Some(key)) = (&mut self.areas[at], keys::key(chunk)) else { return false };
        if self.tables.given.contains(key) {
            area.tally.given += 1;
        } else if area.plan.zone(self.site.mask()).columns(chunk) != Columns::ALL {
            area.tally.outside += 1;
        } else if !area.selector.is_clear(middle(chunk)) {
            area.tally.rejected += 1;
        } else {
            area.tally.safe += 1;
            area.selector.spacing.add(middle(chunk));
            self.note_reserved(chunk);
            return true;
        }
        false
    }

    /// Drops the area's next spot if another area has taken its chunk, or one too near to it.
    pub(super) fn drop_unfit_head(&mut self, at: usize) -> bool {
        let area = &mut self.areas[at];
        let Some((ticket, Validity::Validated(spot))) = self.backlog.head(area.id) else {
            return false;
        };
        if keys::key(spot.chunk()).is_some_and(|key| self.tables.given.contains(key)) {
            area.tally.given += 1;
        } else if !area.selector.is_clear(spot.pos().column()) {
            area.tally.rejected += 1;
        } else {
            return false;
        }
        self.backlog.invalidate(ticket)
    }

    /// A pulse in which no other area draws.
    pub(crate) fn pulse_area(
        &mut self,
        at: usize,
        clock: &(impl Clock + ?Sized),
        budget: Duration,
    ) -> Pulse {
        self.focus = Some(at);
        let pulse = self.pulse(clock, budget);
        self.focus = None;
        pulse
    }

    /// Works on one area alone, and waits for a worker if its next spot is with one.
    pub(crate) fn work_for(&mut self, at: usize) {
        // A clock that stands still: no slice ends, and nothing that was given up comes back.
        let now = self.now;
        self.pulse_area(at, &|| now, Duration::MAX);
        let head = self.backlog.head(self.areas[at].id);
        if let Some((ticket, Validity::Unverified)) = head
            && !self.requests.is_awaited(ticket.chunk())
        {
            self.wait(Duration::MAX);
        }
    }

    /// Tells every area of a chunk that an area of the ledger has taken.
    pub(crate) fn note_reserved(&mut self, chunk: ChunkPos) {
        if let Some(key) = keys::key(chunk).filter(|key| self.tables.given.insert(*key)) {
            self.areas.iter_mut().for_each(|area| area.note_own(key));
        }
    }

    /// Makes chunks available again that have left the record, which may be all of them.
    pub(crate) fn note_freed(&mut self, chunks: &ChunkSet) {
        chunks.as_table().runs().for_each(|run| _ = self.tables.given.remove_range(run));
        for at in 0..self.areas.len() {
            let area = &mut self.areas[at];
            area.selector.renew_clearance(&area.plan, &self.tables);
            self.redraw(at);
        }
    }

    /// [`follow_files`](Self::follow_files) with the regions that the source lists now.
    pub(crate) fn follow_land(&mut self, regions: &[RegionPos]) {
        let before: Vec<_> = self.areas.iter().map(AreaQueues::undrawn).collect();
        self.follow_regions(regions);
        for (at, before) in before.into_iter().enumerate() {
            let is_idle = self.is_area_idle(&self.areas[at]);
            let area = &mut self.areas[at];
            area.growth += area.undrawn().saturating_sub(before);
            let waiting = self.backlog.depth(area.id).map_or(0, |it| it.unverified + it.validated);
            let has_grown = area.growth > (area.undrawn() + waiting as u64) / GROWTH_TO_REDRAW;
            if has_grown || (is_idle && area.may_regain) {
                self.redraw(at);
            }
        }
    }

    fn redraw(&mut self, at: usize) {
        let area = &mut self.areas[at];
        (area.growth, area.may_regain) = (0, false);
        let tickets: Vec<_> = self.backlog.entries(area.id).map(|entry| entry.0).collect();
        tickets.into_iter().for_each(|ticket| _ = self.backlog.invalidate(ticket));
        self.rederive(at);
    }
}
