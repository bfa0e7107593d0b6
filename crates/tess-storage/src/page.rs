//! One chunk's tiles, together with its identity.
//!
//! The key travels beside the reference and not in the arrays, so copying or swapping the contents
//! of two pages cannot give either the wrong identity.

use core::fmt;

use crate::{
    ChunkCoord, ChunkKey, ChunkMeta, Columns, Field, Has, LocalTileId, MetaTable, PageColumns,
    PagedShape, Schema, TileBox, layout::PageLen, page_state::PageState,
};

/// Read access to the tiles of one chunk.
///
/// ```
/// # use tess_storage::*;
/// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
/// # fields! { Terrain: u8 = 0; }
/// # schema! { struct Ground { terrain: Terrain } }
/// let world = DenseWorld::<Map, Ground>::new();
/// let page = world.chunk_at([3, 1]).unwrap();
/// assert_eq!(page.bounds().origin(), Coord::xy(48, 16));
/// assert_eq!(page.column::<Terrain>().len(), 16 * 16);
/// ```
pub struct Page<'a, S: PagedShape, F: Schema> {
    pub(crate) key: ChunkKey,
    pub(crate) columns: &'a PageColumns<S, F>,
    pub(crate) meta: &'a MetaTable,
    pub(crate) slot: usize,
}

/// Write access to the tiles of one chunk. Writing marks nothing dirty.
///
/// The chunk becomes [unsaved](crate::World::is_unsaved) when a field that is saved is borrowed to
/// write, alone or with all others.
///
/// ```
/// # use tess_storage::*;
/// # shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
/// # fields! { Terrain: u8 = 0; }
/// # schema! { struct Ground { terrain: Terrain } }
/// let mut world = DenseWorld::<Map, Ground>::new();
/// let Ground { terrain } = world.chunk_at_mut([0, 0]).unwrap().into_columns();
/// terrain[17] = 5; // the second tile of the second row
/// assert_eq!(world[(Terrain, [1, 1])], 5);
/// ```
pub struct PageMut<'a, S: PagedShape, F: Schema> {
    pub(crate) key: ChunkKey,
    pub(crate) columns: &'a mut PageColumns<S, F>,
    pub(crate) meta: &'a MetaTable,
    pub(crate) slot: usize,
    pub(crate) state: &'a mut PageState,
}

macro_rules! identity_and_size {
    ($page:ident) => {
        impl<S: PagedShape, F: Schema> $page<'_, S, F> {
            /// The number of tiles.
            pub const LOCAL_TILE_COUNT: usize = S::LOCAL_TILE_COUNT;
            /// The number of fields.
            pub const FIELD_COUNT: usize = F::FIELD_COUNT;
            /// The sum of the sizes of the field arrays, without padding or metadata.
            pub const BYTE_SIZE: usize = S::LOCAL_TILE_COUNT * F::TILE_BYTE_SIZE;

            /// The chunk's key.
            #[inline]
            pub fn key(&self) -> ChunkKey {
                self.key
            }

            /// The chunk's position, counted in chunks.
            #[inline]
            pub fn coord(&self) -> ChunkCoord {
                S::chunk_coord(self.key).expect("a page is in bounds")
            }

            /// The chunk's masks, bounds, versions and counts.
            #[inline]
            pub fn meta(&self) -> ChunkMeta {
                self.meta.get(self.slot).expect("a page has a slot")
            }

            /// The box of the chunk's tiles. Its `tiles()` come in the order of the columns.
            #[inline]
            pub fn bounds(&self) -> TileBox {
                S::chunk_bounds(self.key).expect("a page is in bounds")
            }
        }

        impl<S: PagedShape, F: Schema> fmt::Debug for $page<'_, S, F> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($page)).field("key", &self.key).finish_non_exhaustive()
            }
        }
    };
}

identity_and_size!(Page);
identity_and_size!(PageMut);

impl<'a, S: PagedShape, F: Schema> Page<'a, S, F> {
    /// All field arrays, as the schema's struct.
    #[inline]
    pub fn columns(&self) -> &'a PageColumns<S, F> {
        self.columns
    }

    /// The field `T` of every tile, in the order of local ids.
    #[inline]
    pub fn column<T: Field>(&self) -> &'a [T::Value]
    where
        F: Has<T>,
    {
        S::Len::column::<F, T>(self.columns)
    }

    /// The field `T` of one tile; `None` if a chunk has no such tile.
    #[inline]
    pub fn field<T: Field>(&self, tile: LocalTileId) -> Option<&'a T::Value>
    where
        F: Has<T>,
    {
        self.column::<T>().get(tile.index())
    }
}

impl<S: PagedShape, F: Schema> Clone for Page<'_, S, F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: PagedShape, F: Schema> Copy for Page<'_, S, F> {}

impl<'a, S: PagedShape, F: Schema> PageMut<'a, S, F> {
    /// The same page, to read.
    #[inline]
    pub fn as_page(&self) -> Page<'_, S, F> {
        Page { key: self.key, columns: self.columns, meta: self.meta, slot: self.slot }
    }

    /// All field arrays, as the schema's struct. Destructure it to write several at once.
    #[inline]
    pub fn columns_mut(&mut self) -> &mut PageColumns<S, F> {
        self.state.note_pass();
        self.columns
    }

    /// [`Self::columns_mut`], for as long as the world is borrowed.
    #[inline]
    pub fn into_columns(self) -> &'a mut PageColumns<S, F> {
        self.state.note_pass();
        self.columns
    }

    /// The field `T` of every tile, in the order of local ids.
    #[inline]
    pub fn column_mut<T: Field>(&mut self) -> &mut [T::Value]
    where
        F: Has<T>,
    {
        if !<F as Has<T>>::IS_TRANSIENT {
            self.state.note_pass();
        }
        S::Len::column_mut::<F, T>(self.columns)
    }

    /// The field `T` of one tile; `None` if a chunk has no such tile.
    #[inline]
    pub fn field_mut<T: Field>(&mut self, tile: LocalTileId) -> Option<&mut T::Value>
    where
        F: Has<T>,
    {
        self.column_mut::<T>().get_mut(tile.index())
    }

    /// Overwrites every field, with no copy on the stack.
    #[inline]
    pub fn copy_from(&mut self, columns: &PageColumns<S, F>) {
        core::slice::from_mut(self.columns_mut()).copy_from_slice(core::slice::from_ref(columns));
    }

    /// Puts every field of every tile back to its default, in place.
    #[inline]
    pub fn reset(&mut self) {
        self.columns_mut().reset();
    }
}
