//! The classes of the 256 blocks at one height, stored so that one operation tests them all.

use crate::{BlockClass, Columns};

/// The class of each block at one height of a chunk.
///
/// Only a [`Terrain`](crate::Terrain) that overrides [`layer`](crate::Terrain::layer) needs this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layer {
    /// Plane `n` holds bit `n` of each block's class.
    planes: [Columns; 4],
}

/// The classes of up to 16 blocks from west to east, built from the east end. The rest are free.
///
/// A reader of packed indices can keep the row of each index, or of each pair of them, in a table.
///
/// ```
/// use rtp_landing::{BlockClass, Layer, Row};
///
/// let pair = Row::from(BlockClass::Lava).then(1, BlockClass::Ground.into());
/// let layer = Layer::from_rows(|_z| pair.then(2, pair));
/// assert!(layer.of(BlockClass::Lava).contains(2, 0));
/// assert_eq!(layer.of(BlockClass::Free).len(), 12 * 16);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Row(
    /// The row's 16 bits in each of the four planes, so that one shift moves them all.
    u64,
);

impl Row {
    /// This row of `len` blocks with another to its east. Together they must be at most 16 long,
    /// or the classes come out wrong.
    #[inline]
    #[must_use]
    pub const fn then(self, len: u32, east: Self) -> Self {
        // No bits overlap, and an addition fuses with the shift.
        Self(self.0.wrapping_add(east.0 << len))
    }

    /// A whole row: the function is given each `x` from 0 to 15 in turn.
    #[inline]
    pub fn from_fn(mut class: impl FnMut(u8) -> BlockClass) -> Self {
        (0..16).fold(Self::default(), |row, x| row.then(x.into(), class(x).into()))
    }
}

/// A row of one block.
impl From<BlockClass> for Row {
    #[inline]
    fn from(class: BlockClass) -> Self {
        // The product has bit `n` of the class at `16 * n`, among copies that the mask removes.
        Self((class as u64 * 0x2000_4000_8001) & 0x0001_0001_0001_0001)
    }
}

impl Layer {
    /// A layer whose blocks are all of one class.
    #[inline]
    pub fn filled(class: BlockClass) -> Self {
        let plane = |n: u8| if class as u8 >> n & 1 == 1 { Columns::ALL } else { Columns::NONE };
        Self { planes: [plane(0), plane(1), plane(2), plane(3)] }
    }

    /// A layer from the bits of its classes, for vector code. Plane `n` has bit `n` of `class as u8` for each
    /// block, at place `16 * z + x` of its 256, counted from the low end of its first word.
    #[inline]
    pub fn from_planes(planes: [[u64; 4]; 4]) -> Self {
        Self { planes: planes.map(Columns) }
    }

    /// A layer from its rows: the function is given each `z` from 0 to 15 in turn.
    #[inline(always)]
    pub fn from_rows(mut row: impl FnMut(u8) -> Row) -> Self {
        let mut rows = [0; 16];
        for (z, bits) in (0..).zip(&mut rows) {
            *bits = row(z).0;
        }
        // Four rows of four planes become four planes of four rows, by two rounds of swaps.
        let swap = |a: u64, b: u64, by: u32, low: u64| {
            let differs = (a >> by ^ b) & low;
            (a ^ differs << by, b ^ differs)
        };
        let mut planes = [Columns::NONE; 4];
        for (word, &[a, b, c, d]) in rows.as_chunks().0.iter().enumerate() {
            let ((a, c), (b, d)) = (swap(a, c, 32, 0xFFFF_FFFF), swap(b, d, 32, 0xFFFF_FFFF));
            (planes[0].0[word], planes[1].0[word]) = swap(a, b, 16, 0xFFFF_0000_FFFF);
            (planes[2].0[word], planes[3].0[word]) = swap(c, d, 16, 0xFFFF_0000_FFFF);
        }
        Self { planes }
    }

    /// The columns whose block is of this class.
    #[inline(always)]
    pub fn of(&self, class: BlockClass) -> Columns {
        let agrees =
            |n: usize| if class as u8 >> n & 1 == 1 { self.planes[n] } else { !self.planes[n] };
        // Water takes in the waterlogged blocks, which differ from it in plane 1.
        let second = if class == BlockClass::Water { Columns::ALL } else { agrees(1) };
        agrees(0) & second & agrees(2) & agrees(3)
    }

    #[inline]
    pub(crate) fn free(&self) -> Columns {
        self.of(BlockClass::Free)
    }

    /// Free or an obstacle: not sure to stop a falling player, block or liquid.
    #[inline]
    pub(crate) fn porous(&self) -> Columns {
        !(self.planes[1] | self.covering())
    }

    /// Anything but free, an obstacle or canopy: what lies under it is not the surface.
    #[inline]
    pub(crate) fn covering(&self) -> Columns {
        self.planes[2] | self.planes[3]
    }

    /// See [`BlockClass::is_ground`].
    #[inline]
    pub(crate) fn ground(&self) -> Columns {
        self.planes[2] - self.planes[3]
    }

    /// Natural or loose ground.
    #[inline]
    pub(crate) fn natural(&self) -> Columns {
        self.ground() - self.planes[0]
    }

    /// Any other ground.
    #[inline]
    pub(crate) fn built(&self) -> Columns {
        self.ground() & self.planes[0]
    }

    /// See [`BlockClass::is_dangerous`].
    #[inline]
    pub(crate) fn dangerous(&self) -> Columns {
        self.planes[2] & self.planes[3]
    }
}
