//! The memory that passes over a world reuse.

use alloc::vec::Vec;
use core::fmt;

use super::{Edge, Halo, gather::gather, padded::Padded};
use crate::{ChunkKey, Field, Has, PagedShape, Residency, World};

/// Reads the field `T` around each tile, up to `RADIUS` tiles away, across the borders of chunks.
///
/// Keep it from frame to frame: it holds the copies that rules read, and allocates only when a pass
/// needs more room than any before. A radius above the chunk's extent is a compile error.
///
/// ```
/// use tess_storage::{DenseWorld, Edge, Stencil, fields, schema, shape};
///
/// shape! { struct Map { size: [64, 64], chunk: [16, 16] } }
/// fields! { Height: f32 = 0.0; Slope: f32 = 0.0; }
/// schema! { struct Ground { height: Height, slope: Slope } }
///
/// let mut world = DenseWorld::<Map, Ground>::new();
/// world[(Height, [16, 5])] = 8.0;
///
/// let mut heights = Stencil::<Height>::new(Edge::Clamp);
/// heights.over(&mut world).map::<Slope>(|height| (height[[1, 0]] - height[[-1, 0]]) / 2.0);
/// assert_eq!(world[(Slope, [15, 5])], 4.0);
/// ```
pub struct Stencil<T: Field, const RADIUS: usize = 1> {
    pub(super) edge: Edge<T::Value>,
    /// One halo after another.
    pub(super) halos: Vec<T::Value>,
    /// The slots of the present pass, ascending.
    pub(super) slots: Vec<usize>,
}

impl<T: Field, const RADIUS: usize> Stencil<T, RADIUS> {
    /// A stencil that sees `edge` for neighbours that are out of bounds or not resident.
    pub const fn new(edge: Edge<T::Value>) -> Self {
        Self { edge, halos: Vec::new(), slots: Vec::new() }
    }

    /// The halo of one chunk; `None` if it is out of bounds or not resident.
    pub fn halo<S: PagedShape, F: Has<T>, R: Residency>(
        &mut self,
        world: &World<S, F, R>,
        key: ChunkKey,
    ) -> Option<Halo<'_, S, T::Value, RADIUS>> {
        let slot = world.slot(key)?;
        self.make_room::<S>(1);
        gather::<S, F, R, T, RADIUS>(world, slot, self.edge, &mut self.halos);
        Some(Halo::new(&self.halos, S::chunk_bounds(key)?.origin()))
    }

    pub(super) fn make_room<S: PagedShape>(&mut self, halos: usize) {
        let len = halos.saturating_mul(Padded::<S, RADIUS>::LEN);
        self.halos.resize(len.max(self.halos.len()), T::DEFAULT);
    }
}

impl<T: Field, const RADIUS: usize> Clone for Stencil<T, RADIUS> {
    fn clone(&self) -> Self {
        Self::new(self.edge)
    }
}

impl<T: Field, const RADIUS: usize> fmt::Debug for Stencil<T, RADIUS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stencil").field("radius", &RADIUS).finish_non_exhaustive()
    }
}
