//! Ordinary code that streams a sparse world by hand, and must lose no work.

use std::collections::BTreeMap;

use tess_storage::{
    Absent, ActiveMask, BoundedWorld, ChunkCoord, DenseWorld, DirtyMask, Edge, LoadError, Page,
    PagedShape, Residency, Shape, SparseWorld, Stencil, TileBox, World, shape,
};

use crate::{Cost, Ground, MESH, Terrain, Twelve, key, sparse};

shape! {
    struct Map { size: [128, 64], chunk: [32, 32] }
    struct Grown { origin: [-64, -32], size: [256, 128], chunk: [32, 32] }
}

const FIRE: ActiveMask = ActiveMask::bit(0);

type Files = BTreeMap<ChunkCoord, Vec<u8>>;

fn save<S: PagedShape>(files: &mut Files, page: Page<'_, S, Ground>) -> Result<(), LoadError> {
    files.insert(page.coord(), page.to_bytes());
    Ok(())
}

/// A frame's loop, in which `read` stands for the disk.
fn visit_with<S: PagedShape>(
    world: &mut SparseWorld<S, Ground>,
    files: &mut Files,
    chunk: [i64; 2],
    read: impl Fn(&[u8]) -> Result<&[u8], LoadError>,
) -> Result<(), LoadError> {
    let key = S::chunk_key(chunk).unwrap();
    let admission = world.ensure_resident_saving(key, |page| save(files, page))?.unwrap();
    match files.get(&chunk.into()).filter(|_| admission.is_fresh()) {
        Some(bytes) => world.load_page(key, read(bytes)?),
        None => Ok(()),
    }
}

fn visit<S: PagedShape>(world: &mut SparseWorld<S, Ground>, files: &mut Files, chunk: [i64; 2]) {
    visit_with(world, files, chunk, |bytes| Ok(bytes)).unwrap();
}

/// A world of one page, and a save in which the chunk at 0, 1 is all ones.
fn with_a_save() -> (SparseWorld<Map, Ground>, Files) {
    let (mut world, mut files) = (sparse(1), Files::new());
    visit(&mut world, &mut files, [0, 1]);
    world.view_mut::<Terrain>(Map::BOUNDS).fill(1);
    visit(&mut world, &mut files, [1, 0]);
    (world, files)
}

fn ones<S: PagedShape>(world: &SparseWorld<S, Ground>) -> usize {
    world.view::<Terrain>(S::BOUNDS).values().filter(|&value| value == 1).count()
}

#[test]
fn a_load_that_failed_is_tried_again() {
    type Read = fn(&[u8]) -> Result<&[u8], LoadError>;
    for read in [(|bytes| Ok(&bytes[..100])) as Read, |_| Err(LoadError::OtherFormat)] {
        let (mut world, mut files) = with_a_save();
        visit_with(&mut world, &mut files, [0, 1], read).unwrap_err();
        visit(&mut world, &mut files, [0, 1]);
        world[(Terrain, [0, 32])] = 2;
        [[1, 0], [0, 1]].into_iter().for_each(|chunk| visit(&mut world, &mut files, chunk));
        assert_eq!(ones(&world), 1023);
    }
}

#[test]
fn a_page_whose_save_was_refused_does_not_replace_it() {
    let (mut world, mut files) = with_a_save();
    visit_with(&mut world, &mut files, [0, 1], |bytes| Ok(&bytes[1..])).unwrap_err();
    Stencil::<Terrain>::new(Edge::Clamp).over(&mut world).marking(MESH).map::<Cost>(|_| 2.0);
    world.pages_mut().for_each(|mut page| page.reset());
    world.clone_from(&world.clone());
    assert!(world.ensure_resident(Map::chunk_key([0, 1]).unwrap()).unwrap().is_fresh());
    [[1, 0], [0, 1]].into_iter().for_each(|chunk| visit(&mut world, &mut files, chunk));
    assert_eq!(ones(&world), 1024);
}

#[test]
fn an_undo_by_a_page_is_dirty_and_outlasts_an_eviction() {
    let (mut world, mut files) = with_a_save();
    let (key, before) = (Map::chunk_key([0, 1]).unwrap(), files[&[0, 1].into()].clone());
    visit(&mut world, &mut files, [0, 1]);
    assert_eq!(world.dirty_chunks(DirtyMask::ALL), []);
    world.view_mut::<Terrain>(Map::BOUNDS).fill(2);
    world.meta_mut(key).unwrap().set_entity_count(5);
    world.save_changes(|page| save(&mut files, page)).unwrap();

    world.load_page(key, &before).unwrap();
    assert_eq!(world.observe_dirty(key, MESH).unwrap().bounds(), Map::chunk_bounds(key).unwrap());
    [[1, 0], [0, 1]].into_iter().for_each(|chunk| visit(&mut world, &mut files, chunk));
    assert_eq!((ones(&world), world.meta(key).unwrap().entity_count()), (1024, 5));
}

#[test]
fn a_rollback_revives_no_observation() {
    fn check<R: Residency>(
        mut world: World<Twelve, Ground, R>,
        snapshots: &[World<Twelve, Ground, R>],
    ) {
        world.edit::<Terrain>([0, 0], MESH).unwrap();
        let (seen, before) =
            (world.observe_dirty(key(0), MESH).unwrap(), world.meta(key(0)).unwrap());
        snapshots.iter().for_each(|snapshot| world.clone_from(snapshot));
        for _ in 0..4 {
            assert!(!world.clear_dirty_observed(seen));
            world.edit::<Terrain>([1, 1], MESH).unwrap();
        }
        assert!(world.meta(key(0)).unwrap().topology_version() > before.topology_version());
    }
    check(DenseWorld::new(), &[DenseWorld::new()]);
    let bounded =
        |x: i64, to| BoundedWorld::with_bounds(TileBox::spanning([x, 0, 0], [to, 1, 1])).unwrap();
    check(bounded(0, 1), &[bounded(2, 5), bounded(0, 1)]);
    let with_a_chunk = |pages| {
        let mut world = sparse(pages);
        world.ensure_resident(key(0));
        world
    };
    check(with_a_chunk(2), &[with_a_chunk(2)]);
    check(with_a_chunk(2), &[sparse(3), with_a_chunk(2)]);
}

#[test]
fn a_rollback_revives_no_handle_and_reuses_no_generation() {
    let mut world = sparse::<Twelve>(2);
    let [evicted, stayed] = [0, 1].map(|n| world.ensure_resident(key(n)).unwrap().handle());
    let snapshot = world.clone();
    let later = world.ensure_resident(key(2)).unwrap().handle();

    world.clone_from(&snapshot);
    let back = world.ensure_resident(key(0)).unwrap().handle();
    assert_eq!([evicted, stayed, back].map(|handle| world.is_valid(handle)), [false, true, true]);
    let again = world.ensure_resident(key(2)).unwrap().handle();
    assert!(later.generation() < back.generation() && back.generation() < again.generation());
    assert!(!world.is_valid(later));
}

#[test]
fn a_fire_outlasts_an_eviction_and_so_does_its_end() {
    let (mut world, mut files) = with_a_save();
    let key = Map::chunk_key([0, 1]).unwrap();
    let mut away_and_back = |world: &mut SparseWorld<Map, Ground>| {
        [[1, 0], [0, 1]].into_iter().for_each(|chunk| visit(world, &mut files, chunk));
        world.mark_saved(key);
        let meta = world.meta(key).unwrap();
        (meta.dirty_mask(), meta.dirty_bounds(), meta.active_mask(), meta.entity_count())
    };
    away_and_back(&mut world);

    // No tile is written, so the marks alone must get the page saved.
    let (spot, wider) = (TileBox::tile([3, 40]), TileBox::spanning([3, 40], [9, 41]));
    world.meta_mut(key).unwrap().mark_active(FIRE);
    assert_eq!(away_and_back(&mut world).2, FIRE);
    world.meta_mut(key).unwrap().mark_dirty(MESH, spot);
    assert_eq!(away_and_back(&mut world), (MESH, spot, FIRE, 0));
    world.meta_mut(key).unwrap().mark_dirty(MESH, wider);
    assert_eq!(away_and_back(&mut world), (MESH, wider, FIRE, 0));
    world.meta_mut(key).unwrap().set_entity_count(3);
    assert_eq!(away_and_back(&mut world), (MESH, wider, FIRE, 3));
    world.meta_mut(key).unwrap().clear_active(FIRE);
    assert_eq!(away_and_back(&mut world), (MESH, wider, ActiveMask::NONE, 3));
}

#[test]
fn an_eviction_says_what_it_dropped() {
    let mut world = sparse::<Twelve>(1);
    world.ensure_resident(key(0));
    world[(Terrain, [0, 0])] = 1;
    world.meta_mut(key(0)).unwrap().mark_active(FIRE);
    world.meta_mut(key(0)).unwrap().set_entity_count(2);
    let gone = world.ensure_resident(key(1)).unwrap().evicted().unwrap();
    assert_eq!((gone.was_unsaved(), gone.active_mask(), gone.entity_count()), (true, FIRE, 2));
    assert!(!world.ensure_resident(key(0)).unwrap().evicted().unwrap().was_unsaved());

    world[(Terrain, [0, 0])] = 1;
    assert!(world.clone().evict(key(0)).unwrap().was_unsaved());
    let saving = world.ensure_resident_saving(key(1), |_| Ok::<_, ()>(())).unwrap().unwrap();
    assert!(!saving.evicted().unwrap().was_unsaved());
}

#[test]
fn a_box_write_can_refuse_to_skip_a_chunk() {
    let (mut world, wall) = (sparse::<Map>(3), TileBox::spanning([0, 0], [95, 0]));
    [0, 2].into_iter().for_each(|n| _ = world.ensure_resident(key(n)));
    assert!(!world.view_mut::<Terrain>(wall).is_complete());
    assert_eq!(world.view_mut::<Terrain>(wall).whole().unwrap_err(), Absent::Missing);
    let overhang = world.view_mut::<Terrain>(TileBox::spanning([-1, 0], [3, 0]));
    assert_eq!(overhang.whole().unwrap_err(), Absent::OutOfBounds);

    world.ensure_resident(key(1));
    world.view_mut::<Terrain>(wall).whole().unwrap().fill(1);
    assert_eq!(ones(&world), 96);
}

#[test]
fn a_stencil_over_the_dirty_chunks_leaves_no_seam() {
    let (mut world, mut stencil) =
        (DenseWorld::<Map, Ground>::new(), Stencil::<Terrain>::new(Edge::Clamp));
    *world.edit::<Terrain>([31, 5], MESH).unwrap() = 15;
    stencil.over(&mut world).dirty(MESH).map::<Cost>(|it| it.neighbours().sum::<u16>().into());
    assert_eq!([[30, 5], [32, 5]].map(|tile| world[(Cost, tile)]), [64.0; 2]);
    assert_eq!(world[(Cost, [31, 32])], 1.0, "a chunk that cannot see the edit is left alone");
}

#[test]
fn pages_that_are_filed_by_position_load_in_a_larger_map() {
    let (_, mut files) = with_a_save();
    assert_ne!(Map::chunk_key([0, 1]), Grown::chunk_key([0, 1]));
    let mut world = sparse::<Grown>(1);
    visit(&mut world, &mut files, [0, 1]);
    assert_eq!((ones(&world), world[(Terrain, [0, 32])]), (1024, 1));
}
