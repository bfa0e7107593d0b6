//! Copies one short row.

/// The width of the vector registers that every 64-bit processor has.
const PIECE_BYTES: usize = 16;
const MOST_PIECES: usize = 8;

/// `copy_from_slice` for slices of a constant length, from the lowest address up.
///
/// Left to itself, the compiler stores the highest piece first. Rows that are not aligned then take
/// about a quarter longer.
#[inline(always)]
pub(crate) fn copy_row<V: Copy>(target: &mut [V], source: &[V]) {
    let step = (PIECE_BYTES / size_of::<V>().max(1)).max(1);
    if source.len() > MOST_PIECES * step {
        return target.copy_from_slice(source);
    }
    for piece in 0..MOST_PIECES {
        let start = source.len().min(piece * step);
        let end = source.len().min(start + step);
        target[start..end].copy_from_slice(&source[start..end]);
    }
}
