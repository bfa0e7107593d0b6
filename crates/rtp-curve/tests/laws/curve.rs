use proptest::prelude::*;
use rtp_curve::{ChunkPos, Curve, Key, RegionPos, TileEdge};

use crate::{BORDER, EDGES, config, curves};

fn chunk(curve: Curve, key: u64) -> ChunkPos {
    curve.chunk(Key::new(key)).unwrap()
}

fn assert_inverts_and_follows_its_neighbour(curve: Curve, key: u64) {
    let (before, here) = (chunk(curve, key - 1), chunk(curve, key));
    assert_eq!(curve.key(here), Some(Key::new(key)));
    assert_eq!(before.x.abs_diff(here.x) + before.z.abs_diff(here.z), 1, "{curve:?} at {key}");
}

#[test]
fn the_inner_rings_are_a_continuous_bijection() {
    for edge in EDGES {
        let curve = Curve::new(ChunkPos::new(-7, 1_001), edge).unwrap();
        assert_eq!(chunk(curve, 0), curve.center());
        assert_eq!(curve.key(curve.center()), Some(Key::new(0)));
        (1..curve.keys_within(150))
            .for_each(|key| assert_inverts_and_follows_its_neighbour(curve, key));
    }
}

#[test]
fn every_seam_of_the_first_hundred_rings_joins() {
    for edge in EDGES {
        let curve = Curve::new(ChunkPos::new(3, 3), edge).unwrap();
        for tile in 1..201 * 201 {
            assert_inverts_and_follows_its_neighbour(curve, tile * edge.area());
        }
    }
}

#[test]
fn every_corner_and_change_of_ring_joins_out_to_the_last() {
    let curve = Curve::REGIONS;
    for root in 1..(curve.key_count() / 1024).isqrt() {
        for tile in [root * root, root * root + 1, root * root + root, root * root + root + 1] {
            assert_inverts_and_follows_its_neighbour(curve, tile * 1024);
        }
    }
}

#[test]
fn the_curve_ends_at_its_last_ring() {
    let (reach, limit) = (Curve::REACH as i32, Curve::MAX_CENTER as i32);
    assert!(reach > BORDER);
    for edge in EDGES {
        let curve = Curve::new(ChunkPos::new(limit, -limit), edge).unwrap();
        let key = |x, z| curve.key(ChunkPos::new(limit + x, z - limit));
        let far = reach + edge.chunks() as i32 - 1;
        assert!(key(far, far).is_some() && key(-reach, -reach).is_some());
        assert_eq!(
            [key(far + 1, 0), key(0, far + 1), key(-reach - 1, 0), key(0, -reach - 1)],
            [None; 4]
        );
        assert_eq!(curve.key(ChunkPos::new(i32::MIN, i32::MAX)), None);

        assert_inverts_and_follows_its_neighbour(curve, curve.key_count() - 1);
        assert_eq!(curve.keys_within(u32::MAX), curve.key_count());
        for key in [curve.key_count(), u64::MAX].map(Key::new) {
            assert_eq!((curve.chunk(key), curve.tile_origin(key)), (None, None));
        }
        assert!(Curve::new(ChunkPos::new(0, limit + 1), edge).is_err());
    }
}

#[test]
fn only_a_curve_aligned_to_regions_gives_their_keys() {
    let region = RegionPos::new(1, 0);
    let keys = |x, edge| Curve::new(ChunkPos::new(x, 0), edge).unwrap().region_keys(region);
    assert_eq!(keys(32, TileEdge::P32), Some(0..1024));
    assert_eq!((keys(1, TileEdge::P32), keys(0, TileEdge::P16)), (None, None));
    assert_eq!(Curve::REGIONS.region_keys(RegionPos::new(1 << 27, 0)), None);
}

#[test]
fn the_edge_grows_with_the_radius() {
    let edges =
        [0, 127, 128, 255, 256, u32::MAX].map(|radius| TileEdge::for_radius(radius).chunks());
    assert_eq!(edges, [8, 8, 16, 16, 32, 32]);
    assert_eq!(EDGES.map(|edge| TileEdge::new(edge.chunks())), EDGES.map(Some));
    assert_eq!(TileEdge::new(64), None);
}

/// Stored tables are keyed by this mapping, so it may never change.
#[test]
fn keys_are_pinned() {
    let key = |x, z| Curve::REGIONS.key(ChunkPos::new(x, z)).unwrap().get();
    let first_keys = [0, 1, 2, 3].map(|z| [0, 1, 2, 3].map(|x| key(x, z)));
    assert_eq!(first_keys, [[0, 3, 4, 5], [1, 2, 7, 6], [14, 13, 8, 9], [15, 12, 11, 10]]);
    let tiles = [-1, 0, 1].map(|z| [-1, 0, 1, 2].map(|x| key(x * 32, z * 32) / 1024));
    assert_eq!(tiles, [[6, 7, 8, 9], [5, 0, 1, 10], [4, 3, 2, 11]]);
    assert_eq!(
        [key(-100, 250), key(BORDER, -BORDER), key(-BORDER, 12_345)],
        [197_660, 14_062_860_001_066, 14_062_679_606_571]
    );
}

proptest! {
    #![proptest_config(config(2_000))]

    #[test]
    fn key_inverts_chunk_anywhere(curve in curves(1 << 30), key in 1..1_u64 << 44, shift in 0..30_u32) {
        assert_inverts_and_follows_its_neighbour(curve, (key >> shift).max(1));
        assert_inverts_and_follows_its_neighbour(curve, (key >> shift).next_multiple_of(64).max(1));
    }

    #[test]
    fn chunk_inverts_key_anywhere(curve in curves(1 << 30), x in -BORDER..=BORDER, z in -BORDER..=BORDER) {
        let position = ChunkPos::new(curve.center().x + x, curve.center().z + z);
        let key = curve.key(position).unwrap();
        prop_assert_eq!(curve.chunk(key), Some(position));
        prop_assert!(key.get() < curve.keys_within(x.unsigned_abs().max(z.unsigned_abs())));

        let edge = curve.edge().chunks() as i32;
        let origin = ChunkPos::new(position.x - x.rem_euclid(edge), position.z - z.rem_euclid(edge));
        prop_assert_eq!(curve.tile_origin(key), Some(origin));
    }

    #[test]
    fn a_region_is_one_range_of_keys(x in -BORDER..=BORDER, z in -BORDER..=BORDER) {
        let position = ChunkPos::new(x, z);
        let keys = Curve::REGIONS.region_keys(position.region()).unwrap();
        prop_assert_eq!((keys.start % 1024, keys.end - keys.start), (0, 1024));
        prop_assert!(keys.contains(&Curve::REGIONS.key(position).unwrap().get()));
        prop_assert_eq!(chunk(Curve::REGIONS, keys.end - 1).region(), position.region());
    }
}
