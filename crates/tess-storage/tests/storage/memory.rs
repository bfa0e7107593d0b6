//! What worlds allocate, and when.

use std::{hint::black_box, thread};

use allocation_counter::measure;
use tess_storage::{
    ActiveMask, ChunkKey, DenseWorld, LocalTileId, PagedShape, Residency, Shape, SparseWorld,
    TileBox, World, fields, schema, shape,
};

use crate::{Cost, Galaxy, Ground, MESH, Terrain, Twelve, key, sparse};

/// Every kind of access to a resident chunk.
fn exercise<S: PagedShape, R: Residency>(
    world: &mut World<S, Ground, R>,
    key: ChunkKey,
    out: &mut Vec<ChunkKey>,
) {
    let tile = S::coord(key, LocalTileId::new(3)).unwrap();
    *world.edit::<Terrain>(tile, MESH).unwrap() += 1;
    world[(Cost, tile)] = black_box(*world.field::<Cost>(tile).unwrap());
    world.chunk_mut(key).unwrap().reset();
    world.view_mut::<Terrain>(S::BOUNDS).fill(1);
    black_box(world.view::<Cost>(TileBox::tile(tile)).values().sum::<f32>());
    assert!(world.clear_dirty_observed(world.observe_dirty(key, MESH).unwrap()));
    let mut meta = world.meta_mut(key).unwrap();
    meta.mark_topology_dirty(MESH, TileBox::tile(tile));
    meta.mark_active(ActiveMask::ALL);
    out.clear();
    world.collect_dirty_chunks(MESH, out);
    world.collect_active_chunks(ActiveMask::ALL, out);
    assert!(out.len() >= 2);
}

#[test]
fn a_dense_world_allocates_nothing_after_construction() {
    let (mut world, mut out) = (DenseWorld::<Twelve, Ground>::new(), Vec::with_capacity(24));
    let used = measure(|| {
        Twelve::chunks_in(Twelve::BOUNDS).for_each(|key| exercise(&mut world, key, &mut out));
        world.fill_field::<Cost>(2.0);
        assert_eq!(world.pages_mut().count(), world.sweep::<Cost>().count());
    });
    assert_eq!(used.count_total, 0);
    assert_ne!(measure(|| drop(world.dirty_chunks(MESH))).count_total, 0, "the counter counts");
}

#[test]
fn a_sparse_world_allocates_nothing_however_long_it_churns() {
    fn check<S: PagedShape>(pages: usize) {
        let (mut world, mut out) = (sparse::<S>(pages), Vec::with_capacity(2 * pages));
        let used = measure(|| {
            for n in 0..2000_u64 {
                let key = key(n.wrapping_mul(0x2545_F491_4F6C_DD1D) % S::CHUNK_COUNT);
                world.ensure_resident(key).unwrap();
                exercise(&mut world, key, &mut out);
                assert!(world.touch(key));
                assert_eq!(world.resident_chunk_keys().count(), world.pages().count());
            }
            while let Some(oldest) = { world.resident_chunk_keys().next() } {
                world.evict(oldest).unwrap();
            }
        });
        assert_eq!(used.count_total, 0);
    }
    check::<Twelve>(12);
    check::<Galaxy>(1);
    check::<Galaxy>(100);
}

#[test]
fn allocated_bytes_is_what_the_allocator_gave() {
    fn check<S: PagedShape, R: Residency>(make: impl FnOnce() -> World<S, Ground, R>) {
        let mut world = None;
        let used = measure(|| world = Some(make()));
        assert_eq!(world.unwrap().allocated_bytes() as i64, used.bytes_current);
    }
    check(DenseWorld::<Twelve, _>::new);
    check(|| sparse::<Twelve>(12));
    check(|| sparse::<Galaxy>(5000));
}

#[test]
fn capacity_is_whole_pages_from_one_to_the_chunk_count() {
    let capacity = |bytes| SparseWorld::<Twelve, Ground>::with_budget(bytes).capacity();
    assert_eq!([0, 47, 95, 96, usize::MAX].map(capacity), [1, 1, 1, 2, 12]);
}

#[test]
fn pages_of_no_size_work() {
    fields! { Nothing: () = (); }
    schema! { struct Empty { nothing: Nothing } }
    let mut world = SparseWorld::<Galaxy, Empty>::with_budget(0);
    assert!(world.ensure_resident(key(4)).unwrap().is_fresh());
    assert_eq!(DenseWorld::<Twelve, Empty>::new().sweep::<Nothing>().flatten().count(), 96);
}

#[test]
fn a_world_too_large_is_an_error() {
    let error = DenseWorld::<Galaxy, Ground>::try_new().unwrap_err();
    assert_eq!(
        error.to_string(),
        "cannot allocate a world of 72057594037927936 pages of 48 bytes each"
    );
    assert!(SparseWorld::<Galaxy, Ground>::try_with_budget(usize::MAX).is_err());
}

#[test]
fn a_page_of_12_mib_never_passes_through_the_stack() {
    shape! { struct Huge { size: [256, 128, 128], chunk: [128, 128, 128] } }
    let work = || {
        assert_eq!(DenseWorld::<Huge, Ground>::PAGE_BYTE_SIZE, 12 << 20);
        let mut dense = DenseWorld::<Huge, Ground>::new();
        dense[(Terrain, [255, 127, 127])] = 1;
        let mut dense = DenseWorld::<Huge, Ground>::from_bytes(&dense.clone().to_bytes()).unwrap();
        dense.clone_from(&dense.clone());

        let mut world = sparse::<Huge>(1);
        world.ensure_resident(key(1));
        world.chunk_mut(key(1)).unwrap().copy_from(&dense[key(1)]);
        assert_eq!(world[(Terrain, [255, 127, 127])], 1);
        world.ensure_resident(key(0));
        assert_eq!(world[(Terrain, [127, 127, 127])], 7);
    };
    thread::Builder::new().stack_size(64 << 10).spawn(work).unwrap().join().unwrap();
}
