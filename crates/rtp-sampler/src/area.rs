//! Tables that cover every key outside a figure.

use alloc::vec::Vec;
use core::ops::Range;

use rtp_curve::{ChunkPos, Curve, Figure, Grain, Overlap, Rect, Shape};
use rtp_runtable::RunTable;

use crate::Error;

/// The largest radius, in chunks, at which an area's table is exact to the chunk.
pub const EXACT_RADIUS: u32 = 1_875;

/// A table of all the curve's keys in which those outside a figure are covered.
///
/// The figure is what lies within `bounds` and, by `overlap`, not outside; both speak of chunks. A chunk that
/// is partly inside stays good. If the bounds are wider than a circle of [`EXACT_RADIUS`], so does every key
/// of a tile that is partly inside, and the caller must check what is drawn. [`area_grain`] tells which it
/// is, and [`exact_area_table`] is exact at any size.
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
    table_of(curve, bounds, area_grain(bounds), overlap)
}

/// How exact [`area_table`] is for a figure with these bounds.
///
/// ```
/// use rtp_sampler::{Grain, Rect, area_grain};
///
/// assert_eq!(area_grain(Rect::new((1, 1), (3_751, 9))), Grain::Chunk);
/// assert_eq!(area_grain(Rect::new((1, 1), (3_752, 9))), Grain::Tile);
/// ```
pub fn area_grain(bounds: Rect) -> Grain {
    let exact = bounds.width().max(bounds.depth()) <= 2 * u64::from(EXACT_RADIUS) + 1;
    if exact { Grain::Chunk } else { Grain::Tile }
}

/// A table of all the curve's keys in which exactly the chunks outside a figure are covered, at any size.
///
/// Its time and its size follow the length of the figure's outline in chunks.
///
/// ```
/// use rtp_sampler::{Curve, Rectangle, exact_area_table};
///
/// let road = Rectangle::new((0, 0), 5_000, 1)?;
/// assert_eq!(exact_area_table(Curve::REGIONS, &road).good_count(), 10_001 * 3);
/// # Ok::<(), rtp_sampler::ShapeError>(())
/// ```
pub fn exact_area_table(curve: Curve, figure: &(impl Figure + ?Sized)) -> RunTable {
    table_of(curve, figure.bounds(), Grain::Chunk, |rect| figure.overlap(rect))
}

fn table_of(
    curve: Curve,
    bounds: Rect,
    grain: Grain,
    overlap: impl FnMut(Rect) -> Overlap,
) -> RunTable {
    let mut gaps = Gaps::default();
    curve.for_each_run(bounds, grain, overlap, |run| gaps.add_good(run));
    gaps.into_table(curve.key_count())
}

pub(crate) fn check_len(curve: Curve, table: &RunTable) -> Result<(), Error> {
    let (table, curve) = (table.len(), curve.key_count());
    if table > curve { Err(Error::TableTooLong { table, curve }) } else { Ok(()) }
}

/// Those of the keys that the table has.
pub(crate) fn clip(table: &RunTable, keys: Range<u64>) -> Range<u64> {
    let end = keys.end.min(table.len());
    keys.start.min(end)..end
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

/// Tells the keys that are covered for lying outside a sampler's area from those that are marked.
#[derive(Clone, Debug)]
pub(crate) enum Boundary {
    /// Every covered key is a mark.
    None,
    /// The table that the sampler was given, less what has been unmarked since.
    Table(RunTable),
    /// A shape that the sampler never leaves, whatever is unmarked, and the keys outside it.
    Shape(Shape, RunTable),
}

impl Boundary {
    pub(crate) fn of_shape(curve: Curve, shape: Shape) -> Result<Self, Error> {
        let (ChunkPos { x, z }, reach) = (curve.center(), Curve::REACH as i32);
        if Rect::new((x - reach, z - reach), (x + reach, z + reach)).overlap(shape.bounds())
            != Overlap::Inside
        {
            return Err(Error::OutOfReach);
        }
        Ok(Self::Shape(shape, area_table(curve, shape.bounds(), |rect| shape.overlap(rect))))
    }

    pub(crate) fn outside(&self) -> Option<&RunTable> {
        match self {
            Self::None => None,
            Self::Table(outside) | Self::Shape(_, outside) => Some(outside),
        }
    }
}
