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

/// A source or its reader, with the number of times that a chunk of the gate's region was read.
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

    fn expect_returns(&mut self, expected: bool) {
        self.0.expect_returns(expected);
    }

    fn read(&mut self, chunk: ChunkPos, judge: &mut ChunkJudge) -> Result<(), SourceError> {
        self.1.fetch_add((chunk.region() == GATE.region()).into(), Relaxed);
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
        let Readings { chunks, neighbours, .. } = self.worker.run(&batch(START, walls)).unwrap();
        let [Reading::Judged(_, answer)] = &chunks[..] else { panic!("{chunks:?}") };
        let is_out = matches!(answer.offered(), ChunkVerdict::Safe(_));
        assert!(!is_out || neighbours.iter().any(|it| it.0 == GATE.region()));
        (is_out, self.reads.swap(0, Relaxed) > 0)
    }
}

fn batch(chunk: ChunkPos, walls: &[ChunkPos]) -> Batch {
    let (border, walls) = (Rect::new((0, 0), (999, 999)), walls.iter().copied().collect());
    Batch {
        region: chunk.region(),
        version: None,
        tasks: vec![Task { chunk, cached: None, edges: Vec::new() }],
        column: None,
        walking: Some(Walking { border, walls }),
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

#[test]
fn a_neighbour_that_changed_while_the_walks_were_elsewhere_is_read_again() {
    let mut island = Island::new().with_gate("stone");
    write(&island.folder, ChunkPos::new(10, 10), "stone");
    age(&island.folder, START);
    assert_eq!(island.run(&[]), (true, true));
    island = island.with_gate("lava");
    let elsewhere = island.worker.run(&batch(ChunkPos::new(10, 10), &[])).unwrap();
    assert_eq!(elsewhere.neighbours, []);
    assert_eq!(island.run(&[]), (false, true));
}

/// A maze of stone and lava in the gate's region, with dead ends and with ways out that leave the region.
fn maze(island: &Island) -> Vec<ChunkPos> {
    let chunks: Vec<_> = (0..100).map(|n| ChunkPos::new(32 + n % 10, 2 + n / 10)).collect();
    for (n, &chunk) in chunks.iter().enumerate() {
        write(&island.folder, chunk, if (n * n / 7 + n / 10) % 5 < 3 { "lava" } else { "stone" });
    }
    age(&island.folder, GATE);
    chunks
}

fn judged(readings: Result<Readings, SourceError>) -> (Basis, ChunkVerdict, ChunkVerdict) {
    let Some(Reading::Judged(basis, answer)) = readings.unwrap().chunks.pop() else { panic!() };
    (basis, answer.whole.clone(), answer.offered().clone())
}

#[test]
fn upcoming_chunks_are_judged_at_once_and_as_they_would_be_one_by_one() {
    let mut island = Island::new();
    let chunks = maze(&island);
    let alone: Vec<_> =
        chunks.iter().map(|&it| judged(island.worker.run(&batch(it, &[])))).collect();
    assert!(alone.iter().any(|(_, whole, offered)| whole != offered), "there is a dead end");

    // The first draw in a region may well be of a chunk that it lacks.
    island.worker.run_ahead(&batch(ChunkPos::new(60, 30), &[]), &chunks).unwrap();
    let mut read_again = 0;
    for (&chunk, alone) in chunks.iter().zip(alone) {
        island.reads.store(0, Relaxed);
        assert_eq!(judged(island.worker.run_ahead(&batch(chunk, &[]), &[])), alone, "{chunk}");
        read_again += usize::from(island.reads.load(Relaxed) > 0);
    }
    assert!((1..10).contains(&read_again), "only the ways out that leave the region: {read_again}");
}

#[test]
fn what_was_foreseen_is_dropped_once_the_file_changes_or_a_chunk_is_unsaved() {
    let mut island = Island::new();
    let row: Vec<_> = (40..45).map(|x| ChunkPos::new(x, 9)).collect();
    let lava = (39..46).flat_map(|x| [8, 10].map(|z| ChunkPos::new(x, z)));
    lava.chain([ChunkPos::new(39, 9)]).for_each(|chunk| write(&island.folder, chunk, "lava"));
    row.iter().for_each(|&chunk| write(&island.folder, chunk, "stone"));
    age(&island.folder, GATE);
    let mut is_out = |walls: &[ChunkPos], upcoming: &[ChunkPos]| {
        let (.., offered) = judged(island.worker.run_ahead(&batch(row[0], walls), upcoming));
        matches!(offered, ChunkVerdict::Safe(_))
    };
    assert!(is_out(&[], &row) && !is_out(&[row[1]], &[]) && is_out(&[], &[]));
    write(&island.folder, row[1], "lava");
    assert!(!is_out(&[], &[]));
}
