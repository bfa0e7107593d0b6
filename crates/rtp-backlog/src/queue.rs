//! One area's bounded FIFO.

use alloc::collections::VecDeque;

use crate::Ticket;

/// The size of an area's queue, and when it refills.
///
/// ```
/// # use rtp_backlog::{Backlog, ChunkPos, Limits};
/// let mut backlog = Backlog::<()>::new();
/// let area = backlog.add_area(Limits::new(3).refill_below(1));
/// let mut offered = 0;
/// while backlog.wants_refill(area) {
///     backlog.offer(area, ChunkPos::new(offered, 0))?;
///     offered += 1;
/// }
/// assert_eq!(offered, 3);
/// # Ok::<(), rtp_backlog::OfferError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Limits {
    capacity: usize,
    low_mark: usize,
}

impl Limits {
    /// A queue of `capacity` entries, at least one, that refills when less than half full.
    pub fn new(capacity: usize) -> Self {
        let capacity = capacity.max(1);
        Self { capacity, low_mark: capacity.div_ceil(2) }
    }

    /// Refills when fewer than `entries` are left. Held between one and the capacity.
    #[must_use]
    pub fn refill_below(self, entries: usize) -> Self {
        Self { low_mark: entries.clamp(1, self.capacity), ..self }
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Limits {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        struct Limits {
            capacity: usize,
            low_mark: usize,
        }
        let Limits { capacity, low_mark } = Limits::deserialize(deserializer)?;
        if !(1..=capacity).contains(&low_mark) {
            return Err(serde::de::Error::custom("the low mark must be from 1 to the capacity"));
        }
        Ok(Self { capacity, low_mark })
    }
}

/// What is known of an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Validity<T> {
    /// Not judged yet. At the head, it blocks promotion.
    Unverified,
    /// Judged good, with what the verifier found.
    Validated(T),
    /// Judged bad. It only takes up room.
    Invalidated,
}

/// How many entries of each validity a queue holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Depth {
    /// Entries not judged yet.
    pub unverified: usize,
    /// Entries ready for promotion.
    pub validated: usize,
    /// Entries waiting to be dropped.
    pub invalidated: usize,
}

impl Depth {
    fn of<T>(&mut self, validity: &Validity<T>) -> &mut usize {
        match validity {
            Validity::Unverified => &mut self.unverified,
            Validity::Validated(_) => &mut self.validated,
            Validity::Invalidated => &mut self.invalidated,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Queue<T> {
    /// In ticket order, which cleaning keeps, so a ticket is found by bisection.
    entries: VecDeque<(Ticket, Validity<T>)>,
    limits: Limits,
    depth: Depth,
    refilling: bool,
}

impl<T> Queue<T> {
    pub(crate) fn new(limits: Limits) -> Self {
        Self { entries: VecDeque::new(), limits, depth: Depth::default(), refilling: true }
    }

    pub(crate) fn depth(&self) -> Depth {
        self.depth
    }

    pub(crate) fn is_refilling(&self) -> bool {
        self.refilling
    }

    pub(crate) fn is_full(&self) -> bool {
        self.entries.len() >= self.limits.capacity
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &(Ticket, Validity<T>)> {
        self.entries.iter()
    }

    pub(crate) fn push(&mut self, ticket: Ticket) {
        self.entries.push_back((ticket, Validity::Unverified));
        self.depth.unverified += 1;
        self.refilling &= !self.is_full();
    }

    pub(crate) fn validity(&self, ticket: Ticket) -> Option<&Validity<T>> {
        self.find(ticket).map(|at| &self.entries[at].1)
    }

    /// False if the entry is gone or invalidated, which is final.
    pub(crate) fn set(&mut self, ticket: Ticket, validity: Validity<T>) -> bool {
        let Some(at) = self.find(ticket) else { return false };
        let entry = &mut self.entries[at].1;
        if matches!(entry, Validity::Invalidated) {
            return false;
        }
        *self.depth.of(entry) -= 1;
        *self.depth.of(&validity) += 1;
        *entry = validity;
        // A pass costs the capacity and frees a quarter of it: constant time for each entry.
        if self.depth.invalidated > self.limits.capacity / 4 {
            self.entries.retain(|(_, validity)| !matches!(validity, Validity::Invalidated));
            self.depth.invalidated = 0;
            self.note_shrinking();
        }
        true
    }

    pub(crate) fn head(&mut self) -> Option<&(Ticket, Validity<T>)> {
        while self.entries.pop_front_if(|(_, head)| matches!(head, Validity::Invalidated)).is_some()
        {
            self.depth.invalidated -= 1;
            self.note_shrinking();
        }
        self.entries.front()
    }

    pub(crate) fn promote(&mut self) -> Option<(Ticket, T)> {
        loop {
            let (ticket, validity) =
                self.entries.pop_front_if(|(_, head)| !matches!(head, Validity::Unverified))?;
            *self.depth.of(&validity) -= 1;
            self.note_shrinking();
            if let Validity::Validated(value) = validity {
                return Some((ticket, value));
            }
        }
    }

    fn note_shrinking(&mut self) {
        self.refilling |= self.entries.len() < self.limits.low_mark;
    }

    fn find(&self, ticket: Ticket) -> Option<usize> {
        // Unless other areas drew in between or a cleaning closed gaps, its age tells its place.
        let age = self.entries.back()?.0.serial.checked_sub(ticket.serial)?;
        if let Some(at) = (self.entries.len() as u64 - 1).checked_sub(age)
            && self.entries[at as usize].0 == ticket
        {
            return Some(at as usize);
        }
        self.entries.binary_search_by(|(other, _)| other.cmp(&ticket)).ok()
    }
}
