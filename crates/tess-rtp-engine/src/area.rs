//! Where an area's landings may lie.

use std::ops::Range;

use rtp_curve::{ChunkPos, ColumnPos, Grain, Overlap, Rect, RegionPos, Shape};
use rtp_landing::Columns;
use rtp_runtable::RunTable;
use rtp_sampler::{Order, Stride};

use crate::fence::Fence;
use crate::keys::{self, CURVE};

/// A part of the world to draw spots from, and the order in which to draw them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Area {
    pub(crate) shape: Option<Shape>,
    pub(crate) order: Order,
    pub(crate) stride: Stride,
    pub(crate) asks_host: bool,
}

impl Area {
    /// Everything inside the world border.
    pub fn everywhere() -> Self {
        Self::default()
    }

    /// What lies inside both the border and a shape, which is measured in blocks.
    pub fn within(shape: Shape) -> Self {
        Self { shape: Some(shape), ..Self::default() }
    }

    /// Sets the order of draws.
    pub fn order(self, order: Order) -> Self {
        Self { order, ..self }
    }

    /// Sets the stride of [`Order::Accumulate`].
    pub fn stride(self, stride: Stride) -> Self {
        Self { stride, ..self }
    }

    /// Also draws chunks that are ungenerated or unsaved, and asks the host for them through
    /// [`Engine::next_request`](crate::Engine::next_request). By default they are skipped.
    pub fn ask_host(self, asks_host: bool) -> Self {
        Self { asks_host, ..self }
    }

    pub(crate) fn zone<'a>(&self, fence: &'a Fence) -> Zone<'a> {
        Zone { shape: self.shape, fence }
    }
}

/// What keeps a landing out of a column, whatever its blocks are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Barrier {
    /// The column is beyond the world border.
    Border,
    /// The column is outside the area's shape.
    Area,
    /// The column is in this excluded rectangle.
    Exclusion(Rect),
}

/// An area's shape, cut by the fence.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Zone<'a> {
    shape: Option<Shape>,
    fence: &'a Fence,
}

impl Zone<'_> {
    pub(crate) fn barrier(self, ColumnPos { x, z }: ColumnPos) -> Option<Barrier> {
        if !self.fence.border.is_some_and(|border| border.contains(x, z)) {
            return Some(Barrier::Border);
        }
        if self.shape.is_some_and(|shape| !shape.contains(x, z)) {
            return Some(Barrier::Area);
        }
        let mut exclusion = None;
        self.fence.exclusions.for_each_touching(Rect::cell(x, z), |rect| exclusion = Some(rect));
        exclusion.map(Barrier::Exclusion)
    }

    pub(crate) fn allows(self, column: ColumnPos) -> bool {
        self.barrier(column).is_none()
    }

    /// The chunk's columns in which a landing may lie.
    pub(crate) fn columns(self, chunk: ChunkPos) -> Columns {
        let all = Rect::columns_of(chunk);
        let cell =
            |x: u8, z: u8| Rect::cell(all.min_x() + i32::from(x), all.min_z() + i32::from(z));
        let mut columns = match self.overlap(all) {
            Overlap::Outside => return Columns::NONE,
            Overlap::Partly => Columns::from_fn(|x, z| self.overlap(cell(x, z)) == Overlap::Inside),
            Overlap::Inside => Columns::ALL,
        };
        self.fence.exclusions.for_each_touching(all, |rect| {
            columns -= match rect.overlap(all) {
                Overlap::Inside => Columns::ALL,
                _ => Columns::from_fn(|x, z| rect.overlap(cell(x, z)) == Overlap::Inside),
            };
        });
        columns
    }

    /// Whether the shape and the border reach into these chunks. Exclusions play no part in this or in the
    /// tables below, so that adding one leaves the order of draws alone.
    pub(crate) fn reaches(self, chunks: Rect) -> bool {
        self.overlap(chunks.chunks_to_columns()) != Overlap::Outside
    }

    /// A table in which the chunks that the zone does not reach are covered.
    pub(crate) fn table(self) -> RunTable {
        let shape = self.shape.map(Shape::bounds);
        match self.fence.border.and_then(|border| border.intersection(shape.unwrap_or(border))) {
            Some(bounds) => rtp_sampler::area_table(CURVE, bounds.columns_to_chunks(), |chunks| {
                self.overlap(chunks.chunks_to_columns())
            }),
            None => RunTable::full(CURVE.key_count()),
        }
    }

    /// Visits the runs of keys that the zone reaches in one region.
    pub(crate) fn for_each_run(self, region: RegionPos, mut visit: impl FnMut(Range<u64>)) {
        let (chunks, overlap) =
            (Rect::chunks_of(region), |r: Rect| self.overlap(r.chunks_to_columns()));
        match overlap(chunks) {
            Overlap::Outside => {}
            Overlap::Partly => CURVE.for_each_run(chunks, Grain::Chunk, overlap, visit),
            Overlap::Inside => visit(keys::region_keys(region)),
        }
    }

    fn overlap(self, columns: Rect) -> Overlap {
        let Some(inside) = self.fence.border.and_then(|border| border.intersection(columns)) else {
            return Overlap::Outside;
        };
        let border = if inside == columns { Overlap::Inside } else { Overlap::Partly };
        self.shape.map_or(border, |shape| shape.overlap(inside).and(border))
    }
}
