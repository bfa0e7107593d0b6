//! Clones of a world, and going back to one.

use alloc::vec::Vec;

use crate::{DirtyMask, PagedShape, Residency, Schema, World};

/// A clone has the same tiles, metadata, pins and order of use. All its chunks count as
/// [unsaved](World::is_unsaved), since what was saved last may be newer than the clone.
///
/// `clone_from` moves versions and generations on, never back, so it revives no observation or
/// handle. It allocates nothing if both worlds have room for the same number of pages. `clone`
/// makes another world, in which those of this one have no meaning.
impl<S: PagedShape, F: Schema, R: Residency> Clone for World<S, F, R> {
    fn clone(&self) -> Self {
        let mut pages = Vec::with_capacity(self.slot_count());
        pages.extend_from_slice(&self.pages);
        let mut states = self.states.clone();
        states.iter_mut().for_each(|state| state.note_pass());
        Self {
            pages,
            meta: self.meta.clone(),
            states,
            saved_marks: self.saved_marks.clone(),
            dirty_tiles: self.dirty_tiles.clone(),
            offsets: self.offsets.clone(),
            residency: self.residency.duplicate(),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        if self.slot_count() != source.slot_count() {
            self.pages = Vec::with_capacity(source.slot_count());
            (self.states, self.saved_marks) = (source.states.clone(), source.saved_marks.clone());
        }
        self.pages.clear();
        self.pages.extend_from_slice(&source.pages);
        self.states.copy_from_slice(&source.states);
        self.states.iter_mut().for_each(|state| state.note_pass());
        self.dirty_tiles.copy_from(&source.dirty_tiles);
        self.residency.copy_from(&mut self.meta, (&source.residency, &source.meta));
    }
}

impl<S: PagedShape, F: Schema, R: Residency> World<S, F, R> {
    /// Goes back to a clone, and marks every resident chunk dirty with `mask`: what was derived
    /// from the later tiles is out of date. `clone_from` does the same without the marks.
    ///
    /// ```
    /// # use tess_storage::*;
    /// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
    /// # fields! { Terrain: u8 = 0; }
    /// # schema! { struct Ground { terrain: Terrain } }
    /// const MESH: DirtyMask = DirtyMask::bit(0);
    ///
    /// let mut world = DenseWorld::<Map, Ground>::new();
    /// let snapshot = world.clone();
    /// world[(Terrain, [3, 4])] = 1;
    /// world.roll_back(&snapshot, MESH);
    /// assert_eq!((world[(Terrain, [3, 4])], world.dirty_chunks(MESH).len()), (0, 16));
    /// ```
    pub fn roll_back(&mut self, snapshot: &Self, mask: DirtyMask) {
        self.clone_from(snapshot);
        self.edit_pages(|page, marks| marks.mark_dirty(mask, page.bounds()));
    }
}
