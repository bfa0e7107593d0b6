//! A least distance between spots.

use hashbrown::HashMap;
use rtp_curve::{ChunkPos, ColumnPos, Rect};

/// The columns accepted so far, in a grid whose cells are as wide as the distance.
#[derive(Debug)]
pub(crate) struct Spacing {
    distance: u32,
    cells: HashMap<(i64, i64), Vec<ColumnPos>>,
}

impl Spacing {
    pub(crate) fn new(distance: u32) -> Self {
        Self { distance, cells: HashMap::new() }
    }

    pub(crate) fn add(&mut self, column: ColumnPos) {
        if self.distance > 1 {
            self.cells.entry(self.cell(column)).or_default().push(column);
        }
    }

    pub(crate) fn remove(&mut self, column: ColumnPos) {
        if let Some(cell) = self.cells.get_mut(&self.cell(column)) {
            cell.retain(|other| *other != column);
        }
    }

    /// Whether an accepted column is nearer than the distance.
    pub(crate) fn shuts_out(&self, column: ColumnPos) -> bool {
        self.around(column).any(|other| self.is_near(column, other))
    }

    /// Whether one accepted column shuts out all of the chunk, so that it need not be read.
    pub(crate) fn shuts_out_all(&self, chunk: ChunkPos) -> bool {
        let columns = Rect::columns_of(chunk);
        let farthest =
            |from: i32, min: i32, max: i32| if from - min > max - from { min } else { max };
        self.around(chunk.origin()).any(|other| {
            let x = farthest(other.x, columns.min_x(), columns.max_x());
            self.is_near(
                ColumnPos::new(x, farthest(other.z, columns.min_z(), columns.max_z())),
                other,
            )
        })
    }

    fn is_near(&self, a: ColumnPos, b: ColumnPos) -> bool {
        Rect::cell(a.x, a.z).squared_distance(b.x, b.z) < u64::from(self.distance).pow(2)
    }

    fn cell(&self, column: ColumnPos) -> (i64, i64) {
        let side = i64::from(self.distance.max(1));
        (i64::from(column.x).div_euclid(side), i64::from(column.z).div_euclid(side))
    }

    fn around(&self, column: ColumnPos) -> impl Iterator<Item = ColumnPos> {
        let middle = (!self.cells.is_empty()).then(|| self.cell(column)).into_iter();
        let cells =
            middle.flat_map(|(x, z)| [x, x - 1, x + 1].map(|x| [z, z - 1, z + 1].map(|z| (x, z))));
        cells.flatten().filter_map(|cell| self.cells.get(&cell)).flatten().copied()
    }
}
