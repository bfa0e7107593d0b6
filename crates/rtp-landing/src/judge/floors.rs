//! Which heights are tried in which columns, and in what order.

use core::ops::RangeInclusive;

use super::{Search, Spot};
use crate::{Cause, Columns, Terrain};

/// The surface of the Nether's lava sea. The open caverns lie above it, and only tunnels below.
const CAVERNS: i32 = 32;

impl<T: Terrain + ?Sized> Search<'_, T> {
    /// Offers each height of the feet with the columns that have a floor there, until one is taken.
    /// A floor with fewer than `HEADROOM` free blocks on it may be left out.
    #[inline]
    pub(super) fn each_floor<const HEADROOM: i32>(
        &mut self,
        columns: Columns,
        band: &RangeInclusive<i32>,
        take: impl FnMut(&mut Self, i32, Columns) -> Option<Spot>,
    ) -> Option<Spot> {
        match self.rule.roof() {
            None => self.each_surface(columns, band, take),
            Some(roof) if band.contains(&0) => self.each_gap::<HEADROOM>(roof, columns, take),
            Some(_) => None,
        }
    }

    /// Under a sky the floors nearest to the usual height come first, the higher before the lower.
    fn each_surface(
        &mut self,
        mut left: Columns,
        band: &RangeInclusive<i32>,
        mut take: impl FnMut(&mut Self, i32, Columns) -> Option<Spot>,
    ) -> Option<Spot> {
        let usual = self.memory.surface.usual;
        for distance in 0..=*band.end() {
            if !self.memory.surface.extends(&self.view, distance) {
                break;
            }
            for feet in [usual + distance, usual - distance] {
                if left.is_empty() {
                    return None;
                }
                let floor = left & self.memory.surface.floor(&mut self.view, feet);
                left -= floor;
                if !floor.is_empty()
                    && distance >= *band.start()
                    && let Some(spot) = take(self, feet, floor)
                {
                    return Some(spot);
                }
            }
        }
        None
    }

    /// Why the feet at this place are on none of its column's floors, if they are not.
    pub(super) fn not_a_floor(&mut self, Spot { x, y, z }: Spot) -> Option<Cause> {
        let (roof, top) = (self.rule.roof(), self.view.heights.end);
        let mut is_free = |y| self.view.at(y).free().contains(x, z);
        if !is_free(y) || !is_free(y + 1) {
            return Some(Cause::Obstructed);
        }
        if is_free(y - 1) {
            return Some(Cause::Void);
        }
        match roof {
            Some(roof) => (y + 1 >= roof).then_some(Cause::Height),
            None => (y..top)
                .any(|y| self.view.at(y).covering().contains(x, z))
                .then_some(Cause::Obstructed),
        }
    }

    /// Under a roof the bottom of every gap of two free blocks is a floor.
    fn each_gap<const HEADROOM: i32>(
        &mut self,
        roof: i32,
        columns: Columns,
        mut take: impl FnMut(&mut Self, i32, Columns) -> Option<Spot>,
    ) -> Option<Spot> {
        let (lowest, highest) = (self.view.heights.start + 1, self.view.heights.end.min(roof - 2));
        let (min, max) = self.rule.y_range().into_inner();
        // Floors outside the range come last: they only explain a column that has no other.
        for (low, high) in
            [(min, max), (max.saturating_add(1), highest), (lowest, min.saturating_sub(1))]
        {
            let (low, high) = (low.max(lowest), high.min(highest));
            let start = CAVERNS.max(low);
            let (mut up, mut down) = (start..high + 1, low..start.min(high + 1));
            while let Some(feet) = up.next().or_else(|| down.next_back()) {
                // Every such gap holds a multiple of `HEADROOM`, so rock is read only at those.
                let probe = feet + (-feet).rem_euclid(HEADROOM);
                let mut floor = columns & self.view.at(probe).free();
                if floor.is_empty() {
                    continue;
                }
                floor &= self.view.at(feet).free();
                floor -= self.view.at(feet - 1).free();
                if floor.is_empty() {
                    continue;
                }
                floor &= self.view.at(feet + 1).free();
                if !floor.is_empty()
                    && let Some(spot) = take(self, feet, floor)
                {
                    return Some(spot);
                }
            }
        }
        None
    }

    /// Of columns without a floor, those that lack one for want of a gap rather than of a block.
    pub(super) fn buried(&mut self, floorless: Columns) -> Columns {
        let Some(roof) = self.rule.roof() else { return Columns::NONE };
        let mut empty = floorless;
        for y in self.view.heights.start..self.view.heights.end.min(roof) {
            if empty.is_empty() {
                break;
            }
            empty &= self.view.at(y).free();
        }
        floorless - empty
    }
}
