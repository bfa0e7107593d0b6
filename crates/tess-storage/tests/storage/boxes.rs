//! Views of boxes, against a plain map of tiles.

use std::collections::HashMap;

use rand_core::Rng;
use tess_storage::{Coord, DenseWorld, DirtyMask, PagedShape, Residency, Shape, TileBox, shape};

use crate::{
    Ground, MESH, Terrain, Twelve,
    tile_map::{Law, Pair, for_each_world},
};

#[test]
fn a_view_reads_each_resident_tile_of_its_box_once() {
    struct Reads;
    impl Law for Reads {
        fn check<S: PagedShape, R: Residency>(mut pair: Pair<S, R>) {
            let everything = TileBox::spanning([i64::MIN; 3], [i64::MAX; 3]);
            let boxes: Vec<_> = (0..60).map(|_| pair.random_box()).collect();
            for tiles in boxes.into_iter().chain([TileBox::EMPTY, pair.near, everything]) {
                let view = pair.world.view::<Terrain>(tiles);
                let mut read = HashMap::new();
                for (slice, values) in view.slices() {
                    assert_eq!(slice.tiles().count(), values.len());
                    assert!(
                        slice
                            .tiles()
                            .zip(values)
                            .all(|(at, &value)| read.insert(at, value).is_none())
                    );
                }
                let mut expected = pair.map.clone();
                expected.retain(|&tile, _| tiles.contains(tile));
                assert_eq!(read, expected, "{tiles}");
                assert_eq!(view.values().count(), expected.len());
                assert_eq!(
                    view.is_complete(),
                    tiles.tiles().all(|tile| expected.contains_key(&tile))
                );
                if tiles != everything {
                    let rows = tiles.tiles().map(|tile| expected.get(&tile).copied().unwrap_or(7));
                    assert_eq!(view.to_vec(), rows.collect::<Vec<_>>(), "{tiles}");
                }
            }
        }
    }
    for_each_world::<Reads>();
}

#[test]
fn rows_of_every_width_are_copied_filled_and_folded_in_order() {
    shape! { struct Strip { size: [256, 2], chunk: [64, 2] } }
    let value = |Coord { x, y, .. }| (x + 300 * y) as u16;
    for width in 1..250 {
        let tiles = TileBox::spanning([3, 0], [2 + width, 1]);
        let values: Vec<_> = tiles.tiles().map(value).collect();
        let mut world = DenseWorld::<Strip, Ground>::new();
        world.view_mut::<Terrain>(tiles).copy_from_slice(&values);
        let view = world.view::<Terrain>(tiles);
        assert_eq!(view.to_vec(), values);

        let mut folded = Vec::new();
        view.values().for_each(|value| folded.push(value));
        let in_order = view.slices().flat_map(|(slice, _)| slice.tiles().map(value));
        assert_eq!(folded, in_order.collect::<Vec<_>>());

        world.view_mut::<Terrain>(tiles).fill(1);
        let filled = |tile| if tiles.contains(tile) { 1 } else { 7 };
        assert!(Strip::BOUNDS.tiles().all(|tile| world[(Terrain, tile)] == filled(tile)));
    }
}

#[test]
fn a_view_writes_and_marks_its_box_and_nothing_else() {
    struct Writes;
    impl Law for Writes {
        fn check<S: PagedShape, R: Residency>(mut pair: Pair<S, R>) {
            for round in 0..80 {
                let (tiles, salt) = (pair.random_box(), pair.rng.next_u32() as u16);
                let mask = if round / 4 % 2 == 0 { MESH } else { DirtyMask::NONE };
                let value = |Coord { x, y, z }| match round % 4 {
                    0 => salt,
                    _ => salt ^ (x + 300 * y + 9000 * z) as u16,
                };
                let mut view = pair.world.view_mut::<Terrain>(tiles).marking(mask);
                match round % 4 {
                    0 => view.fill(salt),
                    1 => view.fill_with(value),
                    2 => view.copy_from_slice(&tiles.tiles().map(value).collect::<Vec<_>>()),
                    _ => view.for_each_slice(|slice, values| {
                        slice.tiles().zip(values).for_each(|(tile, to)| *to = value(tile));
                    }),
                }
                let written = pair.map.iter_mut().filter(|(tile, _)| tiles.contains(**tile));
                written.for_each(|(&tile, to)| *to = value(tile));
                pair.assert_same_tiles();

                let marked =
                    S::chunks_in(tiles).filter(|&key| mask == MESH && pair.world.is_resident(key));
                assert_eq!(pair.world.dirty_chunks(MESH), marked.collect::<Vec<_>>());
                for key in pair.world.dirty_chunks(MESH) {
                    let mut meta = pair.world.meta_mut(key).unwrap();
                    assert_eq!(
                        meta.dirty_bounds(),
                        S::chunk_bounds(key).unwrap().intersection(tiles)
                    );
                    meta.clear_dirty(MESH);
                }
            }
        }
    }
    for_each_world::<Writes>();
}

#[test]
fn a_box_is_copied_between_worlds_of_different_shapes() {
    shape! { struct Other { origin: [16, 0, -4], size: [32, 16, 8], chunk: [16, 8, 1] } }
    struct Copies;
    impl Law for Copies {
        fn check<S: PagedShape, R: Residency>(mut pair: Pair<S, R>) {
            let mut other = DenseWorld::<Other, Ground>::new();
            let value = |tile: Coord| (tile.x + 64 * tile.y + 4096 * tile.z) as u16;
            other.view_mut::<Terrain>(Other::BOUNDS).fill_with(value);
            for _ in 0..20 {
                let to = pair.random_box();
                let from = TileBox::new(Coord::new(13, 5, -2), to.extent());
                pair.world.view_mut::<Terrain>(to).copy_from(other.view::<Terrain>(from));
                for (from, to) in
                    from.tiles().zip(to.tiles()).filter(|&(at, _)| Other::contains(at))
                {
                    pair.map.entry(to).and_modify(|to| *to = value(from));
                }
                pair.assert_same_tiles();
            }
        }
    }
    for_each_world::<Copies>();
}

#[test]
#[should_panic(expected = "a slice of 3 values does not match the box [0, 0, 0]..[2, 2, 1]")]
fn a_slice_of_the_wrong_length_is_named() {
    let mut world = DenseWorld::<Twelve, Ground>::new();
    world.view_mut::<Terrain>(TileBox::spanning([0, 0], [1, 1])).copy_from_slice(&[0; 3]);
}
