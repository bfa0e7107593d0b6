//! One area inside the engine: its sampler, and its cold and hot queues.

use std::collections::VecDeque;
use std::ops::Range;

use rand_core::Rng;
use rtp_backlog::AreaId;
use rtp_curve::{ChunkPos, Key, RegionPos};
use rtp_runtable::RunTable;
use rtp_sampler::{Cursor, Draw, Sampler};
use rtp_state::internal::keys::{self, CURVE};
use rtp_survey::internal::{ColumnMask, Zone};
use rtp_survey::{Spot, Tally};

use crate::area::Plan;
use crate::queues::Queues;
use crate::shared_tables::SharedTables;
use crate::spots::Spots;

/// Keys that one draw may pass over: some tens of microseconds.
const STEPS: u64 = 128;

#[derive(Debug)]
pub(crate) struct AreaQueues {
    pub(crate) name: String,
    pub(crate) id: AreaId,
    pub(crate) plan: Plan,
    pub(crate) queues: Queues,
    /// Its table covers what the shared tables block, what is out of reach, and what this area has drawn.
    sampler: Sampler,
    /// Keys uncovered since the epoch began, which it may not visit.
    latecomers: u64,
    pub(crate) cold: VecDeque<Spot>,
    pub(crate) hot: Spots,
    /// The pulse in which the host last put off the cold queue's head.
    pub(crate) held: Option<usize>,
    pub(crate) tally: Tally,
    /// Chunks tallied as outside before their region's listing showed whether they exist.
    maybe_absent: RunTable,
}

impl AreaQueues {
    pub(crate) fn new<R: Rng + ?Sized>(
        name: &str,
        id: AreaId,
        plan: Plan,
        queues: Queues,
        mask: &ColumnMask,
        tables: &SharedTables,
        rng: &mut R,
    ) -> Self {
        let mut tally = Tally::default();
        let table = derive_table(&plan, mask, tables, &mut tally);
        let sampler =
            Sampler::builder(CURVE, table).order(plan.order).stride(plan.stride).build(rng);
        let sampler = sampler.expect("the table is as long as the curve");
        let (name, cold, hot) = (name.to_owned(), VecDeque::new(), Spots::default());
        let (latecomers, held, maybe_absent) = (0, None, keys::empty_table());
        Self { name, id, plan, queues, sampler, latecomers, cold, hot, held, tally, maybe_absent }
    }

    /// Starts a new epoch on a table derived afresh, less the chunks in `queued`.
    pub(crate) fn rederive(
        &mut self,
        mask: &ColumnMask,
        tables: &SharedTables,
        queued: impl Iterator<Item = ChunkPos>,
    ) {
        let mut table = derive_table(&self.plan, mask, tables, &mut Tally::default());
        for key in queued.filter_map(keys::key) {
            table.insert(key);
        }
        self.sampler.expand(table).expect("the table is as long as the curve");
        self.latecomers = 0;
    }

    /// The same for one region, within the epoch.
    pub(crate) fn rederive_region(
        &mut self,
        region: RegionPos,
        mask: &ColumnMask,
        tables: &SharedTables,
    ) {
        let before = self.undrawn();
        self.plan.zone(mask).for_each_run(region, |run| {
            self.sampler.unmark_range(run);
        });
        for table in tables.blockers(self.plan.asks_host) {
            table.runs_in(keys::region_keys(region)).for_each(|run| _ = self.cover(run));
        }
        self.latecomers += self.undrawn().saturating_sub(before);
    }

    /// Returns how many of the keys could be drawn until now.
    pub(crate) fn cover(&mut self, keys: Range<u64>) -> u64 {
        self.sampler.mark_range(keys)
    }

    /// Tallies a chunk that was drawn and has no column inside the area.
    pub(crate) fn count_outside(&mut self, chunk: ChunkPos, tables: &SharedTables) {
        self.tally.outside += 1;
        let unlisted = tables.regions.get(&chunk.region()).is_some_and(|info| !info.listed);
        if unlisted && !self.plan.asks_host {
            keys::key(chunk).map(|key| self.maybe_absent.insert(key));
        }
    }

    /// Covers chunks that a listing lacks, and takes them out of the tally, which would otherwise depend
    /// on how soon the listing came.
    pub(crate) fn skip_absent(&mut self, keys: Range<u64>) {
        self.tally.outside -= self.maybe_absent.remove_range(keys.clone());
        self.cover(keys);
    }

    pub(crate) fn set_covered(&mut self, key: u64, covered: bool) {
        if covered {
            self.sampler.mark(Key::new(key));
        } else {
            self.latecomers += u64::from(self.sampler.unmark(Key::new(key)));
        }
    }

    pub(crate) fn undrawn(&self) -> u64 {
        self.sampler.table().good_count()
    }

    /// Takes a bounded step, which may find nothing.
    pub(crate) fn draw(&mut self) -> Option<ChunkPos> {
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
    pub(crate) fn withdraw(
        &mut self,
        mut stale: impl FnMut(&Spot) -> bool,
        out: &mut Vec<ChunkPos>,
    ) {
        let mut keep = |spot: &Spot| {
            let stale = stale(spot);
            out.extend(stale.then(|| spot.chunk()));
            !stale
        };
        self.hot.lock().ready.retain(&mut keep);
        self.cold.retain(keep);
    }

    pub(crate) fn table_bytes(&self) -> usize {
        self.sampler.heap_size() + self.maybe_absent.heap_size()
    }
}

impl Drop for AreaQueues {
    /// With no engine to hear of edits, the spots would go stale.
    fn drop(&mut self) {
        self.hot.close();
    }
}

/// A table in which the chunks that the zone does not reach are covered.
fn whole_zone(zone: Zone<'_>) -> RunTable {
    let Some(bounds) = zone.bounds() else { return RunTable::full(CURVE.key_count()) };
    rtp_sampler::area_table(CURVE, bounds.columns_to_chunks(), |chunks| {
        zone.overlap(chunks.chunks_to_columns())
    })
}

/// The area's figure, within the regions that exist, less what the shared tables block.
fn derive_table(
    plan: &Plan,
    mask: &ColumnMask,
    tables: &SharedTables,
    tally: &mut Tally,
) -> RunTable {
    let zone = plan.zone(mask);
    let mut table = if plan.asks_host {
        whole_zone(zone)
    } else {
        let mut open = Vec::with_capacity(tables.regions.len());
        tables.regions.keys().for_each(|region| zone.for_each_run(*region, |run| open.push(run)));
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
    tally.given = subtract(&tables.given);
    tally.known_bad = subtract(&tables.bad);
    tables.passing_blockers(plan.asks_host).for_each(|blocker| table.union_with(blocker));
    table
}
