//! Pages, sizes, and the ways to reach a tile.

use rayon::iter::ParallelIterator;
use static_assertions::assert_impl_all;
use tess_storage::{
    ChunkCoord, DenseWorld, DirtyMask, LocalTileId, Page, PageMut, Shape, SparseWorld, TileBox,
    shape,
};

use crate::{Cost, Galaxy, Ground, Terrain, Twelve, key, sparse};

type Small = DenseWorld<Twelve, Ground>;

assert_impl_all!(Small: Send, Sync);
assert_impl_all!(SparseWorld<Galaxy, Ground>: Send, Sync);
assert_impl_all!(Page<'static, Twelve, Ground>: Send, Sync);
assert_impl_all!(PageMut<'static, Twelve, Ground>: Send, Sync);

#[test]
fn sizes_are_sums_of_columns() {
    assert_eq!((Small::CHUNK_COUNT, Small::LOCAL_TILE_COUNT, Small::FIELD_COUNT), (12, 8, 2));
    assert_eq!((Small::PAGE_BYTE_SIZE, Small::STORAGE_BYTE_SIZE), (48, 12 * 48));
    assert_eq!(DenseWorld::<Galaxy, Ground>::STORAGE_BYTE_SIZE, 48 << 56);
}

#[test]
fn pages_come_in_key_order_and_know_where_they_are() {
    let world = Small::new();
    assert!(world.pages().map(|page| page.key()).eq((0..12).map(key)));
    let page = world.pages().next_back().unwrap();
    assert_eq!(page.coord(), ChunkCoord::new(2, 1, 1));
    assert_eq!(page.bounds(), TileBox::spanning([4, 2, 2], [5, 3, 3]));
}

#[test]
fn every_accessor_reaches_the_same_tile() {
    let mut world = Small::new();
    for (n, tile) in (0..).zip(Twelve::BOUNDS.tiles()) {
        *world.field_mut::<Terrain>(tile).unwrap() = n;
    }
    let world = world.clone();
    for (n, tile) in (0..).zip(Twelve::BOUNDS.tiles()) {
        let at = world.resolve(tile).unwrap();
        assert_eq!(world[(Terrain, tile)], n);
        assert_eq!(world[at.chunk].terrain[at.local.index()], n);
        assert_eq!(world.column::<Terrain>(at.chunk).unwrap()[at.local.index()], n);
        assert_eq!(world.chunk(at.chunk).unwrap().field::<Terrain>(at.local), Some(&n));
    }
    assert_eq!((world.field::<Cost>([-1, 0]), world.field::<Cost>([6, 0])), (None, None));
    assert_eq!(world.chunk(key(0)).unwrap().field::<Cost>(LocalTileId::new(8)), None);
}

#[test]
fn copying_a_page_moves_its_tiles_and_not_its_identity() {
    let mut world = Small::new();
    let Ground { terrain, cost } = world.chunk_mut(key(1)).unwrap().into_columns();
    (terrain[3], cost[4]) = (30, 40.0);
    let saved = *world.chunk(key(1)).unwrap().columns();
    let mut page = world.chunk_mut(key(2)).unwrap();
    page.copy_from(&saved);
    assert_eq!((page.key(), page.columns_mut().terrain[3]), (key(2), 30));
    assert_eq!(page.field_mut::<Cost>(LocalTileId::new(4)), Some(&mut 40.0));
}

#[test]
fn filling_a_field_touches_no_other_field_and_no_metadata() {
    let mut world = Small::new();
    world.fill_field::<Cost>(2.5);
    assert!(world.pages().all(|page| page.columns().cost == [2.5; 8]));
    assert!(world.pages().all(|page| page.columns().terrain == [7; 8]));
    assert_eq!(world.dirty_chunks(DirtyMask::ALL), []);
    assert_eq!(world.meta(key(0)).unwrap().content_version().get(), 0);
}

#[test]
fn a_sweep_gives_each_column_once_in_key_order() {
    // Large enough to be read ahead, and no multiple of the group size.
    shape! { struct Wide { size: [39 * 32, 37 * 32], chunk: [32, 32] } }
    let mut world = DenseWorld::<Wide, Ground>::new();
    (0..).zip(world.sweep_mut::<Terrain>()).for_each(|(n, column)| column[1023] = n);
    assert!(world.pages().map(|page| page.columns().terrain[1023]).eq(0..39 * 37));
    assert!(world.sweep::<Terrain>().map(|column| column[1023]).eq(0..39 * 37));
}

#[test]
fn rayon_visits_each_resident_page_once() {
    let mut dense = Small::new();
    dense
        .par_pages_mut()
        .for_each(|mut page| page.columns_mut().terrain[0] += page.key().get() as u16);
    assert!(dense.pages().map(|page| page.columns().terrain[0]).eq(7..19));

    let mut world = sparse::<Galaxy>(4);
    for n in [30, 10, 20] {
        world.ensure_resident(key(n));
    }
    world.evict(key(10));
    let visited = world
        .par_pages_mut()
        .map(|mut page| page.columns_mut().terrain[0] += page.key().get() as u16);
    assert_eq!(visited.count(), 2);
    assert_eq!((world[key(20)].terrain[0], world[key(30)].terrain[0]), (27, 37));
}

#[test]
#[should_panic(expected = "Coord { x: -1, y: 0, z: 0 } is out of bounds")]
fn indexing_out_of_bounds_names_the_tile() {
    Small::new()[(Terrain, [-1, 0])] = 1;
}

#[test]
#[should_panic(expected = "ChunkKey(3) is not resident")]
fn indexing_a_missing_chunk_names_it() {
    sparse::<Galaxy>(1)[key(3)].terrain[0] = 1;
}
