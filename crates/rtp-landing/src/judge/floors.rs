//! Which heights are tried in which columns, and in what order.

use super::{Search, Spot};
use crate::{Columns, Terrain};

/// The surface of the Nether's lava sea. The open caverns lie above it, and only tunnels below.
const CAVERNS: i32 = 32;

impl<T: Terrain + ?Sized> Search<'_, T> {
    /// Offers each height of the feet with the columns that have a floor there, until one is taken.
    /// A floor with fewer than `HEADROOM` free blocks on it may be left out.
    #[inline]
    pub(super) fn each_floor<const HEADROOM: i32>(
        &mut self,
        columns: Columns,
        take: impl FnMut(&mut Self, i32, Columns) -> Option<Spot>,
    ) -> Option<Spot> {
        match self.rule.roof() {
            None => self.each_surface(columns, take),
            Some(roof) => self.each_gap::<HEADROOM>(roof, columns, take),
        }
    }

    /// Under a sky a column has one floor: the top of the highest block that covers the rest.
    fn each_surface(
        &mut self,
        mut open: Columns,
        mut take: impl FnMut(&mut Self, i32, Columns) -> Option<Spot>,
    ) -> Option<Spot> {
        for y in self.view.heights.clone().rev() {
            if open.is_empty() {
                break;
            }
            let floor = open & self.view.at(y).covering();
            if floor.is_empty() {
                continue;
            }
            if let Some(spot) = take(self, y + 1, floor) {
                return Some(spot);
            }
            open -= floor;
        }
        None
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
