//! What all worlds share: slots of pages, and access to their tiles.

use alloc::vec::Vec;
use core::fmt;

use crate::{
    AllocError, ChunkCoord, ChunkKey, ChunkMeta, Columns, Coord, Field, Has, LocalTileId,
    MetaTable, Page, PageColumns, PageMut, PagedShape, Residency, ResolvedTile, Schema, TileBox,
    dirty_tiles::DirtyTiles,
    error::{filled, reserved},
    grid::ChunkGrid,
    layout::PageLen,
    offsets::Offsets,
    page_state::{PageState, SavedMarks},
    residency::occupant,
};

/// The tiles of shape `S`, each with the fields of schema `F`, and the metadata of their chunks.
///
/// Make one as a [`DenseWorld`](crate::DenseWorld), a [`BoundedWorld`](crate::BoundedWorld) or a
/// [`SparseWorld`](crate::SparseWorld); a [`StreamedWorld`](crate::StreamedWorld) holds one too.
/// Methods give `None` for what is out of bounds or not resident. Indexing panics instead:
/// `world[(Tag, tile)]` is one value, and `world[key]` is a chunk's arrays. For many tiles,
/// [`Self::view`] and [`Stencil`](crate::Stencil) are far faster.
///
/// ```
/// use tess_storage::{DenseWorld, fields, schema, shape};
///
/// shape! { struct Map { origin: [-32, -32], size: [64, 64], chunk: [16, 16] } }
/// fields! { Terrain: u8 = 0; }
/// schema! { struct Ground { terrain: Terrain } }
///
/// let mut world = DenseWorld::<Map, Ground>::new();
/// world[(Terrain, [-5, 20])] = 7;
/// assert_eq!(world.field::<Terrain>([-5, 20]), Some(&7));
/// assert_eq!(world.field::<Terrain>([32, 20]), None);
/// ```
pub struct World<S: PagedShape, F: Schema, R: Residency> {
    pub(crate) pages: Vec<PageColumns<S, F>>,
    pub(crate) meta: MetaTable,
    /// For each slot. Whatever borrows a saved field to write must set it, as `slot_column_mut` does.
    pub(crate) states: Vec<PageState>,
    /// For each slot, and of meaning while its state is `Saved`.
    pub(crate) saved_marks: Vec<SavedMarks>,
    pub(crate) dirty_tiles: DirtyTiles,
    pub(crate) offsets: Offsets,
    pub(crate) residency: R,
}

impl<S: PagedShape, F: Schema, R: Residency> World<S, F, R> {
    /// The number of chunks in the shape, resident or not.
    pub const CHUNK_COUNT: u64 = S::CHUNK_COUNT;
    /// The number of tiles in one chunk.
    pub const LOCAL_TILE_COUNT: usize = S::LOCAL_TILE_COUNT;
    /// The number of fields.
    pub const FIELD_COUNT: usize = F::FIELD_COUNT;
    /// The sum of the sizes of one chunk's field arrays, without padding or metadata.
    pub const PAGE_BYTE_SIZE: usize = Page::<S, F>::BYTE_SIZE;

    const HAS_OFFSETS: bool = R::SLOT_IS_KEY && Offsets::pay::<S, F>();

    /// The heap memory that the world holds: pages, metadata and bookkeeping.
    pub fn allocated_bytes(&self) -> usize {
        self.slot_count() * size_of::<PageColumns<S, F>>()
            + self.slot_count() * (size_of::<PageState>() + size_of::<SavedMarks>())
            + self.dirty_tiles.allocated_bytes()
            + self.meta.allocated_bytes()
            + self.offsets.allocated_bytes()
            + self.residency.allocated_bytes()
    }

    /// The box of all tiles, resident or not: the shape's, unless it was chosen at run time.
    #[inline]
    pub fn bounds(&self) -> TileBox {
        self.grid().tiles::<S>()
    }

    /// Whether the chunk is in bounds, resident or not.
    #[inline]
    pub fn contains(&self, key: ChunkKey) -> bool {
        match self.residency.bounds() {
            None => S::contains_chunk(key),
            Some(grid) => S::chunk_coord(key).is_some_and(|at| grid.index::<S>(at).is_some()),
        }
    }

    /// Whether the chunk has a page.
    #[inline]
    pub fn is_resident(&self, key: ChunkKey) -> bool {
        self.slot(key).is_some()
    }

    /// The chunk and local id of a tile that is in bounds, resident or not.
    #[inline]
    pub fn resolve(&self, tile: impl Into<Coord>) -> Option<ResolvedTile> {
        S::resolve(tile).filter(|tile| self.contains(tile.chunk))
    }

    /// A chunk's page.
    ///
    /// ```
    /// # use tess_storage::*;
    /// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
    /// # fields! { Terrain: u8 = 0; }
    /// # schema! { struct Ground { terrain: Terrain } }
    /// let mut world = DenseWorld::<Map, Ground>::new();
    /// let key = Map::chunk_key([1, 0]).unwrap();
    /// world.chunk_mut(key).unwrap().column_mut::<Terrain>().fill(3);
    ///
    /// let page = world.chunk(key).unwrap();
    /// assert_eq!(page.bounds(), TileBox::spanning([16, 0], [31, 15]));
    /// assert_eq!(page.columns().terrain, [3; 256]);
    /// ```
    #[inline]
    pub fn chunk(&self, key: ChunkKey) -> Option<Page<'_, S, F>> {
        let slot = self.slot(key)?;
        Some(Page { key, columns: self.columns(slot)?, meta: &self.meta, slot })
    }

    /// A chunk's page, to write.
    #[inline]
    pub fn chunk_mut(&mut self, key: ChunkKey) -> Option<PageMut<'_, S, F>> {
        let page = self.page_mut(self.slot(key)?, key)?;
        // Who asks for this very chunk means to fill it.
        if *page.state == PageState::Refused {
            *page.state = PageState::Blank;
        }
        Some(page)
    }

    /// [`Self::chunk`], by a position counted in chunks.
    #[inline]
    pub fn chunk_at(&self, chunk: impl Into<ChunkCoord>) -> Option<Page<'_, S, F>> {
        self.chunk(S::chunk_key(chunk)?)
    }

    /// [`Self::chunk_mut`], by a position counted in chunks.
    #[inline]
    pub fn chunk_at_mut(&mut self, chunk: impl Into<ChunkCoord>) -> Option<PageMut<'_, S, F>> {
        self.chunk_mut(S::chunk_key(chunk)?)
    }

    /// The field `T` of every tile of a chunk.
    #[inline]
    pub fn column<T: Field>(&self, key: ChunkKey) -> Option<&[T::Value]>
    where
        F: Has<T>,
    {
        Some(S::Len::column::<F, T>(self.columns(self.slot(key)?)?))
    }

    /// The field `T` of every tile of a chunk, to write. It marks nothing dirty.
    #[inline]
    pub fn column_mut<T: Field>(&mut self, key: ChunkKey) -> Option<&mut [T::Value]>
    where
        F: Has<T>,
    {
        self.slot_column_mut::<T>(self.slot(key)?)
    }

    /// The field `T` of one tile.
    ///
    /// ```
    /// # use tess_storage::*;
    /// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
    /// # fields! { Terrain: u8 = 0; }
    /// # schema! { struct Ground { terrain: Terrain } }
    /// let mut world = DenseWorld::<Map, Ground>::new();
    /// *world.field_mut::<Terrain>([3, 4]).unwrap() = 9;
    /// assert_eq!(world.field::<Terrain>([3, 4]), Some(&9));
    /// assert_eq!(world.field::<Terrain>([3, -4]), None);
    /// ```
    #[inline]
    pub fn field<T: Field>(&self, tile: impl Into<Coord>) -> Option<&T::Value>
    where
        F: Has<T>,
    {
        let (slot, local) = self.locate(tile.into())?;
        S::Len::column::<F, T>(self.columns(slot)?).get(local.index())
    }

    /// The field `T` of one tile, to write. Unlike [`Self::edit`], it marks nothing dirty.
    #[inline]
    pub fn field_mut<T: Field>(&mut self, tile: impl Into<Coord>) -> Option<&mut T::Value>
    where
        F: Has<T>,
    {
        let (slot, local) = self.locate(tile.into())?;
        self.value_mut::<T>(slot, local)
    }
}

// Access by slot, for the rest of the crate.
impl<S: PagedShape, F: Schema, R: Residency> World<S, F, R> {
    /// Allocates all that the world will ever need, and no page is filled yet.
    pub(crate) fn with_slots(
        slots: u64,
        residency: impl FnOnce(usize) -> Option<R>,
    ) -> Result<Self, AllocError> {
        let allocate = || {
            let slots = usize::try_from(slots).ok()?;
            // Pages come first: reserving touches no memory, so a hopeless size fails at once.
            let pages = reserved(slots).ok()?;
            Some(Self {
                pages,
                residency: residency(slots)?,
                meta: MetaTable::try_new(slots).ok()?,
                states: filled(slots, PageState::Blank).ok()?,
                saved_marks: filled(slots, SavedMarks::default()).ok()?,
                dirty_tiles: DirtyTiles::default(),
                offsets: if Self::HAS_OFFSETS {
                    Offsets::new::<S>().ok()?
                } else {
                    Offsets::default()
                },
            })
        };
        allocate().ok_or(AllocError { pages: slots, page_byte_size: Self::PAGE_BYTE_SIZE })
    }

    pub(crate) fn push_blank_page(&mut self) {
        // `push` would pass the page through the stack, which a large one overflows in debug builds.
        self.pages.extend_from_slice(core::slice::from_ref(Columns::BLANK));
    }

    #[inline]
    pub(crate) fn grid(&self) -> ChunkGrid {
        self.residency.bounds().unwrap_or_else(ChunkGrid::whole::<S>)
    }

    #[inline]
    pub(crate) fn slot_count(&self) -> usize {
        self.meta.slot_count()
    }

    #[inline]
    pub(crate) fn slot(&self, key: ChunkKey) -> Option<usize> {
        self.residency.slot::<S>(key)
    }

    #[inline]
    pub(crate) fn locate(&self, tile: Coord) -> Option<(usize, LocalTileId)> {
        if Self::HAS_OFFSETS {
            self.offsets.locate::<S>(tile)
        } else {
            self.residency.locate::<S>(tile)
        }
    }

    #[inline(always)]
    pub(crate) fn meta_in(&self, slot: usize) -> ChunkMeta {
        self.meta.get(slot).expect("the world has such a slot")
    }

    /// The chunk in a slot, or `None` if the slot is free.
    #[inline]
    pub(crate) fn occupant(&self, slot: usize) -> Option<ChunkKey> {
        occupant::<R>(slot, &self.meta)
    }

    /// The number of pages filled. A constant in a dense world, where slicing by it lets the
    /// compiler move the check of the slot out of the caller's loop.
    #[inline]
    fn page_count(&self) -> usize {
        if R::SLOT_IS_KEY { S::CHUNK_COUNT as usize } else { self.pages.len() }
    }

    #[inline]
    pub(crate) fn columns(&self, slot: usize) -> Option<&PageColumns<S, F>> {
        self.pages.get(..self.page_count())?.get(slot)
    }

    #[inline]
    pub(crate) fn columns_mut(&mut self, slot: usize) -> Option<&mut PageColumns<S, F>> {
        let count = self.page_count();
        let (pages, states) = (self.pages.get_mut(..count)?, self.states.get_mut(..count)?);
        *states.get_mut(slot)? = PageState::Unsaved;
        pages.get_mut(slot)
    }

    #[inline]
    pub(crate) fn slot_column_mut<T: Field>(&mut self, slot: usize) -> Option<&mut [T::Value]>
    where
        F: Has<T>,
    {
        let count = self.page_count();
        let columns = if <F as Has<T>>::IS_TRANSIENT {
            self.pages.get_mut(..count)?.get_mut(slot)?
        } else {
            self.columns_mut(slot)?
        };
        Some(S::Len::column_mut::<F, T>(columns))
    }

    /// The page in a slot, or `None` if the slot is free.
    #[inline]
    pub(crate) fn page(&self, slot: usize) -> Option<Page<'_, S, F>> {
        Some(Page {
            key: self.occupant(slot)?,
            columns: self.columns(slot)?,
            meta: &self.meta,
            slot,
        })
    }

    #[inline]
    pub(crate) fn page_mut(&mut self, slot: usize, key: ChunkKey) -> Option<PageMut<'_, S, F>> {
        let (columns, state) = (self.pages.get_mut(slot)?, self.states.get_mut(slot)?);
        Some(PageMut { key, columns, meta: &self.meta, slot, state })
    }

    #[inline]
    pub(crate) fn value_mut<T: Field>(
        &mut self,
        slot: usize,
        local: LocalTileId,
    ) -> Option<&mut T::Value>
    where
        F: Has<T>,
    {
        self.slot_column_mut::<T>(slot)?.get_mut(local.index())
    }
}

impl<S: PagedShape, F: Schema, R: Residency> fmt::Debug for World<S, F, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("size", &self.bounds().extent())
            .field("chunk", &S::CHUNK)
            .field("slots", &self.slot_count())
            .finish_non_exhaustive()
    }
}
