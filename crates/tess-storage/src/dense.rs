//! The world in which every chunk has a page.

use crate::{
    AllocError, ChunkKey, Field, Has, Page, PageMut, PagedShape, Residency, Schema, Shape, World,
    world::SlotMap,
};

/// The [`Residency`] of a [`DenseWorld`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Dense;

/// A world with a page for every chunk, in key order in one allocation.
pub type DenseWorld<S, F> = World<S, F, Dense>;

impl Residency for Dense {}

impl SlotMap for Dense {
    const SLOT_IS_KEY: bool = true;

    #[inline]
    fn slot<S: Shape>(&self, key: ChunkKey) -> Option<usize> {
        usize::try_from(key.get()).ok().filter(|_| S::contains_chunk(key))
    }

    fn allocated_bytes(&self) -> usize {
        0
    }
}

impl<S: PagedShape, F: Schema> World<S, F, Dense> {
    /// The sum of the sizes of all pages.
    pub const STORAGE_BYTE_SIZE: u128 = S::CHUNK_COUNT as u128 * Self::PAGE_BYTE_SIZE as u128;

    /// A world of default tiles and clean, sleeping chunks.
    ///
    /// # Panics
    ///
    /// Where [`Self::try_new`] fails.
    #[track_caller]
    pub fn new() -> Self {
        match Self::try_new() {
            Ok(world) => world,
            Err(error) => panic!("{error}"),
        }
    }

    /// A world of default tiles and clean, sleeping chunks.
    ///
    /// # Errors
    ///
    /// If the world is too large to allocate.
    pub fn try_new() -> Result<Self, AllocError> {
        let mut world = Self::with_slots(S::CHUNK_COUNT, |_| Some(Dense))?;
        (0..S::CHUNK_COUNT).for_each(|_| world.push_blank_page());
        Ok(world)
    }

    /// Every page, in key order.
    #[inline]
    pub fn pages(&self) -> impl ExactSizeIterator<Item = Page<'_, S, F>> + DoubleEndedIterator {
        self.pages.iter().enumerate().map(|(slot, columns)| Page { key: key_of(slot), columns })
    }

    /// Every page, in key order, to write.
    #[inline]
    pub fn pages_mut(
        &mut self,
    ) -> impl ExactSizeIterator<Item = PageMut<'_, S, F>> + DoubleEndedIterator {
        let pages = self.pages.iter_mut().enumerate();
        pages.map(|(slot, columns)| PageMut { key: key_of(slot), columns })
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
        let pages = self.pages.par_iter_mut().enumerate();
        pages.map(|(slot, columns)| PageMut { key: key_of(slot), columns })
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

#[inline]
fn key_of(slot: usize) -> ChunkKey {
    ChunkKey::new(slot as u64)
}

impl<S: PagedShape, F: Schema> Default for World<S, F, Dense> {
    #[track_caller]
    fn default() -> Self {
        Self::new()
    }
}

impl<S: PagedShape, F: Schema> Clone for World<S, F, Dense> {
    fn clone(&self) -> Self {
        Self { pages: self.pages.clone(), meta: self.meta.clone(), residency: Dense }
    }
}
