//! A least distance between spots.

use hashbrown::HashMap;
use rtp_curve::ColumnPos;

/// The columns accepted so far, in a grid whose cells are as wide as the distance.
#[derive(Debug)]
pub(crate) struct Spacing {
    distance: i64,
    cells: HashMap<(i64, i64), Vec<ColumnPos>>,
}

impl Spacing {
    pub(crate) fn new(distance: u32) -> Self {
        Self { distance: distance.into(), cells: HashMap::new() }
    }

    /// Accepts the column, unless an earlier one is nearer than the distance.
    pub(crate) fn admit(&mut self, column: ColumnPos) -> bool {
        if self.distance <= 1 {
            return true;
        }
        let [x, z] = [column.x, column.z].map(|axis| i64::from(axis).div_euclid(self.distance));
        let too_near = |other: &ColumnPos| {
            let [dx, dz] = [other.x.abs_diff(column.x), other.z.abs_diff(column.z)].map(i128::from);
            dx * dx + dz * dz < i128::from(self.distance).pow(2)
        };
        let around = (x - 1..=x + 1).flat_map(|x| (z - 1..=z + 1).map(move |z| (x, z)));
        let clear = !around.filter_map(|cell| self.cells.get(&cell)).flatten().any(too_near);
        if clear {
            self.cells.entry((x, z)).or_default().push(column);
        }
        clear
    }
}
