//! The pulse: one time slice of applying reports, promoting, dispatching and refilling.

use std::time::Duration;

use rtp_sampler::Cursor;
use rtp_state::internal::keys;
use rtp_survey::Spot;

use super::Engine;
use crate::approval::Approval;
use crate::area_queues::AreaQueues;
use crate::clock::Clock;
use crate::stats::Pulse;
use crate::timers::Timer;

struct Slice<'a, C: ?Sized> {
    clock: &'a C,
    deadline: Duration,
}

impl<C: Clock + ?Sized> Slice<'_, C> {
    /// Repeats `step` until it returns false or the time is up. It runs at least once, so that no
    /// stage starves however small the budget is.
    fn repeat(&self, mut step: impl FnMut() -> bool) {
        while step() && self.clock.now() < self.deadline {}
    }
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
        let slice = Slice { clock, deadline: self.now.saturating_add(budget) };
        let mut pulse = Pulse::default();

        slice.repeat(|| self.timers.pop_due(self.now).map(|timer| self.expire(timer)).is_some());
        slice.repeat(|| {
            let expired = self.requests.pop_expired(self.now, self.request_timeout);
            expired.map(|chunk| self.give_up_request(chunk)).is_some()
        });
        self.areas.iter_mut().for_each(AreaQueues::follow_demand);
        if self.memory.is_due(self.now) {
            self.memory.measure(self.now, self.own_bytes());
        }
        slice.repeat(|| {
            let Some(report) = self.pool.poll() else { return false };
            self.apply_report(report);
            pulse.settled += 1;
            true
        });
        self.each_area(&slice, |engine, at| {
            engine.fill_cold(at) | engine.fill_hot(at, &mut check, &mut pulse.promoted)
        });
        // Before the refill if it can be, because the refill runs to the end of the budget.
        slice.repeat(|| self.dispatch(&mut pulse));
        if !self.paused && !self.memory.exceeded {
            self.each_area(&slice, |engine, at| engine.refill(at, &mut pulse.drawn));
        }
        slice.repeat(|| self.dispatch(&mut pulse));
        pulse
    }

    /// Stops or resumes the drawing of new candidates, as under memory pressure. What is queued still moves on.
    pub fn pause_refill(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Blocks until a batch comes back from the workers, for a host with no tick of its own. Returns `false`
    /// if none came in time, and at once if none is with them.
    pub fn wait(&mut self, timeout: Duration) -> bool {
        let report = (!self.in_progress.is_empty()).then(|| self.pool.wait(timeout)).flatten();
        report.map(|report| self.apply_report(report)).is_some()
    }

    /// Gives the areas a step each in turn, until none has one to take or the time is up.
    fn each_area<C: Clock + ?Sized>(
        &mut self,
        slice: &Slice<'_, C>,
        mut step: impl FnMut(&mut Self, usize) -> bool,
    ) {
        let count = self.areas.len();
        let mut busy: Vec<usize> = (0..count).map(|at| (at + self.turn % count) % count).collect();
        let mut next = 0;
        slice.repeat(|| {
            while !busy.is_empty() {
                next %= busy.len();
                if step(self, busy[next]) {
                    next += 1;
                    return true;
                }
                busy.remove(next);
            }
            false
        });
    }

    fn refill(&mut self, at: usize, drawn: &mut usize) -> bool {
        let area = &mut self.areas[at];
        if area.undrawn() == 0 || !self.backlog.wants_refill(area.id) {
            return false;
        }
        let Some(chunk) = area.draw(Cursor::Backlog) else { return true };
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
        let Some((chunk, spot)) = self.backlog.promote(area.id) else { return false };
        let Some(key) = keys::key(chunk) else { return true };
        if self.give(at, key) {
            self.areas[at].cold.push_back(spot);
        }
        true
    }

    /// Makes a safe chunk this area's alone. Returns `false` if it is another's, or rejected.
    pub(super) fn give(&mut self, at: usize, key: u64) -> bool {
        let tally = &mut self.areas[at].tally;
        if self.tables.rejected.contains(key) {
            tally.rejected += 1;
        } else if self.tables.given.insert(key) {
            tally.safe += 1;
            self.areas.iter_mut().for_each(|area| area.set_covered(key, true));
            return true;
        } else {
            tally.given += 1;
        }
        false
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
                }
                if let Approval::RejectFor(time) = rejection {
                    self.timers.set(Timer::Rejection(chunk), self.now.saturating_add(time));
                }
            }
        }
        true
    }
}
