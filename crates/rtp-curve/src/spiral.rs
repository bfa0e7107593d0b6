//! The square spiral of tiles.
//!
//! Tiles `s²..(s + 1)²` form an L: a first leg of `s + 1` tiles along z, then a second of `s` along x.
//! For odd `s` the L runs south, then west; for even `s` north, then east.

use crate::hilbert::Orientation;

/// A tile's position, counted in tiles from the central one, and how its path lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tile {
    pub(crate) x: i32,
    pub(crate) z: i32,
    pub(crate) orientation: Orientation,
}

/// Rings up to this one are tabulated: two 7-bit coordinates and an orientation fill a `u16`.
const NEAR_RINGS: i32 = 63;
pub(crate) const NEAR_TILES: u64 = tiles_within(NEAR_RINGS as u32);

static NEAR: [u16; NEAR_TILES as usize] = {
    let mut table = [0; NEAR_TILES as usize];
    // The central tile stays all zeros: it has no neighbour to meet, so its path starts at the centre.
    let mut index = 1;
    while index < NEAR_TILES {
        let Tile { x, z, orientation } = compute(index);
        table[index as usize] = (x << 9 | (z & 127) << 2) as u16 | orientation.bits() as u16;
        index += 1;
    }
    table
};

/// The number of tiles in rings 0 to `ring`.
#[inline]
pub(crate) const fn tiles_within(ring: u32) -> u64 {
    (2 * ring as u64 + 1).pow(2)
}

/// The tile at `index`, which is below 2⁴⁰.
#[inline]
pub(crate) fn tile(index: u64) -> Tile {
    if index < NEAR_TILES {
        let packed = NEAR[index as usize] as i16;
        let orientation = Orientation::from_bits(packed as u8);
        Tile { x: (packed >> 9).into(), z: (packed << 7 >> 9).into(), orientation }
    } else {
        compute(index)
    }
}

#[inline]
const fn compute(index: u64) -> Tile {
    let (root, along) = root_and_rest(index);
    let first = if along < root { along } else { root };
    let second = along - first;
    let (ring, odd) = ((root + 1) >> 1, root & 1);
    // `(v ^ -odd) + odd` negates on odd legs without a branch, which random keys would mispredict.
    let x = ((second - ring) ^ -odd) + odd;
    let z = ((ring - first) ^ -odd) + 2 * odd;
    Tile { x, z, orientation: orientation(odd == 1, second == 0) }
}

/// A tile is entered at (0, 0) when the spiral arrives heading east or south, else at the opposite corner.
/// It is left at (P-1, 0) when the spiral departs heading east or north, else at (0, P-1).
const fn orientation(odd: bool, first_leg: bool) -> Orientation {
    Orientation::new(first_leg, odd != first_leg)
}

/// The inverse of [`tile`].
#[inline]
pub(crate) fn index(x: i32, z: i32) -> (u64, Orientation) {
    if x == 0 && z == 0 {
        return (0, Orientation::from_bits(0));
    }
    let (x, z) = (i64::from(x), i64::from(z));
    let ring = x.abs().max(z.abs());
    let odd = x + z > 0;
    // Steps from the corner at which the L bends, negative on the first leg.
    let past_corner = if odd { z - x } else { x - z };
    let root = 2 * ring - i64::from(odd);
    ((root * root + root + past_corner) as u64, orientation(odd, past_corner <= 0))
}

/// The roots of 256 steps from 2 to 4, then of 256 from 1 to 2, as a float's bits order them. Each is scaled
/// by 2³⁰ and comes with the rise to the next.
static ROOTS: [[u32; 2]; 512] = {
    const fn root(step: u64, half: u64) -> u32 {
        ((256 + step) << (53 - half)).isqrt() as u32
    }
    let mut table = [[0; 2]; 512];
    let mut i = 0;
    while i < 512 {
        let (step, half) = (i % 256, i / 256);
        table[i as usize] = [root(step, half), root(step + 1, half) - root(step, half)];
        i += 1;
    }
    table
};

/// The integer square root of `n` in `1..2⁴⁰`, and what is left over. `u64::isqrt` divides, and `core` has
/// no `f64::sqrt`.
///
/// A chord lies below the root by less than 2⁻²⁰ of it, so the estimate is right or one too small.
#[inline]
const fn root_and_rest(n: u64) -> (i32, i32) {
    // The conversion is exact, and normalises faster than counting zeros does on plain x86-64.
    let bits = (n as i64 as f64).to_bits();
    let [base, rise] = ROOTS[(bits >> 44) as usize % 512];
    let scaled = ((base as u64) << 32) + rise as u64 * ((bits >> 12) as u32 as u64);
    let half_exponent = ((bits >> 52) - 1023) / 2;
    let root = (scaled >> (62 - half_exponent)) as i32;
    // The rest is small, so the low halves alone give it exactly.
    let rest = (n as i32).wrapping_sub(root.wrapping_mul(root));
    let over = rest - (2 * root + 1);
    (root + (over >= 0) as i32, if over >= 0 { over } else { rest })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The estimate never falls as `n` grows, so the two ends of every root's range prove the rest.
    #[test]
    fn roots_are_exact_at_both_ends_of_their_range() {
        for root in 1..1_i32 << 20 {
            let square = (root as u64).pow(2);
            assert_eq!(root_and_rest(square), (root, 0));
            assert_eq!(root_and_rest(square + 2 * root as u64), (root, 2 * root));
        }
    }
}
