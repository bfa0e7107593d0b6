//! The pulse: one time slice of settling, promoting, dispatching and refilling.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use rtp_curve::RegionPos;

use super::Engine;
use super::timers::Timer;
use crate::{Spot, keys};

/// The host's time. Any [`Instant`] stands for the system's clock, and a closure that returns a [`Duration`]
/// is a clock too.
pub trait Clock {
    /// The time since any fixed moment. It must never go back.
    fn now(&self) -> Duration;
}

impl Clock for Instant {
    fn now(&self) -> Duration {
        // Measured from `self`, time would stand still for a host that passes `Instant::now()` on each
        // tick, and no rejection or request would ever run out.
        static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
        ORIGIN.elapsed()
    }
}

impl<F: Fn() -> Duration> Clock for F {
    fn now(&self) -> Duration {
        self()
    }
}

/// The host's answer on a verified spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Approval {
    /// The spot may be handed out.
    Accept,
    /// Ask again next pulse, as when the chunk is still loading. The area's later spots wait too.
    Later,
    /// No area uses this chunk until it is [pardoned](Engine::pardon).
    Reject,
    /// No area uses this chunk for so long.
    RejectFor(Duration),
}

/// What one pulse did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pulse {
    /// Batches that came back from the workers.
    pub settled: usize,
    /// Spots that joined a hot queue.
    pub promoted: usize,
    /// Candidates that joined a backlog.
    pub drawn: usize,
    /// The region file that was handed to the workers.
    pub dispatched: Option<RegionPos>,
}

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
    pub fn pulse(&mut self, clock: &(impl Clock + ?Sized), budget: Duration) -> Pulse {
        self.pulse_with(clock, budget, |_, _| Approval::Accept)
    }

    /// [Pulses](Self::pulse), and shows `check` each spot, with its area's name, before it can be taken.
    /// The time that `check` takes counts against the budget.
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
            let Some(report) = self.pool.poll() else { return false };
            self.settle(report);
            pulse.settled += 1;
            true
        });
        self.each_lane(&slice, |engine, at| {
            engine.fill_cold(at) | engine.fill_hot(at, &mut check, &mut pulse.promoted)
        });
        // Before the refill if it can be, because the refill runs to the end of the budget.
        slice.repeat(|| self.dispatch(&mut pulse.dispatched));
        if !self.paused {
            self.each_lane(&slice, |engine, at| engine.refill(at, &mut pulse.drawn));
        }
        slice.repeat(|| self.dispatch(&mut pulse.dispatched));
        pulse
    }

    /// Stops or resumes the drawing of new candidates, as under memory pressure. What is queued still moves on.
    pub fn pause_refill(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Blocks until a batch comes back, if any is out.
    pub(crate) fn wait(&mut self) {
        if let Some(report) = (!self.flights.is_empty()).then(|| self.pool.wait()).flatten() {
            self.settle(report);
        }
    }

    /// Gives the areas a step each in turn, until none has one to take or the time is up.
    fn each_lane<C: Clock + ?Sized>(
        &mut self,
        slice: &Slice<'_, C>,
        mut step: impl FnMut(&mut Self, usize) -> bool,
    ) {
        let count = self.lanes.len();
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
        let lane = &mut self.lanes[at];
        if lane.undrawn() == 0 || !self.backlog.wants_refill(lane.id) {
            return false;
        }
        let Some(chunk) = lane.draw() else { return true };
        if lane.area.zone(&self.site.fence).columns(chunk).is_empty() {
            lane.count_outside(chunk, &self.ledger);
        } else {
            self.backlog.offer(lane.id, chunk).expect("a queue that wants a refill has room");
            *drawn += 1;
        }
        true
    }

    /// From the backlog to the cold queue. This is where a chunk becomes one area's alone.
    fn fill_cold(&mut self, at: usize) -> bool {
        let lane = &mut self.lanes[at];
        if lane.cold.len() >= lane.queues.cold {
            return false;
        }
        let Some((chunk, spot)) = self.backlog.promote(lane.id) else { return false };
        let Some(key) = keys::key(chunk) else { return true };
        if self.ledger.rejected.contains(key) {
            lane.tally.rejected += 1;
        } else if self.ledger.given.insert(key) {
            lane.tally.safe += 1;
            lane.cold.push_back(spot);
            self.lanes.iter_mut().for_each(|lane| lane.set_covered(key, true));
        } else {
            lane.tally.given += 1;
        }
        true
    }

    fn fill_hot(
        &mut self,
        at: usize,
        check: &mut impl FnMut(&str, &Spot) -> Approval,
        promoted: &mut usize,
    ) -> bool {
        let lane = &mut self.lanes[at];
        let Some(spot) = lane.cold.front().filter(|_| lane.held != Some(self.turn)) else {
            return false;
        };
        if lane.hot.len() >= lane.queues.hot {
            return false;
        }
        let chunk = spot.chunk();
        match check(&lane.name, spot) {
            Approval::Accept => {
                lane.hot.lock().extend(lane.cold.pop_front());
                *promoted += 1;
            }
            Approval::Later => lane.held = Some(self.turn),
            rejection @ (Approval::Reject | Approval::RejectFor(_)) => {
                lane.cold.pop_front();
                lane.tally.rejected += 1;
                if let Some(key) = keys::key(chunk) {
                    self.ledger.given.remove(key);
                    self.ledger.rejected.insert(key);
                }
                if let Approval::RejectFor(time) = rejection {
                    self.timers.set(Timer::Rejection(chunk), self.now.saturating_add(time));
                }
            }
        }
        true
    }
}
