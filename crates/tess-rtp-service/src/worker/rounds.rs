//! The worker's rounds. In each it fills the requests that have come, and records all that are complete in one commit.
//!
//! A spot that waits in the ledger is in no record, so stopping wastes none.

use std::collections::BTreeSet;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use tess_rtp_engine::{BlockPos, Pulse, Reservation, SystemClock};

use super::DimensionWorker;
use crate::handle::{Message, SEARCH_TIME, SpotRequest};
use crate::refusal::{Reason, Refusal};

const PULSE: Duration = Duration::from_millis(2);
/// While chunks are being read, it looks for the reports and for new requests in turn.
const POLL: Duration = Duration::from_millis(2);
/// The warnings about chunks that one dimension logs.
const MOST_WARNINGS: usize = 100;

impl DimensionWorker {
    /// Runs until nobody is left who could send it a message.
    pub(crate) fn run(mut self) {
        let mut pause = Duration::MAX;
        loop {
            match self.inbox.recv_timeout(pause) {
                Ok(first) => self.receive(first),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return self.store_verdicts(),
            }
            if Instant::now() >= self.next_follow {
                self.follow();
            }
            if let Some(refusal) = self.other_world.clone() {
                self.refuse_waiting(&refusal);
            }
            // The other areas have had no turn if a request waited.
            let was_awaited = !self.requests.is_empty();
            let is_busy = self.pulse();
            let complete = self.fill_requests();
            let goes_on =
                is_busy || !complete.is_empty() || (was_awaited && self.requests.is_empty());
            pause = if goes_on { Duration::ZERO } else { self.wait() };
            self.settle(complete);
            if pause > POLL {
                self.publish();
            }
        }
    }

    /// Returns whether the ledger did anything, and so may have more to do at once.
    fn pulse(&mut self) -> bool {
        // Among many areas, one that somebody waits for would otherwise get little of the time.
        let awaited: BTreeSet<_> = self.requests.iter().map(|it| it.wanted.area()).collect();
        let did_work = |pulse: Pulse| pulse.settled + pulse.steps + pulse.batches > 0;
        let mut is_busy = awaited.is_empty() && did_work(self.ledger.pulse(&SystemClock, PULSE));
        for name in &awaited {
            is_busy |=
                did_work(self.ledger.pulse_area(name, &SystemClock, PULSE / awaited.len() as u32));
        }
        for warning in self.ledger.take_warnings() {
            if self.warned.len() < MOST_WARNINGS && self.warned.insert(warning.clone()) {
                self.log.warn(warning);
            }
        }
        is_busy
    }

    /// Waits for chunks to be read if a request does. Returns how long to wait for a message then.
    fn wait(&mut self) -> Duration {
        if !self.requests.is_empty() {
            return if self.ledger.wait(POLL) { Duration::ZERO } else { POLL / 8 };
        }
        match self.ledger.is_reading() {
            true => POLL,
            false => self.next_follow.saturating_duration_since(Instant::now()),
        }
    }

    pub(super) fn publish(&mut self) {
        self.areas.values_mut().for_each(|area| area.publish(&self.ledger));
    }

    fn receive(&mut self, first: Message) {
        let mut asked_for_news = Vec::new();
        let messages: Vec<_> = [first].into_iter().chain(self.inbox.try_iter()).collect();
        for message in messages {
            match message {
                Message::Refresh(reply) => asked_for_news.push(reply),
                other => self.handle(other),
            }
        }
        if asked_for_news.iter().any(|reply| !reply.is_closed()) {
            self.follow_record();
            self.publish();
        }
        asked_for_news.into_iter().for_each(|reply| _ = reply.send(()));
    }

    fn handle(&mut self, message: Message) {
        match message {
            Message::Take(request) => self.requests.push_back(request),
            Message::Recheck { area, spots, reply } => _ = reply.send(self.recheck(&area, spots)),
            Message::Refresh(reply) => _ = reply.send(()),
            Message::FollowFiles(reply) => {
                self.follow_files();
                self.publish();
                let _ = reply.send(());
            }
            Message::Run(work) => work(&mut self.ledger),
            Message::SetAreas { areas, reply } => _ = reply.send(self.set_areas(areas)),
        }
    }

    /// Returns the spots that are not safe. The others are recorded again if a reset has freed them.
    fn recheck(&mut self, area: &str, spots: Vec<BlockPos>) -> Vec<BlockPos> {
        let Some(area) = self.areas.get_mut(area) else { return spots };
        let lost = area.find_unsafe(spots.clone());
        let safe = spots.into_iter().filter(|spot| !lost.contains(spot)).map(BlockPos::chunk);
        let freed: Vec<_> = safe.filter(|chunk| !self.ledger.given().contains(*chunk)).collect();
        if !freed.is_empty() && self.other_world.is_none() {
            self.ledger.keep(freed);
            // If this fails they go with the next commit, and no area draws them meanwhile.
            let _ = self.record.commit(&mut self.ledger, []);
        }
        lost
    }

    /// Returns the requests that are full, or that will get no more.
    fn fill_requests(&mut self) -> Vec<SpotRequest> {
        let (mut complete, now) = (Vec::new(), Instant::now());
        for mut request in std::mem::take(&mut self.requests) {
            if request.reply.is_closed() {
                self.ledger.release(request.wanted);
                continue;
            }
            self.ledger.reserve(&mut request.wanted);
            let is_exhausted = self.ledger.is_exhausted(request.wanted.area());
            if request.wanted.missing() > 0 && !is_exhausted && now < request.deadline {
                self.requests.push_back(request);
            } else if !request.wanted.is_empty() {
                complete.push(request);
            } else {
                let _ = request.reply.send(Err(self.no_spot(request.wanted.area(), is_exhausted)));
            }
        }
        complete
    }

    fn no_spot(&mut self, name: &str, is_exhausted: bool) -> Refusal {
        let Some(area) = self.areas.get_mut(name) else { return Refusal::no_area(name) };
        area.publish(&self.ledger);
        match is_exhausted {
            true => Reason::NoSpot.because(format_args!("the area {name:?} has no spot left")),
            false => Reason::Busy
                .because(format_args!("found no spot in {SEARCH_TIME:?}; the search goes on")),
        }
    }

    fn settle(&mut self, mut complete: Vec<SpotRequest>) {
        if complete.is_empty() {
            return;
        }
        let commit =
            self.record.commit(&mut self.ledger, complete.iter_mut().map(|it| &mut it.wanted));
        if !matches!(commit, Ok(true)) {
            complete.into_iter().rev().for_each(|request| self.requests.push_front(request));
            return commit.err().into_iter().for_each(|refusal| self.refuse_all(&refusal));
        }
        for SpotRequest { wanted, reply, .. } in complete {
            if let Some(area) = self.areas.get_mut(wanted.area()) {
                area.metrics.count_given(wanted.len());
                area.publish(&self.ledger);
            }
            let _ = reply.send(Ok(wanted.into_spots()));
        }
    }

    /// Also those that came while the record kept the worker waiting, or each would wait as long again.
    pub(super) fn refuse_all(&mut self, refusal: &Refusal) {
        let messages: Vec<_> = self.inbox.try_iter().collect();
        messages.into_iter().for_each(|message| self.handle(message));
        self.refuse_waiting(refusal);
    }

    fn refuse_waiting(&mut self, refusal: &Refusal) {
        for request in self.requests.drain(..) {
            self.ledger.release(request.wanted);
            let _ = request.reply.send(Err(refusal.clone()));
        }
    }

    /// Has the requests that wait start afresh.
    pub(super) fn release_requests(&mut self) {
        for SpotRequest { wanted, .. } in &mut self.requests {
            let afresh = Reservation::new(wanted.area(), wanted.len() + wanted.missing());
            self.ledger.release(std::mem::replace(wanted, afresh));
        }
    }
}
