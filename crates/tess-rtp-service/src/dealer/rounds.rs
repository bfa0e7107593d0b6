//! The dealer's rounds. In each it fills the orders that have come, and records all that are complete in one commit.
//!
//! A spot that waits in an engine is in no record, so stopping wastes none.

use std::collections::HashSet;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use tess_rtp_engine::{ChunkPos, Commit, Spot};

use super::ledger::Ledger;
use super::supply::Supply;
use crate::counter::{Message, Order, SEARCH_TIME};
use crate::refusal::{Reason, Refusal};

/// With the time that an order may hold a spot, a change counts within ten seconds.
const FOLLOW_EVERY: Duration = Duration::from_secs(4);
/// While the workers read, it looks for their reports and for new orders in turn.
const POLL: Duration = Duration::from_millis(2);

pub(crate) struct Dealer {
    inbox: Receiver<Message>,
    ledger: Ledger,
    areas: Vec<Supply>,
    /// The chunks of the orders' spots. Areas may overlap, and a chunk must go to one order.
    reserved: HashSet<ChunkPos>,
    next_follow: Instant,
}

impl Dealer {
    pub(crate) fn new(inbox: Receiver<Message>, ledger: Ledger, areas: Vec<Supply>) -> Self {
        let next_follow = Instant::now() + FOLLOW_EVERY;
        Self { inbox, ledger, areas, reserved: HashSet::new(), next_follow }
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
                self.areas.iter_mut().for_each(Supply::follow_world);
                self.follow_record();
                self.next_follow = Instant::now() + FOLLOW_EVERY;
            }
            let is_busy = self.areas.iter_mut().fold(false, |is_busy, area| area.pulse() | is_busy);
            let complete = self.fill_orders();
            pause = if is_busy || !complete.is_empty() { Duration::ZERO } else { self.wait() };
            self.settle(complete);
        }
    }

    /// Waits for the workers if an order does. Returns how long to wait for a message then.
    fn wait(&mut self) -> Duration {
        if let Some(area) = self.areas.iter_mut().find(|area| !area.orders.is_empty()) {
            return if area.engine.wait(POLL) { Duration::ZERO } else { POLL / 8 };
        }
        match self.areas.iter().any(Supply::is_reading) {
            true => POLL,
            false => self.next_follow.saturating_duration_since(Instant::now()),
        }
    }

    fn receive(&mut self, first: Message) {
        let mut asked_for_news = Vec::new();
        for message in [first].into_iter().chain(self.inbox.try_iter()) {
            match message {
                Message::Order { area, order } => self.areas[area].orders.push_back(order),
                Message::Recheck { area, spots, reply } => {
                    let _ = reply.send(self.areas[area].find_unsafe(spots));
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
        if let Err(refusal) = self.ledger.refresh() {
            return self.refuse_all(&refusal);
        }
        let changes = self.ledger.changes();
        for area in &mut self.areas {
            area.engine.mark_given(&changes.given);
            if !changes.freed.is_empty() {
                area.engine.give_back(changes.freed.iter());
            }
        }
    }

    /// Returns the orders that are full, or that will get no more, each with its area.
    fn fill_orders(&mut self) -> Vec<(usize, Order)> {
        let (mut complete, mut cancelled, now) = (Vec::new(), Vec::new(), Instant::now());
        for (at, area) in self.areas.iter_mut().enumerate() {
            area.fill_orders(|spot| {
                !self.ledger.has(spot.chunk()) && self.reserved.insert(spot.chunk())
            });
            let is_exhausted = area.publish();
            for order in std::mem::take(&mut area.orders) {
                if order.reply.is_closed() {
                    cancelled.extend(order.spots);
                } else if order.missing() > 0 && !is_exhausted && now < order.deadline {
                    area.orders.push_back(order);
                } else if !order.spots.is_empty() {
                    complete.push((at, order));
                } else {
                    let _ = order.reply.send(Err(no_spot(&area.name, is_exhausted)));
                }
            }
        }
        self.give_back(&cancelled);
        complete
    }

    fn settle(&mut self, complete: Vec<(usize, Order)>) {
        let spots = complete.iter().flat_map(|(_, order)| &order.spots);
        let chunks: Vec<_> = spots.map(Spot::chunk).collect();
        if chunks.is_empty() {
            return;
        }
        let commit = self.ledger.commit(&chunks);
        if let Ok(Commit::Recorded) = commit {
            chunks.iter().for_each(|chunk| _ = self.reserved.remove(chunk));
            for (at, Order { spots, reply, .. }) in complete {
                self.areas[at].metrics.count_given(spots.len());
                let _ = reply.send(Ok(spots));
            }
            return;
        }
        for (at, order) in complete.into_iter().rev() {
            self.areas[at].orders.push_front(order);
        }
        match commit {
            Ok(_) => self.drop_taken(),
            Err(refusal) => self.refuse_all(&refusal),
        }
    }

    /// Takes from the orders the spots that another process has recorded first.
    fn drop_taken(&mut self) {
        for order in self.areas.iter_mut().flat_map(|area| &mut area.orders) {
            order.spots.retain(|spot| {
                !(self.ledger.has(spot.chunk()) && self.reserved.remove(&spot.chunk()))
            });
        }
    }

    /// Also those that came while the record kept the dealer waiting, or each would wait as long again.
    fn refuse_all(&mut self, refusal: &Refusal) {
        let mut orders: Vec<_> =
            self.areas.iter_mut().flat_map(|area| area.orders.drain(..)).collect();
        for message in self.inbox.try_iter() {
            match message {
                Message::Order { order, .. } => orders.push(order),
                Message::Recheck { area, spots, reply } => {
                    let _ = reply.send(self.areas[area].find_unsafe(spots));
                }
                Message::Refresh(reply) => _ = reply.send(()),
            }
        }
        let mut spots = Vec::new();
        for order in orders {
            spots.extend(order.spots);
            let _ = order.reply.send(Err(refusal.clone()));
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
