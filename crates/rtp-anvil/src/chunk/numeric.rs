//! The blocks of a section before 1.13.

use super::{CELLS, cell};
use crate::Damage;

/// A block before 1.13.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct NumericBlock {
    /// The kind of block, below 4,096. The game's own are below 256.
    pub id: u16,
    /// Its variant or state, below 16.
    pub data: u8,
}

/// The `Blocks`, `Data` and `Add` arrays of a section before 1.13.
#[derive(Clone, Copy, Debug)]
pub struct NumericBlocks<'a> {
    ids: &'a [u8; CELLS],
    data: &'a [u8; CELLS / 2],
    add: Option<&'a [u8; CELLS / 2]>,
}

impl<'a> NumericBlocks<'a> {
    pub(super) fn new(ids: &'a [u8], data: &'a [u8], add: &'a [u8]) -> Result<Self, Damage> {
        let add = if add.is_empty() { None } else { Some(sized(add)?) };
        Ok(Self { ids: sized(ids)?, data: sized(data)?, add })
    }

    /// The block at these coordinates, each taken modulo 16.
    #[inline]
    pub fn get(&self, x: usize, y: usize, z: usize) -> NumericBlock {
        let cell = cell(x, y, z);
        let nibble = |array: &[u8; CELLS / 2]| array[cell / 2] >> (cell % 2 * 4) & 15;
        let high = self.add.map_or(0, nibble);
        NumericBlock { id: u16::from_be_bytes([high, self.ids[cell]]), data: nibble(self.data) }
    }

    /// `Blocks`: the low eight bits of each id. x runs fastest, then z, then y.
    #[inline]
    pub fn ids(&self) -> &'a [u8; CELLS] {
        self.ids
    }

    /// `Add`: the high four bits of each id, two to a byte with the low half first. Only mods need it.
    #[inline]
    pub fn add(&self) -> Option<&'a [u8; CELLS / 2]> {
        self.add
    }

    /// `Data`: each block's data value, two to a byte with the low half first.
    #[inline]
    pub fn data(&self) -> &'a [u8; CELLS / 2] {
        self.data
    }
}

fn sized<const N: usize>(array: &[u8]) -> Result<&[u8; N], Damage> {
    array.try_into().map_err(|_| Damage::array_length(array.len(), N))
}
