//! Passes that write to pages and mark their chunks, on one thread or on all.

use crate::{Marks, PageMut, PagedShape, Residency, Schema, World};

impl<S: PagedShape, F: Schema, R: Residency> World<S, F, R> {
    /// Calls `edit` with each resident page, and applies the [`Marks`] that it notes.
    ///
    /// ```
    /// # use tess_storage::*;
    /// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
    /// # fields! { Terrain: u8 = 0; }
    /// # schema! { struct Ground { terrain: Terrain } }
    /// const MESH: DirtyMask = DirtyMask::bit(0);
    ///
    /// let mut world = DenseWorld::<Map, Ground>::new();
    /// world.edit_pages(|mut page, marks| {
    ///     if page.coord().y == 0 {
    ///         page.column_mut::<Terrain>().fill(1);
    ///         marks.mark_dirty(MESH, page.bounds());
    ///     }
    /// });
    /// assert_eq!(world.dirty_chunks(MESH).len(), 4);
    /// ```
    pub fn edit_pages(&mut self, mut edit: impl FnMut(PageMut<'_, S, F>, &mut Marks)) {
        (0..self.pages.len()).for_each(|slot| self.edit_slot(slot, &mut edit));
    }

    /// [`Self::edit_pages`], split over rayon's threads. The marks are applied when all are done.
    /// Needs the feature `rayon`.
    #[cfg(feature = "rayon")]
    pub fn par_edit_pages(&mut self, edit: impl Fn(PageMut<'_, S, F>, &mut Marks) + Sync)
    where
        crate::PageColumns<S, F>: Send,
    {
        self.par_edit_slots(0..self.pages.len(), |_, page, marks| edit(page, marks));
    }

    #[inline]
    pub(crate) fn edit_slot(
        &mut self,
        slot: usize,
        edit: impl FnOnce(PageMut<'_, S, F>, &mut Marks),
    ) {
        let mut marks = Marks::default();
        if let Some(key) = self.occupant(slot)
            && let Some(page) = self.page_mut(slot, key)
        {
            edit(page, &mut marks);
            self.apply(slot, &marks);
        }
    }

    /// `slots` ascend, and `edit` is told the place of each among them.
    #[cfg(feature = "rayon")]
    pub(crate) fn par_edit_slots(
        &mut self,
        slots: impl Iterator<Item = usize>,
        edit: impl Fn(usize, PageMut<'_, S, F>, &mut Marks) + Sync,
    ) where
        crate::PageColumns<S, F>: Send,
    {
        use alloc::vec::Vec;
        use rayon::prelude::*;

        let (mut pages, mut passed) = (self.pages.iter_mut().zip(&mut self.states), 0);
        let jobs = slots.enumerate().filter_map(|(place, slot)| {
            let meta = &self.meta;
            let key = crate::residency::occupant::<R>(slot, meta)?;
            let (columns, state) = pages.nth(slot - passed)?;
            passed = slot + 1;
            Some((place, slot, PageMut { key, columns, meta, slot, state }))
        });
        let marked = jobs.collect::<Vec<_>>().into_par_iter().filter_map(|(place, slot, page)| {
            let mut marks = Marks::default();
            edit(place, page, &mut marks);
            (!marks.is_empty()).then_some((slot, marks))
        });
        for (slot, marks) in marked.collect::<Vec<_>>() {
            self.apply(slot, &marks);
        }
    }

    #[inline]
    pub(crate) fn apply(&mut self, slot: usize, marks: &Marks) {
        self.note_tiles(slot, marks.dirty_mask(), marks.dirty_bounds());
        if !marks.is_empty()
            && let Some(mut meta) = self.meta.get_mut(slot)
        {
            meta.apply(marks);
        }
    }
}
