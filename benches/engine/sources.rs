//! Sources that slow down, watch or stand in for region files.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use rtp_landing::{Artifact, BlockPos, Layer};
use tess_rtp_engine::{
    AnvilSource, Block, ChunkJudge, ChunkPos, Dimension, Id, Listing, RegionPos, RegionReader,
    Rule, Source, SourceError, Stamp, Terrain,
};

/// Region files, with a count of each chunk's reads and a delay before each.
pub(crate) struct Watched<T> {
    inner: T,
    delay: Duration,
    pub(crate) reads: Arc<Mutex<HashMap<ChunkPos, u64>>>,
}

impl Watched<AnvilSource> {
    pub(crate) fn new(dimension: &Dimension, delay: Duration) -> Self {
        Self { inner: AnvilSource::new(dimension), delay, reads: Arc::default() }
    }
}

impl Source for Watched<AnvilSource> {
    fn regions(&self) -> Result<Vec<RegionPos>, SourceError> {
        self.inner.regions()
    }

    fn reader(&self) -> Box<dyn RegionReader> {
        Box::new(Watched {
            inner: self.inner.reader(),
            delay: self.delay,
            reads: self.reads.clone(),
        })
    }
}

impl RegionReader for Watched<Box<dyn RegionReader>> {
    fn open(&mut self, region: RegionPos) -> Result<Arc<Listing>, SourceError> {
        thread::sleep(self.delay);
        self.inner.open(region)
    }

    fn read(&mut self, chunk: ChunkPos, judge: &mut ChunkJudge) -> Result<(), SourceError> {
        thread::sleep(self.delay);
        *self.reads.lock().expect("nobody panics").entry(chunk).or_default() += 1;
        self.inner.read(chunk, judge)
    }
}

/// A world of flat chunks with no files behind it. Two in five, scattered, are lava: the worst case for the tables.
#[derive(Clone, Copy)]
pub(crate) struct Checkers {
    half: i32,
}

impl Checkers {
    /// A square of twice `half` regions a side.
    pub(crate) fn new(half: i32) -> Self {
        Self { half }
    }
}

impl Source for Checkers {
    fn regions(&self) -> Result<Vec<RegionPos>, SourceError> {
        let side = -self.half..self.half;
        Ok(side.clone().flat_map(|x| side.clone().map(move |z| RegionPos::new(x, z))).collect())
    }

    fn reader(&self) -> Box<dyn RegionReader> {
        Box::new(*self)
    }
}

impl RegionReader for Checkers {
    fn open(&mut self, region: RegionPos) -> Result<Arc<Listing>, SourceError> {
        Ok(Arc::new(Listing::new(region, 0, |_| Some(Stamp::new(1)))))
    }

    fn read(&mut self, chunk: ChunkPos, judge: &mut ChunkJudge) -> Result<(), SourceError> {
        judge.terrain(&Flat(chunk));
        Ok(())
    }
}

struct Flat(ChunkPos);

impl Terrain for Flat {
    fn position(&self) -> ChunkPos {
        self.0
    }

    fn heights(&self) -> Range<i32> {
        63..64
    }

    fn block(&self, _: u8, _: i32, _: u8) -> Block<'_> {
        let mixed =
            ((self.0.x as u64) << 32 ^ self.0.z as u32 as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Block::new(if (mixed ^ mixed >> 29) % 5 < 2 { "lava" } else { "stone" })
    }

    fn biome(&self, _: u8, _: i32, _: u8) -> Option<Id<'_>> {
        Some("plains".into())
    }

    fn find_artifact(&self, _: &dyn Fn(Artifact, BlockPos) -> bool) -> Option<BlockPos> {
        None
    }

    fn layer(&self, y: i32, rule: &Rule) -> Layer {
        Layer::filled(rule.classify(self.block(0, y, 0)))
    }
}
