//! Rectangles of cells, and how much of one a figure holds.

use core::ops::Not;

use crate::{ChunkPos, RegionPos};

/// How much of a rectangle lies in a figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Overlap {
    /// No cell does.
    Outside,
    /// Some cells do. It is also the safe answer of a figure that cannot tell.
    Partly,
    /// Every cell does.
    Inside,
}

impl Overlap {
    /// The overlap with the intersection of two figures. Two `Partly` give `Partly`, though they may share no cell.
    #[must_use]
    #[inline]
    pub fn and(self, other: Self) -> Self {
        self.min(other)
    }

    /// The overlap with the union of two figures. Two `Partly` give `Partly`, though they may leave no cell out.
    #[must_use]
    #[inline]
    pub fn or(self, other: Self) -> Self {
        self.max(other)
    }
}

/// The overlap with everything but the figure.
impl Not for Overlap {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Outside => Self::Inside,
            Self::Partly => Self::Partly,
            Self::Inside => Self::Outside,
        }
    }
}

/// A rectangle of cells in any unit. It includes both corners, so it is never empty.
///
/// ```
/// use rtp_curve::{Overlap, Rect};
///
/// let town = Rect::new((20, -5), (-10, 5));
/// assert_eq!((town.width(), town.depth()), (31, 11));
/// assert_eq!(town.overlap(Rect::new((0, 0), (99, 0))), Overlap::Partly);
/// assert_eq!(town.columns_to_chunks(), Rect::new((-1, -1), (1, 0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Rect {
    min_x: i32,
    min_z: i32,
    max_x: i32,
    max_z: i32,
}

impl Rect {
    /// The rectangle between any two opposite corners, each `(x, z)`.
    #[inline]
    pub const fn new(a: (i32, i32), b: (i32, i32)) -> Self {
        let (min_x, max_x) = if a.0 <= b.0 { (a.0, b.0) } else { (b.0, a.0) };
        let (min_z, max_z) = if a.1 <= b.1 { (a.1, b.1) } else { (b.1, a.1) };
        Self { min_x, min_z, max_x, max_z }
    }

    /// The rectangle of one cell.
    pub const fn cell(x: i32, z: i32) -> Self {
        Self::new((x, z), (x, z))
    }

    /// The 16×16 columns of a chunk.
    pub const fn columns_of(chunk: ChunkPos) -> Self {
        Self::cell(chunk.x, chunk.z).chunks_to_columns()
    }

    /// The 32×32 chunks of a region.
    pub const fn chunks_of(region: RegionPos) -> Self {
        Self::cell(region.x, region.z).subdivide(32)
    }

    /// The westernmost x.
    pub const fn min_x(self) -> i32 {
        self.min_x
    }

    /// The northernmost z.
    pub const fn min_z(self) -> i32 {
        self.min_z
    }

    /// The easternmost x.
    pub const fn max_x(self) -> i32 {
        self.max_x
    }

    /// The southernmost z.
    pub const fn max_z(self) -> i32 {
        self.max_z
    }

    /// The number of cells along x.
    pub const fn width(self) -> u64 {
        self.max_x.abs_diff(self.min_x) as u64 + 1
    }

    /// The number of cells along z.
    pub const fn depth(self) -> u64 {
        self.max_z.abs_diff(self.min_z) as u64 + 1
    }

    /// Whether the cell lies in this rectangle.
    pub const fn contains(self, x: i32, z: i32) -> bool {
        self.min_x <= x && x <= self.max_x && self.min_z <= z && z <= self.max_z
    }

    /// The square of the distance from a cell to the nearest one of this rectangle, cut off at `u64::MAX`.
    #[inline]
    pub fn squared_distance(self, x: i32, z: i32) -> u64 {
        let dx = u64::from(x.abs_diff(x.max(self.min_x).min(self.max_x)));
        let dz = u64::from(z.abs_diff(z.max(self.min_z).min(self.max_z)));
        (dx * dx).saturating_add(dz * dz)
    }

    /// The cells in both rectangles, if there are any.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (min_x, min_z) = (self.min_x.max(other.min_x), self.min_z.max(other.min_z));
        let (max_x, max_z) = (self.max_x.min(other.max_x), self.max_z.min(other.max_z));
        (min_x <= max_x && min_z <= max_z).then_some(Self { min_x, min_z, max_x, max_z })
    }

    /// The smallest rectangle that holds both.
    #[must_use]
    #[inline]
    pub fn hull(self, other: Self) -> Self {
        let (min_x, min_z) = (self.min_x.min(other.min_x), self.min_z.min(other.min_z));
        let (max_x, max_z) = (self.max_x.max(other.max_x), self.max_z.max(other.max_z));
        Self { min_x, min_z, max_x, max_z }
    }

    /// How much of `rect` lies in this rectangle.
    #[inline]
    pub fn overlap(self, rect: Self) -> Overlap {
        match self.intersection(rect) {
            None => Overlap::Outside,
            Some(shared) if shared == rect => Overlap::Inside,
            Some(_) => Overlap::Partly,
        }
    }

    /// The columns of this rectangle of chunks, cut off at the limits of `i32`.
    #[must_use]
    #[inline]
    pub const fn chunks_to_columns(self) -> Self {
        self.subdivide(16)
    }

    /// The chunks that this rectangle of columns touches.
    #[must_use]
    pub const fn columns_to_chunks(self) -> Self {
        Self::new((self.min_x >> 4, self.min_z >> 4), (self.max_x >> 4, self.max_z >> 4))
    }

    /// Splits each cell into `parts`×`parts`.
    #[inline]
    const fn subdivide(self, parts: i32) -> Self {
        const fn scale(cell: i32, parts: i32, part: i32) -> i32 {
            match cell.checked_mul(parts) {
                Some(first) => first + part,
                None => cell.saturating_mul(parts),
            }
        }
        Self {
            min_x: scale(self.min_x, parts, 0),
            min_z: scale(self.min_z, parts, 0),
            max_x: scale(self.max_x, parts, parts - 1),
            max_z: scale(self.max_z, parts, parts - 1),
        }
    }
}
