//! Which chunks an area tries, and which of the safe ones it gives.

use std::ops::Range;

use hashbrown::HashMap;
use rand_core::Rng;
use rtp_curve::{ChunkPos, ColumnPos, Key, RegionPos};
use rtp_runtable::RunTable;
use rtp_sampler::{Cursor, Usage};
use rtp_state::keys::{self, CURVE};
use rtp_survey::ColumnMask;
use rtp_survey::{Spot, Tally};

use crate::area::plan::Plan;
use crate::schedule::shared_tables::SharedTables;
use crate::select::area_table::reached;
use crate::select::clearance::Clearance;
use crate::select::draws::{Draws, Start};
use crate::select::passes::Passes;
use crate::select::spacing::Spacing;
use crate::teams::finder::TeamFinder;

/// What became of a step, or of a safe spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Found(ChunkPos),
    /// The chunk is too near to another spot or to a chunk given out, or has no room for a team.
    NoRoom,
    /// Nothing yet, or a chunk that the weights have put off.
    Nothing,
    /// There can be no further draw until an earlier one has left the backlog.
    Blocked,
}

/// An area's sampler, with its weights and distances.
///
/// Safe spots pass [`admit`](Self::admit) in the order of their draws, and a draw skips only what would fail
/// there. So neither the threads nor the size of the queues can change the spots.
#[derive(Debug)]
pub(crate) struct ChunkSelector {
    /// Its table covers what the shared tables block, what is out of reach, and what this area has drawn.
    draws: Draws,
    /// Keys uncovered since the epoch began, which it may not visit.
    latecomers: u64,
    passes: Option<Passes>,
    clearance: Option<Clearance>,
    /// Whether the clearance also holds from the spots that this engine gives.
    pub(crate) clears_own_spots: bool,
    pub(crate) spacing: Spacing,
    /// Only a picker has one, since it reads files. The teams wait by the chunk of their first spot.
    pub(crate) finder: Option<TeamFinder>,
    pub(crate) teams: HashMap<ChunkPos, Vec<Spot>>,
}

impl ChunkSelector {
    pub(crate) fn new<R: Rng + ?Sized>(
        plan: &Plan,
        mask: &ColumnMask,
        tables: &SharedTables,
        tally: &mut Tally,
        rng: &mut R,
    ) -> Self {
        let mut passes = Passes::new(&plan.weights, rng);
        let mut table = reached(plan, mask, tables);
        let mut before = table.good_count();
        let mut counted = table.clone();
        for (count, blocker) in
            [(&mut tally.given, &tables.given), (&mut tally.known_bad, &tables.bad)]
        {
            counted.union_with(blocker);
            *count = std::mem::replace(&mut before, counted.good_count()) - counted.good_count();
        }
        if !plan.is_even() {
            table = counted;
        }
        let draws = Draws::new(plan, start(plan, table, tables, passes.as_mut(), true), rng);
        let clearance = Clearance::new(plan.clearance, &tables.given);
        Self {
            draws,
            latecomers: 0,
            passes,
            clearance,
            clears_own_spots: true,
            spacing: Spacing::new(plan.min_distance),
            finder: None,
            teams: HashMap::new(),
        }
    }

    /// Starts a new epoch on a table derived afresh, less the chunks in `queued`.
    pub(crate) fn rederive(
        &mut self,
        plan: &Plan,
        mask: &ColumnMask,
        tables: &SharedTables,
        queued: impl Iterator<Item = ChunkPos>,
    ) {
        let mut start =
            start(plan, reached(plan, mask, tables), tables, self.passes.as_mut(), true);
        let table = if plan.is_even() { &mut start.taken } else { &mut start.table };
        queued.filter_map(keys::key).for_each(|key| _ = table.insert(key));
        self.draws.restart(start);
        self.latecomers = 0;
    }

    /// The same for one region, within the epoch.
    pub(crate) fn rederive_region(
        &mut self,
        plan: &Plan,
        region: RegionPos,
        mask: &ColumnMask,
        tables: &SharedTables,
    ) {
        let (before, keys) = (self.draws.undrawn(), keys::region_keys(region));
        plan.zone(mask).for_each_run(region, |run| _ = self.draws.uncover(run));
        tables.given.runs_in(keys.clone()).flatten().for_each(|key| self.draws.cover_given(key));
        for table in tables.blockers(plan.asks_host) {
            table.runs_in(keys.clone()).for_each(|run| _ = self.draws.cover(run));
        }
        self.latecomers += self.draws.undrawn().saturating_sub(before);
    }

    /// Returns how many of the keys could be drawn until now.
    pub(crate) fn cover(&mut self, keys: Range<u64>) -> u64 {
        self.draws.cover(keys)
    }

    /// Lets a chunk that is not given out be drawn again.
    pub(crate) fn uncover(&mut self, key: u64) {
        self.latecomers += self.draws.uncover(key..key + 1);
        self.lift_clearance(key);
    }

    /// For a chunk that is no longer given out.
    pub(crate) fn lift_clearance(&mut self, key: u64) {
        self.clearance.as_mut().map(|it| it.chunks.remove(Key::new(key)));
    }

    /// Takes note of a chunk that this engine (`own`) or another has given out.
    pub(crate) fn note_given(&mut self, key: u64, own: bool) {
        self.draws.cover_given(key);
        if let Some(clearance) = self.clearance.as_mut().filter(|_| self.clears_own_spots || !own) {
            clearance.chunks.insert(Key::new(key));
        }
    }

    /// The chunks that can be drawn in this pass.
    pub(crate) fn undrawn(&self) -> u64 {
        self.draws.undrawn()
    }

    /// The chunks that the weights have put off to a later one.
    pub(crate) fn waiting(&self) -> u64 {
        self.passes.as_ref().map_or(0, Passes::waiting)
    }

    /// Starts on the chunks that wait. Nothing of the last pass may be left in the backlog.
    pub(crate) fn next_pass(&mut self, plan: &Plan, tables: &SharedTables) {
        if let Some(passes) = &mut self.passes {
            self.draws.restart(start(plan, passes.end(), tables, Some(passes), false));
            self.latecomers = 0;
        }
    }

    /// Takes a bounded step. `in_backlog` tells what the area's backlog says of a chunk.
    pub(crate) fn step(
        &mut self,
        cursor: Cursor,
        tables: &SharedTables,
        in_backlog: impl Fn(ChunkPos) -> Usage,
    ) -> Step {
        // An epoch over a large area outlasts the server, so new land must not wait for its end.
        let has_grown = self.latecomers > self.draws.undrawn() / 8;
        if has_grown || self.draws.is_epoch_over() {
            self.draws.take_in_latecomers();
            self.passes.iter_mut().filter(|_| has_grown).for_each(Passes::restart);
            self.latecomers = 0;
        }
        let mut blocked = false;
        let usage = |key: Key| {
            // What the weights put off keeps its room, or the order would fill it and so undo them.
            let Some(chunk) = CURVE.chunk(key) else { return Usage::Unused };
            let waits = || self.passes.as_ref().is_some_and(|it| it.puts_off(key.get(), chunk));
            if tables.given.contains(key.get()) || tables.rejected.contains(key.get()) || waits() {
                return Usage::Used;
            }
            let usage = in_backlog(chunk);
            blocked = usage == Usage::Undecided;
            usage
        };
        let Some(chunk) = self.draws.step(cursor, usage) else {
            return if blocked { Step::Blocked } else { Step::Nothing };
        };
        if self.passes.as_mut().is_some_and(|passes| !passes.admit_place(chunk)) {
            return Step::Nothing;
        }
        // How much the spacing can skip depends on timing. With weights, that would decide which files are
        // listed before the next pass, and so its order.
        let too_near = self.clearance.as_ref().is_some_and(|it| it.shuts_out_all(chunk))
            || (self.passes.is_none() && self.spacing.shuts_out_all(chunk));
        if too_near { Step::NoRoom } else { Step::Found(chunk) }
    }

    /// Whether a landing in this column would keep the area's distances.
    pub(crate) fn is_clear(&self, column: ColumnPos) -> bool {
        is_clear(&self.spacing, self.clearance.as_ref(), column)
    }

    /// For when many chunks are no longer given out.
    pub(crate) fn renew_clearance(&mut self, plan: &Plan, tables: &SharedTables) {
        self.clearance = Clearance::new(plan.clearance, &tables.given);
    }

    /// Has the even order give up some evenness for speed.
    pub(crate) fn hurry(&mut self, is_hurried: bool) {
        if let Draws::Even(sampler) = &mut self.draws {
            sampler.hurry(is_hurried);
        }
    }

    /// For when many chunks were given out since the even order reckoned its gap.
    pub(crate) fn renew_gap(&mut self) {
        if let Draws::Even(sampler) = &mut self.draws {
            sampler.widen_gap();
        }
    }

    /// Whether a safe spot is given now.
    pub(crate) fn admit(&mut self, spot: &Spot) -> Step {
        let (spacing, clearance) = (&self.spacing, self.clearance.as_ref());
        let is_clear = |spot: &Spot| is_clear(spacing, clearance, spot.pos().column());
        if !is_clear(spot) {
            return Step::NoRoom;
        }
        if self.passes.as_mut().is_some_and(|passes| !passes.admit(spot)) {
            return Step::Nothing;
        }
        if let Some(finder) = &mut self.finder {
            let Some(team) = finder.find(spot, is_clear) else { return Step::NoRoom };
            team[1..].iter().for_each(|member| self.spacing.add(member.pos().column()));
            self.teams.insert(spot.chunk(), team);
        }
        self.spacing.add(spot.pos().column());
        Step::Found(spot.chunk())
    }

    pub(crate) fn heap_size(&self) -> usize {
        let clearance = self.clearance.as_ref().map_or(0, |it| it.chunks.heap_size());
        self.draws.heap_size() + clearance + self.passes.as_ref().map_or(0, Passes::heap_size)
    }
}

fn is_clear(spacing: &Spacing, clearance: Option<&Clearance>, column: ColumnPos) -> bool {
    !spacing.shuts_out(column) && !clearance.is_some_and(|it| it.shuts_out(column))
}

/// Takes out of `table` what the shared tables block. `is_whole` says that it is all of the area.
fn start(
    plan: &Plan,
    mut table: RunTable,
    tables: &SharedTables,
    passes: Option<&mut Passes>,
    is_whole: bool,
) -> Start {
    // The even order counts the given chunks in its area, so it takes them out itself.
    let blockers = tables.blockers(plan.asks_host);
    blockers
        .filter(|it| !plan.is_even() || !std::ptr::eq(*it, &tables.given))
        .for_each(|it| table.union_with(it));
    let share = passes.map(|passes| {
        if is_whole {
            passes.begin(&mut table);
        } else {
            passes.resume(&table);
        }
        passes.share_of(&table)
    });
    Start {
        table,
        taken: if plan.is_even() { tables.given.clone() } else { RunTable::new(0) },
        share,
    }
}
