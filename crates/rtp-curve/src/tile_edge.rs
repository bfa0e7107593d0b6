//! The sizes that a tile can have.

/// P, the edge of a tile in chunks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum TileEdge {
    /// 8×8 chunks.
    P8,
    /// 16×16 chunks.
    P16,
    /// 32×32 chunks, the size of a region file.
    P32,
}

impl TileEdge {
    /// The edge of that many chunks, if it is 8, 16 or 32.
    pub const fn new(chunks: u32) -> Option<Self> {
        match chunks {
            8 => Some(Self::P8),
            16 => Some(Self::P16),
            32 => Some(Self::P32),
            _ => None,
        }
    }

    /// The edge that suits a radius in chunks: the largest that fits it eight times, or else the smallest.
    pub const fn for_radius(radius: u32) -> Self {
        match radius {
            0..128 => Self::P8,
            128..256 => Self::P16,
            _ => Self::P32,
        }
    }

    /// P, the chunks along one side of a tile.
    #[inline]
    pub const fn chunks(self) -> u32 {
        1 << self.log2()
    }

    /// P², the chunks and so the keys in a tile.
    #[inline]
    pub const fn area(self) -> u64 {
        1 << (2 * self.log2())
    }

    pub(crate) const fn log2(self) -> u32 {
        self as u32 + 3
    }
}
