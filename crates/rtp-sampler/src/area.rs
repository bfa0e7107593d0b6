//! Tables that cover every key outside a figure.

use alloc::vec::Vec;
use core::ops::Range;

use rtp_curve::{ChunkPos, Curve, Grain, Overlap, Rect, Shape};
use rtp_runtable::RunTable;

use crate::Error;

/// The largest radius, in chunks, at which an area's table is exact to the chunk.
pub const EXACT_RADIUS: u32 = 1_875;

/// A table of all the curve's keys in which those outside a figure are covered.
///
/// The figure is what lies within `bounds` and, by `overlap`, not outside; both speak of chunks. A chunk that
/// is partly inside stays good. If the bounds are wider than a circle of [`EXACT_RADIUS`], so does every key
/// of a tile that is partly inside, and the caller must check what is drawn.
///
/// ```
/// use rtp_sampler::{Curve, Shape, area_table};
///
/// // A square measured in blocks touches 3×3 chunks.
/// let square = Shape::square((1_000, -1_000), 20)?;
/// let bounds = square.bounds().columns_to_chunks();
/// let table = area_table(Curve::REGIONS, bounds, |chunks| square.overlap(chunks.chunks_to_columns()));
/// assert_eq!(table.good_count(), 9);
/// # Ok::<(), rtp_sampler::ShapeError>(())
/// ```
pub fn area_table(curve: Curve, bounds: Rect, overlap: impl FnMut(Rect) -> Overlap) -> RunTable {
    let exact = bounds.width().max(bounds.depth()) <= 2 * u64::from(EXACT_RADIUS) + 1;
    let mut gaps = Gaps::default();
    curve.for_each_run(bounds, if exact { Grain::Chunk } else { Grain::Tile }, overlap, |run| {
        gaps.add_good(run);
    });
    gaps.into_table(curve.key_count())
}

/// A table with a key for each tile, covered unless the tile holds a good key of `table`.
pub(crate) fn tile_table(curve: Curve, table: &RunTable) -> RunTable {
    let area = curve.edge().area();
    let mut gaps = Gaps::default();
    let mut from = 0;
    // Starting afresh after each tile passes over its other runs, which on noisy terrain are hundreds.
    while let Some(run) = table.good_runs_in(from..table.len()).next() {
        let tiles = run.start / area..run.end.div_ceil(area);
        from = table.len().min(tiles.end * area);
        gaps.add_good(tiles);
    }
    gaps.into_table(table.len().div_ceil(area))
}

/// Collects the covered runs between good ones that arrive in ascending order.
#[derive(Default)]
struct Gaps {
    covered: Vec<Range<u64>>,
    end: u64,
}

impl Gaps {
    fn add_good(&mut self, good: Range<u64>) {
        if self.end < good.start {
            self.covered.push(self.end..good.start);
        }
        self.end = good.end;
    }

    fn into_table(mut self, len: u64) -> RunTable {
        self.add_good(len..len);
        RunTable::from_runs(len, self.covered).expect("the gaps ascend and end within the table")
    }
}

/// A shape that a sampler never leaves, whatever is unmarked.
#[derive(Clone, Debug)]
pub(crate) struct Boundary {
    pub(crate) shape: Shape,
    pub(crate) outside: RunTable,
}

impl Boundary {
    pub(crate) fn new(curve: Curve, shape: Shape) -> Result<Self, Error> {
        let (ChunkPos { x, z }, reach) = (curve.center(), Curve::REACH as i32);
        if Rect::new((x - reach, z - reach), (x + reach, z + reach)).overlap(shape.bounds())
            != Overlap::Inside
        {
            return Err(Error::OutOfReach);
        }
        Ok(Self { shape, outside: area_table(curve, shape.bounds(), |rect| shape.overlap(rect)) })
    }
}
