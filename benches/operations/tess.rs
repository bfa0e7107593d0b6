//! The four crates of tile storage.

use std::hint::black_box;

use criterion::Criterion;
use tess_meta::{DirtyMask, MetaTable};
use tess_schema::{Columns, Storable, fields, schema};
use tess_shape::{ChunkKey, Shape, TileBox, shape};
use tess_storage::{DenseWorld, Edge, MemoryStore, SparseWorld, Stencil, StreamedWorld};

use crate::measure::{below, each, points};

shape! {
    struct Map { size: [512, 512], chunk: [32, 32] }
    struct Plane { chunk: [32, 32] }
}
fields! { Terrain: u16 = 0; Cost: f32 = 1.0; }
schema! { struct Ground { terrain: Terrain, cost: Cost } }

const MESH: DirtyMask = DirtyMask::bit(0);

pub(crate) fn shape(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("shape");
    let tiles = points(512);
    each(group, "resolve", &tiles, Map::resolve);
    each(group, "chunk_bounds", &below(256), |key| Map::chunk_bounds(ChunkKey::new(key)));
    each(group, "chunks_in", &tiles, |tile| {
        Plane::chunks_in(TileBox::tile(tile).grown([64, 64, 0])).max()
    });
}

pub(crate) fn schema(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("schema");
    let mut page = *Ground::<1024>::BLANK;
    each(group, "reset 1,024 tiles", &[()], |()| black_box(&mut page).reset());
    each(group, "write and read a value", &below(1 << 16), |number| {
        let mut bytes = [0; 5];
        Some([number as u16; 2]).write(&mut bytes);
        Option::<[u16; 2]>::read(black_box(&bytes))
    });
}

pub(crate) fn meta(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("meta");
    let (mut table, slots) = (MetaTable::try_new(4096).expect("memory"), below(4096));
    each(group, "mark, observe and clear", &slots, |slot| {
        let mut chunk = table.get_mut(slot as usize)?;
        chunk.mark_dirty(MESH, TileBox::tile([slot as i64, 0]));
        Some(chunk.clear_dirty_observed(black_box(chunk.observe_dirty(MESH))))
    });
    for &slot in &slots[..41] {
        table.get_mut(slot as usize).expect("a slot").mark_dirty(MESH, TileBox::EMPTY);
    }
    each(group, "find 1% of 4,096", &[MESH], |mask| table.dirty_slots(mask).sum::<usize>());
}

pub(crate) fn storage(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("storage");
    let (mut world, tiles) = (DenseWorld::<Map, Ground>::new(), points(512));
    each(group, "dense read", &tiles, |tile| world[(Terrain, tile)]);
    each(group, "dense edit", &tiles, |tile| world.edit::<Terrain>(tile, MESH).map(|it| *it ^= 1));
    let square = [TileBox::spanning([10, 10], [109, 109])];
    each(group, "fill 100 x 100", &square, |tiles| world.view_mut::<Terrain>(tiles).fill(1));
    let mut stencil = Stencil::<Terrain>::new(Edge::Clamp);
    each(group, "stencil over 512 x 512", &[()], |()| {
        stencil.over(&mut world).map::<Cost>(|tile| tile.neighbours().sum::<u16>().into());
    });
    each(group, "save and load a page", &[ChunkKey::new(0)], |key| {
        let bytes = world.chunk(key).expect("in bounds").to_bytes();
        world.load_page_marking(key, &bytes, MESH).expect("the page is whole");
    });

    let budget = 64 * SparseWorld::<Plane, Ground>::PAGE_BYTE_SIZE;
    let mut sparse = SparseWorld::<Plane, Ground>::with_budget(budget);
    each(group, "sparse hit", &below(64), |key| sparse.ensure_resident(ChunkKey::new(key)));
    each(group, "sparse eviction", &below(1 << 40), |key| {
        sparse.ensure_resident(ChunkKey::new(key))
    });
    let mut streamed =
        StreamedWorld::<Plane, Ground, _>::new(MemoryStore::new(), budget, |_, _| {});
    each(group, "streamed write, mostly misses", &points(1024), |tile| {
        streamed.set::<Terrain>(tile, 1).expect("a store in memory never fails");
    });
}
