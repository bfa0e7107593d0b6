//! Where a player can get on foot within one chunk: a flood fill, one layer of columns at a time.
//!
//! A player *rests* with the head in a free block, and the feet either in water or in a free block
//! on a full one. From there they move north, south, east or west, at the height of their feet or,
//! with a free block over the head, one higher. Then they fall until they rest again.

use alloc::vec::Vec;
use core::mem;

use crate::storeys::Storeys;
use crate::{BlockClass, Columns, Layer};

/// The deepest fall that does no damage.
pub(crate) const HARMLESS_FALL: i32 = 3;

/// What the blocks at one height mean to someone on foot. All others are walls that carry nobody.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slice {
    /// Free, or water.
    open: Columns,
    /// Water, or a harmless full block.
    carries: Columns,
}

impl From<&Layer> for Slice {
    #[inline]
    fn from(layer: &Layer) -> Self {
        let water = layer.of(BlockClass::Water) - layer.of(BlockClass::Waterlogged);
        let full = layer.ground() | layer.of(BlockClass::Solid) | layer.of(BlockClass::Canopy);
        Self { open: layer.free() | water, carries: full | water }
    }
}

impl Slice {
    #[inline]
    fn free(self) -> Columns {
        self.open - self.carries
    }

    /// Where feet in this slice stay, over that one.
    #[inline]
    fn holds_feet(self, below: Self) -> Columns {
        self.open & (self.carries | (below.carries - below.open))
    }
}

/// What a walk may do.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub(crate) columns: Columns,
    pub(crate) fall: i32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Flood {
    storeys: Storeys<Storey>,
    /// The heights at which some columns are being entered.
    pending: Vec<i32>,
}

/// The progress at one height of the feet.
#[derive(Clone, Copy, Debug, Default)]
struct Storey {
    /// Where the player can rest.
    reached: Columns,
    /// Where the player moves in from the side, with what follows still unknown.
    entering: Columns,
}

impl Flood {
    pub(crate) fn clear(&mut self) {
        self.storeys.clear();
        self.pending.clear();
    }

    pub(crate) fn is_done(&self) -> bool {
        self.pending.is_empty()
    }

    /// Each height of the feet at which the player can rest, with the columns.
    pub(crate) fn reached(&self) -> impl Iterator<Item = (i32, Columns)> {
        let all = self.storeys.iter().map(|(feet, storey)| (feet, storey.reached));
        all.filter(|(_, columns)| !columns.is_empty())
    }

    /// Moves the player into some columns from the side.
    #[inline]
    pub(crate) fn enter(&mut self, feet: i32, columns: Columns) {
        if columns.is_empty() {
            return;
        }
        let storey = self.storeys.at_mut(feet);
        let columns = columns - storey.reached;
        if storey.entering.is_empty() && !columns.is_empty() {
            self.pending.push(feet);
        }
        storey.entering |= columns;
    }

    /// Follows up the entries at one height. `leave` is told of each height and the newly reached
    /// columns from which the player can move sideways at that height.
    ///
    /// Returns `None` if a slice was not to be had. The step can then be taken again.
    #[inline]
    pub(crate) fn step(
        &mut self,
        limits: Limits,
        slice: &mut impl FnMut(i32) -> Option<Slice>,
        leave: &mut impl FnMut(i32, Columns),
    ) -> Option<()> {
        let Some(feet) = self.pending.pop() else { return Some(()) };
        let entering = mem::take(&mut self.storeys.at_mut(feet).entering);
        let done = self.fall(feet, entering, limits, slice, leave);
        if done.is_none() {
            self.enter(feet, entering);
        }
        done
    }

    #[inline]
    fn fall(
        &mut self,
        from: i32,
        entering: Columns,
        limits: Limits,
        slice: &mut impl FnMut(i32) -> Option<Slice>,
        leave: &mut impl FnMut(i32, Columns),
    ) -> Option<()> {
        let (mut head, mut here) = (slice(from + 1)?, slice(from)?);
        let mut falling = entering & limits.columns & head.free();
        for feet in (from - limits.fall..=from).rev() {
            falling &= here.open;
            if falling.is_empty() {
                break;
            }
            let below = slice(feet - 1)?;
            let rests = here.holds_feet(below) & head.free() & limits.columns;
            let landed = (falling & rests) - self.storeys.at(feet).reached;
            if !landed.is_empty() {
                let over = slice(feet + 2)?.free();
                let floor = landed.spread_over(rests);
                self.storeys.at_mut(feet).reached |= floor;
                let jumping = floor & over;
                let (ledge, step) = (here.free() - rests, head.holds_feet(here) & over);
                self.enter(feet, floor.with_neighbours() & ledge & head.free());
                self.enter(feet + 1, jumping.with_neighbours() & step);
                leave(feet, floor);
                leave(feet + 1, jumping);
            }
            falling -= rests;
            (head, here) = (here, below);
        }
        Some(())
    }
}
