//! Islands that float far above the land or the sea. A player can walk about on one, and never get down.

use super::{SEA_LEVEL, Search};
use crate::{BlockClass, Id, Terrain};

/// So many open layers on end part an island from what lies below. A fall of 23 blocks kills.
const GAP: i32 = 24;

/// The same over bare rock, where the gap may be a cavern in a mountain. Those reach 26 in game-written worlds.
const GAP_OVER_ROCK: i32 = 48;

/// An open layer has at most this many blocks: a waterfall, a pillar, the top of a tree.
const STRAYS: usize = 16;

/// The ground of a flat world is less deep than this.
const FLAT_DEPTH: i32 = 8;

/// Ground that no cavern has, besides trees, water and ice.
const SOILS: [&str; 7] =
    ["grass_block", "mud", "mycelium", "podzol", "red_sand", "sand", "snow_block"];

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
        let mut top = feet - 1;
        while top - GAP >= lowest {
            // From below, so that rock is read at one height in each `GAP`.
            if let Some(closed) = (top - GAP..top).find(|&y| !self.is_open(y)) {
                top = closed;
            } else if self.is_open(bottom) {
                return false;
            } else if self.lies_outdoors(top - GAP)
                || (top - GAP_OVER_ROCK..top).all(|y| y >= lowest && self.is_open(y))
            {
                return true;
            } else {
                top -= 1;
            }
        }
        false
    }

    fn is_open(&mut self, y: i32) -> bool {
        (!self.view.at(y).free()).len() <= STRAYS
    }

    /// Whether the first block below a height, in the middle of the chunk, is of the open air.
    fn lies_outdoors(&mut self, height: i32) -> bool {
        let mut below = (self.view.heights.start..height).rev();
        below.find(|&y| !self.view.at(y).free().contains(8, 8)).is_some_and(|y| {
            let classes = [BlockClass::Canopy, BlockClass::Water, BlockClass::Ice];
            classes.iter().any(|&class| self.view.at(y).of(class).contains(8, 8))
                || SOILS.map(Id::from).contains(&self.view.name(8, y, 8))
        })
    }
}
