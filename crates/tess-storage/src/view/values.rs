//! The values of one slice of a box.

use core::slice;

/// Slices shorter than this are folded in pieces.
const SHORT: usize = 32;

#[derive(Clone)]
pub(super) struct Values<'a, V>(pub(super) slice::Iter<'a, V>);

impl<V: Copy> Iterator for Values<'_, V> {
    type Item = V;

    #[inline]
    fn next(&mut self) -> Option<V> {
        self.0.next().copied()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }

    /// Where a box cuts a chunk, each row is a slice. A loop would take the total into a vector and
    /// out again for each, and make the next row wait for that. Pieces of a constant length do not.
    #[inline(always)]
    fn fold<B, F: FnMut(B, V) -> B>(self, mut total: B, mut add: F) -> B {
        let mut rest = self.0.as_slice();
        if rest.len() >= SHORT {
            return self.0.copied().fold(total, add);
        }
        macro_rules! pieces {
            ($($len:literal)+) => {$(
                if let Some((piece, after)) = rest.split_first_chunk::<$len>() {
                    (total, rest) = (piece.iter().copied().fold(total, &mut add), after);
                }
            )+};
        }
        pieces!(16 8 4 2);
        rest.first().copied().into_iter().fold(total, add)
    }
}
