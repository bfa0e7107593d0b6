//! The chunks that a spot's way out depends on, in a few bytes.

use std::hash::{Hash, Hasher};
use std::num::NonZeroU32;

use rtp_curve::{ChunkPos, RegionPos};
use rtp_state::Stamp;
use rtp_state::verdicts::Change;
use twox_hash::XxHash64;

use crate::listing::Listing;

/// A grid of 8×8 cells with the spot's chunk at the corner of cell 4, 4. A cell is one chunk unless the way
/// is too long for that.
///
/// It tells how a spot was found and not what it is, so all trails are equal.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub struct Trail {
    cells: [u8; 8],
    /// A cell's side is 2 to this power.
    shift: u8,
    /// 0 or 1. An `Option<Spot>` would keep its tag in a `bool`, and so be moved in odd pieces, which
    /// slows the taking of a spot.
    in_memory: u8,
    /// Of the stamps in the spot's own region, if they are sure to show any change.
    digest: Option<NonZeroU32>,
}

impl Trail {
    pub(crate) fn new(from: ChunkPos, chunks: &[ChunkPos]) -> Self {
        let away = |chunk: &ChunkPos| chunk.x.abs_diff(from.x).max(chunk.z.abs_diff(from.z));
        let farthest = chunks.iter().map(away).max().unwrap_or(0);
        let shift = (farthest / 4).checked_ilog2().map_or(0, |log| log as u8 + 1);
        let mut trail = Self { shift, ..Self::default() };
        for &chunk in chunks.iter().filter(|chunk| **chunk != from) {
            let (x, z) = trail.cell(from, chunk).expect("the grid reaches the farthest chunk");
            trail.cells[z] |= 1 << x;
        }
        trail
    }

    /// Whether it was walked in the host's memory, so that the files say nothing about it.
    #[inline]
    pub fn is_in_memory(&self) -> bool {
        self.in_memory == 1
    }

    pub(crate) fn set_in_memory(&mut self) {
        self.in_memory = 1;
    }

    #[inline]
    fn cell(&self, from: ChunkPos, chunk: ChunkPos) -> Option<(usize, usize)> {
        let place = |from: i32, to: i32| {
            usize::try_from((to.saturating_sub(from) >> self.shift).saturating_add(4))
                .ok()
                .filter(|at| *at < 8)
        };
        place(from.x, chunk.x).zip(place(from.z, chunk.z))
    }

    /// Whether the way out of a spot in `from` depends on another chunk.
    #[inline]
    pub fn crosses(&self, from: ChunkPos, chunk: ChunkPos) -> bool {
        chunk != from && self.cell(from, chunk).is_some_and(|(x, z)| self.cells[z] >> x & 1 == 1)
    }

    /// All those chunks.
    pub fn chunks(self, from: ChunkPos) -> impl Iterator<Item = ChunkPos> {
        let (side, mut cells) = (1 << self.shift, u64::from_le_bytes(self.cells));
        let next_cell = move || {
            let cell = (cells != 0).then(|| cells.trailing_zeros() as i32)?;
            cells &= cells - 1;
            Some((from.x + (cell % 8 - 4) * side, from.z + (cell / 8 - 4) * side))
        };
        let chunks =
            move |(x, z)| (0..side * side).map(move |n| ChunkPos::new(x + n % side, z + n / side));
        std::iter::from_fn(next_cell).flat_map(chunks).filter(move |chunk| *chunk != from)
    }

    /// Notes the stamps that the listing of the spot's own region has for the trail.
    pub(crate) fn note_stamps(&mut self, from: ChunkPos, listing: &Listing) {
        self.digest = Some(self.digest_of(from, listing));
    }

    fn digest_of(&self, from: ChunkPos, listing: &Listing) -> NonZeroU32 {
        let chunks = self.chunks(from).filter(|chunk| chunk.region() == from.region());
        let stamps = chunks.map(|chunk| listing.stamp(chunk).map_or(0, Stamp::get));
        let digest = stamps.fold(0, |seed, stamp| XxHash64::oneshot(seed, &stamp.to_le_bytes()));
        NonZeroU32::MIN | digest as u32
    }

    /// Whether the way out is sure to be as it was, now that a region's file has changed so.
    pub fn survives(
        &self,
        from: ChunkPos,
        region: RegionPos,
        now: &Listing,
        change: Change,
    ) -> bool {
        self.is_in_memory()
            || self.chunks(from).all(|chunk| chunk.region() != region)
            || (region == from.region()
                && change == Change::Stamped
                && self.digest == Some(self.digest_of(from, now)))
    }
}

impl PartialEq for Trail {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Hash for Trail {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_trail_is_exact_and_a_long_one_leaves_nothing_out() {
        let from = ChunkPos::new(-31, 5);
        for length in 1..=17 {
            let bend = |n: i32| {
                [(n, -1), (-n, -n), (0, n)].map(|(x, z)| ChunkPos::new(from.x + x, from.z + z))
            };
            let chunks: Vec<_> = (1..=length).flat_map(bend).collect();
            let trail = Trail::new(from, &chunks);
            let listed: Vec<_> = trail.chunks(from).collect();
            assert!(chunks.iter().all(|chunk| listed.contains(chunk)), "{length}");
            assert!(listed.iter().all(|chunk| trail.crosses(from, *chunk)), "{length}");
            assert_eq!(listed.len() == chunks.len(), length < 4);
            assert!(!trail.crosses(from, ChunkPos::new(i32::MAX, i32::MIN)));
        }
    }
}
