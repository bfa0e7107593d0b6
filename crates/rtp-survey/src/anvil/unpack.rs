//! From packed palette indices straight to a layer of classes. Most of the rule's time goes here.

#[cfg(target_arch = "x86_64")]
mod avx2;

use rtp_anvil::{Damage, Indices};
use rtp_landing::{BlockClass, Layer, Row};

/// A section's palette, as tables from indices to classes.
#[derive(Debug)]
pub(super) struct Unpacker {
    classes: Vec<BlockClass>,
    /// For indices of 4 and 5 bits, the row of each pair of them. For 6 bits, that of each index.
    /// An index beyond the palette is an unknown block.
    rows: [Row; 1 << 10],
    /// In place of those for 4 bits, if the CPU can.
    #[cfg(target_arch = "x86_64")]
    vectors: Option<avx2::Nibbles>,
}

impl Default for Unpacker {
    fn default() -> Self {
        Self {
            classes: Vec::new(),
            rows: [Row::default(); _],
            #[cfg(target_arch = "x86_64")]
            vectors: None,
        }
    }
}

impl Unpacker {
    /// Takes on the classes of a section's palette.
    pub(super) fn load(
        &mut self,
        indices: Indices<'_>,
        classes: impl Iterator<Item = Result<BlockClass, Damage>>,
    ) -> Result<(), Damage> {
        self.classes.clear();
        for class in classes {
            self.classes.push(class?);
        }
        match (indices.bits(), indices.spans_longs()) {
            (4, _) => self.tabulate_nibbles(),
            (5, false) => self.tabulate_pairs::<32>(),
            (6, false) => {
                let singles = self.singles::<64>();
                self.rows[..64].copy_from_slice(&singles);
            }
            _ => {}
        }
        Ok(())
    }

    fn tabulate_nibbles(&mut self) {
        #[cfg(target_arch = "x86_64")]
        {
            let class = |index| self.classes.get(index).copied().unwrap_or(BlockClass::Unknown);
            self.vectors = avx2::Nibbles::new(std::array::from_fn(class));
            if self.vectors.is_some() {
                return;
            }
        }
        self.tabulate_pairs::<16>();
    }

    fn singles<const INDICES: usize>(&self) -> [Row; INDICES] {
        let mut rows = [BlockClass::Unknown.into(); INDICES];
        rows.iter_mut().zip(&self.classes).for_each(|(row, &class)| *row = class.into());
        rows
    }

    fn tabulate_pairs<const INDICES: usize>(&mut self) {
        let singles = self.singles::<INDICES>();
        for (pairs, &east) in self.rows.as_chunks_mut::<INDICES>().0.iter_mut().zip(&singles) {
            for (pair, west) in pairs.iter_mut().zip(&singles) {
                *pair = west.then(1, east);
            }
        }
    }

    /// The layer at height `y` of the section that was loaded.
    ///
    /// Damage goes to a function, because moving a layer through a `Result` took as long as
    /// unpacking it.
    #[inline]
    pub(super) fn layer(
        &self,
        indices: &Indices<'_>,
        y: usize,
        damaged: impl FnOnce(Damage) -> Layer,
    ) -> Layer {
        let longs = indices.unchecked_longs();
        let plain = || self.checked(indices, y).unwrap_or_else(damaged);
        let layer = match (indices.bits(), indices.spans_longs()) {
            (0, _) => return Layer::filled(self.classes[0]),
            (4, _) => self.nibbles(&longs.as_chunks().0[y]),
            (5, false) => self.padded::<5, 12>(longs, y),
            (6, false) => self.padded::<6, 10>(longs, y),
            _ => return plain(),
        };
        // Only the plain way tells an unknown block from an index beyond the palette.
        if layer.of(BlockClass::Unknown).is_empty() { layer } else { plain() }
    }

    /// The plain way, for any width and packing.
    #[inline(never)]
    fn checked(&self, indices: &Indices<'_>, y: usize) -> Result<Layer, Damage> {
        let mut unpacked = [0; 256];
        indices.layer(y, &mut unpacked)?;
        let class = |x: u8, z: u8| self.classes[usize::from(unpacked[usize::from(16 * z + x)])];
        Ok(Layer::from_rows(|z| Row::from_fn(|x| class(x, z))))
    }

    /// A long is a row, and being big-endian it starts at the east end.
    #[inline(always)]
    fn nibbles(&self, longs: &[[u8; 8]; 16]) -> Layer {
        #[cfg(target_arch = "x86_64")]
        if let Some(vectors) = &self.vectors {
            return vectors.layer(longs);
        }
        self.repeated::<4, 16>(longs).unwrap_or_else(|| {
            Layer::from_rows(|z| {
                let mut row = Row::default();
                for &byte in &longs[usize::from(z)] {
                    row = self.rows[usize::from(byte)].then(2, row);
                }
                row
            })
        })
    }

    /// For `PER` indices of `BITS` bits in each long, where a row starts anywhere in a long.
    #[inline(always)]
    fn padded<const BITS: usize, const PER: usize>(&self, longs: &[[u8; 8]], y: usize) -> Layer {
        let first = 256 * y;
        let longs = &longs[first / PER..=(first + 255) / PER];
        if let Some(layer) = self.repeated::<BITS, PER>(longs) {
            return layer;
        }
        let step = if BITS == 5 { 2 } else { 1 };
        let long = |at: usize| longs.get(at).map_or(0, |&long| u64::from_be_bytes(long));
        Layer::from_rows(|z| {
            let mut row = Row::default();
            for x in [8, 0] {
                // Eight indices lie within two longs.
                let cell = first % PER + 16 * usize::from(z) + x;
                let (at, skipped) = (cell / PER, cell % PER);
                let low = (long(at) & used(BITS, PER)) >> (skipped * BITS);
                let eight = low | long(at + 1) << ((PER - skipped) * BITS);
                for n in (0..8 / step).rev() {
                    let key = eight >> (n * step * BITS) & used(BITS, step);
                    row = self.rows[key as usize].then(step as u32, row);
                }
            }
            row
        })
    }

    /// The layer, if its longs are one index repeated, as they often are in air and rock.
    #[inline(always)]
    fn repeated<const BITS: usize, const PER: usize>(&self, longs: &[[u8; 8]]) -> Option<Layer> {
        let index = u64::from_be_bytes(longs[0]) & used(BITS, 1);
        let pattern = index * (used(BITS, PER) / used(BITS, 1));
        let pattern = u64::from_ne_bytes(pattern.to_be_bytes());
        let differs = longs.iter().fold(0, |bits, &long| bits | u64::from_ne_bytes(long) ^ pattern);
        self.classes.get(index as usize).filter(|_| differs == 0).copied().map(Layer::filled)
    }
}

/// The low bits that this many indices take.
const fn used(bits: usize, count: usize) -> u64 {
    u64::MAX >> (64 - bits * count)
}

#[test]
fn nibbles_unpack_alike_with_and_without_vectors() {
    let classes = BlockClass::ALL.iter().copied().chain([BlockClass::Waterlogged]).collect();
    let (mut best, mut plain) = (Unpacker { classes, ..Unpacker::default() }, Unpacker::default());
    plain.classes.clone_from(&best.classes);
    best.tabulate_nibbles();
    plain.tabulate_pairs::<16>();
    for seed in 1..100_u64 {
        let long = |z| (seed << 8 | z as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).to_be_bytes();
        let longs = std::array::from_fn(long);
        assert_eq!(best.nibbles(&longs), plain.nibbles(&longs));
    }
}
