//! Keeping the chunks around a moving point resident, a few each frame.

use alloc::vec::Vec;

use super::{Store, StreamError, StreamedWorld};
use crate::{
    Coord, PagedShape, StorableSchema,
    near::{box_around, distance_squared},
};

impl<S: PagedShape, F: StorableSchema, St: Store> StreamedWorld<S, F, St> {
    /// Sets how many chunks one call of [`Self::keep_around`] may load or generate: 8 unless set,
    /// and at least one. Each may also cost the save of the chunk that makes room.
    #[must_use]
    pub fn chunks_per_frame(mut self, chunks: usize) -> Self {
        self.chunks_per_frame = chunks.max(1);
        self
    }

    /// Follows a camera: call it each frame. The chunks within `radius` tiles of `position` along
    /// each axis become the most recently used, and [a few](Self::chunks_per_frame) of those that
    /// are missing come in, the nearest first. Returns how many are still missing.
    ///
    /// ```
    /// # use tess_storage::*;
    /// # shape! { struct Plane { chunk: [32, 32] } }
    /// # fields! { Terrain: u8 = 0; }
    /// # schema! { struct Ground { terrain: Terrain } }
    /// let world = StreamedWorld::<Plane, Ground, _>::new(MemoryStore::new(), 1 << 20, |_, _| {});
    /// let mut world = world.chunks_per_frame(4);
    /// assert_eq!(world.keep_around([16, 16], 32)?, 5); // of 3 × 3
    /// assert_eq!(world.resident().lookup::<Terrain>([16, 16]), Ok(0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the chunks do not fit the budget. Else the first error of a chunk, after it has gone on
    /// with the others, so that one damaged chunk does not keep out those behind it.
    pub fn keep_around(
        &mut self,
        position: impl Into<Coord>,
        radius: u32,
    ) -> Result<usize, StreamError<St::Error>> {
        let position = position.into();
        let (keys, count) = self.keys_in(box_around::<S>(position, radius));
        self.reserve(keys.clone(), count)?;

        let mut missing: Vec<_> = keys.filter(|&key| !self.resident.is_resident(key)).collect();
        missing.sort_by_cached_key(|&key| {
            let (low, end) = (Self::tiles_of(key).origin(), Self::tiles_of(key).end());
            let axis = |at: i64, low: i64, end: i64| at.clamp(low, end - 1);
            let (x, y) = (axis(position.x, low.x, end.x), axis(position.y, low.y, end.y));
            distance_squared(position, Coord::new(x, y, axis(position.z, low.z, end.z)))
        });
        let (mut loaded, mut failed, mut first_error) = (0, 0, None);
        for &key in &missing {
            match self.fetch(key) {
                Ok(()) => loaded += 1,
                Err(error) => {
                    // A refused page stays so, and must not use up the work of every later frame.
                    failed += usize::from(!matches!(error, StreamError::Page(..)));
                    first_error.get_or_insert(error);
                }
            }
            if loaded == self.chunks_per_frame || failed > self.chunks_per_frame {
                break;
            }
        }
        first_error.map_or(Ok(missing.len() - loaded), Err)
    }
}
