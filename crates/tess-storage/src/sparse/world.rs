//! Making a sparse world, and asking what is resident.

use super::{ChunkStatus, ResidencyHandle, Sparse};
use crate::{
    AllocError, BoundsError, ChunkKey, Page, PageMut, PagedShape, ResidencyGeneration, Schema,
    TileBox, World,
    grid::ChunkGrid,
    residency::{key_of, occupant},
};

/// A world with a fixed pool of pages, which evicts the least recently used chunk to make room.
///
/// It is a cache: an evicted chunk is gone unless you save it. For a world that keeps what it
/// evicts, use a [`StreamedWorld`](crate::StreamedWorld).
///
/// Only the `ensure_resident` methods and `touch` count as use. Nothing allocates after
/// construction, and no cost depends on the number of chunks in the shape.
///
/// ```
/// use tess_storage::{Shape, SparseWorld, fields, schema, shape};
///
/// shape! { struct Plane { chunk: [32, 32] } }
/// fields! { Terrain: u8 = 0; }
/// schema! { struct Ground { terrain: Terrain } }
///
/// let mut world = SparseWorld::<Plane, Ground>::with_budget(1 << 20);
/// let tile = [-5_000_000, 70];
/// assert_eq!(world.field::<Terrain>(tile), None);
///
/// world.ensure_resident(Plane::resolve(tile).unwrap().chunk);
/// world[(Terrain, tile)] = 7;
/// ```
pub type SparseWorld<S, F> = World<S, F, Sparse>;

impl<S: PagedShape, F: Schema> World<S, F, Sparse> {
    /// An empty world with as many pages as fit in `bytes`: at least one, and at most one for each
    /// chunk. The budget counts pages alone; [`Self::allocated_bytes`] counts everything.
    ///
    /// # Panics
    ///
    /// Where [`Self::try_with_budget`] fails.
    #[track_caller]
    pub fn with_budget(bytes: usize) -> Self {
        match Self::try_with_budget(bytes) {
            Ok(world) => world,
            Err(error) => panic!("{error}"),
        }
    }

    /// [`Self::with_budget`], for a budget that may be too large.
    ///
    /// # Errors
    ///
    /// If the memory cannot be had, or the budget is for 2³² pages or more.
    pub fn try_with_budget(bytes: usize) -> Result<Self, AllocError> {
        Self::with_grid(ChunkGrid::whole::<S>(), bytes)
    }

    /// [`Self::with_budget`], for a world that ends at bounds chosen at run time.
    ///
    /// # Errors
    ///
    /// If the bounds are empty, reach outside the shape or cut through a chunk, and where
    /// [`Self::try_with_budget`] fails.
    pub fn with_bounds(bounds: TileBox, bytes: usize) -> Result<Self, BoundsError> {
        Ok(Self::with_grid(ChunkGrid::checked::<S>(bounds)?, bytes)?)
    }
}

impl<S: PagedShape, F: Schema, const HAS_STORE: bool> World<S, F, Sparse<HAS_STORE>> {
    pub(crate) fn with_grid(grid: ChunkGrid, bytes: usize) -> Result<Self, AllocError> {
        let slots = ((bytes / Self::PAGE_BYTE_SIZE.max(1)) as u64).clamp(1, grid.count());
        Self::with_slots(slots, |slots| Sparse::new::<S>(slots, grid))
    }

    /// How many chunks can be resident at once.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.slot_count()
    }

    /// How many chunks are resident.
    #[inline]
    pub fn resident_count(&self) -> usize {
        self.pages.len() - self.residency.free.len()
    }

    /// Whether a chunk is resident, missing or out of bounds.
    #[inline]
    pub fn status(&self, key: ChunkKey) -> ChunkStatus {
        match self.slot(key) {
            Some(_) => ChunkStatus::Resident,
            None if self.contains(key) => ChunkStatus::Missing,
            None => ChunkStatus::OutOfBounds,
        }
    }

    /// The generation that a resident chunk got when it was made resident.
    #[inline]
    pub fn residency_generation(&self, key: ChunkKey) -> Option<ResidencyGeneration> {
        self.meta(key)?.generation()
    }

    /// Whether the handle's chunk has been resident ever since the handle was given.
    #[inline]
    pub fn is_valid(&self, handle: ResidencyHandle) -> bool {
        self.residency_generation(handle.key) == Some(handle.generation)
    }

    /// The resident chunks, from the least to the most recently used, and then the pinned ones.
    pub fn resident_chunk_keys(&self) -> impl ExactSizeIterator<Item = ChunkKey> {
        let (mut slots, meta) = (self.residency.recency.slots(), &self.meta);
        (0..self.resident_count())
            .map(move |_| key_of(slots.next().expect("a slot for each chunk") as usize, meta))
    }

    /// The resident pages, in no particular order.
    pub fn pages(&self) -> impl Iterator<Item = Page<'_, S, F>> {
        (0..self.pages.len()).filter_map(|slot| self.page(slot))
    }

    /// The resident pages, in no particular order, to write.
    pub fn pages_mut(&mut self) -> impl Iterator<Item = PageMut<'_, S, F>> {
        let (slots, meta) = (self.pages.iter_mut().zip(&mut self.states), &self.meta);
        slots.enumerate().filter_map(move |(slot, (columns, state))| {
            Some(PageMut { key: occupant::<Sparse>(slot, meta)?, columns, meta, slot, state })
        })
    }

    /// [`Self::pages_mut`], split over rayon's threads. Needs the feature `rayon`.
    #[cfg(feature = "rayon")]
    pub fn par_pages_mut(&mut self) -> impl rayon::iter::ParallelIterator<Item = PageMut<'_, S, F>>
    where
        crate::PageColumns<S, F>: Send,
    {
        use rayon::prelude::*;
        let (slots, meta) = (self.pages.par_iter_mut().zip(&mut self.states), &self.meta);
        slots.enumerate().filter_map(move |(slot, (columns, state))| {
            Some(PageMut { key: occupant::<Sparse>(slot, meta)?, columns, meta, slot, state })
        })
    }
}
