//! Seeded operations drive a streamed world with a failing store beside a plain map of tiles.

use std::collections::BTreeMap;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use tess_storage::{
    ActiveMask, ChunkCoord, Coord, DirtyMask, LoadError, Shape, Snapshot, StreamError,
    StreamedWorld, TileBox, Undo, shape,
};

use crate::{Ground, MESH, Terrain, flaky::Flaky};

shape! { struct Map { origin: [-8, -4], size: [16, 8], chunk: [4, 2] } }

const ARRIVED: DirtyMask = DirtyMask::bit(9);

type Streamed = StreamedWorld<Map, Ground, Flaky>;
type Outcome = Result<(), StreamError<&'static str>>;
/// Each tile that an edit changed, with its value before and after.
type Changes = Vec<(Coord, u16, u16)>;

#[derive(Clone, Default)]
struct Model {
    tiles: BTreeMap<Coord, u16>,
    /// The active bits and the entity count.
    marks: BTreeMap<ChunkCoord, (u32, u32)>,
    /// The tiles that are marked with `MESH`.
    dirty: Vec<Coord>,
}

impl Model {
    fn tile(&self, tile: Coord) -> u16 {
        self.tiles.get(&tile).copied().unwrap_or(generated(tile))
    }

    fn fill(&mut self, tiles: TileBox, value: u16) {
        self.tiles.extend(tiles.intersection(Map::BOUNDS).tiles().map(|tile| (tile, value)));
    }
}

fn generated(tile: Coord) -> u16 {
    (tile.x + 16 * tile.y) as u16
}

fn open(store: Flaky, pages: usize) -> Streamed {
    let budget = pages * tess_storage::Resident::<Map, Ground>::PAGE_BYTE_SIZE;
    let world = Streamed::new(store, budget, |mut page, _| {
        let tiles = page.bounds().tiles();
        tiles.zip(page.column_mut::<Terrain>()).for_each(|(tile, value)| *value = generated(tile));
    });
    world.marking_arrivals(ARRIVED).chunks_per_frame(2)
}

struct Run {
    world: Streamed,
    rng: Pcg32,
    now: Model,
    /// As of the last save that was acknowledged.
    saved: Model,
    undos: Vec<(Undo<Map, Ground>, Changes)>,
    snapshot: Option<(Snapshot<Map, Ground, Flaky>, Model, Model)>,
}

impl Run {
    fn below(&mut self, bound: u32) -> i64 {
        (self.rng.next_u32() % bound).into()
    }

    fn tile(&mut self) -> Coord {
        Map::BOUNDS.origin() + [self.below(16), self.below(8)]
    }

    fn step(&mut self, op: i64) -> Outcome {
        let (tile, value) = (self.tile(), self.below(4) as u16);
        let small = TileBox::spanning(tile, tile + [self.below(5), self.below(3)]);
        let (chunk, large) = (Map::chunk_of(tile), TileBox::spanning(tile, self.tile()));
        let Self { world, now, .. } = self;
        match op {
            0 => assert_eq!(world.get::<Terrain>(tile)?, now.tile(tile)),
            1 => {
                *world.edit::<Terrain>(tile, MESH)? = value;
                now.tiles.insert(tile, value);
                now.dirty.push(tile);
            }
            2 => {
                let mut meta = world.meta_mut(chunk)?;
                meta.clear_active(ActiveMask::ALL);
                meta.mark_active(ActiveMask::from_bits((value & 1).into()));
                meta.set_entity_count((value >> 1).into());
                now.marks.insert(chunk, ((value & 1).into(), (value >> 1).into()));
            }
            3 => {
                world.meta_mut(chunk)?.clear_dirty(DirtyMask::ALL);
                now.dirty.retain(|&tile| Map::chunk_of(tile) != chunk);
            }
            4 if Map::chunks_in(small).count() <= world.resident().capacity() => {
                world.view_mut::<Terrain>(small).fill(value)?;
                now.fill(small, value);
            }
            4 | 5 => world.for_each_piece(large, |world, piece| {
                world.view_mut::<Terrain>(piece).whole().unwrap().fill(value);
                now.fill(piece, value);
            })?,
            6 => {
                let expected: Vec<_> = large.tiles().map(|tile| now.tile(tile)).collect();
                assert_eq!(world.view::<Terrain>(large).to_vec()?, expected);
            }
            7 => _ = world.evict(chunk)?,
            8 => _ = world.keep_around(tile, value.into())?,
            9 => {
                let undo =
                    world.record(small, |world| world.view_mut::<Terrain>(small).fill(value))?;
                let tiles = small.intersection(Map::BOUNDS).tiles();
                let mut changes: Changes = tiles.map(|at| (at, now.tile(at), value)).collect();
                changes.retain(|(_, before, after)| before != after);
                assert_eq!(undo.tile_count(), changes.len());
                now.fill(small, value);
                self.undos.push((undo, changes));
            }
            10 => return self.undo(),
            11 => {
                world.save()?;
                self.saved = now.clone();
            }
            12 if value == 0 => {
                self.snapshot = Some((world.snapshot(), now.clone(), self.saved.clone()));
            }
            12 => {
                if let Some((snapshot, then, saved)) = &self.snapshot {
                    world.roll_back(snapshot, ARRIVED);
                    (*now, self.saved) = (then.clone(), saved.clone());
                }
            }
            _ => {
                let next = open(world.store().restarted(), world.resident().capacity());
                std::mem::replace(world, next).close_without_saving();
                *now = self.saved.clone();
            }
        }
        Ok(())
    }

    fn undo(&mut self) -> Outcome {
        let Some((undo, changes)) = self.undos.pop() else { return Ok(()) };
        let is_current = changes.iter().all(|&(tile, _, after)| self.now.tile(tile) == after);
        match self.world.undo(&undo, DirtyMask::NONE) {
            Ok(_) => assert!(is_current),
            Err(StreamError::Change(error)) => {
                assert!(!is_current && matches!(*error, LoadError::ChangedSince(_)), "{error}");
                return Ok(());
            }
            Err(error) => return Err(error),
        }
        self.now.tiles.extend(changes.iter().map(|&(tile, before, _)| (tile, before)));
        Ok(())
    }

    /// Looks at every chunk through a copy, which leaves the run as it is.
    fn validate(&mut self) {
        let Self { world, now, .. } = self;
        let mut store = world.store().clone();
        store.failures = 0;
        let mut copy = open(store, world.resident().capacity());
        copy.resident_mut().clone_from(world.resident());
        for chunk in Map::chunks_in(Map::BOUNDS).filter_map(Map::chunk_coord) {
            let page = copy.chunk(chunk).unwrap();
            let expected = page.bounds().tiles().map(|tile| now.tile(tile));
            assert_eq!(page.column::<Terrain>(), expected.collect::<Vec<_>>(), "{chunk}");
            let meta = page.meta();
            let marks = now.marks.get(&chunk).copied().unwrap_or_default();
            assert_eq!((meta.active_mask().bits(), meta.entity_count()), marks, "{chunk}");
            for &tile in now.dirty.iter().filter(|&&tile| page.bounds().contains(tile)) {
                assert!(meta.dirty_mask().contains(MESH) && meta.dirty_bounds().contains(tile));
            }
        }
    }
}

#[test]
fn no_acknowledged_edit_is_lost() {
    const OPS: u32 = 14;
    let (mut done, mut failed) = ([0; OPS as usize], [0; OPS as usize]);
    for pages in [1, 2, 5, 16] {
        let mut run = Run {
            world: open(Flaky::default(), pages),
            rng: Pcg32::seed_from_u64(pages as u64),
            now: Model::default(),
            saved: Model::default(),
            undos: Vec::new(),
            snapshot: None,
        };
        for _ in 0..2500 {
            let failures = (0..3).fold(u64::MAX, |bits, _| bits & run.rng.next_u64());
            run.world.store_mut().failures = failures;
            let op = run.below(OPS);
            let counts = if run.step(op).is_ok() { &mut done } else { &mut failed };
            counts[op as usize] += 1;
            run.validate();
        }
    }
    assert!(done.iter().chain(&failed[..12]).all(|&count| count >= 5), "{done:?} {failed:?}");
}
