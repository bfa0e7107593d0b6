//! What the walks of one batch have seen serves the next, but never once it may be out of date.

use std::fs::File;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::UNIX_EPOCH;

use tempfile::TempDir;
use tess_rtp_demo::{Chunk, RegionFolder};

use super::*;
use crate::{AnvilSource, ChunkVerdict, World};

/// The only way out leads east, through the gate, which lies in the next region.
const START: ChunkPos = ChunkPos::new(31, 5);
const GATE: ChunkPos = ChunkPos::new(32, 5);

/// A source or its reader, with the number of times that the gate was read.
struct Counted<T>(T, Arc<AtomicUsize>);

impl Source for Counted<AnvilSource> {
    fn regions(&self) -> Result<Vec<RegionPos>, SourceError> {
        self.0.regions()
    }

    fn reader(&self) -> Box<dyn RegionReader> {
        Box::new(Counted(self.0.reader(), self.1.clone()))
    }
}

impl RegionReader for Counted<Box<dyn RegionReader>> {
    fn open(&mut self, region: RegionPos) -> Result<Arc<Listing>, SourceError> {
        self.0.open(region)
    }

    fn read(&mut self, chunk: ChunkPos, judge: &mut ChunkJudge) -> Result<(), SourceError> {
        self.1.fetch_add((chunk == GATE).into(), Relaxed);
        self.0.read(chunk, judge)
    }
}

struct Island {
    folder: TempDir,
    worker: Worker,
    reads: Arc<AtomicUsize>,
}

impl Island {
    /// The gate's region does not exist yet.
    fn new() -> Self {
        let (folder, reads) = (tempfile::tempdir().unwrap(), Arc::<AtomicUsize>::default());
        std::fs::create_dir(folder.path().join("region")).unwrap();
        write(&folder, START, "stone");
        for (x, z) in [(30, 5), (31, 4), (31, 6)] {
            write(&folder, ChunkPos::new(x, z), "lava");
        }
        age(&folder, START);
        let dimension = World::open(folder.path()).unwrap().dimension(None).unwrap();
        let source = Counted(AnvilSource::new(&dimension), reads.clone());
        Self { folder, worker: Worker::new(Arc::new(source), Arc::default()), reads }
    }

    fn with_gate(self, block: &str) -> Self {
        write(&self.folder, GATE, block);
        age(&self.folder, GATE);
        self
    }

    /// Whether the start has a way out, and whether the gate was read to tell.
    fn run(&mut self, walls: &[ChunkPos]) -> (bool, bool) {
        let (border, walls) = (Rect::new((0, 0), (999, 999)), walls.iter().copied().collect());
        let batch = Batch {
            region: START.region(),
            version: None,
            tasks: vec![Task { chunk: START, cached: None, edges: Vec::new() }],
            column: None,
            walking: Some(Walking { border, walls }),
        };
        let Readings { chunks, neighbours, .. } = self.worker.run(&batch).unwrap();
        let [Reading::Judged(_, answer)] = &chunks[..] else { panic!("{chunks:?}") };
        let is_out = matches!(answer.offered(), ChunkVerdict::Safe(_));
        assert!(!is_out || neighbours.iter().any(|it| it.0 == GATE.region()));
        (is_out, self.reads.swap(0, Relaxed) > 0)
    }
}

fn write(folder: &TempDir, pos: ChunkPos, block: &str) {
    let chunk = Chunk::with_sections(pos, 0..1).fill(.., 0..4, .., block);
    RegionFolder::new(folder.path().join("region")).write([chunk]).unwrap();
}

fn age(folder: &TempDir, pos: ChunkPos) {
    let path = folder.path().join(format!("region/r.{}.0.mca", pos.region().x));
    File::options().write(true).open(path).unwrap().set_modified(UNIX_EPOCH).unwrap();
}

#[test]
fn a_neighbour_is_read_again_only_once_its_file_has_changed() {
    let mut island = Island::new();
    assert_eq!(island.run(&[]), (true, false));
    for (block, is_out) in [("lava", false), ("stone", true)] {
        island = island.with_gate(block);
        assert_eq!([island.run(&[]), island.run(&[])], [(is_out, true), (is_out, false)]);
    }
}

#[test]
fn a_neighbour_in_a_file_that_is_being_written_is_read_for_each_batch() {
    let mut island = Island::new();
    write(&island.folder, GATE, "stone");
    let path = island.folder.path().join("region/r.1.0.mca");
    let later = std::time::SystemTime::now() + std::time::Duration::from_hours(1);
    File::options().write(true).open(path).unwrap().set_modified(later).unwrap();
    assert_eq!([island.run(&[]), island.run(&[])], [(true, true); 2]);
}

#[test]
fn a_wall_counts_for_its_own_batch_alone() {
    let mut island = Island::new().with_gate("stone");
    assert_eq!([&[][..], &[GATE], &[]].map(|walls| island.run(walls).0), [true, false, true]);
}
