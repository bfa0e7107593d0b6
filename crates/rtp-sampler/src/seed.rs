//! A generator for callers who have a number and no generator.

use core::convert::Infallible;

use rand_core::{TryRng, utils};

use crate::permutation::derive;

/// The smallest `rand_core` generator that will key a sampler: `SplitMix64`, started from a number.
///
/// ```
/// use rtp_sampler::{Seed, rand_core::Rng};
///
/// let mut seed = Seed::new(0);
/// assert_eq!([seed.next_u64(), seed.next_u64()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Seed {
    seed: u64,
    drawn: u64,
}

impl Seed {
    /// The generator of this seed. It gives the same numbers on every platform and in every release.
    pub const fn new(seed: u64) -> Self {
        Self { seed, drawn: 0 }
    }
}

impl TryRng for Seed {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.try_next_u64().map(|number| (number >> 32) as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        let number = derive(self.seed, self.drawn);
        self.drawn = self.drawn.wrapping_add(1);
        Ok(number)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u64())
    }
}
