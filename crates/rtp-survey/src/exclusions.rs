//! Rectangles in which nobody lands, indexed by place.

use hashbrown::HashMap;
use rtp_curve::Rect;

/// The game lets no border reach further.
pub(crate) const WORLD: Rect = Rect::new((-29_999_984, -29_999_984), (29_999_983, 29_999_983));

/// The finest grid has cells of 2⁶ blocks.
const FINEST: u32 = 6;

/// Rectangles of columns in nested grids. Each is filed once: under the cell of its north-west corner, in the
/// finest grid whose cells are as large as it is. So it reaches at most into the next cell.
#[derive(Clone, Debug, Default)]
pub(crate) struct Exclusions {
    /// By the grid's shift and the cell, the newest rectangle's place in `chain`.
    cells: HashMap<(u32, i32, i32), usize>,
    /// Each rectangle, with the place of the one before it in its cell.
    chain: Vec<(Rect, Option<usize>)>,
    /// A bit for the shift of each grid in use.
    grids: u32,
}

impl Exclusions {
    pub(crate) fn insert(&mut self, rect: Rect) {
        let Some(inside) = rect.intersection(WORLD) else { return };
        let shift = inside.width().max(inside.depth()).next_power_of_two().ilog2().max(FINEST);
        let cell = (shift, inside.min_x() >> shift, inside.min_z() >> shift);
        let older = self.cells.insert(cell, self.chain.len());
        self.chain.push((rect, older));
        self.grids |= 1 << shift;
    }

    /// Visits the rectangles that touch `columns`, which must lie within one chunk.
    pub(crate) fn for_each_touching(&self, columns: Rect, mut visit: impl FnMut(Rect)) {
        let mut grids = self.grids;
        while grids != 0 {
            let shift = grids.trailing_zeros();
            grids &= grids - 1;
            let (x, z) = (columns.min_x() >> shift, columns.min_z() >> shift);
            for cell in [(shift, x, z), (shift, x - 1, z), (shift, x, z - 1), (shift, x - 1, z - 1)]
            {
                let mut next = self.cells.get(&cell).copied();
                while let Some((rect, older)) = next.map(|at| self.chain[at]) {
                    if rect.intersection(columns).is_some() {
                        visit(rect);
                    }
                    next = older;
                }
            }
        }
    }
}

impl Extend<Rect> for Exclusions {
    fn extend<I: IntoIterator<Item = Rect>>(&mut self, rects: I) {
        let rects = rects.into_iter();
        self.cells.reserve(rects.size_hint().0);
        rects.for_each(|rect| self.insert(rect));
    }
}

#[cfg(test)]
mod tests {
    use rand_core::{Rng, SeedableRng};
    use rtp_curve::ChunkPos;

    use super::*;

    #[test]
    fn the_grids_find_what_a_linear_search_finds() {
        let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
        let mut within = |range: u32| (rng.next_u32() % (2 * range)) as i32 - range as i32;
        let mut rects = vec![Rect::new((i32::MIN, 5), (i32::MAX, 5))];
        for size in (0..300).map(|n| 1 << (n % 12)) {
            let (x, z) = (within(2000), within(2000));
            rects.push(Rect::new((x, z), (x + within(size), z + within(size))));
        }
        let mut exclusions = Exclusions::default();
        exclusions.extend(rects.iter().copied());
        for _ in 0..3000 {
            let columns = Rect::columns_of(ChunkPos::new(within(140), within(140)));
            let mut found = Vec::new();
            exclusions.for_each_touching(columns, |rect| found.push(rect));
            let expected = rects.iter().filter(|rect| rect.intersection(columns).is_some());
            assert_eq!(found.len(), expected.clone().count());
            assert!(expected.clone().all(|rect| found.contains(rect)));
        }
    }
}
