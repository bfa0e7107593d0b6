//! The classes of the 256 blocks at one height, stored so that one operation tests them all.

use core::array;

use crate::{BlockClass, Columns};

/// The class of each block at one height of a chunk.
///
/// Only a [`Terrain`](crate::Terrain) that overrides [`layer`](crate::Terrain::layer) needs this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layer {
    /// Plane `n` holds bit `n` of each block's class.
    planes: [Columns; 4],
}

/// Each class with its four bits 16 apart, so that one shift places it in all planes of a row.
const SPREAD: [u64; 16] = {
    let (mut table, mut class) = ([0; 16], 0);
    while class < 16 {
        table[class as usize] =
            class & 1 | (class & 2) << 15 | (class & 4) << 30 | (class & 8) << 45;
        class += 1;
    }
    table
};

impl Layer {
    /// A layer whose blocks are all of one class.
    #[inline]
    pub fn filled(class: BlockClass) -> Self {
        let plane = |n| if class as u8 >> n & 1 == 1 { Columns::ALL } else { Columns::NONE };
        Self { planes: array::from_fn(plane) }
    }

    /// A layer from its rows: the function is given each `z` from 0 to 15 in turn, and returns the
    /// classes from west to east.
    #[inline]
    pub fn from_rows(mut row: impl FnMut(u8) -> [BlockClass; 16]) -> Self {
        let mut rows = [0; 16];
        for (z, packed) in (0..).zip(&mut rows) {
            *packed = row(z).iter().rfold(0, |bits, &class| bits * 2 + SPREAD[class as usize]);
        }
        let word = |plane: usize, word: usize| {
            (0..4)
                .fold(0, |bits, n| bits | (rows[4 * word + n] >> (16 * plane) & 0xFFFF) << (16 * n))
        };
        Self { planes: array::from_fn(|plane| Columns(array::from_fn(|n| word(plane, n)))) }
    }

    /// The columns whose block is of this class.
    #[inline]
    pub fn of(&self, class: BlockClass) -> Columns {
        let wanted = Self::filled(class).planes;
        let differs = |word: usize| {
            (0..4).fold(0, |bits, n| bits | self.planes[n].0[word] ^ wanted[n].0[word])
        };
        !Columns(array::from_fn(differs))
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

    /// See [`BlockClass::is_dangerous`].
    #[inline]
    pub(crate) fn dangerous(&self) -> Columns {
        self.planes[2] & self.planes[3]
    }
}
