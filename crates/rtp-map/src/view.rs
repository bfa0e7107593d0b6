//! Which part of the world the map shows, and at what scale.

use embedded_graphics::prelude::Point;
use rtp_curve::{ChunkPos, Rect};

use crate::canvas::CHAR;

/// Where the land's top left corner is. The left margin holds `z=-29999984`.
pub(crate) const INSET: Point = Point::new(12 * CHAR + 10, 64);
const MAX_PIXELS_PER_CHUNK: i32 = 32;
/// Room for a labelled tick along the shorter side.
const MIN_SIDE: i32 = 256;

/// A box of chunks, with both corners inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub(crate) min: ChunkPos,
    pub(crate) max: ChunkPos,
}

impl Bounds {
    pub(crate) fn of(chunk: ChunkPos) -> Self {
        Self { min: chunk, max: chunk }
    }

    pub(crate) fn of_blocks(blocks: Rect) -> Self {
        let chunks = blocks.columns_to_chunks();
        let min = ChunkPos::new(chunks.min_x(), chunks.min_z());
        Self { min, max: ChunkPos::new(chunks.max_x(), chunks.max_z()) }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: ChunkPos::new(self.min.x.min(other.min.x), self.min.z.min(other.min.z)),
            max: ChunkPos::new(self.max.x.max(other.max.x), self.max.z.max(other.max.z)),
        }
    }

    fn sides(self) -> [i32; 2] {
        [self.max.x - self.min.x + 1, self.max.z - self.min.z + 1]
    }

    pub(crate) fn longer_side(self) -> i32 {
        self.sides()[0].max(self.sides()[1])
    }
}

/// A grid of square cells, north up. A cell is either one chunk or one pixel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    north_west: ChunkPos,
    pub(crate) columns: i32,
    pub(crate) rows: i32,
    pub(crate) cell_chunks: i32,
    pub(crate) cell_pixels: i32,
}

impl View {
    /// The closest view of `bounds`, with a margin, in at most `size` pixels a side.
    pub(crate) fn fit(bounds: Bounds, size: i32) -> Self {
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

    pub(crate) fn width(&self) -> i32 {
        self.columns * self.cell_pixels
    }

    pub(crate) fn height(&self) -> i32 {
        self.rows * self.cell_pixels
    }

    pub(crate) fn blocks_per_pixel(&self) -> f64 {
        16.0 * f64::from(self.cell_chunks) / f64::from(self.cell_pixels)
    }

    /// The column and row of the cell that shows a chunk, if any does.
    pub(crate) fn cell(&self, chunk: ChunkPos) -> Option<Point> {
        let (x, z) = (chunk.x - self.north_west.x, chunk.z - self.north_west.z);
        let cell = Point::new(x / self.cell_chunks, z / self.cell_chunks);
        (x >= 0 && z >= 0 && cell.x < self.columns && cell.y < self.rows).then_some(cell)
    }

    /// The block coordinates `[x, z]` of the top left corner.
    pub(crate) fn origin(&self) -> [f64; 2] {
        [self.north_west.x, self.north_west.z].map(|chunk| 16.0 * f64::from(chunk))
    }

    /// How many pixels from the left (axis 0) or the top (axis 1) a block coordinate is.
    pub(crate) fn pixel(&self, axis: usize, block: f64) -> f64 {
        (block - self.origin()[axis]) / self.blocks_per_pixel()
    }

    /// The blocks that these pixels show.
    pub(crate) fn blocks(&self, pixels: Rect) -> Rect {
        let at = |axis: usize, pixel: i32| {
            let from_origin = f64::from(pixel) * f64::from(16 * self.cell_chunks);
            self.origin()[axis] + from_origin / f64::from(self.cell_pixels)
        };
        let first = |axis, pixel| at(axis, pixel).floor() as i32;
        let last = |axis, pixel| (at(axis, pixel + 1).ceil() - 1.0) as i32;
        let min = (first(0, pixels.min_x()), first(1, pixels.min_z()));
        Rect::new(min, (last(0, pixels.max_x()), last(1, pixels.max_z())))
    }

    /// The least of 1, 2, 5, 10, 20… blocks that spans at least this many pixels.
    pub(crate) fn round_length(&self, pixels: i32) -> i64 {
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
