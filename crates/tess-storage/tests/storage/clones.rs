//! Clones, and the memory that they reuse.

use allocation_counter::measure;
use tess_storage::{ChunkKey, DenseWorld, DirtyMask, Eviction, SparseWorld};

use crate::{Galaxy, Ground, MESH, Terrain, Twelve, key, sparse};

fn used() -> SparseWorld<Galaxy, Ground> {
    let mut world = sparse(5);
    [3, 0, 2, 1].into_iter().for_each(|n| _ = world.ensure_resident(key(n)));
    *world.edit::<Terrain>([0, 0], MESH).unwrap() = 1;
    world.pin(key(3)).unwrap();
    world.evict(key(2));
    world
}

/// Leaves out whether the chunk was unsaved, as all of a clone are.
fn summary(eviction: Eviction) -> (ChunkKey, DirtyMask) {
    (eviction.key(), eviction.dirty_mask())
}

#[test]
fn a_sparse_clone_goes_on_as_its_source_does_and_allocates_no_more() {
    let (mut reused, mut resized) = (sparse(5), sparse(2));
    (50..60).for_each(|n| _ = reused.ensure_resident(key(n)));
    let source = used();
    assert_eq!(measure(|| reused.clone_from(&source)).count_total, 0);
    resized.clone_from(&source);

    for mut clone in [source.clone(), reused, resized] {
        let mut source = used();
        assert_eq!(
            (clone.to_bytes(), clone.allocated_bytes()),
            (source.to_bytes(), source.allocated_bytes())
        );
        let churn = || {
            for key in (4..20).map(key) {
                let [ours, theirs] = [&mut clone, &mut source]
                    .map(|world| world.ensure_resident(key)?.evicted().map(summary));
                assert_eq!(ours, theirs);
            }
            (0..20).for_each(|n| {
                assert_eq!(clone.evict(key(n)).map(summary), source.evict(key(n)).map(summary));
            });
        };
        assert_eq!(measure(churn).count_total, 0);
    }
}

#[test]
fn a_dense_world_is_rolled_back_in_place() {
    let mut world = DenseWorld::<Twelve, Ground>::new();
    let snapshot = world.clone();
    *world.edit::<Terrain>([0, 0], MESH).unwrap() = 1;
    world.mark_saved(key(0));
    assert_eq!(measure(|| world.clone_from(&snapshot)).count_total, 0);
    assert_eq!((world[(Terrain, [0, 0])], world.dirty_chunks(MESH)), (7, vec![]));
    assert!(world.is_unsaved(key(0)), "the save has the tile that was rolled back");
}
