//! Layers of four-bit indices in AVX2, which most are. This is the crate's only unsafe code: one call, to a
//! function that follows no pointer.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use rtp_landing::{BlockClass, Layer};

/// The classes of sixteen indices. It exists only on a CPU with AVX2.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nibbles([BlockClass; 16]);

impl Nibbles {
    #[inline]
    pub(super) fn new(classes: [BlockClass; 16]) -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(classes))
    }

    /// A long is a row, with the west end in its lowest bits.
    #[inline]
    pub(super) fn layer(&self, longs: &[[u8; 8]; 16]) -> Layer {
        // SAFETY: `self` proves the feature.
        unsafe { layer(&self.0, longs) }
    }
}

#[target_feature(enable = "avx2")]
fn layer(classes: &[BlockClass; 16], longs: &[[u8; 8]; 16]) -> Layer {
    let table = u128::from_le_bytes(classes.map(|class| class as u8));
    let table = _mm256_broadcastsi128_si256(_mm_set_epi64x((table >> 64) as i64, table as i64));
    let low_bits = _mm256_set1_epi8(0x0f);
    let mut planes = [[0; 4]; 4];
    for (word, rows) in longs.as_chunks::<4>().0.iter().enumerate() {
        let [a, b, c, d] = rows.map(i64::from_be_bytes);
        // Unpacking takes one long from each half.
        let packed = _mm256_setr_epi64x(a, c, b, d);
        let west = _mm256_and_si256(packed, low_bits);
        let east = _mm256_and_si256(_mm256_srli_epi16::<4>(packed), low_bits);
        let mut north = _mm256_shuffle_epi8(table, _mm256_unpacklo_epi8(west, east));
        let mut south = _mm256_shuffle_epi8(table, _mm256_unpackhi_epi8(west, east));
        (north, south) = (_mm256_slli_epi16::<4>(north), _mm256_slli_epi16::<4>(south));
        for plane in planes.iter_mut().rev() {
            let top_bits = |rows| u64::from(_mm256_movemask_epi8(rows).cast_unsigned());
            plane[word] = top_bits(north) | top_bits(south) << 32;
            (north, south) = (_mm256_add_epi8(north, north), _mm256_add_epi8(south, south));
        }
    }
    Layer::from_planes(planes)
}
