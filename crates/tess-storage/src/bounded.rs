//! The world whose bounds are chosen at run time.

use alloc::vec::Vec;

use crate::{
    AllResident, BoundsError, ChunkCoord, ChunkKey, Coord, LocalCoord, LocalTileId, MetaTable,
    PagedShape, Residency, Schema, Shape, TileBox, World,
    grid::ChunkGrid,
    residency::{SlotMap, key_of},
};

/// The [`Residency`] of a [`BoundedWorld`].
#[derive(Clone, Copy, Debug)]
pub struct Bounded(ChunkGrid);

/// A world with a page for every chunk within bounds that are chosen at run time.
///
/// The shape gives the chunk's extent and the most that the bounds can be. Keys are the shape's, so
/// a chunk has the same key whatever the bounds.
///
/// ```
/// use tess_storage::{BoundedWorld, Shape, TileBox, fields, schema, shape};
///
/// shape! { struct Plane { chunk: [16, 16] } }
/// fields! { Terrain: u8 = 0; }
/// schema! { struct Ground { terrain: Terrain } }
///
/// let radius = 100; // from a menu, say
/// let bounds = Plane::whole_chunks(TileBox::spanning([-radius, -radius], [radius, radius]));
/// let mut world = BoundedWorld::<Plane, Ground>::with_bounds(bounds)?;
/// world[(Terrain, [-100, 100])] = 1;
/// assert_eq!(world.field::<Terrain>([500, 0]), None);
/// # Ok::<(), tess_storage::BoundsError>(())
/// ```
pub type BoundedWorld<S, F> = World<S, F, Bounded>;

impl Residency for Bounded {}
impl AllResident for Bounded {}

impl SlotMap for Bounded {
    const SLOT_IS_KEY: bool = false;
    const EVICTS: bool = false;

    #[inline]
    fn slot<S: Shape>(&self, key: ChunkKey) -> Option<usize> {
        self.slot_at::<S>(S::chunk_coord(key)?)
    }

    #[inline]
    fn slot_at<S: Shape>(&self, chunk: ChunkCoord) -> Option<usize> {
        Some(self.0.index::<S>(chunk)? as usize)
    }

    #[inline]
    fn locate<S: Shape>(&self, tile: Coord) -> Option<(usize, LocalTileId)> {
        let within = |at: i64, extent: u64| (at as u64 % extent) as u32;
        let (Coord { x, y, z }, chunk) = (tile, S::CHUNK);
        let local = LocalCoord::new(within(x, chunk.x), within(y, chunk.y), within(z, chunk.z));
        Some((self.slot_at::<S>(S::chunk_of(tile))?, S::local_id(local)?))
    }

    #[inline]
    fn bounds(&self) -> Option<ChunkGrid> {
        Some(self.0)
    }

    #[inline]
    fn append_keys<S: Shape>(
        &self,
        slots: impl Iterator<Item = usize> + Clone,
        meta: &MetaTable,
        out: &mut Vec<ChunkKey>,
    ) {
        slots.for_each(|slot| out.push(key_of(slot, meta)));
    }

    fn duplicate(&self) -> Self {
        *self
    }
}

impl<S: PagedShape, F: Schema> World<S, F, Bounded> {
    /// A world of default tiles and clean, sleeping chunks within `bounds`.
    ///
    /// # Errors
    ///
    /// If the bounds are empty, reach outside the shape or cut through a chunk, or the world is too
    /// large to allocate.
    pub fn with_bounds(bounds: TileBox) -> Result<Self, BoundsError> {
        let grid = ChunkGrid::checked::<S>(bounds)?;
        let mut world = Self::with_slots(grid.count(), |_| Some(Bounded(grid)))?;
        for (slot, key) in S::chunks_in(bounds).enumerate() {
            world.push_blank_page();
            world.meta.reset(slot, key, None);
        }
        Ok(world)
    }
}
