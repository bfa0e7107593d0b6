//! Fills and copies boxes in arrays that are laid out row by row.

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
        let source = &from.0[from.1.start(0, z)..from.1.start(height - 1, z) + width];
        let target = &mut to.0[to.1.start(0, z)..];
        copy_layer::<S, V>(source, target, width, from.1.row, to.1.row);
    }
}

/// Copies rows of `width` values that start a stride apart. `source` ends with its last row.
// Inlined among the loops over the chunks, it would run out of registers.
#[inline(never)]
fn copy_layer<S: Shape, V: Copy>(
    mut source: &[V],
    mut target: &mut [V],
    width: usize,
    source_stride: usize,
    target_stride: usize,
) {
    assert!(width <= source_stride && width <= target_stride);
    in_constant_pieces::<S>(
        width,
        #[inline(always)]
        |starts, len| {
            while source.len() > source_stride {
                let (from, to);
                (from, source) = source.split_at(source_stride);
                (to, target) = core::mem::take(&mut target).split_at_mut(target_stride);
                copy_pieces(&mut to[..width], &from[..width], starts, len);
            }
            copy_pieces(&mut target[..width], &source[..width], starts, len);
        },
    );
}

#[inline(always)]
fn copy_pieces<V: Copy>(target: &mut [V], source: &[V], starts: &[usize], len: usize) {
    for &start in starts {
        copy_row(&mut target[start..][..len], &source[start..][..len]);
    }
}

/// [`copy`] for whole rows of two chunks that lie side by side. Longer runs are written faster.
#[inline]
pub(super) fn copy_pair<S: Shape, V: Copy>(
    [width, height, depth]: [usize; 3],
    ([left, right], from): ([&[V]; 2], Rows),
    to: (&mut [V], Rows),
) {
    for z in 0..depth {
        let rows = from.start(0, z)..from.start(height - 1, z) + width;
        let target = &mut to.0[to.1.start(0, z)..];
        copy_layer_pair::<S, V>(&left[rows.clone()], &right[rows], target, to.1.row);
    }
}

#[inline(never)]
fn copy_layer_pair<S: Shape, V: Copy>(
    left: &[V],
    right: &[V],
    mut target: &mut [V],
    stride: usize,
) {
    let width = S::CHUNK.x as usize;
    for (left, right) in left.chunks_exact(width).zip(right.chunks_exact(width)) {
        let (to_left, to_right) = target[..2 * width].split_at_mut(width);
        copy_row(to_left, left);
        copy_row(to_right, right);
        let Some(rest) = target.get_mut(stride..) else { return };
        target = rest;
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
                for y in 0..height {
                    let row = &mut column[rows.start(y, z)..][..width];
                    starts.iter().for_each(|&x| row[x..][..len].fill(value));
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
