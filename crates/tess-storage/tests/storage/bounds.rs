//! Origins, and bounds chosen at run time.

use tess_storage::{
    BoundedWorld, BoundsError, ChunkStatus, DenseWorld, PagedShape, Residency, Shape, SparseWorld,
    TileBox, shape,
};

use crate::{
    Ground, MESH, Terrain,
    tile_map::{Law, Pair, for_each_world},
};

shape! { struct Plane { chunk: [8, 8] } }

#[test]
fn every_accessor_agrees_with_the_map_on_what_is_in_bounds() {
    struct Access;
    impl Law for Access {
        fn check<S: PagedShape, R: Residency>(mut pair: Pair<S, R>) {
            assert_eq!(pair.world.bounds(), pair.bounds);
            pair.assert_same_tiles();
            let far = [i64::MIN, i64::MAX].map(|at| [at; 3].into());
            for tile in pair.near.grown([2; 3]).tiles().chain(far) {
                let (world, value, chunk) =
                    (&mut pair.world, pair.map.get(&tile), S::chunk_of(tile));
                assert_eq!(world.resolve(tile).is_some(), pair.bounds.contains(tile));
                assert_eq!(world.edit::<Terrain>(tile, MESH).as_deref(), value);
                let key = world.resolve(tile).map(|at| at.chunk).filter(|_| value.is_some());
                assert_eq!(world.meta_at(chunk).map(|meta| meta.key()), key);
                assert_eq!(world.meta_at_mut(chunk).map(|meta| meta.key()), key);
                let page = world.chunk_at(chunk);
                assert_eq!(
                    page.and_then(|page| page.field::<Terrain>(S::resolve(tile)?.local)),
                    value
                );
            }
            let resident = S::chunks_in(pair.near).filter(|&key| pair.world.is_resident(key));
            assert_eq!(pair.world.dirty_chunks(MESH), resident.collect::<Vec<_>>());
        }
    }
    for_each_world::<Access>();
}

#[test]
fn a_large_world_finds_its_tiles_by_table() {
    fn check<S: PagedShape>() {
        let mut world = DenseWorld::<S, Ground>::new();
        let (low, high) = (S::BOUNDS.origin(), S::BOUNDS.end() - [1, 1, 1]);
        let middle = TileBox::tile([0, 0]).grown([20, 20, 9]);
        let corners = [low, high].map(|corner| TileBox::tile(corner).grown([2; 3]));
        for (n, tile) in (8..).zip(corners.into_iter().chain([middle]).flat_map(TileBox::tiles)) {
            let written = world.field_mut::<Terrain>(tile).map(|value| *value = n).map(|()| n);
            assert_eq!(
                written,
                S::resolve(tile)
                    .map(|at| world.column::<Terrain>(at.chunk).unwrap()[at.local.index()])
            );
        }
    }
    shape! {
        struct Flat { origin: [-640, -32], size: [39 * 32, 37 * 32], chunk: [32, 32] }
        struct Solid { origin: [-64, -16, -8], size: [128, 128, 88], chunk: [16, 16, 8] }
    }
    check::<Flat>();
    check::<Solid>();
}

#[test]
fn a_bounded_world_has_its_pages_in_key_order() {
    let bounds = TileBox::spanning([-8, -16], [15, -1]);
    let mut world = BoundedWorld::<Plane, Ground>::with_bounds(bounds).unwrap();
    assert!(world.pages().map(|page| page.key()).eq(Plane::chunks_in(bounds)));
    world.fill_field::<Terrain>(1);
    assert_eq!(world.sweep::<Terrain>().flatten().sum::<u16>(), 24 * 16);
}

#[test]
fn a_sparse_world_admits_nothing_outside_its_bounds() {
    let mut world =
        SparseWorld::<Plane, Ground>::with_bounds(TileBox::spanning([0, 0], [15, 7]), usize::MAX)
            .unwrap();
    let [inside, outside] = [[1, 0], [2, 0]].map(|chunk| Plane::chunk_key(chunk).unwrap());
    assert_eq!(
        [inside, outside].map(|key| world.status(key)),
        [ChunkStatus::Missing, ChunkStatus::OutOfBounds]
    );
    assert_eq!((world.capacity(), world.ensure_resident(outside)), (2, None));
}

#[test]
fn bounds_that_do_not_fit_are_refused_with_the_cause() {
    let refusal = |bounds| BoundedWorld::<Plane, Ground>::with_bounds(bounds).unwrap_err();
    assert_eq!(refusal(TileBox::EMPTY), BoundsError::Empty);
    assert_eq!(
        refusal(TileBox::spanning([0, 0], [99, 63])).to_string(),
        "the bounds [0, 0, 0]..[100, 64, 1] are not whole chunks of [8, 8, 1] tiles"
    );
    assert!(matches!(
        refusal(TileBox::spanning([-4, 0], [3, 7])),
        BoundsError::PartialChunks { .. }
    ));
    for outside in
        [TileBox::spanning([0, 0, 0], [7, 7, 1]), TileBox::spanning([i64::MIN; 2], [i64::MAX; 2])]
    {
        assert!(matches!(refusal(outside), BoundsError::OutsideShape { .. }));
        assert_eq!(
            SparseWorld::<Plane, Ground>::with_bounds(outside, 0).unwrap_err(),
            refusal(outside)
        );
    }
    assert!(matches!(refusal(Plane::BOUNDS), BoundsError::Alloc(_)));
}
