//! The spot within a tile that each phase of the lattice order visits.

use rtp_curve::TileEdge;

/// The offset `(x, z)` of a phase below P². Each offset comes once, whatever the `mask`.
///
/// Consecutive phases differ in one bit of their Gray code. Each bit toggles P/2 on one axis and, beyond the
/// first two, a finer step on the other. So neighbouring phases differ by exactly P/2 on an axis, and the
/// first 4ⁿ phases form an even grid of spacing P/2ⁿ.
pub(crate) fn offset(edge: TileEdge, phase: u64, mask: u64) -> (i32, i32) {
    let (half, last) = (edge.chunks() as i32 / 2, edge.chunks() as i32 - 1);
    let (mut x, mut z) = (mask as i32 & last, (mask >> 32) as i32 & last);
    let mut gray = phase ^ phase >> 1;
    while gray != 0 {
        let bit = gray.trailing_zeros();
        let fine = if bit < 2 { 0 } else { half >> (bit / 2) };
        (x, z) = if bit.is_multiple_of(2) { (x ^ half, z ^ fine) } else { (x ^ fine, z ^ half) };
        gray &= gray - 1;
    }
    (x, z)
}
