//! Lookups, hits and evictions of a sparse world with a hashed directory.

use std::{hint::black_box, num::NonZeroUsize};

use hashbrown::HashMap;
use lru::LruCache;
use tess_rtp_benches::{Row, Suite};
use tess_storage::{ChunkKey, PagedShape, Shape, SparseWorld, fields, schema, shape};

use crate::measure::{BATCH, below, race};

// Pages are tiny, so that resetting one does not hide the cost of the bookkeeping.
shape! {
    struct Narrow { size: [4 << 10, 4 << 10], chunk: [4, 4] }
    struct Vast { size: [4 << 28, 4 << 28], chunk: [4, 4] }
}
fields! { Terrain: u16 = 0; }
schema! { struct Ground { terrain: Terrain } }

/// A power of two, at which the directory is as full as it gets.
const RESIDENT: usize = 4096;

pub(crate) fn run(suite: &mut Suite) {
    let side = RESIDENT.isqrt() as i64;
    let square = (0..side * side).filter_map(|n| Vast::chunk_key([9000 + n % side, 70 + n / side]));
    hits(suite, "in a square", &square.collect::<Vec<_>>());
    let scattered = below(Vast::CHUNK_COUNT, 5).map(ChunkKey::new).take(RESIDENT);
    hits(suite, "scattered", &scattered.collect::<Vec<_>>());

    let [vast, narrow] = race(suite, BATCH, churn::<Vast>(), churn::<Narrow>());
    suite.push(
        Row::cost("Eviction churn among 2⁵⁶ chunks", vast, "2²⁰ chunks", narrow).at_most(2.0),
    );
    suite.push(
        Row::cost("Eviction churn among 2²⁰ chunks", narrow, "2⁵⁶ chunks", vast).at_most(2.0),
    );
}

fn world<S: PagedShape>() -> SparseWorld<S, Ground> {
    SparseWorld::with_budget(RESIDENT * SparseWorld::<S, Ground>::PAGE_BYTE_SIZE)
}

/// Where a number is read, the peers hold it in the entry itself, and the world in a page.
fn hits(suite: &mut Suite, layout: &str, resident: &[ChunkKey]) {
    let mut world = world::<Vast>();
    let mut map = HashMap::with_capacity(RESIDENT);
    let mut cache = LruCache::new(NonZeroUsize::new(RESIDENT).expect("not zero"));
    for (n, &key) in resident.iter().enumerate() {
        let generation = world.ensure_resident(key).expect("in bounds").handle().generation();
        world[key].terrain[0] = n as u16;
        map.insert(key, n as u16);
        cache.put(key, generation.get());
    }
    let keys = below(RESIDENT as u64, 6).map(|n| resident[n as usize]);
    let keys: Vec<_> = keys.take(BATCH as usize).collect();

    let [ours, theirs] = race(
        suite,
        BATCH,
        || {
            let world = black_box(&world);
            keys.iter().filter(|&&key| world.is_resident(key)).count()
        },
        || {
            let map = black_box(&map);
            keys.iter().filter(|&key| map.contains_key(key)).count()
        },
    );
    let name = format!("Hashed lookup, 4,096 chunks {layout}");
    suite.push(Row::cost(name, ours, "`hashbrown`", theirs).at_most(1.3));

    let [ours, theirs] = race(
        suite,
        BATCH,
        || {
            let world = black_box(&world);
            sum(&keys, |key| Some(world.column::<Terrain>(key)?[0].into()))
        },
        || {
            let map = black_box(&map);
            sum(&keys, |key| map.get(&key).map(|&terrain| terrain.into()))
        },
    );
    let name = format!("Hashed lookup and a read of the page, 4,096 chunks {layout}");
    suite.push(Row::cost(name, ours, "`hashbrown`, value in the entry", theirs).at_most(1.3));

    let [ours, theirs] = race(
        suite,
        BATCH,
        || {
            let world = black_box(&mut world);
            sum(&keys, |key| Some(world.ensure_resident(key)?.handle().generation().get()))
        },
        || {
            let cache = black_box(&mut cache);
            sum(&keys, |key| cache.get(&key).copied())
        },
    );
    let name = format!("`ensure_resident` hit, 4,096 chunks {layout}");
    suite.push(Row::cost(name, ours, "`lru`", theirs).at_most(1.3));
}

#[inline]
fn sum(keys: &[ChunkKey], mut read: impl FnMut(ChunkKey) -> Option<u64>) -> u64 {
    keys.iter().map(|&key| read(key).unwrap_or(0)).sum()
}

/// A routine that asks a full world for distinct random chunks, and counts the evictions.
fn churn<S: PagedShape>() -> impl FnMut() -> usize {
    let mut seen = hashbrown::HashSet::new();
    let keys = below(S::CHUNK_COUNT, 7).filter(|&key| seen.insert(key)).map(ChunkKey::new);
    let keys: Vec<_> = keys.take(BATCH as usize).collect();
    let mut world = world::<S>();
    let mut routine = move || {
        let world = black_box(&mut world);
        keys.iter().filter_map(|&key| world.ensure_resident(key)?.evicted()).count()
    };
    routine();
    routine
}
