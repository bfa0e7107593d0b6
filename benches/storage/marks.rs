//! Marking, clearing and collecting dirty chunks.

use std::hint::black_box;

use tess_rtp_benches::{Contender, Row, Suite};
use tess_storage::{
    ChunkKey, DenseWorld, DirtyMask, PagedShape, Shape, SparseWorld, TileBox, fields, schema, shape,
};

use crate::measure::{BATCH, below};

shape! {
    struct Few { size: [256, 256], chunk: [4, 4] }
    struct Many { size: [1024, 1024], chunk: [4, 4] }
    struct Vast { chunk: [4, 4] }
}
fields! { Terrain: u16 = 0; }
schema! { struct Ground { terrain: Terrain } }

const MESH: DirtyMask = DirtyMask::bit(3);
const THREE: DirtyMask = DirtyMask::from_bits(0b10101);

pub(crate) fn run(suite: &mut Suite) {
    mark_and_clear::<Few>(suite, "4,096");
    mark_and_clear::<Many>(suite, "65,536");
    collect_half(suite);
}

fn mark_and_clear<S: PagedShape>(suite: &mut Suite, chunks: &str) {
    let tiles = below(S::SIZE.x, 10).zip(below(S::SIZE.y, 11)).map(|(x, y)| (x as i32, y as i32));
    let marks = tiles.filter_map(|tile| Some((S::resolve(tile)?.chunk, tile)));
    let marks: Vec<_> = marks.take(BATCH as usize).collect();

    let mut world = DenseWorld::<S, Ground>::new();
    let [time] = suite.race([Contender::new(BATCH, || {
        let world = black_box(&mut world);
        for &(key, tile) in &marks {
            world.meta_mut(key).expect("in bounds").mark_dirty(MESH, TileBox::tile(tile));
        }
    })]);
    suite.push(Row::figure(format!("`mark_dirty`, {chunks} dense chunks"), time));

    let mut world = DenseWorld::<S, Ground>::new();
    let [time] = suite.race([Contender::new(BATCH, || {
        let world = black_box(&mut world);
        for &(key, tile) in &marks {
            world.meta_mut(key).expect("in bounds").mark_dirty(THREE, TileBox::tile(tile));
            // Without the barrier, the compiler would merge the two.
            black_box(&mut *world).meta_mut(key).expect("in bounds").clear_dirty(THREE);
        }
    })]);
    suite.push(Row::figure(format!("Mark and clear three bits, {chunks} dense chunks"), time));
}

fn collect_half(suite: &mut Suite) {
    const RESIDENT: usize = 4096;
    let keys = below(Vast::CHUNK_COUNT, 12).take(RESIDENT).map(ChunkKey::new);
    let budget = RESIDENT * SparseWorld::<Vast, Ground>::PAGE_BYTE_SIZE;
    let mut world = SparseWorld::<Vast, Ground>::with_budget(budget);
    for (key, dirty) in keys.zip(below(2, 13)) {
        let mask = if dirty == 1 { MESH } else { DirtyMask::NONE };
        world.ensure_resident(key);
        world.meta_mut(key).expect("resident").mark_dirty(mask, TileBox::EMPTY);
    }

    let mut collected = Vec::new();
    let [time] = suite.race([Contender::new(1, || {
        collected.clear();
        black_box(&world).collect_dirty_chunks(black_box(MESH), &mut collected);
    })]);
    suite.push(Row::figure("Collect the dirty half of 4,096 sparse chunks, in key order", time));
}
