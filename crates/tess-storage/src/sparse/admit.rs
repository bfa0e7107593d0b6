//! Giving pages to chunks, and taking them away.

use super::{Admission, ChunkStatus, Eviction, ResidencyHandle, Sparse};
use crate::{ChunkKey, ChunkMeta, Columns, Page, PagedShape, Schema, World, page_state::PageState};

impl<S: PagedShape, F: Schema> World<S, F, Sparse> {
    /// Makes a chunk resident and the most recently used; `None` if it is out of bounds.
    ///
    /// A resident chunk keeps its tiles and generation. A missing one gets default tiles, fresh
    /// metadata and a new generation; in a full world, it evicts the least recently used chunk
    /// that is not pinned, saved or not. [`Eviction::was_unsaved`] tells if that lost anything.
    ///
    /// ```
    /// # use tess_storage::*;
    /// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
    /// # fields! { Terrain: u8 = 0; }
    /// # schema! { struct Ground { terrain: Terrain } }
    /// let mut world = SparseWorld::<Map, Ground>::with_budget(2 * 256); // two pages
    /// let [a, b, c] = [0, 1, 2].map(ChunkKey::new);
    /// assert!(world.ensure_resident(a).unwrap().is_fresh()); // load or generate it now
    /// world.ensure_resident(b);
    /// assert_eq!(world.ensure_resident(c).unwrap().evicted().unwrap().key(), a);
    /// ```
    #[inline(always)]
    pub fn ensure_resident(&mut self, key: ChunkKey) -> Option<Admission> {
        self.ensure_resident_with(key, |_, _| {})
    }

    /// [`Self::ensure_resident`], which first shows `save` the chunk that it is about to evict.
    ///
    /// If `save` panics, the world is unchanged. See also [`Self::ensure_resident_saving`].
    #[inline(always)]
    pub fn ensure_resident_with(
        &mut self,
        key: ChunkKey,
        save: impl FnOnce(Page<'_, S, F>, &ChunkMeta),
    ) -> Option<Admission> {
        let Some(slot) = self.slot(key) else {
            return self.contains(key).then(|| self.admit(key, save));
        };
        let generation = self.residency.recency.refresh(slot as u32);
        let fresh = self.states.get(slot) == Some(&PageState::Refused);
        Some(Admission { handle: ResidencyHandle { key, generation }, fresh, evicted: None })
    }

    /// [`Self::ensure_resident`], which first calls `save` with the chunk that it is about to evict,
    /// if that is [unsaved](Self::is_unsaved). No write is lost, however it was made.
    ///
    /// The chunk is reported [fresh](Admission::is_fresh) until it has been loaded, written to or
    /// [marked saved](Self::mark_saved), so a load that failed is tried again.
    /// A [`StreamedWorld`](crate::StreamedWorld) does all of this loop for you.
    ///
    /// ```
    /// # use tess_storage::*;
    /// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
    /// # fields! { Terrain: u8 = 0; }
    /// # schema! { struct Ground { terrain: Terrain } }
    /// let mut world = SparseWorld::<Map, Ground>::with_budget(2 * 256); // two pages
    /// let mut files = std::collections::BTreeMap::new();
    /// for chunk in [0, 1, 2, 0].map(|x| ChunkCoord::xy(x, 0)) {
    ///     let key = Map::chunk_key(chunk).unwrap();
    ///     let admission = world.ensure_resident_saving(key, |page| {
    ///         files.insert(page.coord(), page.to_bytes());
    ///         std::io::Result::Ok(())
    ///     })?;
    ///     if admission.unwrap().is_fresh() {
    ///         if let Some(bytes) = files.get(&chunk) {
    ///             world.load_page(key, bytes)?;
    ///         }
    ///         world.mark_saved(key);
    ///     }
    ///     world[key].terrain[0] += 1;
    /// }
    /// assert_eq!(world[(Terrain, [0, 0])], 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The error of `save`. The world is then unchanged.
    #[inline]
    pub fn ensure_resident_saving<E>(
        &mut self,
        key: ChunkKey,
        save: impl FnOnce(Page<'_, S, F>) -> Result<(), E>,
    ) -> Result<Option<Admission>, E> {
        if let Some(slot) = self.victim_slot().filter(|_| self.status(key) == ChunkStatus::Missing)
        {
            self.save_slot(slot, save)?;
        }
        let fresh = self.slot(key).is_none_or(|slot| !self.states[slot].is_filled());
        Ok(self.ensure_resident(key).map(|admission| Admission { fresh, ..admission }))
    }

    /// Drops a chunk's tiles and metadata, saved or not; `None` if it is not resident, or is pinned.
    pub fn evict(&mut self, key: ChunkKey) -> Option<Eviction> {
        Some(self.release(self.slot(key).filter(|_| !self.is_pinned(key))?))
    }
}

impl<S: PagedShape, F: Schema, const HAS_STORE: bool> World<S, F, Sparse<HAS_STORE>> {
    /// The chunk that would be evicted now to make room for `key`, if any.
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

    /// Frees an occupied slot that is not pinned.
    pub(crate) fn release(&mut self, slot: usize) -> Eviction {
        let eviction = self.unlink(slot);
        self.meta.reset(slot, eviction.key, None);
        self.residency.free.push(slot as u32);
        eviction
    }

    #[inline]
    pub(crate) fn victim_slot(&self) -> Option<usize> {
        (self.resident_count() == self.capacity()).then(|| self.residency.recency.oldest() as usize)
    }

    /// Gives a slot to a missing chunk. Out of line, so that a hit stays small enough to inline.
    #[inline(never)]
    pub(crate) fn admit(
        &mut self,
        key: ChunkKey,
        save: impl FnOnce(Page<'_, S, F>, &ChunkMeta),
    ) -> Admission {
        let generation = self.residency.next_generation;
        self.residency.next_generation = generation.next();

        let victim = self.victim_slot();
        let evicted = victim.map(|slot| {
            let meta = &self.meta_in(slot);
            save(
                Page { key: meta.key(), columns: &self.pages[slot], meta: &self.meta, slot },
                meta,
            );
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
        self.states[slot] = PageState::Blank;
        self.residency.key_order.forget(slot);
        self.residency.directory.insert(key, slot as u32);
        self.residency.recency.push(slot as u32, generation);
        Admission { handle: ResidencyHandle { key, generation }, fresh: true, evicted }
    }

    /// Takes an occupied slot out of the directory and the order of use.
    #[inline]
    fn unlink(&mut self, slot: usize) -> Eviction {
        let (meta, unsaved) = (&self.meta_in(slot), self.is_slot_unsaved(slot));
        self.residency.directory.remove(meta.key());
        self.residency.recency.remove(slot as u32);
        let (dirty, active) = (meta.dirty_mask(), meta.active_mask());
        Eviction { key: meta.key(), dirty, active, entities: meta.entity_count(), unsaved }
    }
}
