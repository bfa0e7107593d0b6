//! Where one area's landings may lie.

use std::fmt;
use std::ops::Range;

use rtp_curve::{ChunkPos, ColumnPos, Figure, Grain, Overlap, Rect, RegionPos};
use rtp_landing::Columns;
use rtp_state::keys::{self, CURVE};

use crate::mask::{ColumnMask, SharedFigure};

/// What keeps a landing out of a column, whatever its blocks are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Barrier {
    /// The column is beyond the world border.
    Border,
    /// The column is outside the area's figure.
    Area,
    /// The column is in this excluded rectangle.
    Exclusion(Rect),
    /// The column is outside a figure that the site [keeps within](crate::Site::keep_within).
    NotWithin,
    /// The column is in a figure that the site [keeps out](crate::Site::keep_out) of.
    KeptOut,
}

/// An area's figure, cut by the site's mask.
#[derive(Clone, Copy)]
pub struct Zone<'a> {
    figure: Option<&'a SharedFigure>,
    mask: &'a ColumnMask,
}

impl<'a> Zone<'a> {
    /// With no figure, the area is the whole world.
    pub fn new(figure: Option<&'a SharedFigure>, mask: &'a ColumnMask) -> Self {
        Self { figure, mask }
    }

    /// Returns `None` if a landing may lie in the column.
    pub fn barrier(self, ColumnPos { x, z }: ColumnPos) -> Option<Barrier> {
        let holds = |figure: &SharedFigure| figure.contains(x, z);
        if !self.mask.border.is_some_and(|border| border.contains(x, z)) {
            return Some(Barrier::Border);
        }
        if !self.mask.within.iter().all(holds) {
            return Some(Barrier::NotWithin);
        }
        if !self.figure.is_none_or(holds) {
            return Some(Barrier::Area);
        }
        let exclusion =
            self.mask.exclusions.touching(Rect::cell(x, z)).last().map(|(rect, ())| rect);
        let kept_out = || self.mask.kept_out.iter().any(holds).then_some(Barrier::KeptOut);
        exclusion.map(Barrier::Exclusion).or_else(kept_out)
    }

    /// Whether a landing may lie in the column.
    pub fn allows(self, column: ColumnPos) -> bool {
        self.barrier(column).is_none()
    }

    /// The chunk's columns in which a landing may lie.
    #[inline]
    pub fn columns(self, chunk: ChunkPos) -> Columns {
        let all = Rect::columns_of(chunk);
        let mut columns = columns_inside(all, &|rect| self.overlap(rect));
        if columns.is_empty() {
            return columns;
        }
        self.mask.exclusions.touching(all).for_each(|(exclusion, ())| {
            columns -= columns_inside(all, &|rect| exclusion.overlap(rect));
        });
        for figure in &self.mask.kept_out {
            columns -= columns_inside(all, &|rect| figure.overlap(rect));
        }
        columns
    }

    /// Whether the figure and the borders reach into these chunks. What is excluded or kept out plays no part
    /// in this or in the methods below, so that a new claim leaves the order of draws alone.
    pub fn reaches(self, chunks: Rect) -> bool {
        self.overlap(chunks.chunks_to_columns()) != Overlap::Outside
    }

    /// A rectangle around all the columns that the zone reaches, if there can be any.
    pub fn bounds(self) -> Option<Rect> {
        self.figures().try_fold(self.mask.border?, |all, figure| all.intersection(figure.bounds()))
    }

    /// Visits the runs of keys that the zone reaches in one region.
    pub fn for_each_run(self, region: RegionPos, mut visit: impl FnMut(Range<u64>)) {
        let (chunks, overlap) =
            (Rect::chunks_of(region), |r: Rect| self.overlap(r.chunks_to_columns()));
        match overlap(chunks) {
            Overlap::Outside => {}
            Overlap::Partly => CURVE.for_each_run(chunks, Grain::Chunk, overlap, visit),
            Overlap::Inside => visit(keys::region_keys(region)),
        }
    }

    /// How much of a rectangle of columns the zone reaches.
    #[inline]
    pub fn overlap(self, columns: Rect) -> Overlap {
        let Some(inside) = self.mask.border.and_then(|border| border.intersection(columns)) else {
            return Overlap::Outside;
        };
        let border = if inside == columns { Overlap::Inside } else { Overlap::Partly };
        self.figures().fold(border, |so_far, figure| so_far.and(figure.overlap(inside)))
    }

    fn figures(self) -> impl Iterator<Item = &'a SharedFigure> {
        self.figure.into_iter().chain(&self.mask.within)
    }
}

/// The columns of a square within one chunk that lie in a figure. Only the quarters on its edge are split.
#[inline]
fn columns_inside(square: Rect, overlap: &impl Fn(Rect) -> Overlap) -> Columns {
    match (overlap(square), square.width() as u8) {
        (Overlap::Inside, 16) => Columns::ALL,
        (Overlap::Inside, side) => {
            Columns::square((square.min_x() & 15) as u8, (square.min_z() & 15) as u8, side)
        }
        (Overlap::Partly, side @ 2..) => quarters_inside(square, i32::from(side / 2), overlap),
        _ => Columns::NONE,
    }
}

#[inline(never)]
fn quarters_inside(square: Rect, half: i32, overlap: &impl Fn(Rect) -> Overlap) -> Columns {
    let mut columns = Columns::NONE;
    for (dx, dz) in [(0, 0), (half, 0), (0, half), (half, half)] {
        let (x, z) = (square.min_x() + dx, square.min_z() + dz);
        columns |= columns_inside(Rect::new((x, z), (x + (half - 1), z + (half - 1))), overlap);
    }
    columns
}

impl fmt::Debug for Zone<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Zone").field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}
