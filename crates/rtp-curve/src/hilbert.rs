//! The path within one tile, as lookup tables built at compile time.

use crate::TileEdge;

/// How a tile's path is laid down. Unchanged, it runs from (0, 0) to (P-1, 0).
///
/// Turns alone cannot join every seam of the spiral, so two of the four are mirror images.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Orientation(u8);

impl Orientation {
    pub(crate) const fn new(transposed: bool, half_turned: bool) -> Self {
        Self(transposed as u8 | (half_turned as u8) << 1)
    }

    pub(crate) const fn from_bits(bits: u8) -> Self {
        Self(bits & 3)
    }

    pub(crate) const fn bits(self) -> u8 {
        self.0
    }

    /// Moves a cell of a tile whose largest coordinate is `last`. It is its own inverse.
    const fn apply(self, [x, z]: [u8; 2], last: u8) -> [u8; 2] {
        let flip = if self.0 & 2 == 0 { 0 } else { last };
        if self.0 & 1 == 0 { [x ^ flip, z ^ flip] } else { [z ^ flip, x ^ flip] }
    }
}

/// Every edge gets tables of the largest size, so that a masked index needs no bounds check.
const MAX_CELLS: usize = 1024;

struct Tables {
    /// The cell at each place of the path, for each orientation.
    cells: [[[u8; 2]; MAX_CELLS]; 4],
    /// The place of cell `z * 32 + x` in the unchanged orientation.
    places: [u16; MAX_CELLS],
}

static TABLES: [Tables; 3] = [tables(TileEdge::P8), tables(TileEdge::P16), tables(TileEdge::P32)];

const fn tables(edge: TileEdge) -> Tables {
    let mut tables = Tables { cells: [[[0; 2]; MAX_CELLS]; 4], places: [0; MAX_CELLS] };
    let last = edge.chunks() as u8 - 1;
    let mut place = 0;
    while place < edge.area() as usize {
        let cell = trace(place, edge.log2());
        tables.places[cell[1] as usize * 32 + cell[0] as usize] = place as u16;
        let mut bits = 0;
        while bits < 4 {
            tables.cells[bits as usize][place] = Orientation(bits).apply(cell, last);
            bits += 1;
        }
        place += 1;
    }
    tables
}

/// The Hilbert curve by its definition: four curves of the order below, the first and last mirrored.
const fn trace(place: usize, order: u32) -> [u8; 2] {
    if order == 0 {
        return [0, 0];
    }
    let half = 1 << (order - 1);
    let [x, z] = trace(place, order - 1);
    match place >> (2 * (order - 1)) & 3 {
        0 => [z, x],
        1 => [x, z + half],
        2 => [x + half, z + half],
        _ => [2 * half - 1 - z, half - 1 - x],
    }
}

/// The cell at `place`, which is below the tile's area.
#[inline]
pub(crate) fn cell(edge: TileEdge, orientation: Orientation, place: u64) -> [u8; 2] {
    TABLES[edge as usize].cells[usize::from(orientation.0 & 3)][place as usize % MAX_CELLS]
}

/// The inverse of [`cell`].
#[inline]
pub(crate) fn place(edge: TileEdge, orientation: Orientation, cell: [u8; 2]) -> u64 {
    let [x, z] = orientation.apply(cell, edge.chunks() as u8 - 1);
    TABLES[edge as usize].places[(usize::from(z) * 32 + usize::from(x)) % MAX_CELLS].into()
}
