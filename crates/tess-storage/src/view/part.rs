//! Cuts a box into its parts in each resident chunk, and those into runs that are contiguous.

use core::ops::Range;

use super::rows::Rows;
use crate::{
    ChunkCoord, Coord, Extent, PagedShape, Residency, Schema, Shape, TileBox, World,
    grid::{ChunkGrid, corner},
};

/// Where to look for a part.
#[derive(Clone, Copy)]
pub(super) enum Lookup {
    Position(ChunkCoord),
    Slot(usize),
}

/// The tiles of a box that lie in one chunk.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub(super) slot: usize,
    /// The lowest tile.
    pub(super) origin: Coord,
    /// Not zero on any axis.
    pub(super) len: [usize; 3],
}

impl<S: PagedShape, F: Schema, R: Residency> World<S, F, R> {
    /// The lookups that find every part of `tiles`. They do not borrow the world, so that the parts
    /// can be written to as they are found.
    #[inline]
    pub(super) fn lookups(
        &self,
        tiles: TileBox,
    ) -> impl Iterator<Item = Lookup> + Clone + use<S, F, R> {
        let mut chunks = ChunkGrid::covering::<S>(tiles.intersection(self.bounds()));
        let mut slots = 0..0;
        // A box of a sparse world may span trillions of chunks.
        if R::EVICTS && chunks.count() > self.pages.len() as u64 {
            (chunks.chunks, slots) = (Extent::new(0, 0, 0), 0..self.pages.len());
        }
        let mut positions = chunks.positions();
        core::iter::from_fn(move || match positions.next() {
            Some(position) => Some(Lookup::Position(position)),
            None => slots.next().map(Lookup::Slot),
        })
    }

    #[inline]
    pub(super) fn part(&self, tiles: TileBox, lookup: Lookup) -> Option<Part> {
        let (slot, chunk) = match lookup {
            Lookup::Position(chunk) => (self.residency.slot_at::<S>(chunk)?, chunk),
            Lookup::Slot(slot) => (slot, S::chunk_coord(self.occupant(slot)?)?),
        };
        let (low, from, to) = (corner::<S>(chunk), tiles.origin(), tiles.end());
        let clip = |low: i64, extent: u64, from: i64, to: i64| {
            let (from, to) = (from.max(low), to.min(low + extent as i64));
            (from < to).then(|| (from, (to - from) as usize))
        };
        let x = clip(low.x, S::CHUNK.x, from.x, to.x)?;
        let y = clip(low.y, S::CHUNK.y, from.y, to.y)?;
        let z = clip(low.z, S::CHUNK.z, from.z, to.z)?;
        // Saying that a flat chunk has one layer takes the loops over `z` out of 2D code.
        let layers = if S::CHUNK.z == 1 { 1 } else { z.1 };
        Some(Part { slot, origin: Coord::new(x.0, y.0, z.0), len: [x.1, y.1, layers] })
    }
}

impl Part {
    #[inline]
    pub(super) fn tiles(self) -> TileBox {
        TileBox::new(self.origin, self.len.map(|len| len as u64).into())
    }

    /// The part's longest contiguous runs: the tiles of each, and its place in the chunk's column.
    #[inline]
    pub(super) fn runs<S: Shape>(self) -> impl Iterator<Item = (TileBox, Range<usize>)> + Clone {
        let [width, height, depth] = self.len;
        let (run, rows, layers) = if width < S::CHUNK.x as usize {
            ([width, 1, 1], height, depth)
        } else if height < S::CHUNK.y as usize {
            ([width, height, 1], 1, depth)
        } else {
            (self.len, 1, 1)
        };
        let (column, len) = (Rows::in_chunk::<S>(self.origin), run[0] * run[1] * run[2]);
        let (mut y, mut z) = (0, 0);
        core::iter::from_fn(move || {
            if z == layers {
                return None;
            }
            let (origin, start) = (self.origin + [0, y as i64, z as i64], column.start(y, z));
            (y, z) = if y + 1 < rows { (y + 1, z) } else { (0, z + 1) };
            Some((Self { origin, len: run, ..self }.tiles(), start..start + len))
        })
    }
}
