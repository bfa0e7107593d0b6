//! Fills a halo from a chunk and its 8 or 26 neighbours.

use super::padded::Padded;
use crate::{ChunkCoord, Field, Has, PagedShape, Residency, World, layout::PageLen, row::copy_row};

/// What a [`Stencil`](crate::Stencil) sees of a neighbour that is out of bounds or not resident.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Edge<V> {
    /// This value.
    Value(V),
    /// The nearest tile in bounds. If that is not resident, the nearest tile of the chunk itself.
    Clamp,
    /// The tile as far in from the opposite side of the world. If that is not resident, the field's
    /// default.
    Wrap,
}

/// Copies the field `T` of the chunk in `slot`, and of the tiles around it, to `halo`.
pub(super) fn gather<S: PagedShape, F: Has<T>, R: Residency, T: Field, const RADIUS: usize>(
    world: &World<S, F, R>,
    slot: usize,
    edge: Edge<T::Value>,
    halo: &mut [T::Value],
) {
    if let Some(chunk) = world.occupant(slot).and_then(S::chunk_coord)
        && let Some(own) = world.columns(slot).map(S::Len::column::<F, T>)
        && let Some(halo) = halo.get_mut(..Padded::<S, RADIUS>::LEN)
    {
        let around = Around::<S, F, R, T, RADIUS> { world, chunk, own, edge };
        around.layer::<0>(halo);
        if Padded::<S, RADIUS>::MARGIN[2] > 0 {
            around.layer::<-1>(halo);
            around.layer::<1>(halo);
        }
    }
}

struct Around<'a, S: PagedShape, F: Has<T>, R: Residency, T: Field, const RADIUS: usize> {
    world: &'a World<S, F, R>,
    chunk: ChunkCoord,
    own: &'a [T::Value],
    edge: Edge<T::Value>,
}

enum Source<'a, V> {
    /// A chunk's column, and the axes along which its last tile is repeated.
    Column(&'a [V], [bool; 3]),
    Value(V),
}

// Directions are constants, so that each block is copied by loops of a constant length.
impl<'a, S: PagedShape, F: Has<T>, R: Residency, T: Field, const RADIUS: usize>
    Around<'a, S, F, R, T, RADIUS>
{
    #[inline(always)]
    fn layer<const Z: i64>(&self, halo: &mut [T::Value]) {
        self.row::<-1, Z>(halo);
        self.row::<0, Z>(halo);
        self.row::<1, Z>(halo);
    }

    #[inline(always)]
    fn row<const Y: i64, const Z: i64>(&self, halo: &mut [T::Value]) {
        self.block::<0, Y, Z>(halo);
        self.block::<-1, Y, Z>(halo);
        self.block::<1, Y, Z>(halo);
    }

    /// Fills the part of the halo that lies in the direction `[X, Y, Z]`.
    #[inline]
    fn block<const X: i64, const Y: i64, const Z: i64>(&self, halo: &mut [T::Value]) {
        let (chunk, margin) = (Padded::<S, RADIUS>::CHUNK, Padded::<S, RADIUS>::MARGIN);
        let direction = [X, Y, Z];
        let len = |axis: usize| if direction[axis] == 0 { chunk[axis] } else { margin[axis] };
        let start = |axis: usize| match direction[axis] {
            -1 => 0,
            0 => margin[axis],
            _ => margin[axis] + chunk[axis],
        };
        let row = |y: usize, z: usize| {
            let first = Padded::<S, RADIUS>::index([start(0), start(1) + y, start(2) + z]);
            first..first + len(0)
        };

        match self.source(direction) {
            Source::Value(value) => {
                for z in 0..len(2) {
                    (0..len(1)).for_each(|y| halo[row(y, z)].fill(value));
                }
            }
            Source::Column(column, clamped) => {
                let column = &column[..S::LOCAL_TILE_COUNT];
                let from = |axis: usize, at: usize| match (direction[axis], clamped[axis]) {
                    (-1, true) => 0,
                    (-1, false) => chunk[axis] - margin[axis] + at,
                    (1, true) => chunk[axis] - 1,
                    _ => at,
                };
                for z in 0..len(2) {
                    for y in 0..len(1) {
                        let source =
                            &column[(from(1, y) + from(2, z) * chunk[1]) * chunk[0]..][..chunk[0]];
                        let target = &mut halo[row(y, z)];
                        if X == 0 {
                            copy_row(target, source);
                        } else {
                            (0..len(0)).for_each(|x| target[x] = source[from(0, x)]);
                        }
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn source(&self, direction: [i64; 3]) -> Source<'a, T::Value> {
        if matches!(direction, [0, 0, 0]) {
            return Source::Column(self.own, [false; 3]);
        }
        let grid = self.world.grid();
        let (first, count) = (<[i64; 3]>::from(grid.first), <[u64; 3]>::from(grid.chunks));
        let (mut at, mut clamped) = (<[i64; 3]>::from(self.chunk), [false; 3]);
        for axis in 0..3 {
            let (first, last) = (first[axis], first[axis] + (count[axis] - 1) as i64);
            let (border, opposite) =
                if direction[axis] < 0 { (first, last) } else { (last, first) };
            match self.edge {
                _ if direction[axis] == 0 || at[axis] != border => at[axis] += direction[axis],
                Edge::Value(value) => return Source::Value(value),
                Edge::Clamp => clamped[axis] = true,
                Edge::Wrap => at[axis] = opposite,
            }
        }
        let slot = self.world.residency.slot_at::<S>(at.into());
        match (slot.and_then(|slot| self.world.columns(slot)), self.edge) {
            (Some(columns), _) => Source::Column(S::Len::column::<F, T>(columns), clamped),
            (None, Edge::Value(value)) => Source::Value(value),
            (None, Edge::Clamp) => Source::Column(self.own, [true; 3]),
            (None, Edge::Wrap) => Source::Value(T::DEFAULT),
        }
    }
}
