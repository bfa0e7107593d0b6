//! One area inside the engine: its selector, and its cold and hot queues.

use std::collections::VecDeque;
use std::ops::Range;

use rand_core::Rng;
use rtp_backlog::AreaId;
use rtp_curve::{ChunkPos, RegionPos};
use rtp_runtable::RunTable;
use rtp_state::keys;
use rtp_survey::ColumnMask;
use rtp_survey::{Source, Spot, Tally};

use crate::area::plan::Plan;
use crate::area::queues::Queues;
use crate::host::spots::Spots;
use crate::schedule::shared_tables::SharedTables;
use crate::select::aged::Aged;
use crate::select::clearance::Clearance;
use crate::select::look_ahead::LookAhead;
use crate::select::selector::ChunkSelector;

/// So many spots, all taken between two pulses, are a rush.
const RUSH: usize = 4;

#[derive(Debug)]
pub(crate) struct AreaQueues {
    pub(crate) name: String,
    pub(crate) id: AreaId,
    pub(crate) plan: Plan,
    pub(crate) queues: Queues,
    pub(crate) selector: ChunkSelector,
    /// Set for an area of a ledger, whose spots wait in the backlog until they are asked for. It limits the
    /// backlog below its capacity.
    pub(crate) look_ahead: Option<LookAhead>,
    /// The chunks that have become free to draw since its backlog was begun.
    pub(crate) growth: u64,
    /// A spot was given back, so the chunks that were passed over as too near to it may do now.
    pub(crate) may_regain: bool,
    /// Set for an area of a ledger that gives chunks again.
    pub(crate) aged: Option<Aged>,
    pub(crate) cold: VecDeque<Spot>,
    pub(crate) hot: Spots,
    /// How many spots the hot queue is filled to, and whether the last pulse got there.
    hot_level: usize,
    hot_was_full: bool,
    /// The spots that the last pulse left in it.
    hot_was: usize,
    /// Many spots are taken faster than they come.
    pub(crate) is_rushed: bool,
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
        let selector = ChunkSelector::new(&plan, mask, tables, &mut tally, rng);
        let (name, cold, hot) = (name.to_owned(), VecDeque::new(), Spots::default());
        let (look_ahead, held, maybe_absent) = (None, None, keys::empty_table());
        Self {
            name,
            id,
            plan,
            queues,
            selector,
            look_ahead,
            aged: None,
            growth: 0,
            may_regain: false,
            cold,
            hot,
            hot_level: queues.hot,
            hot_was_full: false,
            hot_was: 0,
            is_rushed: false,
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
        self.selector.rederive(&self.plan, mask, tables, queued);
    }

    /// The same for one region, within the epoch.
    pub(crate) fn rederive_region(
        &mut self,
        region: RegionPos,
        mask: &ColumnMask,
        tables: &SharedTables,
    ) {
        self.selector.rederive_region(&self.plan, region, mask, tables);
    }

    /// Returns how many of the keys could be drawn until now.
    pub(crate) fn cover(&mut self, keys: Range<u64>) -> u64 {
        self.selector.cover(keys)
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

    /// How many chunks that were tallied as outside do not exist. No worker lists a region in which
    /// every chunk drawn was kept out of, so this opens those.
    pub(crate) fn absent_outside(&self, source: &dyn Source, tables: &SharedTables) -> u64 {
        let mut reader = source.reader();
        let tallied = |keys: Range<u64>| self.maybe_absent.runs_in(keys).flatten().count() as u64;
        let unlisted = tables.regions.iter().filter(|(_, info)| !info.listed).map(|it| *it.0);
        let absent = |region| {
            let listing = reader.open(region).ok()?;
            Some(keys::runs_where(region, |chunk| listing.stamp(chunk).is_none()))
        };
        let has_tallied =
            |it: &RegionPos| self.maybe_absent.runs_in(keys::region_keys(*it)).next().is_some();
        unlisted.filter(has_tallied).filter_map(absent).flatten().map(tallied).sum()
    }

    pub(crate) fn set_covered(&mut self, key: u64, covered: bool) {
        if covered {
            self.cover(key..key + 1);
        } else {
            self.selector.uncover(key);
        }
    }

    /// Has it try the old chunks again that gave it no spot.
    pub(crate) fn retry_aged(&mut self) {
        self.aged.iter_mut().for_each(|aged| *aged = Aged::default());
    }

    pub(crate) fn is_on_demand(&self) -> bool {
        self.look_ahead.is_some()
    }

    /// Whether so many spots are expected that about every chunk will be read. A distance spares many.
    pub(crate) fn reads_all(&self) -> bool {
        self.look_ahead.is_some_and(|it| it.expected() as u64 >= self.undrawn() + self.tally.safe)
            && self.plan.min_distance.max(self.plan.clearance) <= 16
    }

    /// Takes in a chunk that this area or one beside it has given out.
    pub(crate) fn note_own(&mut self, key: u64) {
        let before = self.selector.undrawn();
        self.selector.note_given(key, true);
        self.tally.given += before - self.selector.undrawn();
    }

    /// Takes in chunks that others have given out, and withdraws the spots that are now too near one.
    pub(crate) fn note_others(&mut self, runs: &[Range<u64>], withdrawn: &mut Vec<ChunkPos>) {
        for run in runs {
            self.tally.given += self.cover(run.clone());
            if self.plan.is_even() || self.plan.clearance > 0 {
                run.clone().for_each(|key| self.selector.note_given(key, false));
            }
        }
        if self.plan.clearance > 0 && !self.is_on_demand() {
            let mut others = keys::empty_table();
            runs.iter().for_each(|run| _ = others.insert_range(run.clone()));
            let (others, before) = (Clearance::new(self.plan.clearance, &others), withdrawn.len());
            self.withdraw(
                |spot| others.iter().any(|it| it.shuts_out(spot.pos().column())),
                withdrawn,
            );
            self.tally.safe -= (withdrawn.len() - before) as u64;
        }
    }

    /// The chunks that may yet be drawn, in this pass or a later one.
    pub(crate) fn undrawn(&self) -> u64 {
        self.selector.undrawn() + self.selector.waiting()
    }

    /// Once a pulse: lets the hot queue grow while it is emptied between pulses, and shrink when it is not.
    pub(crate) fn follow_demand(&mut self) {
        let (left, level) = (self.hot.len(), self.hot_level);
        self.is_rushed =
            (left == 0 && self.hot_was >= RUSH) || (self.is_rushed && self.hot_was < level);
        if std::mem::take(&mut self.hot_was_full) && left == 0 {
            self.hot_level = level.saturating_mul(2).min(self.queues.hot_under_load);
        } else if left > level / 2 {
            self.hot_level = (level - level.div_ceil(8)).max(self.queues.hot);
        }
    }

    pub(crate) fn is_hot_full(&mut self) -> bool {
        self.hot_was = self.hot.len();
        self.hot_was_full = self.hot_was >= self.hot_level;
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
        self.selector.heap_size() + self.maybe_absent.heap_size()
    }
}

impl Drop for AreaQueues {
    /// With no engine to hear of edits, the spots would go stale.
    fn drop(&mut self) {
        self.hot.close();
    }
}
