//! The good keys of a page, as prefix sums over its bins.

use crate::{
    bitmap::BIN_KEYS,
    kernel::{Kernel, LANES},
    masks::masks,
    part::SIGN,
};

/// The bins in a page.
pub(crate) const BINS: usize = 2 * LANES;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sums {
    /// The sum before each bin and last over all of them, with [`SIGN`] flipped. Only the last can wrap.
    before: [u16; BINS + 1],
}

impl Sums {
    /// The sums when every key is good.
    pub(crate) fn new() -> Self {
        let before = core::array::from_fn(|bin| (bin as u32 * BIN_KEYS) as u16 ^ SIGN);
        Self { before }
    }

    #[inline(always)]
    pub(crate) fn before(&self, bin: usize) -> u32 {
        (self.before[bin] ^ SIGN).into()
    }

    #[inline(always)]
    pub(crate) fn share(&self, bin: usize) -> u32 {
        self.before[bin + 1].wrapping_sub(self.before[bin]).into()
    }

    #[inline(always)]
    pub(crate) fn total(&self) -> u32 {
        self.before(BINS - 1) + self.share(BINS - 1)
    }

    /// The bin whose share holds the key of this `rank`, which is below the total.
    #[inline(always)]
    pub(crate) fn bin_of(&self, kernel: impl Kernel, rank: u32) -> usize {
        let [before @ .., _] = &self.before;
        kernel.last_u16(before, rank as u16) % BINS
    }

    /// Adds `delta` to the share of `bin`.
    #[inline(always)]
    pub(crate) fn add(&mut self, bin: usize, delta: i32) {
        let [before @ .., total] = &mut self.before;
        for (sum, mask) in before.iter_mut().zip(masks!([u16; BINS], 0, bin + 1)) {
            *sum = sum.wrapping_add(delta as u16 & mask);
        }
        *total = total.wrapping_add(delta as u16);
    }
}
