//! The good keys of a page, as prefix sums over its bins.

use core::hint::select_unpredictable;

use crate::{
    bitmap::BIN_KEYS,
    kernel::{Kernel, LANES},
    masks::masks,
};

/// The bins in a page.
pub(crate) const BINS: usize = 2 * LANES;

/// For each half of the page, the sum before each of its bins, and last over all of them.
///
/// A mark or a search touches one half only.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sums([[u16; LANES + 1]; 2]);

impl Sums {
    /// The sums when every key is good.
    pub(crate) fn new() -> Self {
        Self([core::array::from_fn(|bin| (bin as u32 * BIN_KEYS) as u16); 2])
    }

    #[inline(always)]
    fn first_half(&self) -> u32 {
        self.0[0][LANES].into()
    }

    #[inline(always)]
    pub(crate) fn before(&self, bin: usize) -> u32 {
        let in_half = u32::from(self.0[bin / LANES][bin % LANES]);
        in_half + select_unpredictable(bin < LANES, 0, self.first_half())
    }

    #[inline(always)]
    pub(crate) fn share(&self, bin: usize) -> u32 {
        let half = &self.0[bin / LANES];
        (half[bin % LANES + 1] - half[bin % LANES]).into()
    }

    #[inline(always)]
    pub(crate) fn total(&self) -> u32 {
        self.first_half() + u32::from(self.0[1][LANES])
    }

    /// The bin that holds the key of this `rank`, which is below the total, and its rank in that bin.
    #[inline(always)]
    pub(crate) fn find(&self, kernel: impl Kernel, rank: u32) -> (usize, u32) {
        let is_second = rank >= self.first_half();
        let rank = rank - select_unpredictable(is_second, self.first_half(), 0);
        let [before @ .., _] = &self.0[usize::from(is_second)];
        let lane = kernel.last_u16(before, rank as u16) % LANES;
        (usize::from(is_second) * LANES + lane, rank - u32::from(before[lane]))
    }

    /// Adds `delta` to the share of `bin`.
    #[inline(always)]
    pub(crate) fn add(&mut self, bin: usize, delta: i32) {
        for (sum, mask) in
            self.0[bin / LANES][1..].iter_mut().zip(masks!([u16; LANES], 0, bin % LANES))
        {
            *sum = sum.wrapping_add(delta as u16 & mask);
        }
    }
}
