//! What dense and sparse worlds share: slots of pages, and access to their tiles.

use alloc::vec::Vec;
use core::{
    fmt,
    ops::{Index, IndexMut},
};

use crate::{
    AllocError, ChunkKey, Columns, Coord, Field, Has, MetaTable, Page, PageColumns, PageMut,
    PagedShape, ResolvedTile, Schema, Shape, error::reserved, layout::PageLen,
};

/// Which chunks have a page: all of them ([`Dense`](crate::Dense)), or those that fit a budget
/// ([`Sparse`](crate::Sparse)). The trait is sealed.
pub trait Residency: SlotMap {}

/// Maps chunks to the slots of a world's pages and metadata.
pub trait SlotMap: Send + Sync + 'static {
    /// Whether every chunk is resident in the slot that has the number of its key.
    const SLOT_IS_KEY: bool;

    fn slot<S: Shape>(&self, key: ChunkKey) -> Option<usize>;

    fn allocated_bytes(&self) -> usize;
}

/// The tiles of shape `S`, each with the fields of schema `F`, and the metadata of their chunks.
///
/// Make one as a [`DenseWorld`](crate::DenseWorld) or a [`SparseWorld`](crate::SparseWorld).
/// Methods give `None` for what is out of bounds or not resident. Indexing panics instead:
/// `world[(Tag, tile)]` is one value, and `world[key]` is a chunk's arrays.
pub struct World<S: PagedShape, F: Schema, R: Residency> {
    pub(crate) pages: Vec<PageColumns<S, F>>,
    pub(crate) meta: MetaTable,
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
            })
        };
        allocate().ok_or(AllocError { pages: slots, page_byte_size: Self::PAGE_BYTE_SIZE })
    }

    pub(crate) fn push_blank_page(&mut self) {
        // `push` would pass the page through the stack, which a large one overflows in debug builds.
        self.pages.extend_from_slice(core::slice::from_ref(Columns::BLANK));
    }

    #[inline]
    pub(crate) fn slot(&self, key: ChunkKey) -> Option<usize> {
        self.residency.slot::<S>(key)
    }

    /// The number of pages filled. A constant in a dense world, where slicing by it lets the
    /// compiler move the check of the slot out of the caller's loop.
    #[inline]
    fn page_count(&self) -> usize {
        if R::SLOT_IS_KEY { S::CHUNK_COUNT as usize } else { self.pages.len() }
    }

    /// The heap memory that the world holds: pages, metadata and bookkeeping. It never changes.
    pub fn allocated_bytes(&self) -> usize {
        self.meta.as_slice().len() * size_of::<PageColumns<S, F>>()
            + self.meta.allocated_bytes()
            + self.residency.allocated_bytes()
    }

    /// Whether the chunk is in bounds, resident or not.
    #[inline]
    pub fn contains(&self, key: ChunkKey) -> bool {
        S::contains_chunk(key)
    }

    /// Whether the chunk has a page.
    #[inline]
    pub fn is_resident(&self, key: ChunkKey) -> bool {
        self.slot(key).is_some()
    }

    /// The chunk and local id of a tile that is in bounds, resident or not.
    #[inline]
    pub fn resolve(&self, tile: impl Into<Coord>) -> Option<ResolvedTile> {
        S::resolve(tile)
    }

    /// A chunk's page. For a position counted in chunks, [`Shape::chunk_key`] gives the key.
    #[inline]
    pub fn chunk(&self, key: ChunkKey) -> Option<Page<'_, S, F>> {
        let slot = self.slot(key)?;
        Some(Page { key, columns: self.pages.get(..self.page_count())?.get(slot)? })
    }

    /// A chunk's page, to write.
    #[inline]
    pub fn chunk_mut(&mut self, key: ChunkKey) -> Option<PageMut<'_, S, F>> {
        let (slot, count) = (self.slot(key)?, self.page_count());
        Some(PageMut { key, columns: self.pages.get_mut(..count)?.get_mut(slot)? })
    }

    /// The field `T` of every tile of a chunk.
    #[inline]
    pub fn column<T: Field>(&self, key: ChunkKey) -> Option<&[T::Value]>
    where
        F: Has<T>,
    {
        Some(self.chunk(key)?.column::<T>())
    }

    /// The field `T` of every tile of a chunk, to write. It marks nothing dirty.
    #[inline]
    pub fn column_mut<T: Field>(&mut self, key: ChunkKey) -> Option<&mut [T::Value]>
    where
        F: Has<T>,
    {
        Some(S::Len::column_mut::<F, T>(self.chunk_mut(key)?.columns))
    }

    /// The field `T` of one tile.
    #[inline]
    pub fn field<T: Field>(&self, tile: impl Into<Coord>) -> Option<&T::Value>
    where
        F: Has<T>,
    {
        let tile = S::resolve(tile)?;
        self.column::<T>(tile.chunk)?.get(tile.local.index())
    }

    /// The field `T` of one tile, to write. Unlike [`Self::edit`], it marks nothing dirty.
    #[inline]
    pub fn field_mut<T: Field>(&mut self, tile: impl Into<Coord>) -> Option<&mut T::Value>
    where
        F: Has<T>,
    {
        let tile = S::resolve(tile)?;
        self.column_mut::<T>(tile.chunk)?.get_mut(tile.local.index())
    }
}

/// Takes the axes one by one: a `Coord` would be written to the stack on the hot path too.
#[cold]
#[inline(never)]
#[track_caller]
fn absent_tile<S: Shape>(x: i64, y: i64, z: i64) -> ! {
    absent(Coord::new(x, y, z), S::contains([x, y, z]))
}

#[cold]
#[track_caller]
fn absent(what: impl fmt::Debug, in_bounds: bool) -> ! {
    panic!("{what:?} is {}", if in_bounds { "not resident" } else { "out of bounds" })
}

impl<S: PagedShape, F: Schema, R: Residency> Index<ChunkKey> for World<S, F, R> {
    type Output = PageColumns<S, F>;

    #[inline]
    #[track_caller]
    fn index(&self, key: ChunkKey) -> &Self::Output {
        let Some(page) = self.chunk(key) else { absent(key, S::contains_chunk(key)) };
        page.columns
    }
}

impl<S: PagedShape, F: Schema, R: Residency> IndexMut<ChunkKey> for World<S, F, R> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, key: ChunkKey) -> &mut Self::Output {
        let Some(page) = self.chunk_mut(key) else { absent(key, S::contains_chunk(key)) };
        page.columns
    }
}

impl<S: PagedShape, F: Has<T>, R: Residency, T: Field, C: Into<Coord>> Index<(T, C)>
    for World<S, F, R>
{
    type Output = T::Value;

    #[inline]
    #[track_caller]
    fn index(&self, (_, tile): (T, C)) -> &T::Value {
        let tile = tile.into();
        let Some(value) = self.field::<T>(tile) else { absent_tile::<S>(tile.x, tile.y, tile.z) };
        value
    }
}

impl<S: PagedShape, F: Has<T>, R: Residency, T: Field, C: Into<Coord>> IndexMut<(T, C)>
    for World<S, F, R>
{
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, (_, tile): (T, C)) -> &mut T::Value {
        let tile = tile.into();
        let Some(value) = self.field_mut::<T>(tile) else {
            absent_tile::<S>(tile.x, tile.y, tile.z)
        };
        value
    }
}

impl<S: PagedShape, F: Schema, R: Residency> fmt::Debug for World<S, F, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("size", &S::SIZE)
            .field("chunk", &S::CHUNK)
            .field("slots", &self.meta.as_slice().len())
            .finish_non_exhaustive()
    }
}
