//! Which heights are tried in which columns, and in what order.

use super::{Search, Spot};
use crate::{Columns, Terrain};

/// The surface of the Nether's lava sea. The open caverns lie above it, and only tunnels below.
const CAVERNS: i32 = 32;

impl<T: Terrain + ?Sized> Search<'_, T> {
    /// Offers each height of the feet with the columns that have a floor there, until one is taken.
    #[inline]
    pub(super) fn each_floor(
        &mut self,
        columns: Columns,
        take: impl FnMut(&mut Self, i32, Columns) -> Option<Spot>,
    ) -> Option<Spot> {
        match self.rule.roof() {
            None => self.each_surface(columns, take),
            Some(roof) => self.each_gap(roof, columns, take),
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
    fn each_gap(
        &mut self,
        roof: i32,
        columns: Columns,
        mut take: impl FnMut(&mut Self, i32, Columns) -> Option<Spot>,
    ) -> Option<Spot> {
        let (lowest, highest) = (self.view.heights.start + 1, self.view.heights.end.min(roof - 2));
        let order =
            (CAVERNS.max(lowest)..=highest).chain((lowest..=highest.min(CAVERNS - 1)).rev());
        let range = self.rule.y_range();
        // Floors outside the range come last: they only explain a column that has no other.
        for in_range in [true, false] {
            for feet in order.clone().filter(|feet| range.contains(feet) == in_range) {
                // Of two neighbouring layers one is odd, so solid rock is passed at every other one.
                let mut floor = columns & self.view.at(feet | 1).free();
                if floor.is_empty() {
                    continue;
                }
                floor &= self.view.at(feet).free() & self.view.at(feet + 1).free();
                floor -= self.view.at(feet - 1).free();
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
