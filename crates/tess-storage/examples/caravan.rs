//! A caravan crosses a desert of a trillion chunks and comes back, with memory for 16 of them.
//!
//! It finds its way past the rocks with A*, over the chunks that are in memory. Where those do not
//! tell, the search answers "not known", and the caravan waits a frame for more. It wears a track
//! into the sand, which is saved. The travel costs are not: they are rebuilt where they are dirty.

use std::{convert::Infallible, error::Error};

use pathfinding::prelude::astar;
use tess_storage::{
    Absent, Adjacency, Coord, DirtyMask, MemoryStore, Resident, Shape, StreamError, StreamedWorld,
    fields, schema, shape,
};

shape! { struct Desert { size: [1 << 25, 1 << 25], chunk: [32, 32] } }
fields! {
    /// The depth of loose sand, or `None` for rock.
    Sand: Option<u8> = None;
    /// The minutes that it takes to cross the tile, if it can be crossed.
    Cost: Option<u32> = None;
}
schema! { struct Ground { sand: Sand; transient { cost: Cost } } }

type Result<T, E = StreamError<Infallible>> = std::result::Result<T, E>;

/// `Cost` is behind `Sand`.
const COST: DirtyMask = DirtyMask::bit(0);
const PAGES: usize = 16;
/// How many tiles around the caravan are kept in memory.
const SIGHT: u32 = 40;
const LEAST_COST: u32 = 8;

#[derive(Debug, PartialEq)]
enum Search {
    /// The tiles of a way, and the minutes that it takes.
    Found(Vec<Coord>, u32),
    /// There may be a way through chunks that are not in memory.
    NotKnown,
    NoPath,
}

fn search(world: &Resident<Desert, Ground>, from: Coord, to: Coord) -> Search {
    let mut met_missing = false;
    let steps = |&tile: &Coord| -> Vec<_> {
        let around = world.neighbours::<Cost>(tile, Adjacency::Sides);
        met_missing |= around.clone().any(|(_, cost)| cost == Err(Absent::Missing));
        around.filter_map(|(next, cost)| Some((next, cost.ok()??))).collect()
    };
    let least = |tile: &Coord| (tile.x.abs_diff(to.x) + tile.y.abs_diff(to.y)) as u32 * LEAST_COST;
    match astar(&from, steps, least, |&tile| tile == to) {
        Some((way, minutes)) => Search::Found(way, minutes),
        None if met_missing => Search::NotKnown,
        None => Search::NoPath,
    }
}

struct Game {
    world: StreamedWorld<Desert, Ground, MemoryStore>,
    waits: usize,
}

impl Game {
    fn new() -> Self {
        let budget = PAGES * Resident::<Desert, Ground>::PAGE_BYTE_SIZE;
        let world = StreamedWorld::new(MemoryStore::new(), budget, |mut page, _| {
            let tiles = page.bounds().tiles();
            tiles.zip(page.column_mut::<Sand>()).for_each(|(tile, sand)| *sand = dune(tile));
        });
        Self { world: world.marking_arrivals(COST).chunks_per_frame(1), waits: 0 }
    }

    /// Goes from camp to camp, and returns the minutes that it took; `None` if it finds no way.
    fn travel(&mut self, camps: &[Coord]) -> Result<Option<u32>> {
        let mut total = 0;
        for &[from, to] in camps.array_windows() {
            let (way, minutes) = loop {
                let missing = self.world.keep_around(from, SIGHT)?;
                self.rebuild_costs();
                match search(self.world.resident(), from, to) {
                    Search::Found(way, minutes) => break (way, minutes),
                    Search::NotKnown if missing > 0 => self.waits += 1,
                    Search::NotKnown | Search::NoPath => return Ok(None),
                }
            };
            for tile in way {
                let sand = self.world.edit::<Sand>(tile, COST)?;
                *sand = sand.map(|depth| depth / 4);
            }
            total += minutes;
        }
        Ok(Some(total))
    }

    /// Rebuilds the dirty part of each dirty chunk.
    fn rebuild_costs(&mut self) {
        let world = self.world.resident_mut();
        for key in world.dirty_chunks(COST) {
            let seen = world.observe_dirty(key, COST).expect("a dirty chunk is resident");
            for tile in seen.bounds().tiles() {
                world[(Cost, tile)] = world[(Sand, tile)].map(|sand| LEAST_COST + u32::from(sand));
            }
            // Had an edit come in between, the chunk would stay dirty for the next pass.
            let _ = world.clear_dirty_observed(seen);
        }
    }
}

/// Dunes, and a ridge of rock every 30 tiles with a gap in it every 16.
fn dune(tile: Coord) -> Option<u8> {
    let is_rock = tile.x % 30 == 15 && tile.y % 16 != 0;
    (!is_rock).then(|| ((tile.x * 3 + tile.y * 5) % 80 - 40).unsigned_abs() as u8)
}

fn camps(count: i64) -> Vec<Coord> {
    (0..count).map(|camp| Coord::xy(21_000_000 + 30 * camp, 9_000_000 + 10 * camp)).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut game, mut camps) = (Game::new(), camps(60));
    println!("Out through loose sand: {} hours", game.travel(&camps)?.ok_or("lost")? / 60);
    camps.reverse();
    println!("Home along the track:   {} hours", game.travel(&camps)?.ok_or("lost")? / 60);

    let (saved, memory) =
        (game.world.store().pages().len(), game.world.resident().allocated_bytes());
    println!(
        "{} KiB held {PAGES} of {} chunks; {saved} are saved",
        memory / 1024,
        Desert::CHUNK_COUNT
    );
    println!("Frames in which the way was not known yet: {}", game.waits);
    Ok(())
}

#[test]
fn the_track_survives_eviction() -> Result<()> {
    let (mut game, camps) = (Game::new(), camps(14));
    let first = game.travel(&camps)?.unwrap();
    assert!(game.waits > 0 && game.world.resident().field::<Sand>(camps[0]).is_none());
    assert!(game.travel(&camps)?.unwrap() < first * 2 / 3);
    Ok(())
}

#[test]
fn a_search_tells_no_path_from_not_known() -> Result<()> {
    let (mut game, corner, far) = (Game::new(), Coord::xy(0, 0), Coord::xy(40, 0));
    game.world.chunk([0, 0])?;
    game.rebuild_costs();
    assert_eq!(search(game.world.resident(), corner, far), Search::NotKnown);

    // With the edge of the world, two rocks shut the corner in.
    for tile in [[1, 0], [0, 1]] {
        *game.world.edit::<Sand>(tile, COST)? = None;
    }
    game.rebuild_costs();
    assert_eq!(search(game.world.resident(), corner, far), Search::NoPath);
    Ok(())
}
