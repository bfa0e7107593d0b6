//! Axis-aligned boxes of tiles.

use crate::{Coord, Extent, tiles::Tiles};

/// A half-open box: it holds its origin, and stops short of its end on each axis.
///
/// Ends saturate at `i64::MAX`. A box with no extent on some axis is empty.
///
/// ```
/// use tess_shape::{Coord, Extent, TileBox};
///
/// let room = TileBox::spanning([-2, 0], [1, 2]);
/// assert_eq!(room, TileBox::new(Coord::xy(-2, 0), Extent::xy(4, 3)));
/// assert_eq!(room.tiles().count(), 12);
/// assert!(room.contains([1, 2]) && !room.contains([2, 2]));
/// assert_eq!(TileBox::tile([0, 0]).grown([1, 1, 0]), TileBox::spanning([-1, -1], [1, 1]));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct TileBox {
    origin: Coord,
    // Never below `origin` on any axis.
    end: Coord,
}

impl TileBox {
    /// The empty box at the origin.
    pub const EMPTY: Self = Self::new(Coord::new(0, 0, 0), Extent::new(0, 0, 0));

    /// The box of `extent` tiles whose lowest corner is `origin`.
    #[inline]
    pub const fn new(origin: Coord, extent: Extent) -> Self {
        let end = Coord::new(
            origin.x.saturating_add_unsigned(extent.x),
            origin.y.saturating_add_unsigned(extent.y),
            origin.z.saturating_add_unsigned(extent.z),
        );
        Self { origin, end }
    }

    /// The box of one tile.
    #[inline]
    pub fn tile(tile: impl Into<Coord>) -> Self {
        Self::new(tile.into(), Extent::new(1, 1, 1))
    }

    /// The smallest box that holds both tiles, which may be any two opposite corners.
    #[inline]
    pub fn spanning(a: impl Into<Coord>, b: impl Into<Coord>) -> Self {
        let (a, b) = (a.into(), b.into());
        Self::between(each_axis(a, b, i64::min), Self::tile(each_axis(a, b, i64::max)).end)
    }

    /// The box from `origin` up to but not including `end`; empty unless `end` is the higher on
    /// all three axes.
    #[inline]
    pub(crate) fn between(origin: Coord, end: Coord) -> Self {
        Self { origin, end: each_axis(origin, end, i64::max) }
    }

    /// The lowest corner.
    #[inline]
    pub const fn origin(self) -> Coord {
        self.origin
    }

    /// One past the highest tile on each axis.
    #[inline]
    pub const fn end(self) -> Coord {
        self.end
    }

    /// The number of tiles along each axis.
    #[inline]
    pub const fn extent(self) -> Extent {
        let Self { origin, end } = self;
        Extent::new(end.x.abs_diff(origin.x), end.y.abs_diff(origin.y), end.z.abs_diff(origin.z))
    }

    /// Whether the box holds no tile.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.origin.x == self.end.x || self.origin.y == self.end.y || self.origin.z == self.end.z
    }

    /// Whether the box holds the tile.
    #[inline]
    pub fn contains(self, tile: impl Into<Coord>) -> bool {
        let (Self { origin, end }, tile) = (self, tile.into());
        (origin.x..end.x).contains(&tile.x)
            && (origin.y..end.y).contains(&tile.y)
            && (origin.z..end.z).contains(&tile.z)
    }

    /// The box with `margin` more tiles on both sides of each axis. An empty box stays as it is.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: [u32; 3]) -> Self {
        if self.is_empty() {
            return self;
        }
        let margin = Coord::from(margin.map(i64::from));
        Self {
            origin: each_axis(self.origin, margin, i64::saturating_sub),
            end: each_axis(self.end, margin, i64::saturating_add),
        }
    }

    /// Whether some tile lies in both boxes.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// The tiles that lie in both boxes; [`Self::EMPTY`] if there are none.
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        let origin = each_axis(self.origin, other.origin, i64::max);
        let shared = Self::between(origin, each_axis(self.end, other.end, i64::min));
        if shared.is_empty() { Self::EMPTY } else { shared }
    }

    /// The smallest box that holds the tiles of both. An empty box adds nothing, wherever it lies.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        if other.is_empty() {
            self
        } else if self.is_empty() {
            other
        } else {
            Self {
                origin: each_axis(self.origin, other.origin, i64::min),
                end: each_axis(self.end, other.end, i64::max),
            }
        }
    }

    /// Every tile of the box, x fastest.
    #[inline]
    pub fn tiles(self) -> impl Iterator<Item = Coord> + Clone {
        let Self { origin, end } = if self.is_empty() { Self::EMPTY } else { self };
        Tiles::new(origin, end)
    }
}

impl core::fmt::Display for TileBox {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "{}..{}", self.origin, self.end)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for TileBox {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename = "TileBox")]
        struct Corners {
            origin: Coord,
            end: Coord,
        }
        let Corners { origin, end } = Corners::deserialize(deserializer)?;
        Some(Self::between(origin, end))
            .filter(|tiles| tiles.end == end)
            .ok_or_else(|| serde::de::Error::custom("the end of a box lies below its origin"))
    }
}

#[inline]
fn each_axis(a: Coord, b: Coord, pick: impl Fn(i64, i64) -> i64) -> Coord {
    Coord::new(pick(a.x, b.x), pick(a.y, b.y), pick(a.z, b.z))
}
