//! Finds the tiles of a dense world by table.
//!
//! When reads miss the caches, their speed depends on how many misses the processor overlaps, and
//! each arithmetic instruction between two reads lowers that number. Splitting a position takes
//! about twelve; adding one entry for each axis takes five. `benches/results.md` has the figures.

use alloc::{collections::TryReserveError, vec::Vec};

use crate::{Coord, LocalTileId, Schema, Shape, error::reserved};

/// A smaller world is likely to be in a cache.
pub(crate) const MIN_WORLD_BYTES: u128 = 8 << 20;
/// Longer tables would miss the caches themselves.
const MAX_ENTRIES: u128 = 1 << 15;
/// For a world that is in a cache, they pay only while they stay in the first-level one.
const MAX_NEAR_ENTRIES: u128 = 1 << 12;

/// What each position along x, then y, then z adds to a tile's key. Empty where it would not pay.
#[derive(Clone, Default)]
pub(crate) struct Offsets(Vec<u32>);

impl Offsets {
    pub(crate) const fn pay<S: Shape, F: Schema>() -> bool {
        let is_large = S::TILE_COUNT.saturating_mul(F::TILE_BYTE_SIZE as u128) >= MIN_WORLD_BYTES;
        let entries = S::SIZE.x as u128 + S::SIZE.y as u128 + S::SIZE.z as u128;
        S::TILE_COUNT <= 1 << 32
            && S::CHUNK_COUNT > 1
            && entries <= if is_large { MAX_ENTRIES } else { MAX_NEAR_ENTRIES }
    }

    pub(crate) fn new<S: Shape>() -> Result<Self, TryReserveError> {
        let mut entries = reserved((S::SIZE.x + S::SIZE.y + S::SIZE.z) as usize)?;
        for (len, step) in [(S::SIZE.x, [1, 0, 0]), (S::SIZE.y, [0, 1, 0]), (S::SIZE.z, [0, 0, 1])]
        {
            let tiles = (0..len as i64).map(|at| S::BOUNDS.origin() + Coord::from(step) * at);
            entries.extend(tiles.filter_map(S::tile_key).map(|key| key.get() as u32));
        }
        Ok(Self(entries))
    }

    /// The tile's chunk key, which is its slot, and its place in that chunk.
    #[inline]
    pub(crate) fn locate<S: Shape>(&self, tile: Coord) -> Option<(usize, LocalTileId)> {
        let [width, height, depth] = <[u64; 3]>::from(S::SIZE).map(|len| len as usize);
        let entries = self.0.get(..width + height + depth)?;
        if !S::contains(tile) {
            return None;
        }
        let Coord { x, y, z } = tile - S::BOUNDS.origin();
        let layer = if depth == 1 { 0 } else { *entries.get(width + height + z as usize)? };
        let key = (entries.get(x as usize)? + entries.get(width + y as usize)? + layer) as usize;
        // The remainder changes nothing, but can show the compiler that the slot needs no check.
        let slot = key / S::LOCAL_TILE_COUNT % (S::CHUNK_COUNT as usize).next_power_of_two();
        Some((slot, LocalTileId::new((key % S::LOCAL_TILE_COUNT) as u32)))
    }

    pub(crate) fn allocated_bytes(&self) -> usize {
        size_of_val(self.0.as_slice())
    }
}
