//! Passes over every page of a dense or bounded world.

use crate::{AllResident, Field, Has, Page, PageMut, PagedShape, Schema, World, residency::key_in};

impl<S: PagedShape, F: Schema, R: AllResident> World<S, F, R> {
    /// Every page, in key order.
    #[inline]
    pub fn pages(&self) -> impl ExactSizeIterator<Item = Page<'_, S, F>> + DoubleEndedIterator {
        let slots = self.pages.iter().zip(self.meta.as_slice()).enumerate();
        slots.map(|(slot, (columns, meta))| Page { key: key_in::<R>(slot, meta), columns })
    }

    /// Every page, in key order, to write.
    ///
    /// ```
    /// # use tess_storage::*;
    /// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
    /// # fields! { Terrain: u8 = 0; }
    /// # schema! { struct Ground { terrain: Terrain } }
    /// let mut world = DenseWorld::<Map, Ground>::new();
    /// for page in world.pages_mut() {
    ///     let tiles = page.bounds().tiles();
    ///     let Ground { terrain } = page.into_columns();
    ///     tiles.zip(terrain).for_each(|(tile, terrain)| *terrain = (tile.x + tile.y) as u8);
    /// }
    /// assert_eq!(world[(Terrain, [40, 2])], 42);
    /// ```
    #[inline]
    pub fn pages_mut(
        &mut self,
    ) -> impl ExactSizeIterator<Item = PageMut<'_, S, F>> + DoubleEndedIterator {
        let slots = self.pages.iter_mut().zip(self.meta.as_slice()).zip(&mut self.unsaved);
        slots.enumerate().map(|(slot, ((columns, meta), unsaved))| {
            *unsaved = true;
            PageMut { key: key_in::<R>(slot, meta), columns }
        })
    }

    /// [`Self::pages_mut`], split over rayon's threads. Needs the feature `rayon`.
    #[cfg(feature = "rayon")]
    pub fn par_pages_mut(
        &mut self,
    ) -> impl rayon::iter::IndexedParallelIterator<Item = PageMut<'_, S, F>>
    where
        crate::PageColumns<S, F>: Send,
    {
        use rayon::prelude::*;
        self.unsaved.fill(true);
        let slots = self.pages.par_iter_mut().zip(self.meta.as_slice()).enumerate();
        slots.map(|(slot, (columns, meta))| PageMut { key: key_in::<R>(slot, meta), columns })
    }

    /// Sets the field `T` of every tile. It marks nothing dirty.
    ///
    /// A sparse world has no such method, since there "every tile" could mean two things.
    pub fn fill_field<T: Field>(&mut self, value: T::Value)
    where
        F: Has<T>,
    {
        self.pages_mut().for_each(|mut page| page.column_mut::<T>().fill(value));
    }
}
