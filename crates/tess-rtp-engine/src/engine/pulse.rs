//! The pulse: one time slice of applying reports, promoting, dispatching and refilling.

use std::time::Duration;

use rtp_backlog::{AreaId, Backlog, Validity};
use rtp_curve::ChunkPos;
use rtp_sampler::{Cursor, Usage};
use rtp_state::keys;
use rtp_survey::Spot;

use super::Engine;
use crate::host::approval::Approval;
use crate::host::clock::Clock;
use crate::host::stats::Pulse;
use crate::schedule::area_queues::AreaQueues;
use crate::schedule::slice::Slice;
use crate::schedule::timers::Timer;
use crate::select::look_ahead::LookAhead;
use crate::select::selector::Step;

/// A backlog of up to so many entries is quicker to search than a region, which may hold those of many areas.
const SHORT_BACKLOG: usize = 32;

/// An area's live entry of a chunk.
fn entry_at(backlog: &Backlog<Spot>, area: AreaId, chunk: ChunkPos) -> Option<&Validity<Spot>> {
    let depth = backlog.depth(area)?;
    if depth.unverified + depth.validated + depth.invalidated <= SHORT_BACKLOG {
        let mut live = backlog.entries(area).filter(|it| !matches!(it.1, Validity::Invalidated));
        return live.find(|(ticket, _)| ticket.chunk() == chunk).map(|(_, validity)| validity);
    }
    let mut tickets = backlog.tickets_in(chunk.region());
    backlog.validity(tickets.find(|ticket| ticket.chunk() == chunk && ticket.area() == area)?)
}

impl Engine {
    /// Does up to `budget` of work, with no I/O and no waiting. Every verified spot is accepted.
    ///
    /// The [crate's example](crate) calls it once a tick.
    pub fn pulse(&mut self, clock: &(impl Clock + ?Sized), budget: Duration) -> Pulse {
        self.pulse_with(clock, budget, |_, _| Approval::Accept)
    }

    /// [Pulses](Self::pulse), and shows `check` each spot, with its area's name, before it can be taken.
    /// The time that `check` takes counts against the budget.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use tess_rtp_engine::{Approval, Engine, Rule, Site, SystemClock};
    /// # let mut engine = Engine::new(Site::without_files(Rule::default()))?;
    /// # let is_loaded = |_| true;
    /// engine.pulse_with(&SystemClock, Duration::from_millis(1), |_area, spot| {
    ///     if is_loaded(spot.chunk()) { Approval::Accept } else { Approval::Later }
    /// });
    /// # Ok::<(), tess_rtp_engine::Error>(())
    /// ```
    pub fn pulse_with(
        &mut self,
        clock: &(impl Clock + ?Sized),
        budget: Duration,
        mut check: impl FnMut(&str, &Spot) -> Approval,
    ) -> Pulse {
        self.now = clock.now();
        self.turn = self.turn.wrapping_add(1);
        let slice = Slice::new(clock, self.now.saturating_add(budget));
        let is_in_a_tick = budget < Duration::MAX && !self.host_waits;
        let _held = is_in_a_tick.then(|| self.right_of_way.take());
        let mut pulse = Pulse::default();

        slice.repeat(|| self.timers.pop_due(self.now).map(|timer| self.expire(timer)).is_some());
        slice.repeat(|| {
            let expired = self.requests.pop_expired(self.now, self.request_timeout);
            expired.map(|chunk| self.give_up_request(chunk)).is_some()
        });
        self.areas.iter_mut().filter(|it| !it.is_on_demand()).for_each(AreaQueues::follow_demand);
        if self.memory.is_due(self.now) {
            self.memory.measure(self.now, self.own_bytes());
        }
        slice.repeat(|| {
            let Some(report) = self.pool.poll() else { return false };
            self.apply_report(report);
            pulse.settled += 1;
            true
        });
        let mut steps = self.each_area(&slice, |engine, at| {
            if engine.areas[at].is_on_demand() {
                return engine.drop_unfit_head(at);
            }
            engine.fill_cold(at) | engine.fill_hot(at, &mut check, &mut pulse.promoted)
        });
        // Before the refill if it can be, because the refill runs to the end of the budget.
        self.dispatch(&slice, &mut pulse);
        if !self.paused && !self.memory.exceeded {
            steps += self
                .each_area(&slice, |engine, at| engine.refill(at, is_in_a_tick, &mut pulse.drawn));
        }
        self.dispatch(&slice, &mut pulse);
        Pulse { steps, ..pulse }
    }

    /// Stops or resumes the drawing of new candidates, as under memory pressure. What is queued still moves on.
    pub fn pause_refill(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Blocks until a batch comes back from the workers, for a host with no tick of its own. Returns `false`
    /// if none came in time, and at once if none is with them.
    pub fn wait(&mut self, timeout: Duration) -> bool {
        self.host_waits = true;
        let report = (!self.in_progress.is_empty()).then(|| self.pool.wait(timeout)).flatten();
        report.map(|report| self.apply_report(report)).is_some()
    }

    /// Gives the areas a step each in turn, until none has one to take or the time is up. Returns how many they took.
    fn each_area<C: Clock + ?Sized>(
        &mut self,
        slice: &Slice<'_, C>,
        mut step: impl FnMut(&mut Self, usize) -> bool,
    ) -> usize {
        let count = self.areas.len();
        let mut busy: Vec<usize> = match self.focus {
            Some(at) => vec![at],
            None => (0..count).map(|at| (at + self.turn % count) % count).collect(),
        };
        let (mut next, mut steps) = (0, 0);
        slice.repeat(|| {
            while !busy.is_empty() {
                next %= busy.len();
                if step(self, busy[next]) {
                    next += 1;
                    steps += 1;
                    return true;
                }
                busy.remove(next);
            }
            false
        });
        steps
    }

    fn refill(&mut self, at: usize, is_in_a_tick: bool, drawn: &mut usize) -> bool {
        let area = &mut self.areas[at];
        if area.undrawn() == 0 || !self.backlog.wants_refill(area.id) {
            return false;
        }
        let queued = || self.backlog.depth(area.id).map_or(0, |it| it.unverified + it.validated);
        if area.look_ahead.as_mut().is_some_and(|it| !it.wants_more(queued(), area.tally.safe)) {
            return false;
        }
        if area.selector.undrawn() == 0 {
            let is_over = queued() == 0;
            is_over.then(|| area.selector.next_pass(&area.plan, &self.tables));
            return is_over;
        }
        let is_sure = area.look_ahead.is_some_and(|it| it.keeps_ready());
        // To wait for the verdicts on its last few draws would cost the even order a tick each time.
        let cannot_wait = is_in_a_tick && area.is_rushed;
        area.selector.hurry(cannot_wait);
        let in_backlog = |chunk| match entry_at(&self.backlog, area.id, chunk) {
            None => Usage::Unused,
            Some(Validity::Validated(_)) if is_sure => Usage::Used,
            Some(_) if cannot_wait => Usage::Used,
            Some(_) => Usage::Undecided,
        };
        let step = area.selector.step(Cursor::Backlog, &self.tables, in_backlog);
        area.tally.rejected += u64::from(step == Step::NoRoom);
        area.look_ahead
            .iter_mut()
            .filter(|_| matches!(step, Step::Found(_) | Step::NoRoom))
            .for_each(LookAhead::drew);
        let Step::Found(chunk) = step else { return step != Step::Blocked };
        if area.plan.zone(self.site.mask()).columns(chunk).is_empty() {
            area.count_outside(chunk, &self.tables);
        } else {
            let ticket = self.backlog.offer(area.id, chunk);
            let ticket = ticket.expect("a queue that wants a refill has room");
            if area.plan.asks_host {
                self.requests.reserve(ticket, &self.backlog);
            }
            *drawn += 1;
        }
        true
    }

    /// From the backlog to the cold queue.
    fn fill_cold(&mut self, at: usize) -> bool {
        let area = &mut self.areas[at];
        if area.cold.len() >= area.queues.cold {
            return false;
        }
        let Some((_, spot)) = self.backlog.promote(area.id) else { return false };
        if self.give(at, &spot) {
            self.areas[at].cold.push_back(spot);
        }
        true
    }

    /// Makes a safe spot's chunk this area's alone. Returns `false` if it is another's, rejected, too near one
    /// that was given, or put off by the weights.
    pub(super) fn give(&mut self, at: usize, spot: &Spot) -> bool {
        let (area, Some(key)) = (&mut self.areas[at], keys::key(spot.chunk())) else {
            return false;
        };
        if self.tables.given.contains(key) {
            area.tally.given += 1;
            return false;
        }
        let step = if self.tables.rejected.contains(key) {
            Step::NoRoom
        } else {
            area.selector.admit(spot)
        };
        area.tally.rejected += u64::from(step == Step::NoRoom);
        let Step::Found(_) = step else { return false };
        area.tally.safe += 1;
        self.tables.given.insert(key);
        self.areas.iter_mut().for_each(|area| area.note_own(key));
        true
    }

    fn fill_hot(
        &mut self,
        at: usize,
        check: &mut impl FnMut(&str, &Spot) -> Approval,
        promoted: &mut usize,
    ) -> bool {
        let area = &mut self.areas[at];
        if area.is_hot_full() || area.held == Some(self.turn) {
            return false;
        }
        let Some(spot) = area.cold.front() else { return false };
        let chunk = spot.chunk();
        match check(&area.name, spot) {
            Approval::Accept => {
                area.cold.pop_front().into_iter().for_each(|spot| area.hot.push(spot));
                *promoted += 1;
            }
            Approval::Later => area.held = Some(self.turn),
            rejection @ (Approval::Reject | Approval::RejectFor(_)) => {
                area.cold.pop_front();
                area.tally.rejected += 1;
                if let Some(key) = keys::key(chunk) {
                    self.tables.given.remove(key);
                    self.tables.rejected.insert(key);
                    self.areas.iter_mut().for_each(|area| area.selector.lift_clearance(key));
                }
                if let Approval::RejectFor(time) = rejection {
                    self.timers.set(Timer::Rejection(chunk), self.now.saturating_add(time));
                }
            }
        }
        true
    }
}
