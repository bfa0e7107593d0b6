//! The live entries of all areas, by region file.

use alloc::collections::{BTreeSet, VecDeque};
use alloc::vec::Vec;

use hashbrown::HashMap;
use rtp_curve::RegionPos;

use crate::Ticket;

const BATCH: usize = 128;

/// Unverified entries of one region file, oldest first.
///
/// No other batch names this file until this one goes back through [`Backlog::check_in`](crate::Backlog::check_in).
#[derive(Debug)]
#[must_use = "the region stays checked out until the batch is checked in"]
pub struct Batch {
    region: RegionPos,
    tickets: Vec<Ticket>,
}

impl Batch {
    /// The region file.
    pub fn region(&self) -> RegionPos {
        self.region
    }

    /// The entries: at least one, and few enough to settle in a slice of a tick (today 128).
    pub fn tickets(&self) -> &[Ticket] {
        &self.tickets
    }
}

#[derive(Debug, Default)]
struct Bin {
    /// In ticket order. The flag is set while the entry waits for a batch.
    entries: VecDeque<(Ticket, bool)>,
    checked_out: bool,
    /// This bin's ticket in `Index::due`.
    due: Option<Ticket>,
}

impl Bin {
    fn waiting(&self) -> impl Iterator<Item = Ticket> {
        self.entries.iter().filter(|(_, waiting)| *waiting).map(|(ticket, _)| *ticket)
    }

    fn find(&self, ticket: Ticket) -> Option<usize> {
        self.entries.binary_search_by(|(other, _)| other.cmp(&ticket)).ok()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Index {
    bins: HashMap<RegionPos, Bin>,
    /// The oldest waiting entry of each bin that is not checked out.
    due: BTreeSet<Ticket>,
}

impl Index {
    /// The ticket must be newer than all others.
    pub(crate) fn insert(&mut self, ticket: Ticket) {
        let bin = self.bins.entry(ticket.chunk.region()).or_default();
        bin.entries.push_back((ticket, true));
        if !bin.checked_out && bin.due.is_none() {
            bin.due = Some(ticket);
            self.due.insert(ticket);
        }
    }

    pub(crate) fn remove(&mut self, ticket: Ticket) {
        let region = ticket.chunk.region();
        let Some(bin) = self.bins.get_mut(&region) else { return };
        let Some(at) = bin.find(ticket) else { return };
        bin.entries.remove(at);
        if bin.due == Some(ticket) || bin.entries.is_empty() {
            self.reschedule(region);
        }
    }

    pub(crate) fn set_waiting(&mut self, ticket: Ticket, waiting: bool) {
        let region = ticket.chunk.region();
        let Some(bin) = self.bins.get_mut(&region) else { return };
        let Some(at) = bin.find(ticket) else { return };
        bin.entries[at].1 = waiting;
        if waiting || bin.due == Some(ticket) {
            self.reschedule(region);
        }
    }

    pub(crate) fn check_out(&mut self) -> Option<Batch> {
        let region = self.due.pop_first()?.chunk.region();
        let bin = self.bins.get_mut(&region)?;
        (bin.checked_out, bin.due) = (true, None);
        Some(Batch { region, tickets: bin.waiting().take(BATCH).collect() })
    }

    pub(crate) fn check_in(&mut self, region: RegionPos) {
        if let Some(bin) = self.bins.get_mut(&region) {
            bin.checked_out = false;
            self.reschedule(region);
        }
    }

    pub(crate) fn tickets_in(&self, region: RegionPos) -> impl Iterator<Item = Ticket> {
        self.bins.get(&region).into_iter().flat_map(|bin| &bin.entries).map(|(ticket, _)| *ticket)
    }

    pub(crate) fn region_count(&self) -> usize {
        self.bins.len()
    }

    /// Brings a bin's place in `due` up to date, and drops the bin when nothing needs it.
    fn reschedule(&mut self, region: RegionPos) {
        let Some(bin) = self.bins.get_mut(&region).filter(|bin| !bin.checked_out) else { return };
        if let Some(old) = bin.due {
            self.due.remove(&old);
        }
        let oldest = bin.waiting().next();
        bin.due = oldest;
        self.due.extend(oldest);
        if bin.entries.is_empty() {
            self.bins.remove(&region);
        }
    }
}
