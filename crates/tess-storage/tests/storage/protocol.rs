//! The sequences that the observe/clear protocol exists for, in each kind of world.

use std::panic::{AssertUnwindSafe, catch_unwind};

use tess_storage::{DenseWorld, DirtyMask, Residency, TileBox, World};

use crate::{Galaxy, Ground, MESH, Terrain, Twelve, key, sparse};

#[test]
fn an_edit_during_a_rebuild_is_not_lost() {
    fn check(mut world: World<Twelve, Ground, impl Residency>) {
        const LIGHT: DirtyMask = DirtyMask::bit(1);
        world.edit::<Terrain>([0, 0], MESH).unwrap();
        let first = world.observe_dirty(key(0), DirtyMask::ALL).unwrap();
        world.edit::<Terrain>([1, 1], LIGHT).unwrap();
        assert!(!world.clear_dirty_observed(first));

        let second = world.observe_dirty(key(0), DirtyMask::ALL).unwrap();
        assert_eq!(
            (second.mask(), second.bounds()),
            (MESH | LIGHT, TileBox::spanning([0, 0], [1, 1]))
        );
        assert_eq!(second.content_version().get(), first.content_version().get() + 1);
        assert!(world.clear_dirty_observed(second));
        assert_eq!(world.dirty_chunks(DirtyMask::ALL), []);
    }
    check(DenseWorld::new());
    for pages in [1, 2, 3, 12] {
        let mut world = sparse(pages);
        world.ensure_resident(key(0));
        check(world);
    }
}

#[test]
fn nothing_taken_before_an_eviction_holds_after_it() {
    for pages in [1, 2, 3, 12] {
        let mut world = sparse::<Twelve>(pages);
        let handle = world.ensure_resident(key(0)).unwrap().handle();
        world.edit::<Terrain>([0, 0], MESH).unwrap();
        let seen = world.observe_dirty(key(0), MESH).unwrap();

        let mut evictions: Vec<_> =
            (1..12).filter_map(|n| world.ensure_resident(key(n))?.evicted()).collect();
        evictions.extend(world.evict(key(0)));
        assert!(evictions[0].key() == key(0) && evictions[0].was_dirty());
        assert!(!world.is_valid(handle) && !world.clear_dirty_observed(seen));

        // The version comes back to what was observed, so only the generation can tell.
        assert!(world.ensure_resident(key(0)).unwrap().handle().generation() > handle.generation());
        world.edit::<Terrain>([0, 0], MESH).unwrap();
        assert_eq!(world.meta(key(0)).unwrap().content_version(), seen.content_version());
        assert!(!world.is_valid(handle) && !world.clear_dirty_observed(seen));
        assert_eq!(world.dirty_chunks(MESH), [key(0)]);
    }
}

#[test]
fn a_save_that_panics_loses_nothing() {
    let mut world = sparse::<Galaxy>(1);
    world.ensure_resident(key(0));
    *world.edit::<Terrain>([0, 0], MESH).unwrap() = 9;
    let save = || world.ensure_resident_with(key(1), |_, _| panic!("the disk is full"));
    assert!(catch_unwind(AssertUnwindSafe(save)).is_err());
    assert_eq!((world[(Terrain, [0, 0])], world.dirty_chunks(MESH)), (9, vec![key(0)]));
    assert_eq!(world.ensure_resident(key(1)).unwrap().evicted().unwrap().key(), key(0));
}

#[test]
fn collecting_appends_and_leaves_earlier_keys_in_place() {
    let mut world = sparse::<Galaxy>(3);
    for n in [5, 1, 3] {
        world.ensure_resident(key(n));
        world.meta_mut(key(n)).unwrap().mark_dirty(MESH, TileBox::EMPTY);
    }
    let mut keys = vec![key(9), key(2)];
    world.collect_dirty_chunks(MESH, &mut keys);
    assert_eq!(keys, [9, 2, 1, 3, 5].map(key));
}
