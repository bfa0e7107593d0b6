//! The worker's rounds. In each it fills the requests that have come, and records all that are complete in one commit.
//!
//! A spot that waits in an engine is in no record, so stopping wastes none.

use std::collections::HashSet;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use tess_rtp_engine::{ChunkPos, Commit, Spot};

use super::area_engine::AreaEngine;
use super::record::TrackedRecord;
use crate::handle::{Message, SEARCH_TIME, SpotRequest};
use crate::refusal::{Reason, Refusal};

/// With the time that a request may hold a spot, a change counts within ten seconds.
const FOLLOW_EVERY: Duration = Duration::from_secs(4);
/// While chunks are being read, it looks for the reports and for new requests in turn.
const POLL: Duration = Duration::from_millis(2);

pub(crate) struct DimensionWorker {
    inbox: Receiver<Message>,
    record: TrackedRecord,
    areas: Vec<AreaEngine>,
    /// The chunks of the requests' spots. Areas may overlap, and a chunk must go to one request.
    reserved: HashSet<ChunkPos>,
    next_follow: Instant,
}

impl DimensionWorker {
    pub(crate) fn new(
        inbox: Receiver<Message>,
        record: TrackedRecord,
        areas: Vec<AreaEngine>,
    ) -> Self {
        let next_follow = Instant::now() + FOLLOW_EVERY;
        Self { inbox, record, areas, reserved: HashSet::new(), next_follow }
    }

    /// Runs until nobody is left who could send it a message.
    pub(crate) fn run(mut self) {
        let mut pause = Duration::ZERO;
        loop {
            match self.inbox.recv_timeout(pause) {
                Ok(first) => self.receive(first),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            if Instant::now() >= self.next_follow {
                self.areas.iter_mut().for_each(AreaEngine::follow_world);
                self.follow_record();
                self.next_follow = Instant::now() + FOLLOW_EVERY;
            }
            let is_busy = self.areas.iter_mut().fold(false, |is_busy, area| area.pulse() | is_busy);
            let complete = self.fill_requests();
            pause = if is_busy || !complete.is_empty() { Duration::ZERO } else { self.wait() };
            self.settle(complete);
        }
    }

    /// Waits for chunks to be read if a request does. Returns how long to wait for a message then.
    fn wait(&mut self) -> Duration {
        if let Some(area) = self.areas.iter_mut().find(|area| !area.requests.is_empty()) {
            return if area.engine.wait(POLL) { Duration::ZERO } else { POLL / 8 };
        }
        match self.areas.iter().any(AreaEngine::is_reading) {
            true => POLL,
            false => self.next_follow.saturating_duration_since(Instant::now()),
        }
    }

    fn receive(&mut self, first: Message) {
        let mut asked_for_news = Vec::new();
        for message in [first].into_iter().chain(self.inbox.try_iter()) {
            match message {
                Message::Take { area, request } => self.areas[area].requests.push_back(request),
                Message::Recheck { area, spots, reply } => {
                    let _ = reply.send(self.areas[area].find_unsafe(spots));
                }
                Message::Land { area, follows_files, reply } => {
                    let _ = reply.send(self.areas[area].land(follows_files));
                }
                Message::Refresh(reply) => asked_for_news.push(reply),
            }
        }
        if asked_for_news.iter().any(|reply| !reply.is_closed()) {
            self.follow_record();
        }
        asked_for_news.into_iter().for_each(|reply| _ = reply.send(()));
    }

    /// Takes in what others have given out, and a reset.
    fn follow_record(&mut self) {
        if let Err(refusal) = self.record.refresh() {
            return self.refuse_all(&refusal);
        }
        let changes = self.record.changes();
        for area in &mut self.areas {
            area.engine.mark_given(&changes.given);
            if !changes.freed.is_empty() {
                area.engine.give_back(changes.freed.iter());
            }
        }
    }

    /// Returns the requests that are full, or that will get no more, each with its area.
    fn fill_requests(&mut self) -> Vec<(usize, SpotRequest)> {
        let (mut complete, mut cancelled, now) = (Vec::new(), Vec::new(), Instant::now());
        for (at, area) in self.areas.iter_mut().enumerate() {
            area.fill_requests(|spot| {
                !self.record.has(spot.chunk()) && self.reserved.insert(spot.chunk())
            });
            let is_exhausted = area.publish();
            for request in std::mem::take(&mut area.requests) {
                if request.reply.is_closed() {
                    cancelled.extend(request.spots);
                } else if request.missing() > 0 && !is_exhausted && now < request.deadline {
                    area.requests.push_back(request);
                } else if !request.spots.is_empty() {
                    complete.push((at, request));
                } else {
                    let _ = request.reply.send(Err(no_spot(&area.name, is_exhausted)));
                }
            }
        }
        self.give_back(&cancelled);
        complete
    }

    fn settle(&mut self, complete: Vec<(usize, SpotRequest)>) {
        let spots = complete.iter().flat_map(|(_, request)| &request.spots);
        let chunks: Vec<_> = spots.map(Spot::chunk).collect();
        if chunks.is_empty() {
            return;
        }
        let commit = self.record.commit(&chunks);
        if let Ok(Commit::Recorded) = commit {
            chunks.iter().for_each(|chunk| _ = self.reserved.remove(chunk));
            for (at, SpotRequest { spots, reply, .. }) in complete {
                self.areas[at].metrics.count_given(spots.len());
                let _ = reply.send(Ok(spots));
            }
            return;
        }
        for (at, request) in complete.into_iter().rev() {
            self.areas[at].requests.push_front(request);
        }
        match commit {
            Ok(_) => self.drop_taken(),
            Err(refusal) => self.refuse_all(&refusal),
        }
    }

    /// Takes from the requests the spots that another process has recorded first.
    fn drop_taken(&mut self) {
        for request in self.areas.iter_mut().flat_map(|area| &mut area.requests) {
            request.spots.retain(|spot| {
                !(self.record.has(spot.chunk()) && self.reserved.remove(&spot.chunk()))
            });
        }
    }

    /// Also those that came while the record kept the worker waiting, or each would wait as long again.
    fn refuse_all(&mut self, refusal: &Refusal) {
        let mut requests: Vec<_> =
            self.areas.iter_mut().flat_map(|area| area.requests.drain(..)).collect();
        for message in self.inbox.try_iter() {
            match message {
                Message::Take { request, .. } => requests.push(request),
                Message::Recheck { area, spots, reply } => {
                    let _ = reply.send(self.areas[area].find_unsafe(spots));
                }
                Message::Land { area, follows_files, reply } => {
                    let _ = reply.send(self.areas[area].land(follows_files));
                }
                Message::Refresh(reply) => _ = reply.send(()),
            }
        }
        let mut spots = Vec::new();
        for request in requests {
            spots.extend(request.spots);
            let _ = request.reply.send(Err(refusal.clone()));
        }
        self.give_back(&spots);
    }

    /// To every engine, since one may have handed over the same chunk while it was reserved.
    fn give_back(&mut self, spots: &[Spot]) {
        if !spots.is_empty() {
            spots.iter().for_each(|spot| _ = self.reserved.remove(&spot.chunk()));
            self.areas
                .iter_mut()
                .for_each(|area| area.engine.give_back(spots.iter().map(Spot::chunk)));
        }
    }
}

fn no_spot(area: &str, is_exhausted: bool) -> Refusal {
    match is_exhausted {
        true => Reason::NoSpot.because(format_args!("the area {area:?} has no spot left")),
        false => Reason::Busy
            .because(format_args!("found no spot in {SEARCH_TIME:?}; the search goes on")),
    }
}
