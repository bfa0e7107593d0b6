//! The metadata of many chunks, and every rule for changing it.

use alloc::{collections::TryReserveError, vec::Vec};
use core::{fmt, ops::Deref};

use crate::{
    ActiveMask, ChunkKey, ChunkMeta, DirtyMask, DirtyObservation, Marks, ResidencyGeneration,
    TileBox, planes::Planes,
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
    chunks: Vec<ChunkMeta>,
    dirty: Planes,
    active: Planes,
}

impl MetaTable {
    /// A table of clean, sleeping chunks. Slot `n` starts with chunk key `n` and no generation.
    ///
    /// # Errors
    ///
    /// If the memory cannot be had.
    pub fn try_new(slots: usize) -> Result<Self, TryReserveError> {
        let mut chunks = Vec::new();
        chunks.try_reserve_exact(slots)?;
        chunks.extend((0..slots).map(|slot| ChunkMeta::new(ChunkKey::new(slot as u64), None)));
        Ok(Self { chunks, dirty: Planes::new(slots)?, active: Planes::new(slots)? })
    }

    /// The metadata in every slot.
    #[inline]
    pub fn as_slice(&self) -> &[ChunkMeta] {
        &self.chunks
    }

    /// The metadata in a slot, if there is such a slot.
    #[inline]
    pub fn get(&self, slot: usize) -> Option<&ChunkMeta> {
        self.chunks.get(slot)
    }

    /// The metadata in a slot, to mark and clear.
    #[inline]
    pub fn get_mut(&mut self, slot: usize) -> Option<MetaMut<'_>> {
        let Self { chunks, dirty, active } = self;
        Some(MetaMut { meta: chunks.get_mut(slot)?, slot, dirty, active })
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
        let meta = &mut self.chunks[slot];
        self.dirty.clear(slot, meta.dirty.bits());
        self.active.clear(slot, meta.active.bits());
        *meta = ChunkMeta::new(key, generation);
    }

    /// The slots that have any dirty bit of `mask`, ascending.
    #[inline]
    pub fn dirty_slots(&self, mask: DirtyMask) -> impl Iterator<Item = usize> + Clone {
        self.dirty.matching(mask.bits())
    }

    /// The slots that have any active bit of `mask`, ascending.
    #[inline]
    pub fn active_slots(&self, mask: ActiveMask) -> impl Iterator<Item = usize> + Clone {
        self.active.matching(mask.bits())
    }

    /// The heap memory that the table holds.
    pub fn allocated_bytes(&self) -> usize {
        self.chunks.capacity() * size_of::<ChunkMeta>()
            + self.dirty.allocated_bytes()
            + self.active.allocated_bytes()
    }
}

impl Clone for MetaTable {
    fn clone(&self) -> Self {
        Self { chunks: self.chunks.clone(), dirty: self.dirty.clone(), active: self.active.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.chunks.clone_from(&source.chunks);
        self.dirty.clone_from(&source.dirty);
        self.active.clone_from(&source.active);
    }
}

impl fmt::Debug for MetaTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MetaTable").field("slots", &self.chunks.len()).finish_non_exhaustive()
    }
}

/// Write access to one chunk's metadata. It dereferences to the [`ChunkMeta`].
///
/// An empty mask makes a mark or a clear do nothing. No clear changes a version.
pub struct MetaMut<'a> {
    meta: &'a mut ChunkMeta,
    slot: usize,
    dirty: &'a mut Planes,
    active: &'a mut Planes,
}

// Marks are always inlined: as a call, the box goes through the stack and a constant mask is lost.
impl MetaMut<'_> {
    /// Sets dirty bits, adds `bounds` to the dirty bounds and advances the content version, even
    /// if the bits were set already.
    #[inline(always)]
    pub fn mark_dirty(&mut self, mask: DirtyMask, bounds: TileBox) {
        if mask.is_empty() {
            return;
        }
        self.meta.content.advance();
        let old = self.meta.dirty;
        if old.is_empty() {
            self.meta.bounds = bounds;
        } else if !encloses(&self.meta.bounds, bounds) {
            self.meta.bounds = self.bounds.union(bounds);
        }
        if !old.contains(mask) {
            self.meta.dirty = old | mask;
            self.dirty.set(self.slot, mask.bits());
        }
    }

    /// Does what [`Self::mark_dirty`] does, and advances the topology version too.
    #[inline]
    pub fn mark_topology_dirty(&mut self, mask: DirtyMask, bounds: TileBox) {
        if !mask.is_empty() {
            self.mark_dirty(mask, bounds);
            self.meta.topology.advance();
        }
    }

    /// Advances the topology version alone. Observations stay current.
    #[inline]
    pub fn mark_topology_rebuilt(&mut self) {
        self.meta.topology.advance();
    }

    /// Advances the content version alone, which makes earlier observations stale.
    #[inline]
    pub fn mark_content_changed(&mut self) {
        self.meta.content.advance();
    }

    /// Clears dirty bits, whatever has happened since they were read. The bounds go with the last
    /// bit. Work that edits can overtake needs [`Self::clear_dirty_observed`].
    #[inline(always)]
    pub fn clear_dirty(&mut self, mask: DirtyMask) {
        let old = self.meta.dirty;
        self.meta.dirty = old & !mask;
        unindex(self.dirty, self.slot, old.bits(), mask.bits());
    }

    /// Clears the observed bits if the observation [is current](ChunkMeta::is_current). If not, it
    /// changes nothing and returns `false`: observe and rebuild again.
    #[inline]
    #[must_use = "`false` means that the chunk changed, and nothing was cleared"]
    pub fn clear_dirty_observed(&mut self, observation: DirtyObservation) -> bool {
        let current = self.is_current(observation);
        if current {
            self.clear_dirty(observation.mask());
        }
        current
    }

    /// Sets active bits.
    #[inline(always)]
    pub fn mark_active(&mut self, mask: ActiveMask) {
        if !self.meta.active.contains(mask) {
            self.meta.active |= mask;
            self.active.set(self.slot, mask.bits());
        }
    }

    /// Clears active bits.
    #[inline(always)]
    pub fn clear_active(&mut self, mask: ActiveMask) {
        let old = self.meta.active;
        self.meta.active = old & !mask;
        unindex(self.active, self.slot, old.bits(), mask.bits());
    }

    /// Records how many entities the chunk holds. Nothing else depends on the number.
    #[inline]
    pub fn set_entity_count(&mut self, count: u32) {
        self.meta.entities = count;
    }

    /// Makes the marks that a pass noted. Each version advances once at most.
    #[inline]
    pub fn apply(&mut self, marks: &Marks) {
        self.mark_dirty(marks.dirty, marks.bounds);
        if marks.topology {
            self.meta.topology.advance();
        }
        self.clear_active(marks.cleared);
        self.mark_active(marks.woken);
    }
}

/// Whether the union of two boxes is the first, which takes fewer instructions to test than to make.
#[inline]
fn encloses(outer: &TileBox, inner: TileBox) -> bool {
    let (low, high) = (outer.origin(), outer.end());
    let (from, to) = (inner.origin(), inner.end());
    (low.x <= from.x && low.y <= from.y && low.z <= from.z)
        && (to.x <= high.x && to.y <= high.y && to.z <= high.z)
}

/// Takes the bits of `mask` that a slot had out of the index.
#[inline(always)]
fn unindex(planes: &mut Planes, slot: usize, old: u32, mask: u32) {
    // Both arms clear the same bits. The first is the usual case, and its mask is often a constant.
    if old & mask == mask {
        planes.clear(slot, mask);
    } else {
        planes.clear(slot, old & mask);
    }
}

impl Deref for MetaMut<'_> {
    type Target = ChunkMeta;

    #[inline]
    fn deref(&self) -> &ChunkMeta {
        self.meta
    }
}

impl fmt::Debug for MetaMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.meta.fmt(f)
    }
}

#[cfg(test)]
static_assertions::assert_impl_all!(MetaTable: Send, Sync);
