//! Which pages may differ from what was last saved.

use crate::{
    ChunkKey, Page, PagedShape, Residency, Schema, World,
    page_state::{PageState, SavedMarks},
};

impl<S: PagedShape, F: Schema, R: Residency> World<S, F, R> {
    /// Whether the chunk is resident, and would lose something if it went unsaved: a saved field
    /// was borrowed for writing, it has new dirty marks, or its active bits or entity count changed.
    ///
    /// Every way to write counts, indexing too, so no change is missed. A borrow that changed
    /// nothing counts as well. A page that was never loaded, written or marked saved does not,
    /// whatever its marks, since it could replace a save that failed to load.
    #[inline]
    pub fn is_unsaved(&self, key: ChunkKey) -> bool {
        self.slot(key).is_some_and(|slot| self.is_slot_unsaved(slot))
    }

    /// Records that a chunk needs no saving as it is now: you saved it yourself, have just loaded
    /// it from its save, or can generate it again. A streamed world goes by its store, and ignores
    /// this.
    #[inline]
    pub fn mark_saved(&mut self, key: ChunkKey) {
        if let Some(slot) = self.slot(key).filter(|_| !R::HAS_STORE) {
            self.mark_slot_saved(slot);
        }
    }

    /// Calls `save` with each [unsaved](Self::is_unsaved) page, and marks it saved.
    ///
    /// ```
    /// # use tess_storage::*;
    /// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
    /// # fields! { Terrain: u8 = 0; }
    /// # schema! { struct Ground { terrain: Terrain } }
    /// let mut world = DenseWorld::<Map, Ground>::new();
    /// world[(Terrain, [20, 3])] = 1;
    ///
    /// let mut files = std::collections::BTreeMap::new();
    /// world.save_changes(|page| {
    ///     files.insert(page.coord(), page.to_bytes());
    ///     std::io::Result::Ok(())
    /// })?;
    /// assert!(files.keys().eq([&ChunkCoord::xy(1, 0)]));
    /// # std::io::Result::Ok(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first error of `save`. That page and those after it stay unsaved.
    pub fn save_changes<E>(
        &mut self,
        mut save: impl FnMut(Page<'_, S, F>) -> Result<(), E>,
    ) -> Result<(), E> {
        (0..self.pages.len()).try_for_each(|slot| self.save_slot(slot, &mut save))
    }

    pub(crate) fn save_slot<E>(
        &mut self,
        slot: usize,
        save: impl FnOnce(Page<'_, S, F>) -> Result<(), E>,
    ) -> Result<(), E> {
        if let Some(page) = self.page(slot).filter(|_| self.is_slot_unsaved(slot)) {
            let key = page.key;
            save(page)?;
            self.mark_saved(key);
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn is_slot_unsaved(&self, slot: usize) -> bool {
        match self.states[slot] {
            PageState::Blank | PageState::Refused => false,
            PageState::Saved => self.has_unsaved_marks(slot),
            PageState::Unsaved => true,
        }
    }

    /// Out of line, so that a cache that never saves pays nothing for it at each eviction.
    #[inline(never)]
    fn has_unsaved_marks(&self, slot: usize) -> bool {
        !self.saved_marks[slot].cover(&self.meta_in(slot))
    }

    #[inline]
    pub(crate) fn mark_slot_saved(&mut self, slot: usize) {
        self.states[slot] = PageState::Saved;
        self.saved_marks[slot] = SavedMarks::of(&self.meta_in(slot));
    }
}
