//! The chunks whose halos hold a tile.

use arrayvec::ArrayVec;

use super::padded::Padded;
use crate::{ChunkCoord, Shape, TileBox, grid::ChunkGrid};

/// Calls `visit` with each chunk whose halo has a tile of `tiles`, which lie within one chunk. In a
/// narrow world that `wraps`, a chunk may come twice.
pub(super) fn for_each_reader<S: Shape, const RADIUS: usize>(
    tiles: TileBox,
    grid: ChunkGrid,
    wraps: bool,
    mut visit: impl FnMut(ChunkCoord),
) {
    let reach = tiles.grown(Padded::<S, RADIUS>::MARGIN.map(|margin| margin as u32));
    let [from, to] = [reach.origin(), reach.end() - [1, 1, 1]].map(S::chunk_of);
    let [from, to, first] = [from, to, grid.first].map(<[i64; 3]>::from);
    let count = <[u64; 3]>::from(grid.chunks);
    // A radius is at most a chunk's extent.
    let [xs, ys, zs] = [0, 1, 2].map(|axis| -> ArrayVec<i64, 3> {
        let (first, last) = (first[axis], first[axis] + (count[axis] - 1) as i64);
        let inside = |at: i64| match at {
            _ if at < first => wraps.then_some(last),
            _ if at > last => wraps.then_some(first),
            _ => Some(at),
        };
        (from[axis]..=to[axis]).filter_map(inside).collect()
    });
    for &z in &zs {
        for &y in &ys {
            xs.iter().for_each(|&x| visit(ChunkCoord::new(x, y, z)));
        }
    }
}
