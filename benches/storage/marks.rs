//! Marking, clearing and collecting dirty chunks.

use std::hint::black_box;

use tess_rtp_benches::{Row, Suite};
use tess_storage::{
    ChunkKey, DenseWorld, DirtyMask, PagedShape, Shape, SparseWorld, TileBox, fields, schema, shape,
};

use crate::first_release::Table;
use crate::measure::{BATCH, below, race};

shape! {
    struct Few { size: [256, 256], chunk: [4, 4] }
    struct Many { size: [1024, 1024], chunk: [4, 4] }
    struct Vast { chunk: [4, 4] }
}
fields! { Terrain: u16 = 0; }
schema! { struct Ground { terrain: Terrain } }

const BASELINE: &str = "the method of 0.1.0";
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
    let pair = || (DenseWorld::<S, Ground>::new(), Table::new(S::chunks_in(S::BOUNDS)));

    let (mut world, mut table) = pair();
    let [ours, theirs] = race(
        suite,
        BATCH,
        || {
            let world = black_box(&mut world);
            for &(key, tile) in &marks {
                world.meta_mut(key).expect("in bounds").mark_dirty(MESH, TileBox::tile(tile));
            }
        },
        || {
            let table = black_box(&mut table);
            for &(key, tile) in &marks {
                table.mark_dirty(key.get() as usize, MESH, TileBox::tile(tile));
            }
        },
    );
    let mut expected = Vec::new();
    table.collect_sorted(3, &mut expected);
    assert_eq!(world.dirty_chunks(MESH), expected);
    let name = format!("`mark_dirty`, {chunks} dense chunks");
    suite.push(Row::speedup(name, ours, BASELINE, theirs).at_least(2.0));

    let (mut world, mut table) = pair();
    let [ours, theirs] = race(
        suite,
        BATCH,
        || {
            let world = black_box(&mut world);
            for &(key, tile) in &marks {
                world.meta_mut(key).expect("in bounds").mark_dirty(THREE, TileBox::tile(tile));
                // Without the barrier, the compiler would merge the two.
                black_box(&mut *world).meta_mut(key).expect("in bounds").clear_dirty(THREE);
            }
        },
        || {
            let table = black_box(&mut table);
            for &(key, tile) in &marks {
                table.mark_dirty(key.get() as usize, THREE, TileBox::tile(tile));
                black_box(&mut *table).clear_dirty(key.get() as usize, THREE);
            }
        },
    );
    let name = format!("Mark and clear three bits, {chunks} dense chunks");
    suite.push(Row::speedup(name, ours, BASELINE, theirs).at_least(3.0));
}

fn collect_half(suite: &mut Suite) {
    const RESIDENT: usize = 4096;
    let keys: Vec<_> = below(Vast::CHUNK_COUNT, 12).take(RESIDENT).map(ChunkKey::new).collect();
    let budget = RESIDENT * SparseWorld::<Vast, Ground>::PAGE_BYTE_SIZE;
    let mut world = SparseWorld::<Vast, Ground>::with_budget(budget);
    let mut table = Table::new(keys.iter().copied());
    for ((slot, &key), dirty) in keys.iter().enumerate().zip(below(2, 13)) {
        let mask = if dirty == 1 { MESH } else { DirtyMask::NONE };
        world.ensure_resident(key);
        world.meta_mut(key).expect("resident").mark_dirty(mask, TileBox::EMPTY);
        table.mark_dirty(slot, mask, TileBox::EMPTY);
    }

    let (mut collected, mut expected) = (Vec::new(), Vec::new());
    let [ours, theirs] = race(
        suite,
        1,
        || {
            collected.clear();
            black_box(&world).collect_dirty_chunks(black_box(MESH), &mut collected);
        },
        || {
            expected.clear();
            black_box(&table).collect_sorted(black_box(3), &mut expected);
        },
    );
    assert_eq!(collected, expected);
    let name = "Collect the dirty half of 4,096 sparse chunks, in key order";
    suite.push(Row::speedup(name, ours, BASELINE, theirs).at_least(2.5));
}
