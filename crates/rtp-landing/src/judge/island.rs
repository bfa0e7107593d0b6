//! Islands that float far above the land or the sea. A player can walk about on one, and never get down.

use super::{SEA_LEVEL, Search};
use crate::Terrain;

/// So many open layers on end part an island from what lies below. A fall of 23 blocks kills.
const GAP: i32 = 24;

/// An open layer has at most this many blocks: a waterfall, a pillar, the top of a tree.
const STRAYS: usize = 16;

/// The ground of a flat world is less deep than this.
const FLAT_DEPTH: i32 = 8;

impl<T: Terrain + ?Sized> Search<'_, T> {
    /// Whether there is a gap under the ground at this height, and under that land which reaches
    /// down to the bottom of the world. In the End and in a world of only islands there is none.
    pub(super) fn floats(&mut self, feet: i32) -> bool {
        let bottom = self.view.heights.start;
        if self.rule.roof().is_some() || feet - bottom <= GAP {
            return false;
        }
        // Below the sea a gap is a cave.
        let is_flat = self.view.is_empty(bottom + FLAT_DEPTH);
        let lowest = if is_flat { bottom } else { bottom.max(SEA_LEVEL) };
        let mut is_open = |y| (!self.view.at(y).free()).len() <= STRAYS;
        let mut top = feet - 1;
        while top - GAP >= lowest {
            // From below, so that rock is read at one height in each `GAP`.
            match (top - GAP..top).find(|&y| !is_open(y)) {
                Some(closed) => top = closed,
                None => return !is_open(bottom),
            }
        }
        false
    }
}
