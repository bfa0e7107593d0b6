//! One area inside the engine: its sampler, and its cold and hot queues.

use std::collections::VecDeque;
use std::ops::Range;

use rand_core::Rng;
use rtp_backlog::AreaId;
use rtp_curve::{ChunkPos, Key, RegionPos};
use rtp_runtable::RunTable;
use rtp_sampler::{Cursor, Draw, Sampler};

use super::ledger::Ledger;
use super::{Queues, Spots};
use crate::fence::Fence;
use crate::keys::{self, CURVE};
use crate::{Area, Spot, Tally};

/// Keys that one draw may pass over: some tens of microseconds.
const STEPS: u64 = 128;

#[derive(Debug)]
pub(super) struct Lane {
    pub(super) name: String,
    pub(super) id: AreaId,
    pub(super) area: Area,
    pub(super) queues: Queues,
    /// Its table covers what the ledger blocks, what is out of reach, and what this area has drawn.
    sampler: Sampler,
    /// Keys uncovered since the epoch began, which it may not visit.
    latecomers: u64,
    pub(super) cold: VecDeque<Spot>,
    pub(super) hot: Spots,
    /// The pulse in which the host last put off the cold queue's head.
    pub(super) held: Option<usize>,
    pub(super) tally: Tally,
    /// Chunks tallied as outside before their region's listing showed whether they exist.
    maybe_absent: RunTable,
}

impl Lane {
    pub(super) fn new<R: Rng + ?Sized>(
        name: &str,
        id: AreaId,
        area: Area,
        queues: Queues,
        fence: &Fence,
        ledger: &Ledger,
        rng: &mut R,
    ) -> Self {
        let mut tally = Tally::default();
        let table = derive_table(area, fence, ledger, &mut tally);
        let sampler =
            Sampler::builder(CURVE, table).order(area.order).stride(area.stride).build(rng);
        let sampler = sampler.expect("the table is as long as the curve");
        let (name, cold, hot) = (name.to_owned(), VecDeque::new(), Spots::default());
        let (latecomers, held, maybe_absent) = (0, None, keys::empty_table());
        Self { name, id, area, queues, sampler, latecomers, cold, hot, held, tally, maybe_absent }
    }

    /// Turns the expansion ratchet: a new epoch on a table derived afresh, less the chunks in `queued`.
    pub(super) fn rederive(
        &mut self,
        fence: &Fence,
        ledger: &Ledger,
        queued: impl Iterator<Item = ChunkPos>,
    ) {
        let mut table = derive_table(self.area, fence, ledger, &mut Tally::default());
        for key in queued.filter_map(keys::key) {
            table.insert(key);
        }
        self.sampler.expand(table).expect("the table is as long as the curve");
        self.latecomers = 0;
    }

    /// The same for one region, within the epoch.
    pub(super) fn rederive_region(&mut self, region: RegionPos, fence: &Fence, ledger: &Ledger) {
        let before = self.undrawn();
        self.area.zone(fence).for_each_run(region, |run| {
            self.sampler.unmark_range(run);
        });
        for table in ledger.blockers(self.area.asks_host) {
            table.runs_in(keys::region_keys(region)).for_each(|run| self.cover(run));
        }
        self.latecomers += self.undrawn().saturating_sub(before);
    }

    pub(super) fn cover(&mut self, keys: Range<u64>) {
        self.sampler.mark_range(keys);
    }

    /// Tallies a chunk that was drawn and has no column inside the area.
    pub(super) fn count_outside(&mut self, chunk: ChunkPos, ledger: &Ledger) {
        self.tally.outside += 1;
        let unlisted = ledger.regions.get(&chunk.region()).is_some_and(|record| !record.listed);
        if unlisted && !self.area.asks_host {
            keys::key(chunk).map(|key| self.maybe_absent.insert(key));
        }
    }

    /// Covers chunks that a listing lacks, and takes them out of the tally, which would otherwise depend
    /// on how soon the listing came.
    pub(super) fn skip_absent(&mut self, keys: Range<u64>) {
        self.tally.outside -= self.maybe_absent.remove_range(keys.clone());
        self.cover(keys);
    }

    pub(super) fn set_covered(&mut self, key: u64, covered: bool) {
        if covered {
            self.sampler.mark(Key::new(key));
        } else {
            self.latecomers += u64::from(self.sampler.unmark(Key::new(key)));
        }
    }

    pub(super) fn undrawn(&self) -> u64 {
        self.sampler.table().good_count()
    }

    /// Takes a bounded step, which may find nothing.
    pub(super) fn draw(&mut self) -> Option<ChunkPos> {
        // An epoch over a large area outlasts the server, so new land must not wait for its end.
        if self.sampler.steps_left() == 0 || self.latecomers > self.undrawn() / 8 {
            self.sampler.next_epoch();
            self.latecomers = 0;
        }
        let Draw::Found(candidate) = self.sampler.try_draw(Cursor::Backlog, STEPS) else {
            return None;
        };
        self.sampler.mark(candidate.key);
        Some(candidate.chunk)
    }

    /// Takes spots out of both queues. A taker either got a spot before this, or never does.
    pub(super) fn withdraw(
        &mut self,
        mut stale: impl FnMut(&Spot) -> bool,
        out: &mut Vec<ChunkPos>,
    ) {
        let mut keep = |spot: &Spot| {
            let stale = stale(spot);
            out.extend(stale.then(|| spot.chunk()));
            !stale
        };
        self.hot.lock().retain(&mut keep);
        self.cold.retain(keep);
    }

    pub(super) fn table_bytes(&self) -> usize {
        self.sampler.heap_size() + self.maybe_absent.heap_size()
    }
}

impl Drop for Lane {
    /// With no engine to hear of edits, the spots would go stale.
    fn drop(&mut self) {
        self.hot.lock().clear();
    }
}

/// The area's shape, within the regions that exist, less what the ledger blocks.
fn derive_table(area: Area, fence: &Fence, ledger: &Ledger, tally: &mut Tally) -> RunTable {
    let zone = area.zone(fence);
    let mut table = if area.asks_host {
        zone.table()
    } else {
        let mut open = Vec::with_capacity(ledger.regions.len());
        ledger.regions.keys().for_each(|region| zone.for_each_run(*region, |run| open.push(run)));
        open.sort_unstable_by_key(|run| run.start);
        let ends = [0].into_iter().chain(open.iter().map(|run| run.end));
        let starts = open.iter().map(|run| run.start).chain([CURVE.key_count()]);
        let gaps = ends.zip(starts).map(|(end, start)| end..start).filter(|gap| !gap.is_empty());
        RunTable::from_runs(CURVE.key_count(), gaps).expect("regions share no key")
    };
    let mut subtract = |blocker: &RunTable| {
        let before = table.good_count();
        table.union_with(blocker);
        before - table.good_count()
    };
    tally.given = subtract(&ledger.given);
    tally.known_bad = subtract(&ledger.bad);
    ledger.passing_blockers(area.asks_host).for_each(|blocker| table.union_with(blocker));
    table
}
