//! Marks that are noted first and applied later.

use crate::{ActiveMask, DirtyMask, TileBox};

/// The marks that a pass notes for one chunk, for [`MetaMut::apply`](crate::MetaMut::apply).
///
/// Chunks share the index of their masks, so threads cannot mark them at once. Each fills in one of
/// these instead.
///
/// ```
/// use tess_meta::{DirtyMask, Marks, MetaTable, TileBox};
///
/// let mut marks = Marks::default();
/// marks.mark_dirty(DirtyMask::bit(0), TileBox::tile([3, 4]));
///
/// let mut table = MetaTable::try_new(8).unwrap();
/// table.get_mut(5).unwrap().apply(&marks);
/// assert!(table.dirty_slots(DirtyMask::ALL).eq([5]));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    pub(crate) dirty: DirtyMask,
    pub(crate) bounds: TileBox,
    pub(crate) topology: bool,
    pub(crate) woken: ActiveMask,
    pub(crate) cleared: ActiveMask,
}

impl Marks {
    /// Whether applying the marks would change nothing.
    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.dirty.is_empty() && self.woken.is_empty() && self.cleared.is_empty()
    }

    /// The dirty bits that were noted.
    #[inline]
    pub const fn dirty_mask(&self) -> DirtyMask {
        self.dirty
    }

    /// The union of the boxes that were noted.
    #[inline]
    pub const fn dirty_bounds(&self) -> TileBox {
        self.bounds
    }

    /// Notes dirty bits, and the tiles that they are for.
    #[inline]
    pub fn mark_dirty(&mut self, mask: DirtyMask, bounds: TileBox) {
        if !mask.is_empty() {
            self.dirty |= mask;
            self.bounds = self.bounds.union(bounds);
        }
    }

    /// Does what [`Self::mark_dirty`] does, and notes that the topology changed too.
    #[inline]
    pub fn mark_topology_dirty(&mut self, mask: DirtyMask, bounds: TileBox) {
        self.mark_dirty(mask, bounds);
        self.topology |= !mask.is_empty();
    }

    /// Notes active bits to set.
    #[inline]
    pub fn mark_active(&mut self, mask: ActiveMask) {
        self.woken |= mask;
    }

    /// Notes active bits to clear.
    #[inline]
    pub fn clear_active(&mut self, mask: ActiveMask) {
        self.woken &= !mask;
        self.cleared |= mask;
    }
}
