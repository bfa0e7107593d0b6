//! Keys, and the curve that maps them to chunks and back.

use core::fmt;
use core::ops::Range;

use crate::{ChunkPos, RegionPos, Shape, TileEdge, hilbert, spiral};

/// A chunk's place along a [`Curve`].
///
/// Run tables know nothing of curves, so they take the plain number, and ranges of keys are `Range<u64>`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct Key(u64);

impl Key {
    /// The key with this number.
    pub const fn new(number: u64) -> Self {
        Self(number)
    }

    /// The key's number.
    pub const fn get(self) -> u64 {
        self.0
    }
}

impl From<u64> for Key {
    fn from(number: u64) -> Self {
        Self(number)
    }
}

impl From<Key> for u64 {
    fn from(key: Key) -> Self {
        key.0
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The error of [`Curve::new`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the centre {0} is more than {max} chunks from the origin", max = Curve::MAX_CENTER)]
pub struct CenterOutOfRange(ChunkPos);

/// A spiral of Hilbert tiles: a bijection between `0..key_count()` and a square of chunks, in which
/// consecutive keys are neighbours.
///
/// Key 0 is the centre, which is the north-west chunk of tile 0.
///
/// ```
/// use rtp_curve::{ChunkPos, Curve, Key, TileEdge};
///
/// let curve = Curve::new(ChunkPos::new(100, -40), TileEdge::P8)?;
/// assert_eq!(curve.chunk(Key::new(0)), Some(ChunkPos::new(100, -40)));
/// assert_eq!(curve.chunk(Key::new(1)), Some(ChunkPos::new(100, -39)));
/// # Ok::<(), rtp_curve::CenterOutOfRange>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Curve {
    center: ChunkPos,
    edge: TileEdge,
}

impl Curve {
    /// The curve around the origin whose tiles are exactly the region files.
    pub const REGIONS: Self = Self { center: ChunkPos::new(0, 0), edge: TileEdge::P32 };

    /// Every chunk within this distance of the centre, on both axes, has a key.
    pub const REACH: u32 = 1 << 21;

    /// The largest coordinate of a centre, which keeps every chunk of the curve within `i32`.
    pub const MAX_CENTER: u32 = 1 << 30;

    /// The curve around `center`.
    ///
    /// # Errors
    ///
    /// If a coordinate of the centre is beyond ±[`MAX_CENTER`](Self::MAX_CENTER).
    pub const fn new(center: ChunkPos, edge: TileEdge) -> Result<Self, CenterOutOfRange> {
        if center.x.unsigned_abs() > Self::MAX_CENTER || center.z.unsigned_abs() > Self::MAX_CENTER
        {
            return Err(CenterOutOfRange(center));
        }
        Ok(Self { center, edge })
    }

    /// The curve around the centre of a shape of chunks, with the edge that suits its radius.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub const fn around(shape: Shape) -> Result<Self, CenterOutOfRange> {
        let (x, z) = shape.center();
        Self::new(ChunkPos::new(x, z), TileEdge::for_radius(shape.radius()))
    }

    /// The chunk of key 0.
    pub const fn center(self) -> ChunkPos {
        self.center
    }

    /// The edge of a tile.
    pub const fn edge(self) -> TileEdge {
        self.edge
    }

    /// The number of keys, a little over 2⁴⁴.
    #[inline]
    pub const fn key_count(self) -> u64 {
        self.keys_within(Self::REACH)
    }

    /// The number of keys in the fewest whole rings that hold every chunk within `radius` of the centre on
    /// both axes. A radius beyond [`REACH`](Self::REACH) gives the whole curve.
    #[inline]
    pub const fn keys_within(self, radius: u32) -> u64 {
        let radius = if radius < Self::REACH { radius } else { Self::REACH };
        spiral::tiles_within(radius.div_ceil(self.edge.chunks())) * self.edge.area()
    }

    /// The chunk of a key, or `None` past the end of the curve.
    ///
    /// ```
    /// # use rtp_curve::{ChunkPos, Curve, Key};
    /// assert_eq!(Curve::REGIONS.chunk(Key::new(2)), Some(ChunkPos::new(1, 1)));
    /// assert_eq!(Curve::REGIONS.chunk(Key::new(u64::MAX)), None);
    /// ```
    #[inline]
    pub fn chunk(self, key: Key) -> Option<ChunkPos> {
        // One copy for each edge makes every shift a constant; the branch always goes the same way.
        match self.edge {
            TileEdge::P8 => Self { edge: TileEdge::P8, ..self }.decode(key.0),
            TileEdge::P16 => Self { edge: TileEdge::P16, ..self }.decode(key.0),
            TileEdge::P32 => Self { edge: TileEdge::P32, ..self }.decode(key.0),
        }
    }

    #[inline(always)]
    fn decode(self, key: u64) -> Option<ChunkPos> {
        let shift = self.edge.log2();
        let index = key >> (2 * shift);
        if index >= spiral::NEAR_TILES && key >= self.key_count() {
            return None;
        }
        let tile = spiral::tile(index);
        let [x, z] = hilbert::cell(self.edge, tile.orientation, key & (self.edge.area() - 1));
        Some(ChunkPos::new(
            self.center.x + (tile.x << shift) + i32::from(x),
            self.center.z + (tile.z << shift) + i32::from(z),
        ))
    }

    /// The key of a chunk, or `None` beyond the curve's outermost ring.
    ///
    /// ```
    /// # use rtp_curve::{ChunkPos, Curve, Key};
    /// assert_eq!(Curve::REGIONS.key(ChunkPos::new(1, 1)), Some(Key::new(2)));
    /// assert_eq!(Curve::REGIONS.key(ChunkPos::new(i32::MAX, 0)), None);
    /// ```
    #[inline]
    pub fn key(self, chunk: ChunkPos) -> Option<Key> {
        let (x, z) = (chunk.x.checked_sub(self.center.x)?, chunk.z.checked_sub(self.center.z)?);
        let (shift, last) = (self.edge.log2(), self.edge.chunks() as i32 - 1);
        let (tile_x, tile_z) = (x >> shift, z >> shift);
        if tile_x.unsigned_abs().max(tile_z.unsigned_abs()) > self.last_ring() {
            return None;
        }
        let (index, orientation) = spiral::index(tile_x, tile_z);
        let place = hilbert::place(self.edge, orientation, [(x & last) as u8, (z & last) as u8]);
        Some(Key(index << (2 * shift) | place))
    }

    /// The P² keys of the tile that holds a chunk, or `None` beyond the curve's outermost ring.
    pub fn tile_keys(self, chunk: ChunkPos) -> Option<Range<u64>> {
        let start = self.key(chunk)?.0 & !(self.edge.area() - 1);
        Some(start..start + self.edge.area())
    }

    /// The 1,024 keys of a region. `None` beyond the curve's outermost ring, and on a curve whose tiles
    /// are not regions, as those of [`REGIONS`](Self::REGIONS) are.
    ///
    /// ```
    /// # use rtp_curve::{Curve, RegionPos};
    /// assert_eq!(Curve::REGIONS.region_keys(RegionPos::new(1, 0)), Some(1024..2048));
    /// ```
    pub fn region_keys(self, region: RegionPos) -> Option<Range<u64>> {
        if self.edge != TileEdge::P32 || self.center.slot() != 0 {
            return None;
        }
        self.tile_keys(ChunkPos::new(region.x.checked_mul(32)?, region.z.checked_mul(32)?))
    }

    /// The north-west chunk of the tile that holds a key, or `None` past the end of the curve.
    #[inline]
    pub fn tile_origin(self, key: Key) -> Option<ChunkPos> {
        let shift = self.edge.log2();
        let tile = (key.0 < self.key_count()).then(|| spiral::tile(key.0 >> (2 * shift)))?;
        Some(ChunkPos::new(self.center.x + (tile.x << shift), self.center.z + (tile.z << shift)))
    }

    #[inline]
    pub(crate) const fn last_ring(self) -> u32 {
        Self::REACH >> self.edge.log2()
    }
}
