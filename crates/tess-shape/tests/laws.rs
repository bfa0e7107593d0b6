//! The laws of keys, coordinates and boxes.

use std::collections::HashSet;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use tess_shape::{
    ChunkCoord, ChunkKey, Coord, Extent, LocalCoord, LocalTileId, Shape, TileBox, TileKey, shape,
};

shape! {
    struct Flat { size: [12, 10], chunk: [4, 2] }
    struct Solid { size: [6, 12, 10], chunk: [2, 4, 2] }
    struct Galaxy { size: [1 << 30, 1 << 30, 256], chunk: [32, 32, 4] }
    struct Longest { size: [i64::MAX as u64, 2], chunk: [1, 1] }
}

fn boxes(seed: u64) -> impl Iterator<Item = TileBox> {
    let mut rng = Pcg32::seed_from_u64(seed);
    std::iter::repeat_with(move || {
        let origin = [(); 3].map(|()| i64::from(rng.next_u32() % 12) - 3);
        let extent = [(); 3].map(|()| u64::from(rng.next_u32() % 8));
        TileBox::new(origin.into(), extent.into())
    })
}

#[test]
fn keys_are_row_major_with_x_fastest() {
    assert_eq!((Solid::CHUNKS, Solid::CHUNK_COUNT), (Extent::new(3, 3, 5), 45));
    assert_eq!(Solid::chunk_key([2, 1, 3]), Some(ChunkKey::new(2 + 3 + 27)));
    assert_eq!(Solid::local_id([1, 2, 1]), Some(LocalTileId::new(1 + 4 + 8)));
    assert_eq!(Solid::tile_key([5, 6, 7]), Some(TileKey::new(32 * 16 + 13)));
    assert_eq!(Solid::chunk_coord(ChunkKey::new(32)), Some(ChunkCoord::new(2, 1, 3)));
    assert_eq!(Solid::local_coord(LocalTileId::new(13)), Some(LocalCoord::new(1, 2, 1)));
}

#[test]
fn conversions_invert_each_other() {
    fn check<S: Shape>() {
        let keys = (0..S::CHUNK_COUNT).map(ChunkKey::new);
        let tiles: Vec<_> = keys.flat_map(|key| S::chunk_bounds(key).unwrap().tiles()).collect();
        assert_eq!(tiles.len() as u128, S::TILE_COUNT);
        for (key, tile) in (0..).map(TileKey::new).zip(tiles) {
            assert_eq!((S::tile_key(tile), S::tile_coord(key)), (Some(key), Some(tile)));
            let resolved = S::resolve(tile).unwrap();
            assert_eq!(S::coord(resolved.chunk, resolved.local), Some(tile));
            assert_eq!(S::chunk_key(S::chunk_coord(resolved.chunk).unwrap()), Some(resolved.chunk));
            assert_eq!(S::local_id(S::local_coord(resolved.local).unwrap()), Some(resolved.local));
        }
    }
    check::<Flat>();
    check::<Solid>();
}

#[test]
fn the_far_corner_of_a_huge_world_converts_exactly() {
    fn check<S: Shape>(corner: Coord, last: u128) {
        assert_eq!(S::resolve(corner).unwrap().chunk.get(), S::CHUNK_COUNT - 1);
        assert_eq!(S::tile_key(corner), Some(TileKey::new(last)));
        assert_eq!(S::tile_coord(TileKey::new(last)), Some(corner));
        assert_eq!(S::tile_coord(TileKey::new(last + 1)), None);
        assert_eq!(S::chunks_in(TileBox::spanning(corner, [i64::MAX; 3])).count(), 1);
    }
    check::<Galaxy>(Coord::new((1 << 30) - 1, (1 << 30) - 1, 255), (1 << 68) - 1);
    check::<Longest>(Coord::xy(i64::MAX - 1, 1), (1 << 64) - 3);
}

#[test]
fn what_is_out_of_bounds_gives_none() {
    let outside = [[-1, 0, 0], [0, -1, 0], [0, 0, -1], [12, 0, 0], [0, 10, 0], [0, 0, 1]];
    for at in outside.into_iter().chain([[i64::MIN; 3], [i64::MAX; 3]]) {
        assert!(!Flat::contains(at));
        assert_eq!(
            (Flat::resolve(at), Flat::tile_key(at), Flat::chunk_key(at)),
            (None, None, None)
        );
    }
    for key in [15, u64::MAX].map(ChunkKey::new) {
        assert_eq!((Flat::chunk_coord(key), Flat::chunk_bounds(key)), (None, None));
    }
    assert_eq!((Flat::chunk_key([3, 0]), Flat::local_id([4, 0])), (None, None));
    assert_eq!(Flat::coord(ChunkKey::new(0), LocalTileId::new(8)), None);
    assert_eq!(Flat::tile_coord(TileKey::new(u128::MAX)), None);
}

#[test]
fn boxes_behave_as_sets_of_tiles() {
    for (a, b) in boxes(1).zip(boxes(2)).take(300) {
        let [in_a, in_b] = [a, b].map(|area| area.tiles().collect::<HashSet<_>>());
        assert_eq!(a.is_empty(), in_a.is_empty());
        assert_eq!(a.intersection(b).tiles().collect::<HashSet<_>>(), &in_a & &in_b);
        assert_eq!(a.intersects(b), !in_a.is_disjoint(&in_b));
        assert!(in_b.iter().all(|tile| a.contains(*tile) == in_a.contains(tile)));

        let axis = |pick: fn(&Coord) -> i64| in_a.union(&in_b).map(pick);
        let axes = || [axis(|tile| tile.x), axis(|tile| tile.y), axis(|tile| tile.z)];
        if in_a.is_empty() && in_b.is_empty() {
            assert!(a.union(b).is_empty());
        } else {
            let low = axes().map(|values| values.min().unwrap());
            let high = axes().map(|values| values.max().unwrap());
            assert_eq!(a.union(b), TileBox::spanning(high, low));
        }
    }
}

#[test]
fn box_ends_saturate() {
    let far = TileBox::new(Coord::xy(i64::MAX - 2, i64::MIN), Extent::xy(10, u64::MAX));
    assert_eq!(far.end(), Coord::new(i64::MAX, i64::MAX, 1));
    assert_eq!(far.extent(), Extent::xy(2, u64::MAX));
    let thin = TileBox::new(Coord::default(), Extent::new(0, u64::MAX, u64::MAX));
    assert_eq!(thin.tiles().next(), None);
}

#[test]
fn chunks_in_a_box_are_those_that_it_intersects() {
    for area in boxes(3).take(300) {
        let keys = (0..Solid::CHUNK_COUNT).map(ChunkKey::new);
        let expected = keys.filter(|&key| Solid::chunk_bounds(key).unwrap().intersects(area));
        assert!(Solid::chunks_in(area).eq(expected), "{area:?}");
    }
}
