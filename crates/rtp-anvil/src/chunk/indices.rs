//! Palette indices, packed into big-endian longs from the low bits up.

use super::{CELLS, cell};
use crate::Damage;

/// `2²⁰ / n` rounded up, for the `n` indices in a long at each width. Multiplying by it divides
/// every cell number exactly.
const RECIPROCALS: [u32; 17] = {
    let (mut table, mut bits) = ([0; 17], 1);
    while bits < table.len() {
        table[bits] = (1_u32 << 20).div_ceil(64 / bits as u32);
        bits += 1;
    }
    table
};

/// Which palette entry each block of a section is.
///
/// The array has the right length. An index is checked against the palette when it is read.
#[derive(Clone, Copy, Debug)]
pub struct Indices<'a> {
    longs: &'a [[u8; 8]],
    palette_len: u16,
    bits: u8,
    spanning: bool,
}

impl<'a> Indices<'a> {
    /// For a palette of one entry, where an array is needless but must not point elsewhere.
    #[inline]
    pub(super) fn uniform(data: &[u8]) -> Result<Self, Damage> {
        if data.iter().fold(0, |any, byte| any | byte) != 0 {
            return Err(Damage::IndexBeyondPalette);
        }
        Ok(Self { longs: &[], palette_len: 1, bits: 0, spanning: false })
    }

    /// For the packing in which a long's spare high bits stay unused.
    #[inline]
    pub(super) fn padded(
        data: &'a [u8],
        palette_len: u16,
        min_bits: u8,
        cells: usize,
    ) -> Result<Self, Damage> {
        let (longs, bits) = (data.as_chunks().0, bits_for(palette_len).max(min_bits));
        let expected = long_of(cells - 1, bits) + 1;
        if longs.len() != expected {
            return Err(Damage::array_length(longs.len(), expected));
        }
        Ok(Self { longs, palette_len, bits, spanning: false })
    }

    /// For the packing of 1.16 and 1.17: padded, and as wide as the array's length says.
    pub(super) fn padded_to_fit(data: &'a [u8], palette_len: u16) -> Result<Self, Damage> {
        // The palette goes first, since 11 and 12 bits take the same number of longs.
        Self::padded(data, palette_len, 4, CELLS).or_else(|damage| {
            let bits = (data.len() * 8 / CELLS).min(16) as u8;
            Self::padded(data, palette_len, bits.max(4), CELLS).or(Err(damage))
        })
    }

    /// For the packing of 1.13 to 1.15, where the game takes the width from the array's length.
    pub(super) fn spanning(data: &'a [u8], palette_len: u16) -> Result<Self, Damage> {
        let (longs, least) = (data.as_chunks().0, usize::from(bits_for(palette_len).max(4)));
        let bits = longs.len() / (CELLS / 64);
        if longs.len() % (CELLS / 64) != 0 || !(least..=16).contains(&bits) {
            return Err(Damage::array_length(longs.len(), least * CELLS / 64));
        }
        Ok(Self { longs, palette_len, bits: bits as u8, spanning: 64 % bits != 0 })
    }

    /// The index of the block at these coordinates, each taken modulo 16.
    ///
    /// # Errors
    /// If it lies beyond the palette.
    #[inline]
    pub fn get(&self, x: usize, y: usize, z: usize) -> Result<u16, Damage> {
        self.at(cell(x, y, z))
    }

    /// Unpacks the layer at height `y` modulo 16, with the block at x and z in `out[16 * z + x]`.
    ///
    /// # Errors
    /// If an index in the layer lies beyond the palette.
    pub fn layer(&self, y: usize, out: &mut [u16; 256]) -> Result<(), Damage> {
        let first = cell(0, y, 0);
        match (self.bits, self.spanning) {
            (0, _) => out.fill(0),
            (4, _) => self.unpack_nibbles(first, out),
            (5, false) => self.unpack_padded::<5, 12>(first, out),
            (6, false) => self.unpack_padded::<6, 10>(first, out),
            (7, false) => self.unpack_padded::<7, 9>(first, out),
            _ => *out = std::array::from_fn(|i| self.unchecked(first + i)),
        }
        // Folding without an early exit lets the compiler use vector instructions.
        let beyond = out.iter().fold(false, |any, &index| any | (index >= self.palette_len));
        if beyond { Err(Damage::IndexBeyondPalette) } else { Ok(()) }
    }

    /// The width of an index: 0 if the palette has one entry, else from 4 to 16.
    #[inline]
    pub fn bits(&self) -> u32 {
        self.bits.into()
    }

    /// Whether an index can span two longs. If not, each holds `64 / bits` of them.
    #[inline]
    pub fn spans_longs(&self) -> bool {
        self.spanning
    }

    /// The array itself, for a caller with a faster way through it, who must then check each index
    /// against the palette. The longs are big-endian and fill from their low bits; x runs fastest,
    /// then z, then y.
    #[inline]
    pub fn unchecked_longs(&self) -> &'a [[u8; 8]] {
        self.longs
    }

    #[inline]
    pub(super) fn at(&self, cell: usize) -> Result<u16, Damage> {
        let index = self.unchecked(cell);
        if index < self.palette_len { Ok(index) } else { Err(Damage::IndexBeyondPalette) }
    }

    #[inline]
    fn unchecked(&self, cell: usize) -> u16 {
        let bits = usize::from(self.bits);
        let long = |i: usize| u64::from_be_bytes(self.longs[i]);
        let low = if bits == 0 {
            0
        } else if self.spanning {
            let (i, shift) = (cell * bits / 64, cell * bits % 64);
            long(i) >> shift | if shift + bits > 64 { long(i + 1) << (64 - shift) } else { 0 }
        } else {
            let i = long_of(cell, self.bits);
            long(i) >> ((cell - i * usize::from(PER_LONG[bits])) * bits)
        };
        (low & ((1 << bits) - 1)) as u16
    }

    fn unpack_nibbles(&self, first: usize, out: &mut [u16; 256]) {
        for (row, long) in out.as_chunks_mut::<16>().0.iter_mut().zip(&self.longs[first / 16..]) {
            for (pair, byte) in row.as_chunks_mut::<2>().0.iter_mut().zip(long.iter().rev()) {
                *pair = [u16::from(byte & 15), u16::from(byte >> 4)];
            }
        }
    }

    /// A layer starts anywhere in a long, so whole longs are unpacked and the layer is cut out.
    fn unpack_padded<const BITS: usize, const PER: usize>(
        &self,
        first: usize,
        out: &mut [u16; 256],
    ) {
        let mut whole = [0; 256 + 24];
        let longs = &self.longs[first / PER..=(first + 255) / PER];
        for (group, long) in whole.as_chunks_mut::<PER>().0.iter_mut().zip(longs) {
            let long = u64::from_be_bytes(*long);
            *group = std::array::from_fn(|i| (long >> (i * BITS)) as u16 & ((1 << BITS) - 1));
        }
        out.copy_from_slice(&whole[first % PER..][..256]);
    }
}

/// The indices in a long at each width.
const PER_LONG: [u8; 17] = [0, 64, 32, 21, 16, 12, 10, 9, 8, 7, 6, 5, 5, 4, 4, 4, 4];

#[inline]
fn bits_for(palette_len: u16) -> u8 {
    (u16::BITS - (palette_len - 1).leading_zeros()) as u8
}

#[inline]
fn long_of(cell: usize, bits: u8) -> usize {
    (cell * RECIPROCALS[usize::from(bits)] as usize) >> 20
}
