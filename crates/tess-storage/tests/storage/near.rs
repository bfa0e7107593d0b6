//! Neighbours and circles, against a plain map of tiles.

use tess_storage::{Absent, Adjacency, Coord, PagedShape, Residency};

use crate::{
    Terrain,
    tile_map::{Law, Pair, for_each_world},
};

#[test]
fn the_tiles_around_one_are_known_missing_or_out_of_bounds() {
    struct Near;
    impl Law for Near {
        fn check<S: PagedShape, R: Residency>(mut pair: Pair<S, R>) {
            for centre in [(); 30].map(|()| pair.random_box().origin()) {
                let expected = |squares: std::ops::RangeInclusive<i64>| -> Vec<_> {
                    let depth = if S::SIZE.z > 1 { 3 } else { 0 };
                    let offsets = tess_storage::TileBox::spanning([-3, -3, -depth], [3, 3, depth]);
                    let near = |&Coord { x, y, z }: &_| squares.contains(&(x * x + y * y + z * z));
                    let absent = |tile| match pair.bounds.contains(tile) {
                        true => Absent::Missing,
                        false => Absent::OutOfBounds,
                    };
                    let tiles = offsets.tiles().filter(near).map(|offset| centre + offset);
                    tiles.map(|at| (at, pair.map.get(&at).copied().ok_or(absent(at)))).collect()
                };
                let neighbours = |adjacency| pair.world.neighbours::<Terrain>(centre, adjacency);
                assert!(neighbours(Adjacency::Sides).eq(expected(1..=1)));
                assert!(neighbours(Adjacency::Corners).eq(expected(1..=3)));
                assert!(pair.world.circle::<Terrain>(centre, 3).eq(expected(0..=9)));
            }
            let mut far = pair.world.circle::<Terrain>([i64::MIN, i64::MAX - 1], 2);
            assert!(far.all(|(_, value)| value == Err(Absent::OutOfBounds)));
        }
    }
    for_each_world::<Near>();
}
