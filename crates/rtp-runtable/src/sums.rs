//! Prefix sums over the bins of a page.

use crate::kernel::{Kernel, LANES, masks};

/// The bins in a page.
pub(crate) const BINS: usize = LANES;

/// A sum over the bins before each bin, and last over all of them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sums([u16; BINS + 1]);

impl Sums {
    /// The sums when every bin has the same `share`.
    pub(crate) fn even(share: u32) -> Self {
        Self(core::array::from_fn(|bin| (bin as u32 * share) as u16))
    }

    #[inline(always)]
    pub(crate) fn before(&self, bin: usize) -> usize {
        self.0[bin].into()
    }

    #[inline(always)]
    pub(crate) fn share(&self, bin: usize) -> usize {
        self.before(bin + 1) - self.before(bin)
    }

    #[inline(always)]
    pub(crate) fn total(&self) -> usize {
        self.before(BINS)
    }

    /// The bin whose share holds the unit of this `rank`, which is below the total.
    #[inline(always)]
    pub(crate) fn bin_of(&self, kernel: impl Kernel, rank: u32) -> usize {
        let [before @ .., _] = &self.0;
        kernel.last_u16(before, rank as u16)
    }

    /// Adds `delta` to the share of `bin`.
    #[inline(always)]
    pub(crate) fn add(&mut self, bin: usize, delta: i16) {
        for (sum, mask) in self.0[1..].iter_mut().zip(masks!(u16, 0, bin)) {
            *sum = sum.wrapping_add(delta.cast_unsigned() & mask);
        }
    }
}
