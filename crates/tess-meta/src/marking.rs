//! Every rule for changing a chunk's metadata.

use alloc::vec::Vec;
use core::{cell::OnceCell, fmt, hint::cold_path, ops::Deref};

use tess_shape::{Coord, Extent};

use crate::{
    ActiveMask, ChunkMeta, DeltaVersion, DirtyMask, DirtyObservation, Marks, ResidencyGeneration,
    TileBox,
    planes::Planes,
    slot::{Cold, Hot, Narrow},
};

/// All of a table but what each dirty mark touches.
#[derive(Clone)]
pub(crate) struct Rest {
    pub(crate) cold: Vec<Cold>,
    /// The dirty bounds that do not fit the narrow form.
    pub(crate) wide: Vec<TileBox>,
    pub(crate) dirty: Planes,
    pub(crate) active: Planes,
}

/// Write access to one chunk's metadata. It dereferences to the [`ChunkMeta`].
///
/// An empty mask makes a mark or a clear do nothing. No clear changes a version.
pub struct MetaMut<'a> {
    hot: &'a mut Hot,
    rest: &'a mut Rest,
    slot: usize,
    /// What it dereferences to: put together when asked for, and dropped by each change.
    read: OnceCell<ChunkMeta>,
}

impl<'a> MetaMut<'a> {
    #[inline]
    pub(crate) fn new(hot: &'a mut Hot, rest: &'a mut Rest, slot: usize) -> Self {
        Self { hot, rest, slot, read: OnceCell::new() }
    }

    #[inline(always)]
    fn current(&self) -> ChunkMeta {
        self.hot.with(&self.rest.cold[self.slot], self.rest.wide.get(self.slot))
    }

    /// The rest of the chunk's metadata, to change.
    #[inline]
    fn cold(&mut self) -> &mut Cold {
        self.read.take();
        &mut self.rest.cold[self.slot]
    }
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
        self.mark_content_changed();
        let (hot, rest, slot) = (&mut *self.hot, &mut *self.rest, self.slot);
        if hot.dirty.is_empty() {
            match Narrow::of(bounds) {
                Some(narrow) => hot.bounds = narrow,
                None => add_wide(hot, &mut rest.wide[slot], bounds.origin(), bounds.extent()),
            }
            hot.dirty = mask;
            rest.dirty.show(slot);
            if hot.listed != mask {
                rest.dirty.clear(slot, (hot.listed & !mask).bits());
                rest.dirty.set(slot, mask.bits());
                hot.listed = mask;
            }
            return;
        }
        if !hot.bounds.encloses(bounds) {
            match Narrow::of(bounds).and_then(|narrow| hot.bounds.union(narrow)) {
                Some(union) => hot.bounds = union,
                None => add_wide(hot, &mut rest.wide[slot], bounds.origin(), bounds.extent()),
            }
        }
        if !hot.dirty.contains(mask) {
            hot.dirty |= mask;
            hot.listed = hot.dirty;
            rest.dirty.set(slot, mask.bits());
        }
    }

    /// Does what [`Self::mark_dirty`] does, and advances the topology version too.
    #[inline]
    pub fn mark_topology_dirty(&mut self, mask: DirtyMask, bounds: TileBox) {
        if !mask.is_empty() {
            self.mark_dirty(mask, bounds);
            self.cold().topology.advance();
        }
    }

    /// Advances the topology version alone. Observations stay current.
    #[inline]
    pub fn mark_topology_rebuilt(&mut self) {
        self.cold().topology.advance();
    }

    /// Advances the content version alone, which makes earlier observations stale.
    #[inline(always)]
    pub fn mark_content_changed(&mut self) {
        self.read.take();
        self.hot.content = self.hot.content.wrapping_add(1);
        if self.hot.content == 0 {
            cold_path();
            let high = &mut self.cold().content;
            *high = high.checked_add(1).expect("a version never wraps");
        }
    }

    /// Clears dirty bits, whatever has happened since they were read. The bounds go with the last
    /// bit. Work that edits can overtake needs [`Self::clear_dirty_observed`].
    #[inline(always)]
    pub fn clear_dirty(&mut self, mask: DirtyMask) {
        self.read.take();
        self.hot.dirty &= !mask;
        if self.hot.dirty.is_empty() {
            self.rest.dirty.hide(self.slot);
        } else {
            unindex(&mut self.rest.dirty, self.slot, self.hot.listed.bits(), mask.bits());
            self.hot.listed = self.hot.dirty;
        }
    }

    /// Clears the observed bits if the observation [is current](ChunkMeta::is_current). If not, it
    /// changes nothing and returns `false`: observe and rebuild again.
    #[inline]
    #[must_use = "`false` means that the chunk changed, and nothing was cleared"]
    pub fn clear_dirty_observed(&mut self, observation: DirtyObservation) -> bool {
        let current = self.current().is_current(observation);
        if current {
            self.clear_dirty(observation.mask());
        }
        current
    }

    /// Sets active bits.
    #[inline(always)]
    pub fn mark_active(&mut self, mask: ActiveMask) {
        if !self.cold().active.contains(mask) {
            self.cold().active |= mask;
            self.rest.active.set(self.slot, mask.bits());
            self.rest.active.show(self.slot);
        }
    }

    /// Clears active bits.
    #[inline(always)]
    pub fn clear_active(&mut self, mask: ActiveMask) {
        let old = self.cold().active;
        self.cold().active = old & !mask;
        unindex(&mut self.rest.active, self.slot, old.bits(), mask.bits());
    }

    /// Records how many entities the chunk holds. Nothing else depends on the number.
    #[inline]
    pub fn set_entity_count(&mut self, count: u32) {
        self.cold().entities = count;
    }

    /// Records which deltas the chunk's tiles have gone through.
    #[inline]
    pub fn set_delta_version(&mut self, version: DeltaVersion) {
        self.cold().delta = version;
    }

    /// Starts another residency of the chunk, with the metadata that it has.
    #[inline]
    pub fn set_generation(&mut self, generation: ResidencyGeneration) {
        self.cold().generation = Some(generation);
    }

    /// Makes the marks that a pass noted. Each version advances once at most.
    #[inline]
    pub fn apply(&mut self, marks: &Marks) {
        self.mark_dirty(marks.dirty, marks.bounds);
        if marks.topology {
            self.cold().topology.advance();
        }
        self.clear_active(marks.cleared);
        self.mark_active(marks.woken);
    }
}

/// Adds a box to the dirty bounds where one of the two is empty or far out. It takes the box in
/// parts: a `TileBox` would be written to the stack on the hot path too.
#[cold]
#[inline(never)]
fn add_wide(hot: &mut Hot, wide: &mut TileBox, origin: Coord, extent: Extent) {
    let (old, new) = (hot.bounds.widened().unwrap_or(*wide), TileBox::new(origin, extent));
    *wide = if hot.dirty.is_empty() { new } else { old.union(new) };
    hot.bounds = Narrow::of(*wide).unwrap_or(Narrow::ELSEWHERE);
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
        self.read.get_or_init(|| self.current())
    }
}

impl fmt::Debug for MetaMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        ChunkMeta::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use crate::MetaTable;

    #[test]
    fn a_content_version_goes_on_past_32_bits() {
        let mut table = MetaTable::try_new(1).unwrap();
        let mut chunk = table.get_mut(0).unwrap();
        chunk.hot.content = u32::MAX;
        chunk.mark_content_changed();
        assert_eq!(chunk.content_version().get(), 1 << 32);
    }
}
