//! Randomness that is the same everywhere: integer hashes, and only those float operations that
//! IEEE 754 rounds exactly. A generator from a library could change its output between releases.

use std::ops::Range;

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// The finaliser of `SplitMix64`.
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

pub(super) fn hash(seed: u64, x: i32, z: i32) -> u64 {
    let place = u64::from(x.cast_unsigned()) << 32 | u64::from(z.cast_unsigned());
    mix(seed.wrapping_mul(GOLDEN) ^ mix(place))
}

/// A stream of small random numbers.
pub(super) struct Dice(u64);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub(super) fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN);
        mix(self.0)
    }

    pub(super) fn roll(&mut self, range: Range<i32>) -> i32 {
        range.start + (((self.bits() >> 32) * range.len() as u64) >> 32) as i32
    }
}

/// Fractal gradient noise, mostly within ±0.5. Its largest features are `2^scale` blocks wide.
pub(super) fn fractal(seed: u64, x: i32, z: i32, scale: u32, octaves: u32) -> f32 {
    let mut seeds = Dice::new(seed);
    let (mut sum, mut weight) = (0.0, 1.0);
    for octave in 0..octaves {
        // Shifted lattices keep the octaves from all being zero at the same points.
        let seed = seeds.bits();
        let (x, z) = (x.wrapping_add((seed >> 48) as i32), z.wrapping_add(seed as u16 as i32));
        sum += weight * gradient(seed, x, z, scale - octave);
        weight *= 0.5;
    }
    sum
}

fn gradient(seed: u64, x: i32, z: i32, scale: u32) -> f32 {
    let fraction = |at: i32| (at & ((1 << scale) - 1)) as f32 / (1 << scale) as f32;
    let (u, v) = (fraction(x), fraction(z));
    let corner = |dx: i32, dz: i32| {
        let bits = hash(seed, (x >> scale) + dx, (z >> scale) + dz);
        let slope = |bits: u64| f32::from(bits as i16) / 32768.0;
        slope(bits) * (u - dx as f32) + slope(bits >> 16) * (v - dz as f32)
    };
    let (across, down) = (ease(0.0, 1.0, u), ease(0.0, 1.0, v));
    lerp(lerp(corner(0, 0), corner(1, 0), across), lerp(corner(0, 1), corner(1, 1), across), down)
}

pub(super) fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
pub(super) fn ease(from: f32, to: f32, at: f32) -> f32 {
    let t = ((at - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
