//! The order in which slots were last used, as a ring of links indexed by slot.

use alloc::{collections::TryReserveError, vec::Vec};

use crate::{ResidencyGeneration, error::filled};

#[derive(Clone, Copy)]
struct Link {
    older: u32,
    newer: u32,
    /// A copy of the one in the metadata, so that a hit reads no further cache line.
    generation: ResidencyGeneration,
}

/// A sentinel after the last slot closes the ring, so no operation has a case for the ends.
pub(super) struct Recency {
    links: Vec<Link>,
    sentinel: u32,
}

impl Recency {
    pub(super) fn new(slots: u32) -> Result<Self, TryReserveError> {
        let alone = Link { older: slots, newer: slots, generation: ResidencyGeneration::FIRST };
        Ok(Self { links: filled((slots as usize).saturating_add(1), alone)?, sentinel: slots })
    }

    /// The least recently used slot of a ring that is not empty.
    #[inline]
    pub(super) fn oldest(&self) -> u32 {
        self.links[self.sentinel as usize].newer
    }

    /// The slot that was used next after `slot`.
    #[inline]
    pub(super) fn after(&self, slot: u32) -> u32 {
        self.links[slot as usize].newer
    }

    /// Adds a slot that is not in the ring, as the newest.
    #[inline]
    pub(super) fn push(&mut self, slot: u32, generation: ResidencyGeneration) {
        let (links, sentinel) = (self.links.as_mut_slice(), self.sentinel);
        let newest = core::mem::replace(&mut links[sentinel as usize].older, slot);
        links[newest as usize].newer = slot;
        links[slot as usize] = Link { older: newest, newer: sentinel, generation };
    }

    #[inline]
    pub(super) fn remove(&mut self, slot: u32) {
        let links = self.links.as_mut_slice();
        let Link { older, newer, .. } = links[slot as usize];
        links[older as usize].newer = newer;
        links[newer as usize].older = older;
    }

    /// Makes a slot of the ring the newest, and returns its generation.
    #[inline]
    pub(super) fn refresh(&mut self, slot: u32) -> ResidencyGeneration {
        let (links, sentinel) = (self.links.as_mut_slice(), self.sentinel);
        let Link { older, newer, generation } = links[slot as usize];
        if newer != sentinel {
            let newest = core::mem::replace(&mut links[sentinel as usize].older, slot);
            links[older as usize].newer = newer;
            links[newer as usize].older = older;
            links[newest as usize].newer = slot;
            links[slot as usize] = Link { older: newest, newer: sentinel, generation };
        }
        generation
    }

    pub(super) fn allocated_bytes(&self) -> usize {
        size_of_val(self.links.as_slice())
    }
}
