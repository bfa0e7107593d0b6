//! The metadata of many chunks.

use alloc::{collections::TryReserveError, vec::Vec};
use core::fmt;

use crate::{
    ActiveMask, ChunkKey, ChunkMeta, DirtyMask, MetaMut, ResidencyGeneration, TileBox,
    marking::Rest,
    planes::Planes,
    slot::{Cold, Hot},
};

/// A fixed number of slots, each with the [`ChunkMeta`] of one chunk, indexed by mask bit.
///
/// Nothing allocates after construction.
///
/// ```
/// use tess_meta::{ActiveMask, MetaTable};
///
/// const FIRE: ActiveMask = ActiveMask::bit(0);
///
/// let mut table = MetaTable::try_new(100).unwrap();
/// table.get_mut(42).unwrap().mark_active(FIRE);
/// assert!(table.active_slots(FIRE).eq([42]));
/// ```
pub struct MetaTable {
    hot: Vec<Hot>,
    rest: Rest,
}

impl MetaTable {
    /// A table of clean, sleeping chunks. Slot `n` starts with chunk key `n` and no generation.
    ///
    /// # Errors
    ///
    /// If the memory cannot be had.
    pub fn try_new(slots: usize) -> Result<Self, TryReserveError> {
        let (mut hot, mut cold, mut wide) = (Vec::new(), Vec::new(), Vec::new());
        hot.try_reserve_exact(slots)?;
        cold.try_reserve_exact(slots)?;
        wide.try_reserve_exact(slots)?;
        hot.resize(slots, Hot::CLEAN);
        wide.resize(slots, TileBox::EMPTY);
        cold.extend((0..slots).map(|slot| Cold::new(ChunkKey::new(slot as u64), None)));
        Ok(Self {
            hot,
            rest: Rest { cold, wide, dirty: Planes::new(slots)?, active: Planes::new(slots)? },
        })
    }

    /// The number of slots.
    #[inline]
    pub fn slot_count(&self) -> usize {
        self.hot.len()
    }

    /// The metadata in every slot.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = ChunkMeta> + Clone {
        let slots = self.hot.iter().zip(&self.rest.cold).zip(&self.rest.wide);
        slots.map(|((hot, cold), wide)| hot.with(cold, Some(wide)))
    }

    /// The metadata in a slot, if there is such a slot. Only the parts that you use are read.
    #[inline(always)]
    pub fn get(&self, slot: usize) -> Option<ChunkMeta> {
        Some(self.hot.get(slot)?.with(self.rest.cold.get(slot)?, self.rest.wide.get(slot)))
    }

    /// The metadata in a slot, to mark and clear.
    #[inline]
    pub fn get_mut(&mut self, slot: usize) -> Option<MetaMut<'_>> {
        Some(MetaMut::new(self.hot.get_mut(slot)?, &mut self.rest, slot))
    }

    /// Gives a slot to a chunk, with fresh metadata.
    ///
    /// Versions restart at zero, so only a new `generation` tells the observations of an earlier
    /// residency of `key` from those of this one.
    ///
    /// # Panics
    ///
    /// If there is no such slot.
    #[inline]
    pub fn reset(&mut self, slot: usize, key: ChunkKey, generation: Option<ResidencyGeneration>) {
        let (hot, Rest { cold, dirty, active, .. }) = (&mut self.hot[slot], &mut self.rest);
        let bits = (hot.listed.bits(), cold[slot].active.bits());
        if bits != (0, 0) {
            dirty.clear(slot, bits.0);
            active.clear(slot, bits.1);
        }
        (*hot, cold[slot]) = (Hot::CLEAN, Cold::new(key, generation));
    }

    /// The slots that have any dirty bit of `mask`, ascending.
    #[inline]
    pub fn dirty_slots(&self, mask: DirtyMask) -> impl Iterator<Item = usize> + Clone {
        self.rest.dirty.matching(mask.bits())
    }

    /// The slots that have any active bit of `mask`, ascending.
    #[inline]
    pub fn active_slots(&self, mask: ActiveMask) -> impl Iterator<Item = usize> + Clone {
        self.rest.active.matching(mask.bits())
    }

    /// The heap memory that the table holds.
    pub fn allocated_bytes(&self) -> usize {
        self.slot_count() * (size_of::<Hot>() + size_of::<Cold>() + size_of::<TileBox>())
            + self.rest.dirty.allocated_bytes()
            + self.rest.active.allocated_bytes()
    }
}

/// `clone_from` gives each chunk versions above all that either table has had, so no earlier
/// observation is current afterwards.
impl Clone for MetaTable {
    fn clone(&self) -> Self {
        Self { hot: self.hot.clone(), rest: self.rest.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        let content = self.iter().map(|meta| meta.content).max().unwrap_or_default();
        let topology = self.iter().map(|meta| meta.topology).max().unwrap_or_default();
        if self.slot_count() == source.slot_count() {
            self.hot.copy_from_slice(&source.hot);
            self.rest.cold.copy_from_slice(&source.rest.cold);
            self.rest.wide.copy_from_slice(&source.rest.wide);
            self.rest.dirty.clone_from(&source.rest.dirty);
            self.rest.active.clone_from(&source.rest.active);
        } else {
            *self = source.clone();
        }
        for (hot, cold) in self.hot.iter_mut().zip(&mut self.rest.cold) {
            let mut content = hot.content(cold).max(content);
            content.advance();
            hot.set_content(cold, content);
            cold.topology = cold.topology.max(topology);
            cold.topology.advance();
        }
    }
}

impl fmt::Debug for MetaTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MetaTable").field("slots", &self.slot_count()).finish_non_exhaustive()
    }
}

#[cfg(test)]
static_assertions::assert_impl_all!(MetaTable: Send, Sync);
