//! The one curve on which every table of chunks is keyed.

use std::ops::Range;

use rtp_curve::{ChunkPos, Curve, Key, RegionPos};
use rtp_runtable::RunTable;

/// It is anchored to the origin of the world, so nothing learned depends on an area.
pub const CURVE: Curve = Curve::REGIONS;

/// `None` for a chunk far beyond any world border.
pub fn key(chunk: ChunkPos) -> Option<u64> {
    CURVE.key(chunk).map(Key::get)
}

/// Empty for a region far beyond any world border.
pub fn region_keys(region: RegionPos) -> Range<u64> {
    CURVE.region_keys(region).unwrap_or(0..0)
}

/// A table that holds no chunk.
pub fn empty_table() -> RunTable {
    RunTable::new(CURVE.key_count())
}

/// The runs of keys of the region's chunks that pass `test`.
pub fn runs_where(region: RegionPos, mut test: impl FnMut(ChunkPos) -> bool) -> Vec<Range<u64>> {
    let mut runs: Vec<Range<u64>> = Vec::new();
    for key in region_keys(region).filter(|key| CURVE.chunk(Key::new(*key)).is_some_and(&mut test))
    {
        match runs.last_mut() {
            Some(last) if last.end == key => last.end += 1,
            _ => runs.push(key..key + 1),
        }
    }
    runs
}
