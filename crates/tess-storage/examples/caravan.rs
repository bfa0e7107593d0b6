//! A caravan crosses a desert of a trillion chunks and comes back, with memory for 16 of them.
//!
//! It wears a track into the sand. Travel costs are derived from the sand, and rebuilt only where it
//! changed. Changed chunks are saved as they are evicted, so the way home finds the track again.

use std::{collections::HashMap, convert::Infallible};

use tess_storage::{
    ChunkKey, Coord, DirtyMask, PageColumns, Shape, SparseWorld, TileBox, fields, schema, shape,
};

shape! { struct Desert { size: [1 << 25, 1 << 25], chunk: [32, 32] } }
fields! {
    /// The depth of loose sand.
    Sand: u8 = 0;
    /// The hours that it takes to cross the tile.
    Cost: f32 = 1.0;
}
schema! { struct Ground { sand: Sand, cost: Cost } }

/// `Cost` is behind `Sand`.
const COST: DirtyMask = DirtyMask::bit(0);

/// How many tiles around the caravan are kept in memory.
const SIGHT: i64 = 24;

struct Game {
    world: SparseWorld<Desert, Ground>,
    /// Stands in for a file.
    saved: HashMap<ChunkKey, PageColumns<Desert, Ground>>,
    /// Reused for each query, so that a rebuild allocates nothing.
    dirty: Vec<ChunkKey>,
    counts: Counts,
}

#[derive(Default)]
struct Counts {
    generated: usize,
    loaded: usize,
    evicted: usize,
    rebuilt_tiles: usize,
}

impl Game {
    fn new(pages: usize) -> Self {
        let world = SparseWorld::with_budget(pages * SparseWorld::<Desert, Ground>::PAGE_BYTE_SIZE);
        Self { world, saved: HashMap::new(), dirty: Vec::new(), counts: Counts::default() }
    }

    /// Walks the route, and returns the hours that it took.
    fn travel(&mut self, route: impl Iterator<Item = Coord>) -> f32 {
        let mut hours = 0.0;
        for tile in route {
            let sight = TileBox::spanning(
                [tile.x - SIGHT, tile.y - SIGHT],
                [tile.x + SIGHT, tile.y + SIGHT],
            );
            Desert::chunks_in(sight).for_each(|key| self.stream_in(key));
            hours += self.world[(Cost, tile)];
            *self.world.edit::<Sand>(tile, COST).expect("the tile is in sight") /= 4;
            self.rebuild_costs();
        }
        hours
    }

    fn stream_in(&mut self, key: ChunkKey) {
        let Ok(admission) = self.world.ensure_resident_saving(key, |page| {
            self.saved.insert(page.key(), *page.columns());
            Ok::<_, Infallible>(())
        });
        let admission = admission.expect("`chunks_in` stays in bounds");
        self.counts.evicted += usize::from(admission.evicted().is_some());
        if !admission.is_fresh() {
            return;
        }

        let mut page = self.world.chunk_mut(key).expect("the chunk is resident");
        if let Some(saved) = self.saved.get(&key) {
            page.copy_from(saved);
            self.counts.loaded += 1;
        } else {
            let tiles = page.bounds().tiles();
            let Ground { sand, cost } = page.into_columns();
            for ((tile, sand), cost) in tiles.zip(sand).zip(cost) {
                *sand = dune(tile);
                *cost = cost_of(*sand);
            }
            self.counts.generated += 1;
        }
        self.world.mark_saved(key);
    }

    /// Rebuilds the dirty part of each dirty chunk.
    fn rebuild_costs(&mut self) {
        let Self { world, dirty, counts, .. } = self;
        dirty.clear();
        world.collect_dirty_chunks(COST, dirty);
        for &key in dirty.iter() {
            let seen = world.observe_dirty(key, COST).expect("a dirty chunk is resident");
            for tile in seen.bounds().tiles() {
                world[(Cost, tile)] = cost_of(world[(Sand, tile)]);
                counts.rebuilt_tiles += 1;
            }
            // Had an edit come in between, the chunk would stay dirty for the next pass.
            let _ = world.clear_dirty_observed(seen);
        }
    }
}

fn dune(tile: Coord) -> u8 {
    ((tile.x * 3 + tile.y * 5) % 80 - 40).unsigned_abs() as u8
}

fn cost_of(sand: u8) -> f32 {
    1.0 + f32::from(sand) / 8.0
}

fn route() -> impl DoubleEndedIterator<Item = Coord> {
    (0..2000).map(|step| Coord::xy(20_000_000 + step, 9_000_000 + step / 3))
}

fn main() {
    let mut game = Game::new(16);
    println!("Out through loose sand: {:.0} hours", game.travel(route()));
    println!("Home along the track:   {:.0} hours", game.travel(route().rev()));

    let Counts { generated, loaded, evicted, rebuilt_tiles } = game.counts;
    let (saved, memory) = (game.saved.len(), game.world.allocated_bytes() / 1024);
    println!("{memory} KiB held {} of {} chunks", game.world.capacity(), Desert::CHUNK_COUNT);
    println!("Chunks: {generated} generated, {evicted} evicted, {saved} saved, {loaded} loaded");
    println!("Tiles rebuilt: {rebuilt_tiles}");
}

#[test]
fn the_track_survives_eviction() {
    let mut game = Game::new(16);
    assert_eq!(game.travel(route()), route().map(|tile| cost_of(dune(tile))).sum());
    assert_eq!(game.travel(route().rev()), route().map(|tile| cost_of(dune(tile) / 4)).sum());
    assert!(game.counts.loaded > 50);
    assert_eq!(game.counts.rebuilt_tiles, 2 * route().count());
}
