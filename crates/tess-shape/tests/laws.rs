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
    struct Centred { origin: [-4, -8, -6], size: [6, 12, 10], chunk: [2, 4, 2] }
    struct Lowest { origin: [i64::MIN, i64::MAX - 7], size: [8, 4], chunk: [4, 4] }
    struct Plane { chunk: [32, 16] }
    struct Space { chunk: [1, 1, 1] }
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
    check::<Centred>();
    check::<Lowest>();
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
    fn check<S: Shape>() {
        for area in boxes(3).take(300).chain([S::BOUNDS, S::BOUNDS.grown([9; 3])]) {
            let keys = (0..S::CHUNK_COUNT).map(ChunkKey::new);
            let expected = keys.filter(|&key| S::chunk_bounds(key).unwrap().intersects(area));
            assert!(S::chunks_in(area).eq(expected), "{area:?}");
        }
    }
    check::<Solid>();
    check::<Centred>();
    check::<Lowest>();
}

#[test]
fn an_origin_moves_the_bounds_and_chunk_zero_starts_at_tile_zero() {
    assert_eq!(Centred::BOUNDS, TileBox::spanning([-4, -8, -6], [1, 3, 3]));
    for tile in
        Centred::BOUNDS.grown([3; 3]).tiles().chain([i64::MIN, i64::MAX].map(|at| Coord::xy(at, 0)))
    {
        let chunk =
            ChunkCoord::new(tile.x.div_euclid(2), tile.y.div_euclid(4), tile.z.div_euclid(2));
        assert_eq!(Centred::chunk_of(tile), chunk);
        assert_eq!(Centred::contains(tile), Centred::BOUNDS.contains(tile));
        assert_eq!(Centred::resolve(tile).map(|tile| tile.chunk), Centred::chunk_key(chunk));
    }
    assert!(!Lowest::contains([i64::MAX, i64::MAX - 7]));
}

#[test]
fn a_shape_with_no_size_is_centred() {
    assert_eq!(
        Plane::BOUNDS,
        TileBox::spanning([-1 << 35, -1 << 34], [(1 << 35) - 1, (1 << 34) - 1])
    );
    assert_eq!(Space::BOUNDS, TileBox::spanning([-1 << 20; 3], [(1 << 20) - 1; 3]));
}

#[test]
fn every_way_to_walk_a_box_agrees() {
    for area in boxes(4).take(100) {
        let all: Vec<_> = area.tiles().collect();
        assert!(all.is_sorted() && all.len() == area.tiles().count());
        let mut tiles = area.tiles();
        for given in 0..=all.len() {
            assert_eq!(tiles.size_hint(), (all.len() - given, Some(all.len() - given)));
            assert_eq!(tiles.clone().last(), all[given..].last().copied());
            assert_eq!(tiles.clone().count(), all.len() - given);
            tiles.next();
        }
        assert_eq!(tiles.next(), None);
    }
    assert_eq!(Galaxy::BOUNDS.tiles().size_hint(), (usize::MAX, None));
}

#[test]
fn bare_numbers_in_an_array_stay_64_bits_wide() {
    let (wide, inferred) = (1 << 30, 5);
    assert_eq!(TileBox::tile([wide * 4, 1 << 40]).origin(), Coord::xy(1 << 32, 1 << 40));
    assert_eq!(Coord::from([inferred, 0]).x, 5);
    assert_eq!(size_of_val(&inferred), 8);
}

#[test]
fn positions_convert_and_add() {
    let mut at = Coord::from((1, -2, 3));
    assert_eq!([Coord::from(&[1_i32, -2, 3]), (1_i64, -2, 3).into()], [at; 2]);
    at += (1, 1);
    at -= [0, 0, 1];
    at *= 3;
    assert_eq!(<(i64, i64, i64)>::from(-at), (-6, 3, -6));
    assert_eq!(ChunkCoord::xy(1, 1) - (2, 0), ChunkCoord::xy(-1, 1));
}

#[test]
fn a_default_extent_is_one_layer_deep() {
    let extent = Extent { x: 4, y: 3, ..Extent::default() };
    assert_eq!(TileBox::new(Coord::default(), extent).tiles().count(), 12);
    assert_eq!(TileBox::default(), TileBox::EMPTY);
}

#[test]
fn a_users_own_conversion_and_sum_do_not_clash_with_ours() {
    struct East;
    impl From<East> for Coord {
        fn from(_: East) -> Self {
            Self::xy(1, 0)
        }
    }
    impl std::ops::Add<East> for Coord {
        type Output = Self;
        fn add(self, step: East) -> Self {
            self + Self::from(step)
        }
    }
    assert_eq!(Coord::xy(1, 1) + East, Coord::xy(2, 1));
}
