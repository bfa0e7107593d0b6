//! Which pages may differ from what was last saved.

use crate::{ChunkKey, Page, PagedShape, Residency, Schema, World};

impl<S: PagedShape, F: Schema, R: Residency> World<S, F, R> {
    /// Whether the chunk is resident, and its page was borrowed for writing since it was made,
    /// loaded or saved.
    ///
    /// Every way to write counts, indexing too, so no change is missed. A borrow that changed
    /// nothing counts as well.
    #[inline]
    pub fn is_unsaved(&self, key: ChunkKey) -> bool {
        self.slot(key).is_some_and(|slot| self.unsaved[slot])
    }

    /// Records that a chunk's tiles need no saving as they are now: you saved them yourself, or can
    /// generate them again.
    #[inline]
    pub fn mark_saved(&mut self, key: ChunkKey) {
        if let Some(slot) = self.slot(key) {
            self.unsaved[slot] = false;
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
        if self.unsaved[slot]
            && let Some(key) = self.occupant(slot)
        {
            save(Page { key, columns: &self.pages[slot] })?;
            self.unsaved[slot] = false;
        }
        Ok(())
    }
}
