//! The order in which slots were last used, as a ring of links indexed by slot. A pinned slot is
//! out of the ring.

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
#[derive(Clone)]
pub(super) struct Recency {
    links: Vec<Link>,
    sentinel: u32,
    pins: Vec<u32>,
    pinned_slots: usize,
}

impl Recency {
    pub(super) fn new(slots: u32) -> Result<Self, TryReserveError> {
        let alone = Link { older: slots, newer: slots, generation: ResidencyGeneration::FIRST };
        let links = filled((slots as usize).saturating_add(1), alone)?;
        Ok(Self { links, sentinel: slots, pins: filled(slots as usize, 0)?, pinned_slots: 0 })
    }

    /// Becomes a copy of a ring with as many slots.
    pub(super) fn copy_from(&mut self, source: &Self) {
        self.links.copy_from_slice(&source.links);
        self.pins.copy_from_slice(&source.pins);
        self.pinned_slots = source.pinned_slots;
    }

    /// The least recently used slot; the sentinel if all are pinned.
    #[inline]
    pub(super) fn oldest(&self) -> u32 {
        self.links[self.sentinel as usize].newer
    }

    /// The slots of the ring from the oldest to the newest, and then the pinned ones.
    pub(super) fn slots(&self) -> impl Iterator<Item = u32> {
        let ring = core::iter::successors(Some(self.oldest()), |&slot| {
            Some(self.links[slot as usize].newer)
        });
        let pinned = (0..self.sentinel).filter(|&slot| self.pins(slot) > 0);
        ring.take_while(|&slot| slot != self.sentinel).chain(pinned)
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

    pub(super) fn generation(&self, slot: u32) -> ResidencyGeneration {
        self.links[slot as usize].generation
    }

    pub(super) fn set_generation(&mut self, slot: u32, generation: ResidencyGeneration) {
        self.links[slot as usize].generation = generation;
    }

    #[inline]
    pub(super) fn pins(&self, slot: u32) -> u32 {
        self.pins[slot as usize]
    }

    pub(super) fn pinned_slots(&self) -> usize {
        self.pinned_slots
    }

    pub(super) fn pin(&mut self, slot: u32) {
        if self.pins(slot) == 0 {
            self.remove(slot);
            // It passes for the newest, which `refresh` leaves alone.
            self.links[slot as usize].newer = self.sentinel;
            self.pinned_slots += 1;
        }
        self.pins[slot as usize] = self.pins(slot).checked_add(1).expect("fewer than 2^32 pins");
    }

    /// Returns whether the slot had a pin.
    pub(super) fn unpin(&mut self, slot: u32) -> bool {
        let Some(left) = self.pins(slot).checked_sub(1) else { return false };
        self.pins[slot as usize] = left;
        if left == 0 {
            self.push(slot, self.links[slot as usize].generation);
            self.pinned_slots -= 1;
        }
        true
    }

    pub(super) fn allocated_bytes(&self) -> usize {
        size_of_val(self.links.as_slice()) + size_of_val(self.pins.as_slice())
    }
}
