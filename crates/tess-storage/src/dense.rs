//! The world in which every chunk has a page.

use alloc::vec::Vec;

use crate::{
    AllResident, AllocError, ChunkKey, MetaTable, PagedShape, Residency, Schema, Shape, World,
    grid::ChunkGrid, residency::SlotMap,
};

/// The [`Residency`] of a [`DenseWorld`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Dense;

/// A world with a page for every chunk, in key order in one allocation.
///
/// ```
/// # use tess_storage::*;
/// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
/// # fields! { Terrain: u8 = 0; }
/// # schema! { struct Ground { terrain: Terrain } }
/// let mut world = DenseWorld::<Map, Ground>::new();
/// world.fill_field::<Terrain>(2);
/// assert_eq!((world.pages().len(), world[(Terrain, [63, 63])]), (16, 2));
/// ```
pub type DenseWorld<S, F> = World<S, F, Dense>;

impl Residency for Dense {}
impl AllResident for Dense {}

impl SlotMap for Dense {
    const SLOT_IS_KEY: bool = true;
    const EVICTS: bool = false;

    #[inline]
    fn slot<S: Shape>(&self, key: ChunkKey) -> Option<usize> {
        usize::try_from(key.get()).ok().filter(|_| S::contains_chunk(key))
    }

    #[inline]
    fn bounds(&self) -> Option<ChunkGrid> {
        None
    }

    #[inline]
    fn append_keys<S: Shape>(
        &self,
        slots: impl Iterator<Item = usize> + Clone,
        _: &MetaTable,
        out: &mut Vec<ChunkKey>,
    ) {
        // `for_each` runs the nested iterators as plain loops, which `extend` does not.
        slots.for_each(|slot| out.push(ChunkKey::new(slot as u64)));
    }

    fn duplicate(&self) -> Self {
        Self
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
}

impl<S: PagedShape, F: Schema> Default for World<S, F, Dense> {
    #[track_caller]
    fn default() -> Self {
        Self::new()
    }
}
