//! Reads, sweeps and dirty queries of a dense world.

use std::hint::black_box;

use tess_rtp_benches::{Row, Suite};
use tess_storage::{ChunkKey, DenseWorld, DirtyMask, PagedShape, TileBox, fields, schema, shape};

use crate::measure::{BATCH, below, race};

shape! {
    struct Small { size: [256, 256], chunk: [32, 32] }
    struct Large { size: [4096, 4096], chunk: [32, 32] }
    struct ManyChunks { size: [512, 512], chunk: [2, 2] }
}
fields! { Terrain: u16 = 0; Cost: u16 = 1; }
schema! { struct Ground { terrain: Terrain, cost: Cost } }

pub(crate) fn run(suite: &mut Suite) {
    read_and_sweep::<Small>(suite);
    read_and_sweep::<Large>(suite);
    collect_dirty(suite);
}

/// The same data as a tile of `Ground`, in the same number of bytes.
#[derive(Clone, Copy)]
struct Tile {
    terrain: u16,
    _cost: u16,
}

/// The baselines are row-major, know their width at compile time, and check only the final index.
fn read_and_sweep<S: PagedShape>(suite: &mut Suite) {
    let size = format!("{} × {} tiles", S::SIZE.x, S::SIZE.y);
    let one_field: Vec<_> =
        below(1 << 16, 1).take(S::TILE_COUNT as usize).map(|n| n as u16).collect();
    let flat: Vec<_> = one_field.iter().map(|&terrain| Tile { terrain, _cost: 1 }).collect();
    let mut world = DenseWorld::<S, Ground>::new();
    for (tile, &terrain) in S::BOUNDS.tiles().zip(&one_field) {
        world[(Terrain, tile)] = terrain;
    }
    let tiles = below(S::SIZE.x, 2).zip(below(S::SIZE.y, 3)).map(|(x, y)| [x as i64, y as i64]);
    let tiles: Vec<_> = tiles.take(BATCH as usize).collect();
    let index = |[x, y]: [i64; 2]| (y * S::SIZE.x as i64 + x) as usize;
    // Reads that hit the caches have no target: splitting a position costs what it costs.
    let target = |row: Row| if S::SIZE.x < 4096 { row } else { row.at_most(2.0) };

    let read = || {
        let world = black_box(&world);
        sum(tiles.iter().map(|&tile| world[(Terrain, tile)]))
    };
    let [ours, theirs] = race(suite, BATCH, read, || {
        let flat = black_box(&flat);
        sum(tiles.iter().map(|&tile| flat[index(tile)].terrain))
    });
    let name = format!("Dense random read, {size}");
    suite.push(target(Row::cost(&name, ours, "`Vec` of whole tiles", theirs)));

    let [ours, theirs] = race(suite, BATCH, read, || {
        let one_field = black_box(&one_field);
        sum(tiles.iter().map(|&tile| one_field[index(tile)]))
    });
    suite.push(target(Row::cost(name, ours, "`Vec` of that field alone", theirs)));

    if S::SIZE.x >= 4096 {
        // Too many to stay in any cache from one iteration to the next.
        let tiles =
            below(S::SIZE.x, 14).zip(below(S::SIZE.y, 15)).map(|(x, y)| [x as i64, y as i64]);
        let tiles: Vec<_> = tiles.take(1 << 20).collect();
        let [ours, theirs] = race(
            suite,
            1 << 20,
            || {
                let world = black_box(&world);
                sum(tiles.iter().map(|&tile| world[(Terrain, tile)]))
            },
            || {
                let one_field = black_box(&one_field);
                sum(tiles.iter().map(|&tile| one_field[index(tile)]))
            },
        );
        let name = format!("Dense random read from memory, {size}");
        suite.push(target(Row::cost(name, ours, "`Vec` of that field alone", theirs)));
    }

    let sweep = || sum(black_box(&world).sweep::<Terrain>().flatten().copied());
    let name = format!("Sweep of one field of two, {size}");
    let [ours, theirs] =
        race(suite, 1, sweep, || sum(black_box(&flat).iter().map(|tile| tile.terrain)));
    suite.push(Row::cost(&name, ours, "`Vec` of whole tiles", theirs));

    // What it costs that a page keeps its fields together: a sweep jumps over the other arrays.
    let [ours, theirs] = race(suite, 1, sweep, || sum(black_box(&one_field).iter().copied()));
    suite.push(Row::cost(name, ours, "`Vec` of that field alone", theirs));
}

#[inline]
fn sum(values: impl Iterator<Item = u16>) -> u32 {
    values.fold(0, |sum, value| sum.wrapping_add(value.into()))
}

fn collect_dirty(suite: &mut Suite) {
    const MESH: DirtyMask = DirtyMask::bit(3);
    let mut world = DenseWorld::<ManyChunks, Ground>::new();
    let mut masks = vec![0_u32; 65_536];
    let mut keys = below(65_536, 4);
    while world.dirty_chunks(MESH).len() < masks.len() / 100 {
        let key = keys.next().expect("the stream is endless");
        world.meta_mut(ChunkKey::new(key)).expect("in bounds").mark_dirty(MESH, TileBox::EMPTY);
        masks[key as usize] = MESH.bits();
    }

    let (mut collected, mut scanned) = (Vec::new(), Vec::new());
    let [ours, theirs] = race(
        suite,
        1,
        || {
            collected.clear();
            black_box(&world).collect_dirty_chunks(black_box(MESH), &mut collected);
            black_box(&collected).len()
        },
        || {
            scanned.clear();
            let wanted = black_box(MESH.bits());
            for (key, mask) in black_box(&masks).iter().enumerate() {
                if mask & wanted != 0 {
                    scanned.push(ChunkKey::new(key as u64));
                }
            }
            black_box(&scanned).len()
        },
    );
    assert_eq!(collected, scanned);
    let name = "Collect 1% dirty of 65,536 chunks";
    suite.push(Row::speedup(name, ours, "scan of a `Vec` of masks", theirs).at_least(20.0));
}
