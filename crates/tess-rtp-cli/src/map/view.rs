//! Which part of the world the map shows, and at what scale.

use embedded_graphics::prelude::Point;
use tess_rtp::curve::{ChunkPos, Rect};

const MAX_PIXELS_PER_CHUNK: i32 = 32;
/// Room for a labelled tick along the shorter side.
const MIN_SIDE: i32 = 256;

/// A box of chunks, with both corners inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    pub(super) min: ChunkPos,
    pub(super) max: ChunkPos,
}

impl Bounds {
    pub(super) fn of(chunk: ChunkPos) -> Self {
        Self { min: chunk, max: chunk }
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self {
            min: ChunkPos::new(self.min.x.min(other.min.x), self.min.z.min(other.min.z)),
            max: ChunkPos::new(self.max.x.max(other.max.x), self.max.z.max(other.max.z)),
        }
    }

    fn sides(self) -> [i32; 2] {
        [self.max.x - self.min.x + 1, self.max.z - self.min.z + 1]
    }

    pub(super) fn longer_side(self) -> i32 {
        self.sides()[0].max(self.sides()[1])
    }
}

/// A grid of square cells, north up. A cell is either one chunk or one pixel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    north_west: ChunkPos,
    pub(super) columns: i32,
    pub(super) rows: i32,
    pub(super) cell_chunks: i32,
    pub(super) cell_pixels: i32,
}

impl View {
    /// The closest view of `bounds`, with a margin, in at most `size` pixels a side.
    pub(super) fn fit(bounds: Bounds, size: i32) -> Self {
        let margin = bounds.longer_side() / 50 + 1;
        let longer = bounds.longer_side() + 2 * margin;
        let cell_chunks = (longer + size - 1) / size;
        let cell_pixels = (size / longer).clamp(1, MAX_PIXELS_PER_CHUNK);
        let cells = |chunks: i32| {
            ((chunks + 2 * margin + cell_chunks - 1) / cell_chunks).max(MIN_SIDE / cell_pixels)
        };
        let [width, depth] = bounds.sides();
        let (columns, rows) = (cells(width), cells(depth));
        let north_west = ChunkPos::new(
            bounds.min.x - (columns * cell_chunks - width) / 2,
            bounds.min.z - (rows * cell_chunks - depth) / 2,
        );
        Self { north_west, columns, rows, cell_chunks, cell_pixels }
    }

    pub(crate) fn chunks(&self) -> Rect {
        let ChunkPos { x, z } = self.north_west;
        let (width, depth) = (self.columns * self.cell_chunks, self.rows * self.cell_chunks);
        Rect::new((x, z), (x + width - 1, z + depth - 1))
    }

    pub(super) fn width(&self) -> i32 {
        self.columns * self.cell_pixels
    }

    pub(super) fn height(&self) -> i32 {
        self.rows * self.cell_pixels
    }

    pub(super) fn blocks_per_pixel(&self) -> f64 {
        16.0 * f64::from(self.cell_chunks) / f64::from(self.cell_pixels)
    }

    /// The column and row of the cell that shows a chunk, if any does.
    pub(super) fn cell(&self, chunk: ChunkPos) -> Option<Point> {
        let (x, z) = (chunk.x - self.north_west.x, chunk.z - self.north_west.z);
        let cell = Point::new(x / self.cell_chunks, z / self.cell_chunks);
        (x >= 0 && z >= 0 && cell.x < self.columns && cell.y < self.rows).then_some(cell)
    }

    /// The block coordinates `[x, z]` of the top left corner.
    pub(super) fn origin(&self) -> [f64; 2] {
        [self.north_west.x, self.north_west.z].map(|chunk| 16.0 * f64::from(chunk))
    }

    /// How many pixels from the left (axis 0) or the top (axis 1) a block coordinate is.
    pub(super) fn pixel(&self, axis: usize, block: f64) -> f64 {
        (block - self.origin()[axis]) / self.blocks_per_pixel()
    }

    /// The least of 1, 2, 5, 10, 20… blocks that spans at least this many pixels.
    pub(super) fn round_length(&self, pixels: i32) -> i64 {
        let least = f64::from(pixels) * self.blocks_per_pixel();
        let mut lengths =
            (0..12).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
        lengths.find(|&length| length as f64 >= least).unwrap_or(i64::MAX)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_world_fits_the_stated_size_with_both_corners_shown() {
        for side in (1..3000).chain([100_000, 3_750_000]) {
            for size in [256, 1000, 1024] {
                let (min, max) = (ChunkPos::new(-7, -side), ChunkPos::new(side / 3, -1));
                let view = View::fit(Bounds { min, max }, size);
                assert!(view.width() <= size && view.height() <= size, "{view:?}");
                assert!(view.cell(min).is_some() && view.cell(max).is_some(), "{view:?}");
            }
        }
    }
}
