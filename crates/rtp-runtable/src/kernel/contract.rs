//! What every kernel computes.

/// The slots of a node, and the parts that a search of a list reads.
pub(crate) const LANES: usize = 32;

/// Of a node with at most this many slots, no further lanes are searched or kept up to date.
pub(crate) const FEW_LANES: usize = LANES / 4;

/// Vectors compare signed numbers, which are in the order of unsigned ones with this bit flipped.
pub(crate) const TOP_BIT: u64 = 1 << 63;

/// Searches of sorted arrays.
pub(crate) trait Kernel: Copy {
    /// The last lane where `lane ^ flip` is at most `limit`, or else 0. Lanes from `len` on exceed it,
    /// or if `len` is at most [`FEW_LANES`], those below that do. `limit` is below `u64::MAX`. A `flip` of
    /// [`TOP_BIT`] is the quickest.
    fn last_u64(self, lanes: &[u64; LANES], flip: u64, len: usize, limit: u64) -> usize;

    /// The last lane that is at most `limit`. The first is, and all are below 2¹⁵.
    fn last_u16(self, lanes: &[u16; LANES], limit: u16) -> usize;

    /// Of the first `len` [parts](crate::part::Part), the keys in those whose level is at most `level`.
    fn covered_to_level(self, parts: &[u16; LANES], len: usize, level: u32) -> u32;

    /// Of the first `len` parts, how many end at or before `key`, and the keys in them. `len` is below
    /// [`LANES`].
    fn parts_before(self, parts: &[u16; LANES], len: usize, key: u32) -> (usize, u32);

    /// A short cut for the usual marks in a list of `len` parts and `good` keys: the key is good, and has
    /// no covered neighbour or lengthens one short part. `len` is below [`LANES`]. Returns what `store`
    /// does, or `None` if the kernel declines, as it may for any mark.
    #[inline(always)]
    fn cover<T>(
        self,
        _parts: &[u16; LANES],
        _len: usize,
        _good: u32,
        _key: u32,
        _store: impl FnOnce(Marked<'_>) -> T,
    ) -> Option<T> {
        None
    }
}

/// The first lanes of a list after [`Kernel::cover`]: at least all of its parts.
#[derive(Clone, Copy, Debug)]
#[allow(dead_code, reason = "only the kernel for x86-64 makes one")]
pub(crate) enum Marked<'a> {
    /// The list has one more part, and the lanes after it mean nothing.
    Alone(&'a [u16]),
    /// A part is longer, and the lanes after the list are as they were.
    Joined(&'a [u16]),
}
