//! Making a streamed world, and moving chunks between it and its store.

use alloc::{boxed::Box, collections::BTreeSet, string::String, vec::Vec};
use core::{fmt, slice};

use super::{Store, StreamError};
use crate::{
    BoundsError, ChunkCoord, ChunkKey, Columns, DirtyMask, Marks, MetaTable, PageColumns, PageMut,
    PagedShape, Sparse, StorableSchema, TileBox, World,
    grid::ChunkGrid,
    page_state::{PageState, SavedMarks},
    save::{fields::describe, page::SavedPage},
};

/// The chunks of a [`StreamedWorld`] that are in memory. It has all methods of a sparse world but
/// those that make chunks come and go.
pub type Resident<S, F> = World<S, F, Sparse<true>>;

type Generator<S, F> = Box<dyn Fn(PageMut<'_, S, F>, &mut Marks) + Send + Sync>;

/// A world larger than memory: a budget of pages, a [`Store`] for the other chunks, and a generator
/// for those that were never saved.
///
/// Asking for a tile, a chunk or a box loads or generates it. The least recently used chunk makes
/// room, and is first saved with its marks if it has changed. A call that fails changes no tile and
/// loses none. [`Self::save`] saves the rest; dropping the world does too, but cannot tell you if
/// that failed.
///
/// ```
/// use tess_storage::{MemoryStore, StreamedWorld, TileBox, fields, schema, shape};
///
/// shape! { struct Plane { chunk: [32, 32] } }
/// fields! { Height: u8 = 0; }
/// schema! { struct Ground { height: Height } }
///
/// let mut world = StreamedWorld::<Plane, Ground, _>::new(MemoryStore::new(), 4 << 10, |mut page, _| {
///     page.column_mut::<Height>().fill(10);
/// });
/// world.set::<Height>([5, 5], 99)?;
/// world.view_mut::<Height>(TileBox::spanning([100, 0], [999, 0])).fill(0)?; // evicts it
/// assert_eq!((world.get::<Height>([5, 5])?, world.get::<Height>([-7_000_000, 0])?), (99, 10));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct StreamedWorld<S: PagedShape, F: StorableSchema, St: Store> {
    pub(super) resident: Resident<S, F>,
    pub(super) store: St,
    generator: Generator<S, F>,
    arrivals: DirtyMask,
    saves_generated: bool,
    saves_on_drop: bool,
    pub(super) chunks_per_frame: usize,
    /// The chunks that were evicted with tiles that no delta has taken yet.
    pub(super) unsent: BTreeSet<ChunkKey>,
    /// One page, in which a chunk is made whole before another gives way to it.
    incoming: Vec<PageColumns<S, F>>,
    incoming_meta: MetaTable,
    outgoing: Vec<u8>,
    schema: String,
}

impl<S: PagedShape, F: StorableSchema, St: Store> StreamedWorld<S, F, St> {
    /// A world with as many pages as fit in `budget` bytes, and at least one.
    ///
    /// `generator` fills a page of default tiles, and may note marks for it. A chunk is saved only
    /// once it changes, so the generator must give the same tiles each time; if it may not, use
    /// [`Self::saving_generated`].
    ///
    /// # Panics
    ///
    /// If the memory cannot be had. [`Self::with_bounds`] gives an error instead.
    #[track_caller]
    pub fn new(
        store: St,
        budget: usize,
        generator: impl Fn(PageMut<'_, S, F>, &mut Marks) + Send + Sync + 'static,
    ) -> Self {
        match Self::with_bounds(S::BOUNDS, store, budget, generator) {
            Ok(world) => world,
            Err(error) => panic!("{error}"),
        }
    }

    /// [`Self::new`], for a world that ends at bounds chosen at run time. They are not saved, so
    /// they may grow from one run to the next.
    ///
    /// # Errors
    ///
    /// If the bounds are empty, reach outside the shape or cut through a chunk, or the memory cannot
    /// be had.
    pub fn with_bounds(
        bounds: TileBox,
        store: St,
        budget: usize,
        generator: impl Fn(PageMut<'_, S, F>, &mut Marks) + Send + Sync + 'static,
    ) -> Result<Self, BoundsError> {
        Ok(Self {
            resident: Resident::with_grid(ChunkGrid::checked::<S>(bounds)?, budget)?,
            store,
            generator: Box::new(generator),
            arrivals: DirtyMask::NONE,
            saves_generated: false,
            saves_on_drop: true,
            chunks_per_frame: 8,
            unsent: BTreeSet::new(),
            incoming: slice::from_ref(Columns::BLANK).to_vec(),
            incoming_meta: MetaTable::try_new(1).expect("memory for one slot"),
            outgoing: Vec::new(),
            schema: describe::<F>(),
        })
    }

    /// Marks all tiles of each chunk that comes in with `mask`, so that its transient fields and its
    /// mesh get built. These bits never make a chunk need saving.
    #[must_use]
    pub fn marking_arrivals(mut self, mask: DirtyMask) -> Self {
        self.arrivals = mask;
        self
    }

    /// Saves generated chunks too: for a generator that is slow or random, or that a later version
    /// may change.
    #[must_use]
    pub fn saving_generated(mut self) -> Self {
        self.saves_generated = true;
        self
    }

    /// The chunks that are in memory. Reading them loads nothing, and so cannot fail.
    #[inline]
    pub fn resident(&self) -> &Resident<S, F> {
        &self.resident
    }

    /// The chunks that are in memory, for stencils, marks and pins. All writes to them are saved.
    #[inline]
    pub fn resident_mut(&mut self) -> &mut Resident<S, F> {
        &mut self.resident
    }

    /// The store. It lacks the changes to resident chunks until [`Self::save`].
    pub fn store(&self) -> &St {
        &self.store
    }

    /// The store, to write. What you write for a resident chunk is not loaded, and may be replaced.
    pub fn store_mut(&mut self) -> &mut St {
        &mut self.store
    }

    /// Writes each unsaved chunk to the store, and commits. Then all edits so far are safe.
    ///
    /// # Errors
    ///
    /// If the store fails. The chunks then stay unsaved.
    pub fn save(&mut self) -> Result<(), StreamError<St::Error>> {
        let slots = 0..self.resident.pages.len();
        slots.clone().try_for_each(|slot| self.write_slot(slot))?;
        self.store.commit().map_err(StreamError::Commit)?;
        for slot in slots {
            if self.resident.is_slot_unsaved(slot) {
                self.mark_stored(slot);
            }
        }
        Ok(())
    }

    /// Drops the world without saving. A `DiskStore` is left at the last save; a store that does
    /// not wait for a commit keeps the chunks that were evicted since.
    pub fn close_without_saving(mut self) {
        self.saves_on_drop = false;
    }

    /// Saves a chunk and frees its page. Returns whether it went: a pinned or missing one does not.
    ///
    /// # Errors
    ///
    /// If the store fails. The chunk then stays.
    pub fn evict(&mut self, chunk: impl Into<ChunkCoord>) -> Result<bool, StreamError<St::Error>> {
        let key = S::chunk_key(chunk).filter(|&key| !self.resident.is_pinned(key));
        let Some(slot) = key.and_then(|key| self.resident.slot(key)) else { return Ok(false) };
        self.give_up(slot)?;
        self.resident.release(slot);
        Ok(true)
    }

    /// Replaces a chunk by what the generator makes, and marks it dirty with `mask`. It is the way
    /// past a save that is damaged, and it loses all edits of the chunk.
    ///
    /// # Errors
    ///
    /// If the chunk is out of bounds, or the one that must make room cannot be saved.
    pub fn regenerate(
        &mut self,
        chunk: impl Into<ChunkCoord>,
        mask: DirtyMask,
    ) -> Result<(), StreamError<St::Error>> {
        let key = self.key(chunk.into())?;
        let mut marks = self.generate(key);
        marks.mark_dirty(mask | self.arrivals, Self::tiles_of(key));
        let slot = self.install(key)?;
        self.resident.apply(slot, &marks);
        Ok(())
    }

    pub(super) fn key(&self, chunk: ChunkCoord) -> Result<ChunkKey, StreamError<St::Error>> {
        let key = S::chunk_key(chunk).filter(|&key| self.resident.contains(key));
        key.ok_or(StreamError::OutOfBounds(chunk))
    }

    pub(super) fn tiles_of(key: ChunkKey) -> TileBox {
        S::chunk_bounds(key).expect("the chunk is in bounds")
    }

    /// Makes a chunk that is in bounds resident, and the most recently used.
    #[inline]
    pub(super) fn fetch(&mut self, key: ChunkKey) -> Result<(), StreamError<St::Error>> {
        if self.resident.touch(key) { Ok(()) } else { self.bring_in(key) }
    }

    fn bring_in(&mut self, key: ChunkKey) -> Result<(), StreamError<St::Error>> {
        let (chunk, tiles) = (S::chunk_of(Self::tiles_of(key).origin()), Self::tiles_of(key));
        let bytes = self.store.read(chunk).map_err(|error| StreamError::Read(chunk, error))?;
        let loaded = bytes.map(|bytes| {
            let saved = SavedPage::open::<S, F>(&bytes, &self.schema, chunk)?;
            saved.decode::<S, F>(self.incoming.first_mut())?;
            Ok(saved.marks.unwrap_or_default())
        });
        let loaded =
            loaded.transpose().map_err(|error| StreamError::Page(chunk, Box::new(error)))?;
        let mut marks = if loaded.is_some() { Marks::default() } else { self.generate(key) };
        marks.mark_dirty(self.arrivals, tiles);

        let slot = self.install(key)?;
        self.resident.restore_marks(slot, loaded.unwrap_or_default());
        self.resident.apply(slot, &marks);
        if loaded.is_some() || !self.saves_generated {
            self.mark_stored(slot);
        }
        Ok(())
    }

    /// Fills the incoming page.
    fn generate(&mut self, key: ChunkKey) -> Marks {
        let (columns, mut marks) = (&mut self.incoming[0], Marks::default());
        columns.reset();
        self.incoming_meta.reset(0, key, None);
        let (meta, state) = (&self.incoming_meta, &mut PageState::Blank);
        (self.generator)(PageMut { key, columns, meta, slot: 0, state }, &mut marks);
        marks
    }

    /// Copies the incoming page to the chunk's slot, which it first makes room for if need be. The
    /// chunk is left unsaved.
    fn install(&mut self, key: ChunkKey) -> Result<usize, StreamError<St::Error>> {
        if !self.resident.touch(key) {
            if let Some(victim) = self.resident.victim_slot() {
                self.give_up(victim)?;
            }
            self.resident.admit(key, |_, _| {});
        }
        let slot = self.resident.slot(key).expect("the chunk has been admitted");
        self.resident.pages[slot..=slot].copy_from_slice(&self.incoming);
        self.resident.states[slot] = PageState::Unsaved;
        Ok(slot)
    }

    /// Makes it safe to free an occupied slot.
    fn give_up(&mut self, slot: usize) -> Result<(), StreamError<St::Error>> {
        self.write_slot(slot)?;
        let meta = &self.resident.meta_in(slot);
        if meta.dirty_mask().intersects(self.resident.dirty_tiles.mask()) {
            self.unsent.insert(meta.key());
        }
        Ok(())
    }

    fn write_slot(&mut self, slot: usize) -> Result<(), StreamError<St::Error>> {
        let page = self.resident.page(slot).filter(|_| self.resident.is_slot_unsaved(slot));
        let Some(page) = page else { return Ok(()) };
        page.write(&self.schema, &mut self.outgoing);
        let chunk = page.coord();
        // Until a commit the store may have either page, so marks that change back must be written.
        self.resident.states[slot] = PageState::Unsaved;
        self.store.write(chunk, &self.outgoing).map_err(|error| StreamError::Write(chunk, error))
    }

    /// Records that the chunk would come back as it is now, and with the marks of an arrival.
    fn mark_stored(&mut self, slot: usize) {
        self.resident.mark_slot_saved(slot);
        if !self.arrivals.is_empty() {
            let tiles = Self::tiles_of(self.resident.meta_in(slot).key());
            let SavedMarks { dirty, bounds, .. } = &mut self.resident.saved_marks[slot];
            (*dirty, *bounds) = (*dirty | self.arrivals, bounds.union(tiles));
        }
    }
}

impl<S: PagedShape, F: StorableSchema, St: Store> Drop for StreamedWorld<S, F, St> {
    fn drop(&mut self) {
        if self.saves_on_drop {
            let _ = self.save();
        }
    }
}

impl<S: PagedShape, F: StorableSchema, St: Store> fmt::Debug for StreamedWorld<S, F, St> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StreamedWorld").field("resident", &self.resident).finish_non_exhaustive()
    }
}
