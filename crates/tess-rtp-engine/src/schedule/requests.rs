//! The chunks that the host is asked to generate or load: in what order, and for how long.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use hashbrown::HashMap;
use rtp_backlog::{Backlog, Ticket, Validity};
use rtp_curve::ChunkPos;
use rtp_survey::Spot;

#[derive(Debug, Default)]
pub(crate) struct Requests {
    /// The entries that may become requests, in the order in which their spots would be released.
    candidates: BTreeSet<Ticket>,
    /// The chunks that wait for the host, and whether it has been asked.
    awaited: HashMap<ChunkPos, bool>,
    /// The requests whose time is running, in the order of asking, and since when.
    running: BTreeMap<u64, (ChunkPos, Duration)>,
    numbers: HashMap<ChunkPos, u64>,
    issued: u64,
}

impl Requests {
    /// Keeps a new entry's place, until its file has shown whether the host is needed.
    pub(crate) fn reserve(&mut self, ticket: Ticket, backlog: &Backlog<Spot>) {
        self.drop_decided(backlog);
        self.candidates.insert(ticket);
    }

    /// Only the host can decide this entry.
    pub(crate) fn add(&mut self, ticket: Ticket) {
        self.awaited.entry(ticket.chunk()).or_insert(false);
        self.candidates.insert(ticket);
    }

    pub(crate) fn is_awaited(&self, chunk: ChunkPos) -> bool {
        self.awaited.contains_key(&chunk)
    }

    /// Returns whether the chunk was awaited. Its time runs on until it is [answered](Self::answered).
    pub(crate) fn stop_awaiting(&mut self, chunk: ChunkPos) -> bool {
        self.awaited.remove(&chunk).is_some()
    }

    /// The next chunk to ask for. Returns `None` while an older entry is still with its file: a host that
    /// works in order would otherwise get to that one last, and every spot waits for it.
    pub(crate) fn next(&mut self, backlog: &Backlog<Spot>) -> Option<ChunkPos> {
        loop {
            self.drop_decided(backlog);
            let chunk = self.candidates.first()?.chunk();
            let asked = std::mem::replace(self.awaited.get_mut(&chunk)?, true);
            self.candidates.pop_first();
            if !asked {
                return Some(chunk);
            }
        }
    }

    fn drop_decided(&mut self, backlog: &Backlog<Spot>) {
        let is_unverified = |ticket| backlog.validity(ticket) == Some(&Validity::Unverified);
        while let Some(&ticket) = self.candidates.first().filter(|first| !is_unverified(**first)) {
            self.candidates.pop_first();
            let chunk = ticket.chunk();
            let is_wanted = |other: Ticket| other.chunk() == chunk && is_unverified(other);
            if self.awaited.get(&chunk) == Some(&false)
                && !backlog.tickets_in(chunk.region()).any(is_wanted)
            {
                self.awaited.remove(&chunk);
            }
        }
    }

    /// Asking again, after a save that did not help, wins no more time.
    pub(crate) fn start_clock(&mut self, chunk: ChunkPos, now: Duration) {
        self.numbers.entry(chunk).or_insert_with(|| {
            self.issued += 1;
            self.running.insert(self.issued, (chunk, now));
            self.issued
        });
    }

    /// An answer restarts the time of all later requests, since a slow host cannot begin them sooner.
    pub(crate) fn answered(&mut self, chunk: ChunkPos, now: Duration) {
        if let Some(number) = self.numbers.remove(&chunk) {
            self.finish(number, now);
        }
    }

    /// The oldest request, if its time has run out.
    pub(crate) fn pop_expired(&mut self, now: Duration, timeout: Duration) -> Option<ChunkPos> {
        let (&number, &(chunk, since)) = self.running.first_key_value()?;
        if now < since.saturating_add(timeout) {
            return None;
        }
        self.numbers.remove(&chunk);
        self.awaited.remove(&chunk);
        self.finish(number, since);
        Some(chunk)
    }

    /// Only the next request is told the time. It passes it on in its turn.
    fn finish(&mut self, number: u64, time: Duration) {
        self.running.remove(&number);
        if let Some((_, (_, since))) = self.running.range_mut(number..).next() {
            *since = time.max(*since);
        }
    }
}
