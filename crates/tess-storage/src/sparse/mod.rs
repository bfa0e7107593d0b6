//! The world that keeps only the most recently used chunks.

mod directory;
mod outcome;
mod recency;

use alloc::vec::Vec;
use core::fmt;

use self::{directory::Directory, recency::Recency};
use crate::{
    AllocError, ChunkKey, ChunkMeta, Columns, Page, PageMut, PagedShape, Residency,
    ResidencyGeneration, Schema, Shape, World, error::reserved, world::SlotMap,
};

pub use outcome::{Admission, ChunkStatus, Eviction, ResidencyHandle};

/// The [`Residency`] of a [`SparseWorld`].
pub struct Sparse {
    directory: Directory,
    recency: Recency,
    /// Slots that `evict` emptied. Their metadata has no generation.
    free: Vec<u32>,
    next_generation: ResidencyGeneration,
}

/// A world with a fixed pool of pages, which evicts the least recently used chunk to make room.
///
/// Only `ensure_resident` and `touch` count as use. Nothing allocates after construction, and no
/// cost depends on the number of chunks in the shape.
pub type SparseWorld<S, F> = World<S, F, Sparse>;

impl Sparse {
    fn new(slots: usize, chunk_count: u64) -> Option<Self> {
        Some(Self {
            recency: Recency::new(u32::try_from(slots).ok()?).ok()?,
            directory: Directory::new(slots, chunk_count).ok()?,
            free: reserved(slots).ok()?,
            next_generation: ResidencyGeneration::FIRST,
        })
    }
}

impl Residency for Sparse {}

impl SlotMap for Sparse {
    const SLOT_IS_KEY: bool = false;

    #[inline]
    fn slot<S: Shape>(&self, key: ChunkKey) -> Option<usize> {
        Some(self.directory.get(key)? as usize)
    }

    fn allocated_bytes(&self) -> usize {
        self.directory.allocated_bytes()
            + self.recency.allocated_bytes()
            + self.free.capacity() * size_of::<u32>()
    }
}

impl fmt::Debug for Sparse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sparse").finish_non_exhaustive()
    }
}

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
        let slots = ((bytes / Self::PAGE_BYTE_SIZE.max(1)) as u64).clamp(1, S::CHUNK_COUNT);
        Self::with_slots(slots, |slots| Sparse::new(slots, S::CHUNK_COUNT))
    }

    /// How many chunks can be resident at once.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.meta.as_slice().len()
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
            None if S::contains_chunk(key) => ChunkStatus::Missing,
            None => ChunkStatus::OutOfBounds,
        }
    }

    /// The generation of a resident chunk's present stay.
    #[inline]
    pub fn residency_generation(&self, key: ChunkKey) -> Option<ResidencyGeneration> {
        self.meta(key)?.generation()
    }

    /// Whether the handle's chunk has been resident ever since the handle was given.
    #[inline]
    pub fn is_valid(&self, handle: ResidencyHandle) -> bool {
        self.residency_generation(handle.key) == Some(handle.generation)
    }

    /// Makes a chunk resident and the most recently used; `None` if it is out of bounds.
    ///
    /// A resident chunk keeps its tiles and generation. A missing one gets default tiles, fresh
    /// metadata and a new generation; in a full world, it evicts the least recently used chunk.
    #[inline(always)]
    pub fn ensure_resident(&mut self, key: ChunkKey) -> Option<Admission> {
        self.ensure_resident_with(key, |_, _| {})
    }

    /// [`Self::ensure_resident`], which first shows `save` the chunk that it is about to evict.
    ///
    /// If `save` panics, the world is unchanged. For a save that can fail, see [`Self::victim_for`].
    #[inline(always)]
    pub fn ensure_resident_with(
        &mut self,
        key: ChunkKey,
        save: impl FnOnce(Page<'_, S, F>, &ChunkMeta),
    ) -> Option<Admission> {
        let Some(slot) = self.slot(key) else {
            return S::contains_chunk(key).then(|| self.admit(key, save));
        };
        let generation = self.residency.recency.refresh(slot as u32);
        Some(Admission { handle: ResidencyHandle { key, generation }, fresh: false, evicted: None })
    }

    /// The chunk that [`Self::ensure_resident`] would evict now to make room for `key`, if any.
    #[inline]
    pub fn victim_for(&self, key: ChunkKey) -> Option<ChunkKey> {
        let slot = self.victim_slot().filter(|_| self.status(key) == ChunkStatus::Missing)?;
        Some(self.meta.get(slot)?.key())
    }

    /// Makes a resident chunk the most recently used. Returns whether it is resident.
    #[inline]
    pub fn touch(&mut self, key: ChunkKey) -> bool {
        let Some(slot) = self.slot(key) else { return false };
        self.residency.recency.refresh(slot as u32);
        true
    }

    /// Drops a chunk's tiles and metadata; `None` if it was not resident.
    pub fn evict(&mut self, key: ChunkKey) -> Option<Eviction> {
        let slot = self.slot(key)?;
        let eviction = self.unlink(slot);
        self.meta.reset(slot, key, None);
        self.residency.free.push(slot as u32);
        Some(eviction)
    }

    /// The resident chunks, from the least to the most recently used.
    pub fn resident_chunk_keys(&self) -> impl ExactSizeIterator<Item = ChunkKey> {
        let (recency, meta) = (&self.residency.recency, self.meta.as_slice());
        let mut next = recency.oldest();
        (0..self.resident_count()).map(move |_| {
            let slot = next;
            next = recency.after(slot);
            meta[slot as usize].key()
        })
    }

    /// The resident pages, in no particular order.
    pub fn pages(&self) -> impl Iterator<Item = Page<'_, S, F>> {
        let slots = self.pages.iter().zip(self.meta.as_slice());
        slots.filter_map(|(columns, meta)| Some(Page { key: occupant(meta)?, columns }))
    }

    /// The resident pages, in no particular order, to write.
    pub fn pages_mut(&mut self) -> impl Iterator<Item = PageMut<'_, S, F>> {
        let slots = self.pages.iter_mut().zip(self.meta.as_slice());
        slots.filter_map(|(columns, meta)| Some(PageMut { key: occupant(meta)?, columns }))
    }

    /// [`Self::pages_mut`], split over rayon's threads. Needs the feature `rayon`.
    #[cfg(feature = "rayon")]
    pub fn par_pages_mut(&mut self) -> impl rayon::iter::ParallelIterator<Item = PageMut<'_, S, F>>
    where
        crate::PageColumns<S, F>: Send,
    {
        use rayon::prelude::*;
        let slots = self.pages.par_iter_mut().zip(self.meta.as_slice());
        slots.filter_map(|(columns, meta)| Some(PageMut { key: occupant(meta)?, columns }))
    }

    #[inline]
    fn victim_slot(&self) -> Option<usize> {
        (self.resident_count() == self.capacity()).then(|| self.residency.recency.oldest() as usize)
    }

    /// Gives a slot to a missing chunk. Out of line, so that a hit stays small enough to inline.
    #[inline(never)]
    fn admit(&mut self, key: ChunkKey, save: impl FnOnce(Page<'_, S, F>, &ChunkMeta)) -> Admission {
        let generation = self.residency.next_generation;
        self.residency.next_generation = generation.next();

        let victim = self.victim_slot();
        let evicted = victim.map(|slot| {
            let meta = &self.meta.as_slice()[slot];
            save(Page { key: meta.key(), columns: &self.pages[slot] }, meta);
            self.unlink(slot)
        });
        let used = victim.or_else(|| self.residency.free.pop().map(|slot| slot as usize));
        let slot = used.unwrap_or(self.pages.len());
        match self.pages.get_mut(slot) {
            Some(columns) => columns.reset(),
            // Pages are filled on first use, so the unused ones cost address space alone.
            None => self.push_blank_page(),
        }

        self.meta.reset(slot, key, Some(generation));
        self.residency.directory.insert(key, slot as u32);
        self.residency.recency.push(slot as u32, generation);
        Admission { handle: ResidencyHandle { key, generation }, fresh: true, evicted }
    }

    /// Takes an occupied slot out of the directory and the order of use.
    #[inline]
    fn unlink(&mut self, slot: usize) -> Eviction {
        let meta = &self.meta.as_slice()[slot];
        self.residency.directory.remove(meta.key());
        self.residency.recency.remove(slot as u32);
        Eviction { key: meta.key(), dirty: meta.dirty_mask() }
    }
}

/// The chunk in a slot, or `None` if the slot is free.
#[inline]
fn occupant(meta: &ChunkMeta) -> Option<ChunkKey> {
    meta.generation().map(|_| meta.key())
}
