//! The surface under a sky, found from the top down as far as it is needed.

use alloc::vec::Vec;

use super::view::View;
use crate::{Columns, Terrain};

/// A column's one floor is the top of the highest block that covers the rest.
#[derive(Clone, Debug, Default)]
pub(super) struct Surface {
    /// The height of the feet on the chunk's highest floor.
    highest: i32,
    /// The columns that have their floor at that height, and at each one below it.
    floors: Vec<Columns>,
    /// The columns whose floor lies lower still, if they have one.
    open: Columns,
    /// The height of the feet on the ground that most of the chunk has.
    pub(super) usual: i32,
}

impl Surface {
    /// Finds the usual height: going down, the first at which the columns passed are as many as
    /// those left. Built floors, such as a roof of planks, count as neither once they are passed.
    pub(super) fn find<T: Terrain + ?Sized>(&mut self, view: &mut View<'_, T>) {
        self.floors.clear();
        self.open = Columns::ALL;
        self.highest = view.heights.end;
        while self.highest > view.heights.start && view.at(self.highest - 1).covering().is_empty() {
            self.highest -= 1;
        }
        // Columns over the void are known to have no floor only when all others have been passed.
        let usual = self.middle(view, 256).or_else(|| self.middle(view, 256 - self.open.len()));
        self.usual = usual.unwrap_or(self.highest);
    }

    fn middle<T: Terrain + ?Sized>(&mut self, view: &mut View<'_, T>, all: usize) -> Option<i32> {
        let (mut passed, mut left) = (0, all);
        (view.heights.start + 1..=self.highest).rev().find(|&feet| {
            let floor = self.floor(view, feet);
            if floor.is_empty() {
                return false;
            }
            passed += (floor - view.at(feet - 1).built()).len();
            left -= floor.len();
            passed >= left
        })
    }

    /// Whether any column may have a floor this far from the usual height.
    pub(super) fn extends<T: ?Sized>(&self, view: &View<'_, T>, distance: i32) -> bool {
        self.usual + distance <= self.highest || self.usual - distance > view.heights.start
    }

    /// The columns whose floor puts the feet at this height.
    #[inline]
    pub(super) fn floor<T: Terrain + ?Sized>(
        &mut self,
        view: &mut View<'_, T>,
        feet: i32,
    ) -> Columns {
        let Ok(depth) = usize::try_from(self.highest - feet) else { return Columns::NONE };
        while self.floors.len() <= depth && !self.open.is_empty() {
            let ground = self.highest - 1 - self.floors.len() as i32;
            let floor = self.open & view.at(ground).covering();
            self.open -= floor;
            self.floors.push(floor);
        }
        self.floors.get(depth).copied().unwrap_or_default()
    }
}
