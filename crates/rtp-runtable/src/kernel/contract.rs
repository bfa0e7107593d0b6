//! What every kernel computes.

/// The length of every array that is searched.
pub(crate) const LANES: usize = 32;

/// Vectors compare signed numbers, which are in the order of unsigned ones with this bit flipped.
pub(crate) const TOP_BIT: u64 = 1 << 63;

/// Searches of sorted arrays. None branches on the values, which random keys would mispredict.
pub(crate) trait Kernel: Copy {
    /// The last lane where `lane ^ flip` is at most `limit`, or else 0. Lanes from `len` on exceed it,
    /// and it is below `u64::MAX`. A `flip` of [`TOP_BIT`] is the quickest.
    fn last_u64(self, lanes: &[u64; LANES], flip: u64, len: usize, limit: u64) -> usize;

    /// The last lane that is at most `limit`. The first is, and all are below 2¹⁵.
    fn last_u16(self, lanes: &[u16; LANES], limit: u16) -> usize;

    /// How many lanes are at most `limit`. All are below 2³¹, and the last exceeds it.
    fn count_u32(self, lanes: &[u32; LANES], limit: u32) -> usize;

    /// The same, for the sum of each lane's halves, which are below 2¹⁵.
    fn count_sums(self, lanes: &[u32; LANES], limit: u32) -> usize;
}
