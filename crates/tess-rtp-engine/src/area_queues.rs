//! One area inside the engine: its sampler, and its cold and hot queues.

use std::collections::VecDeque;
use std::ops::Range;

use rand_core::Rng;
use rtp_backlog::AreaId;
use rtp_curve::{ChunkPos, Key, Overlap, Rect, RegionPos};
use rtp_runtable::RunTable;
use rtp_sampler::{Cursor, Draw, EXACT_RADIUS, Sampler};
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
    /// How many spots the hot queue is filled to, and whether the last pulse got there.
    hot_level: usize,
    hot_was_full: bool,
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
        Self {
            name,
            id,
            plan,
            queues,
            sampler,
            latecomers,
            cold,
            hot,
            hot_level: queues.hot,
            hot_was_full: false,
            held,
            tally,
            maybe_absent,
        }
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
    pub(crate) fn draw(&mut self, cursor: Cursor) -> Option<ChunkPos> {
        // An epoch over a large area outlasts the server, so new land must not wait for its end.
        if self.sampler.steps_left() == 0 || self.latecomers > self.undrawn() / 8 {
            self.sampler.next_epoch();
            self.latecomers = 0;
        }
        let Draw::Found(candidate) = self.sampler.try_draw(cursor, STEPS) else {
            return None;
        };
        self.sampler.mark(candidate.key);
        Some(candidate.chunk)
    }

    /// Once a pulse: lets the hot queue grow while it is emptied between pulses, and shrink when it is not.
    pub(crate) fn follow_demand(&mut self) {
        let (left, level) = (self.hot.len(), self.hot_level);
        if std::mem::take(&mut self.hot_was_full) && left == 0 {
            self.hot_level = level.saturating_mul(2).min(self.queues.hot_under_load);
        } else if left > level / 2 {
            self.hot_level = (level - level.div_ceil(8)).max(self.queues.hot);
        }
    }

    pub(crate) fn is_hot_full(&mut self) -> bool {
        self.hot_was_full = self.hot.len() >= self.hot_level;
        self.hot_was_full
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
    let mut chunks = bounds.columns_to_chunks();
    if chunks.width().max(chunks.depth()) > 2 * u64::from(EXACT_RADIUS) + 1 {
        // The table counts whole regions anyway. A border that cut through them would be followed tile by tile.
        let (min, max) = (
            (chunks.min_x() & !31, chunks.min_z() & !31),
            (chunks.max_x() | 31, chunks.max_z() | 31),
        );
        chunks = Rect::new(min, max);
    }
    rtp_sampler::area_table(CURVE, chunks, |chunks| {
        let inside = chunks.chunks_to_columns().intersection(bounds);
        inside.map_or(Overlap::Outside, |columns| zone.overlap(columns))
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
