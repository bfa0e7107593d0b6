//! The queues and their index, kept in step.

use core::fmt;

use hashbrown::HashMap;
use rtp_curve::{ChunkPos, RegionPos};

use crate::index::{Batch, Index};
use crate::queue::{Depth, Limits, Queue, Validity};
use crate::{AreaId, Ticket};

/// Why a candidate was not queued.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OfferError {
    /// The area's queue is at its capacity.
    Full,
    /// The area was removed.
    NoSuchArea,
}

impl fmt::Display for OfferError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Full => "the area's backlog is full",
            Self::NoSuchArea => "the area is not in this backlog",
        })
    }
}

impl core::error::Error for OfferError {}

/// The candidates of every area of one world. `T` is what a verifier finds in a good chunk.
///
/// ```
/// use rtp_backlog::{Backlog, ChunkPos, Limits};
///
/// let mut backlog = Backlog::new();
/// let area = backlog.add_area(Limits::new(8));
/// let ticket = backlog.offer(area, ChunkPos::new(3, 4))?;
/// backlog.validate(ticket, 64);
/// assert_eq!(backlog.promote(area), Some((ChunkPos::new(3, 4), 64)));
/// # Ok::<(), rtp_backlog::OfferError>(())
/// ```
#[derive(Debug)]
pub struct Backlog<T> {
    queues: HashMap<AreaId, Queue<T>>,
    index: Index,
    /// Areas and tickets issued so far.
    issued: u64,
}

impl<T> Default for Backlog<T> {
    fn default() -> Self {
        Self { queues: HashMap::new(), index: Index::default(), issued: 0 }
    }
}

impl<T> Backlog<T> {
    /// A backlog with no area.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an area with an empty queue.
    pub fn add_area(&mut self, limits: Limits) -> AreaId {
        let area = AreaId(self.issue());
        self.queues.insert(area, Queue::new(limits));
        area
    }

    /// Drops an area and forgets its entries. False if it was gone already.
    pub fn remove_area(&mut self, area: AreaId) -> bool {
        let Some(queue) = self.queues.remove(&area) else { return false };
        queue.iter().for_each(|(ticket, _)| self.index.remove(*ticket));
        true
    }

    /// Whether to offer candidates: true from when the queue falls below its low mark until it is full.
    pub fn wants_refill(&self, area: AreaId) -> bool {
        self.queues.get(&area).is_some_and(Queue::is_refilling)
    }

    /// Appends an unverified candidate.
    ///
    /// ```
    /// # use rtp_backlog::{Backlog, ChunkPos, Limits, OfferError};
    /// let mut backlog = Backlog::<()>::new();
    /// let area = backlog.add_area(Limits::new(1));
    /// assert!(backlog.offer(area, ChunkPos::new(0, 0)).is_ok());
    /// assert_eq!(backlog.offer(area, ChunkPos::new(1, 0)), Err(OfferError::Full));
    /// ```
    ///
    /// # Errors
    /// If the queue is full or the area is gone.
    pub fn offer(&mut self, area: AreaId, chunk: ChunkPos) -> Result<Ticket, OfferError> {
        let ticket = Ticket { serial: self.issue(), area, chunk };
        let queue = self.queues.get_mut(&area).ok_or(OfferError::NoSuchArea)?;
        if queue.is_full() {
            return Err(OfferError::Full);
        }
        queue.push(ticket);
        self.index.insert(ticket);
        Ok(ticket)
    }

    /// The unverified entries of all areas in one region file: that of the oldest such entry, among
    /// the files that are not checked out. Deferred entries are left out.
    ///
    /// ```
    /// # use rtp_backlog::{Backlog, ChunkPos, Limits};
    /// # let mut backlog = Backlog::<()>::new();
    /// # let area = backlog.add_area(Limits::new(8));
    /// let ticket = backlog.offer(area, ChunkPos::new(40, 0))?;
    /// let batch = backlog.check_out().expect("one is waiting");
    /// assert_eq!((batch.region().x, batch.tickets()), (1, &[ticket][..]));
    /// assert!(backlog.check_out().is_none());
    /// backlog.check_in(batch);
    /// # Ok::<(), rtp_backlog::OfferError>(())
    /// ```
    pub fn check_out(&mut self) -> Option<Batch> {
        self.index.check_out()
    }

    /// Ends a batch. Its entries that are still unverified keep their age and wait for another.
    pub fn check_in(&mut self, batch: Batch) {
        self.index.check_in(batch.region());
    }

    /// Marks an entry good. False if it is gone or invalidated.
    pub fn validate(&mut self, ticket: Ticket, value: T) -> bool {
        self.set(ticket, Validity::Validated(value), false)
    }

    /// Marks an entry bad, for good. False if it is gone or invalidated.
    pub fn invalidate(&mut self, ticket: Ticket) -> bool {
        self.set(ticket, Validity::Invalidated, false)
    }

    /// Makes an entry unverified and has it wait for a batch. False if it is gone or invalidated.
    pub fn reopen(&mut self, ticket: Ticket) -> bool {
        self.set(ticket, Validity::Unverified, true)
    }

    /// Makes an entry unverified but keeps it out of batches, for a verdict that will come from
    /// elsewhere than the file. False if it is gone or invalidated.
    pub fn defer(&mut self, ticket: Ticket) -> bool {
        self.set(ticket, Validity::Unverified, false)
    }

    /// Takes the oldest validated entry, unless an unverified one is ahead of it.
    pub fn promote(&mut self, area: AreaId) -> Option<(ChunkPos, T)> {
        let (ticket, value) = self.queues.get_mut(&area)?.promote()?;
        self.index.remove(ticket);
        Some((ticket.chunk, value))
    }

    /// The oldest entry that is not invalidated, which [`promote`](Self::promote) takes next.
    pub fn head(&mut self, area: AreaId) -> Option<(Ticket, &Validity<T>)> {
        self.queues.get_mut(&area)?.head().map(|(ticket, validity)| (*ticket, validity))
    }

    /// What is known of an entry, or `None` if it has left its queue.
    pub fn validity(&self, ticket: Ticket) -> Option<&Validity<T>> {
        self.queues.get(&ticket.area)?.validity(ticket)
    }

    /// An area's entries, oldest first.
    pub fn entries(&self, area: AreaId) -> impl Iterator<Item = (Ticket, &Validity<T>)> {
        let entries = self.queues.get(&area).into_iter().flat_map(Queue::iter);
        entries.map(|(ticket, validity)| (*ticket, validity))
    }

    /// The unverified and validated entries of all areas in a region file, oldest first.
    pub fn tickets_in(&self, region: RegionPos) -> impl Iterator<Item = Ticket> {
        self.index.tickets_in(region)
    }

    /// The number of region files that hold such entries or are checked out.
    pub fn region_count(&self) -> usize {
        self.index.region_count()
    }

    /// The size of an area's queue, or `None` if the area is gone.
    pub fn depth(&self, area: AreaId) -> Option<Depth> {
        self.queues.get(&area).map(Queue::depth)
    }

    fn set(&mut self, ticket: Ticket, validity: Validity<T>, waiting: bool) -> bool {
        let ends = matches!(validity, Validity::Invalidated);
        let live = self.queues.get_mut(&ticket.area).is_some_and(|q| q.set(ticket, validity));
        match (live, ends) {
            (true, true) => self.index.remove(ticket),
            (true, false) => self.index.set_waiting(ticket, waiting),
            (false, _) => {}
        }
        live
    }

    fn issue(&mut self) -> u64 {
        self.issued += 1;
        self.issued
    }
}
