//! How much room a player has around a spot: a flood fill, one layer of columns at a time.

use alloc::vec::Vec;

use super::Spot;
use super::view::View;
use crate::{Columns, Terrain};

#[derive(Clone, Debug, Default)]
pub(super) struct Room {
    storeys: Vec<Storey>,
}

/// The progress of a walk at one height of the feet.
#[derive(Clone, Copy, Debug)]
struct Storey {
    feet: i32,
    reached: Columns,
    /// Reached, but not yet walked on from.
    frontier: Columns,
}

impl Room {
    /// If fewer than `room` columns can be walked to, those of them at the spot's own height.
    /// Every step can be taken back, so all of these are walled in alike.
    pub(super) fn pen<T: Terrain + ?Sized>(
        &mut self,
        view: &mut View<'_, T>,
        spot: Spot,
        room: u16,
    ) -> Option<Columns> {
        let mut columns = Columns::square(spot.x, spot.z, 1);
        self.storeys.clear();
        self.storeys.push(Storey { feet: spot.y, reached: columns, frontier: columns });
        while columns.len() < usize::from(room) {
            let Some(storey) = self.storeys.iter_mut().find(|s| !s.frontier.is_empty()) else {
                return Some(self.storeys[0].reached);
            };
            let (feet, from) = (storey.feet, core::mem::take(&mut storey.frontier));
            let beside = from.with_neighbours();
            // A step up or down needs a third free block over the lower of the two columns.
            let up = (from & view.at(feet + 2).free()).with_neighbours();
            let down = beside & view.at(feet + 1).free();
            for (feet, steps) in [(feet, beside), (feet + 1, up), (feet - 1, down)] {
                let steps = steps & view.standable(feet);
                if !steps.is_empty() {
                    columns |= steps;
                    self.reach(feet, steps);
                }
            }
        }
        None
    }

    fn reach(&mut self, feet: i32, columns: Columns) {
        match self.storeys.iter_mut().find(|storey| storey.feet == feet) {
            Some(storey) => {
                storey.frontier |= columns - storey.reached;
                storey.reached |= columns;
            }
            None => self.storeys.push(Storey { feet, reached: columns, frontier: columns }),
        }
    }
}
