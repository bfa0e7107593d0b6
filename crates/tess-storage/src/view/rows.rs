//! Fills and copies boxes in arrays that are laid out row by row.

use crate::{Coord, Extent, Shape, TileBox};

/// Where the rows of a box start in an array.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    first: usize,
    row: usize,
    layer: usize,
}

impl Rows {
    /// For a box that starts at `origin`, in the column of that tile's chunk.
    #[inline]
    pub(super) fn in_chunk<S: Shape>(origin: Coord) -> Self {
        let (Coord { x, y, z }, chunk) = (origin, S::CHUNK);
        Self::new([x as u64 % chunk.x, y as u64 % chunk.y, z as u64 % chunk.z], chunk)
    }

    /// For a box that starts at `origin`, in an array of all of `tiles`.
    #[inline]
    pub(super) fn in_box(tiles: TileBox, origin: Coord) -> Self {
        let Coord { x, y, z } = origin - tiles.origin();
        Self::new([x as u64, y as u64, z as u64], tiles.extent())
    }

    #[inline]
    fn new([x, y, z]: [u64; 3], array: Extent) -> Self {
        let (row, layer) = (array.x as usize, (array.x * array.y) as usize);
        Self { first: x as usize + y as usize * row + z as usize * layer, row, layer }
    }

    #[inline]
    pub(super) fn start(self, y: usize, z: usize) -> usize {
        self.first + y * self.row + z * self.layer
    }
}

/// Calls `piece(start, len)` for pieces that cover `0..width`, and may overlap.
///
/// A chunk's rows are too short to pay for a call of `memcpy` each. Where `piece` is inlined, its
/// `len` is a constant, so it moves the values with a few instructions.
#[inline(always)]
fn in_constant_pieces<S: Shape>(width: usize, mut piece: impl FnMut(usize, usize)) {
    macro_rules! two_of_the_longest {
        ($($len:literal)+) => {
            match width {
                _ if width == S::CHUNK.x as usize => piece(0, S::CHUNK.x as usize),
                64.. if S::CHUNK.x > 64 => piece(0, width),
                $($len.. if S::CHUNK.x > $len => {
                    for start in [0, width - $len] {
                        piece(start, $len);
                    }
                })+
                _ => (0..width).for_each(|start| piece(start, 1)),
            }
        };
    }
    two_of_the_longest!(32 16 8 4);
}

/// Copies a box of `len` values, which both arrays hold.
#[inline]
pub(super) fn copy<S: Shape, V: Copy>(
    [width, height, depth]: [usize; 3],
    from: (&[V], Rows),
    to: (&mut [V], Rows),
) {
    for z in 0..depth {
        in_constant_pieces::<S>(
            width,
            #[inline(always)]
            |x, len| {
                // The last row is apart, since an array may end with it.
                let (last_source, last_target) =
                    (from.1.start(height - 1, z) + x, to.1.start(height - 1, z) + x);
                let sources = from.0.get(from.1.start(0, z) + x..last_source).unwrap_or_default();
                let targets = to.0.get_mut(to.1.start(0, z) + x..last_target).unwrap_or_default();
                let rows = sources
                    .chunks_exact(from.1.row.max(len))
                    .zip(targets.chunks_exact_mut(to.1.row.max(len)));
                rows.for_each(|(source, target)| target[..len].copy_from_slice(&source[..len]));
                if let Some(source) = from.0.get(last_source..last_source + len)
                    && let Some(target) = to.0.get_mut(last_target..last_target + len)
                {
                    target.copy_from_slice(source);
                }
            },
        );
    }
}

/// Fills a box of `len` values, which starts at `origin`, in the column of that tile's chunk.
#[inline]
pub(super) fn fill<S: Shape, V: Copy>(
    [width, height, depth]: [usize; 3],
    origin: Coord,
    column: &mut [V],
    value: V,
) {
    let rows = Rows::in_chunk::<S>(origin);
    for z in 0..depth {
        if width == rows.row {
            let start = rows.start(0, z);
            column.get_mut(start..start + width * height).unwrap_or_default().fill(value);
            continue;
        }
        in_constant_pieces::<S>(
            width,
            #[inline(always)]
            |x, len| {
                for start in (0..height).map(|y| rows.start(y, z) + x) {
                    if let Some(piece) = column.get_mut(start..start + len) {
                        piece.fill(value);
                    }
                }
            },
        );
    }
}

/// The number of tiles in a box, if an array could be that long.
#[inline]
pub(super) fn volume(tiles: TileBox) -> Option<usize> {
    let Extent { x, y, z } = if tiles.is_empty() { Extent::default() } else { tiles.extent() };
    usize::try_from(x.checked_mul(y)?.checked_mul(z)?).ok()
}

#[inline]
#[track_caller]
pub(super) fn assert_holds(tiles: TileBox, len: usize) {
    assert!(volume(tiles) == Some(len), "a slice of {len} values does not match the box {tiles}");
}
