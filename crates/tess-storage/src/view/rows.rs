//! Fills and copies boxes in arrays that are laid out row by row.

use core::mem::take;

use crate::{Coord, Extent, Shape, TileBox, row::copy_row};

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

/// Calls `pieces(starts, len)` once, with one or two pieces that cover `0..width` and may overlap.
///
/// A chunk's rows are too short to pay for a call of `memcpy` each. Where `pieces` is inlined, its
/// `len` is a constant, so it moves the values with a few instructions.
#[inline(always)]
fn in_constant_pieces<S: Shape>(width: usize, mut pieces: impl FnMut(&[usize], usize)) {
    macro_rules! two_of_the_longest {
        ($($len:literal)+) => {
            match width {
                _ if width == S::CHUNK.x as usize => pieces(&[0], S::CHUNK.x as usize),
                64.. if S::CHUNK.x > 64 => pieces(&[0], width),
                $($len.. if S::CHUNK.x > $len => pieces(&[0, width - $len], $len),)+
                _ => pieces(&[0], 1),
            }
        };
    }
    two_of_the_longest!(32 16 8 4 2);
}

/// Copies a box of `len` values, which both arrays hold.
#[inline]
pub(super) fn copy<S: Shape, V: Copy>(
    [width, height, depth]: [usize; 3],
    from: (&[V], Rows),
    to: (&mut [V], Rows),
) {
    for z in 0..depth {
        let source = from.0.get(from.1.start(0, z)..from.1.start(height - 1, z) + width);
        let target = to.0.get_mut(to.1.start(0, z)..);
        let (mut source, mut target) = (source.unwrap_or_default(), target.unwrap_or_default());
        in_constant_pieces::<S>(
            width,
            #[inline(always)]
            |starts, len| {
                // The source ends with its last row.
                while let Some((row, out)) = source.get(..width).zip(target.get_mut(..width)) {
                    for &x in starts {
                        if let Some((out, row)) = out.get_mut(x..x + len).zip(row.get(x..x + len)) {
                            copy_row(out, row);
                        }
                    }
                    let rest = source.get(from.1.row..).zip(take(&mut target).get_mut(to.1.row..));
                    let Some(rest) = rest else { return };
                    (source, target) = rest;
                }
            },
        );
    }
}

/// [`copy`] for whole rows of two chunks that lie side by side. Longer runs are written faster.
#[inline]
pub(super) fn copy_pair<S: Shape, V: Copy>(
    [_, height, depth]: [usize; 3],
    (columns, from): ([&[V]; 2], Rows),
    to: (&mut [V], Rows),
) {
    let width = S::CHUNK.x as usize;
    for z in 0..depth {
        let rows = from.start(0, z)..from.start(height - 1, z) + width;
        let [left, right] = columns.map(|column| column.get(rows.clone()).unwrap_or_default());
        let mut target = to.0.get_mut(to.1.start(0, z)..).unwrap_or_default();
        for (left, right) in left.chunks_exact(width).zip(right.chunks_exact(width)) {
            let Some(row) = target.get_mut(..2 * width) else { break };
            let (to_left, to_right) = row.split_at_mut(width);
            copy_row(to_left, left);
            copy_row(to_right, right);
            let Some(rest) = target.get_mut(to.1.row..) else { break };
            target = rest;
        }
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
            |starts, len| {
                for start in (0..height).map(|y| rows.start(y, z)) {
                    for &x in starts {
                        if let Some(piece) = column.get_mut(start + x..start + x + len) {
                            piece.fill(value);
                        }
                    }
                }
            },
        );
    }
}

/// The number of tiles in a box, if an array could be that long.
#[inline]
pub(crate) fn volume(tiles: TileBox) -> Option<usize> {
    let Extent { x, y, z } = if tiles.is_empty() { Extent::default() } else { tiles.extent() };
    usize::try_from(x.checked_mul(y)?.checked_mul(z)?).ok()
}

#[inline]
#[track_caller]
pub(crate) fn assert_holds(tiles: TileBox, len: usize) {
    assert!(volume(tiles) == Some(len), "a slice of {len} values does not match the box {tiles}");
}
