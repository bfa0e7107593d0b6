//! Passes over every page of a dense or bounded world.

use crate::{AllResident, Field, Has, Page, PageMut, PagedShape, Schema, World, residency::key_in};

impl<S: PagedShape, F: Schema, R: AllResident> World<S, F, R> {
    /// Every page, in key order.
    #[inline]
    pub fn pages(&self) -> impl ExactSizeIterator<Item = Page<'_, S, F>> + DoubleEndedIterator {
        let (slots, meta) = (self.pages.iter().enumerate(), &self.meta);
        slots.map(move |(slot, columns)| Page { key: key_in::<R>(slot, meta), columns, meta, slot })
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
        let (slots, meta) = (self.pages.iter_mut().zip(&mut self.states), &self.meta);
        slots.enumerate().map(move |(slot, (columns, state))| PageMut {
            key: key_in::<R>(slot, meta),
            columns,
            meta,
            slot,
            state,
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
        let (slots, meta) = (self.pages.par_iter_mut().zip(&mut self.states), &self.meta);
        slots.enumerate().map(move |(slot, (columns, state))| PageMut {
            key: key_in::<R>(slot, meta),
            columns,
            meta,
            slot,
            state,
        })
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
