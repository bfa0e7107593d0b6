//! Finds the rectangles at a place, whatever their number and length elsewhere.

use alloc::vec::Vec;

use hashbrown::hash_map::{Entry, HashMap};

use crate::Rect;

/// The finest cells are 2⁶ wide.
const FINEST: u32 = 6;

/// Marks the end of a cell's chain.
const NONE: u32 = u32::MAX;

/// Rectangles, each with a value, in grids of many cell sizes.
///
/// A rectangle is filed once: under the cell of its north-west corner, in the finest grid whose
/// cells are as wide and as deep as it is. Width and depth are graded apart, so a long thin
/// rectangle lies in a long thin cell, and a look-up beside it never meets it.
#[derive(Clone, Debug)]
pub struct RectIndex<T> {
    grids: Vec<Grid>,
    items: Vec<Item<T>>,
}

#[derive(Clone, Debug)]
struct Item<T> {
    rect: Rect,
    value: T,
    /// The place of the one before it in its cell.
    older: u32,
}

#[derive(Clone, Debug)]
struct Grid {
    /// The base 2 logarithms of a cell's width and depth.
    shifts: (u32, u32),
    /// How far any rectangle reaches east and south of its corner.
    reach: (u32, u32),
    hull: Rect,
    /// The hull of each cell's rectangles, and the place of the newest.
    cells: HashMap<(i32, i32), (Rect, u32)>,
}

impl<T: Copy> RectIndex<T> {
    /// An index with room for this many rectangles.
    pub fn with_capacity(capacity: usize) -> Self {
        Self { grids: Vec::new(), items: Vec::with_capacity(capacity) }
    }

    /// Adds a rectangle.
    ///
    /// # Panics
    ///
    /// If there are 2³² − 1 already.
    pub fn insert(&mut self, rect: Rect, value: T) {
        assert!(self.items.len() < NONE as usize, "too many rectangles");
        // Steps of four keep the grids, which every look-up visits, few.
        let shift = |reach: u32| (reach | 1 << (FINEST - 1)).ilog2() / 2 * 2 + 2;
        let reach = (rect.max_x().abs_diff(rect.min_x()), rect.max_z().abs_diff(rect.min_z()));
        let shifts = (shift(reach.0), shift(reach.1));
        let place = self.grids.iter().position(|grid| grid.shifts == shifts).unwrap_or_else(|| {
            self.grids.push(Grid { shifts, reach: (0, 0), hull: rect, cells: HashMap::new() });
            self.grids.len() - 1
        });
        let grid = &mut self.grids[place];
        grid.hull = grid.hull.hull(rect);
        grid.reach = (grid.reach.0.max(reach.0), grid.reach.1.max(reach.1));

        // A grid that has had most rectangles so far will get most of the rest.
        if grid.cells.len() == grid.cells.capacity()
            && grid.cells.len() > 1000.max(self.items.len() / 2)
        {
            grid.cells.reserve(self.items.capacity() - self.items.len());
        }
        let cell = grid.cell(rect.min_x(), rect.min_z());
        let place = self.items.len() as u32;
        let older = match grid.cells.entry(cell) {
            Entry::Occupied(mut cell) => cell.insert((cell.get().0.hull(rect), place)).1,
            Entry::Vacant(cell) => {
                cell.insert((rect, place));
                NONE
            }
        };
        self.items.push(Item { rect, value, older });
    }

    /// The rectangles that share a cell with `area`, each once. The cost grows with the size of
    /// `area` beyond 64×64.
    #[inline]
    pub fn touching(&self, area: Rect) -> impl Iterator<Item = (Rect, T)> {
        let touches = move |rect: Rect| rect.intersection(area).is_some();
        let grids = self.grids.iter().filter(move |grid| touches(grid.hull));
        let cells = grids.flat_map(move |grid| grid.cells_reaching(area));
        let item = |place: u32| self.items.get(place as usize);
        cells
            .filter(move |cell| touches(cell.0))
            .flat_map(move |cell| core::iter::successors(item(cell.1), move |it| item(it.older)))
            .filter(move |item| touches(item.rect))
            .map(|item| (item.rect, item.value))
    }

    /// The smallest rectangle around all, if there are any.
    pub fn hull(&self) -> Option<Rect> {
        self.grids.iter().map(|grid| grid.hull).reduce(Rect::hull)
    }
}

impl<T> Default for RectIndex<T> {
    fn default() -> Self {
        Self { grids: Vec::new(), items: Vec::new() }
    }
}

impl Grid {
    #[inline]
    fn cell(&self, x: i32, z: i32) -> (i32, i32) {
        ((i64::from(x) >> self.shifts.0) as i32, (i64::from(z) >> self.shifts.1) as i32)
    }

    #[inline]
    fn cells_reaching(&self, area: Rect) -> impl Iterator<Item = &(Rect, u32)> {
        let west = area.min_x().saturating_sub_unsigned(self.reach.0);
        let north = area.min_z().saturating_sub_unsigned(self.reach.1);
        let (first, last) = (self.cell(west, north), self.cell(area.max_x(), area.max_z()));
        let cells =
            (first.1..last.1 + 1).flat_map(move |z| (first.0..last.0 + 1).map(move |x| (x, z)));
        cells.filter_map(|cell| self.cells.get(&cell))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn rect(longest: u32) -> impl Strategy<Value = Rect> {
        let side = move || (0..=longest).prop_flat_map(|shift| 0..1 << shift);
        (-600..600, -600..600, side(), side())
            .prop_map(|(x, z, width, depth)| Rect::new((x, z), (x + width, z - depth)))
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 64,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_index_finds_what_a_linear_search_finds(
            mut rects in prop::collection::vec(rect(13), 0..200),
            areas in prop::collection::vec(rect(8), 20),
        ) {
            rects.push(Rect::new((i32::MIN, 5), (i32::MAX, 5)));
            let mut index = RectIndex::default();
            rects.iter().enumerate().for_each(|(place, &rect)| index.insert(rect, place));
            for area in areas {
                let mut found: Vec<_> = index.touching(area).map(|(_, place)| place).collect();
                found.sort_unstable();
                let expected = (0..rects.len()).filter(|&at| rects[at].intersection(area).is_some());
                prop_assert_eq!(found, expected.collect::<Vec<_>>());
            }
        }
    }

    #[test]
    fn long_thin_rectangles_elsewhere_are_never_met() {
        let mut index = RectIndex::default();
        for n in 0..1000 {
            for side in [-1, 1] {
                let (beside, far) = (side * (3000 + n), side * 4_000_000);
                index.insert(Rect::new((-far, beside), (far, beside)), ());
                index.insert(Rect::new((beside, -far), (beside, far)), ());
                index.insert(Rect::new((beside, n - 500), (far, n - 500)), ());
            }
        }
        let land = Rect::new((-2000, -2000), (2000, 2000));
        let mut cells = index.grids.iter().flat_map(|grid| grid.cells_reaching(land));
        assert!(cells.all(|(hull, _)| hull.intersection(land).is_none()));
    }
}
