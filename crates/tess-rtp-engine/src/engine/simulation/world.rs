//! A world in a second region format, whose every spot shows which version of its chunk was judged.

use std::collections::BTreeMap;
use std::ops::Range;
use std::panic;
use std::sync::{Arc, Mutex, MutexGuard};

use rtp_landing::{Block, Id, Layer, Rule};

use crate::{
    ChunkJudge, ChunkPos, Listing, RegionPos, RegionReader, Source, SourceError, Stamp, Terrain,
};

/// A flat floor at the height of the chunk's version.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Floor {
    pub(super) pos: ChunkPos,
    pub(super) version: i32,
    pub(super) safe: bool,
}

impl Terrain for Floor {
    fn position(&self) -> ChunkPos {
        self.pos
    }

    fn heights(&self) -> Range<i32> {
        self.version % 1000..self.version % 1000 + 1
    }

    fn block(&self, _: u8, _: i32, _: u8) -> Block<'_> {
        Block::parse(if self.safe { "stone" } else { "lava" })
    }

    fn biome(&self, _: u8, _: i32, _: u8) -> Option<Id<'_>> {
        Some("plains".into())
    }

    fn layer(&self, y: i32, rule: &Rule) -> Layer {
        Layer::filled(rule.classify(self.block(0, y, 0)))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Fault {
    #[default]
    None,
    OpenFails,
    ReadFails,
    ReadPanics,
}

#[derive(Debug, Default)]
pub(super) struct Files {
    pub(super) chunks: BTreeMap<ChunkPos, Floor>,
    pub(super) fault: Fault,
    /// The fault ends after it has struck so often.
    pub(super) strikes: Option<u32>,
    /// Every chunk that was read.
    pub(super) reads: Vec<Floor>,
}

impl Files {
    fn strike(&mut self) {
        self.strikes = self.strikes.map(|left| left - 1);
        if self.strikes == Some(0) {
            self.fault = Fault::None;
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Disk(Arc<Mutex<Files>>);

impl Disk {
    pub(super) fn files(&self) -> MutexGuard<'_, Files> {
        self.0.lock().unwrap()
    }
}

impl Source for Disk {
    fn regions(&self) -> Result<Vec<RegionPos>, SourceError> {
        Ok(self.files().chunks.keys().map(|chunk| chunk.region()).collect())
    }

    fn reader(&self) -> Box<dyn RegionReader> {
        Box::new(self.clone())
    }
}

impl RegionReader for Disk {
    fn open(&mut self, region: RegionPos) -> Result<Arc<Listing>, SourceError> {
        let mut files = self.files();
        if matches!(files.fault, Fault::OpenFails) {
            files.strike();
            return Err(SourceError::transient("the disk is away"));
        }
        let stamp = |chunk| Some(Stamp::new(files.chunks.get(&chunk)?.version as u64));
        Ok(Arc::new(Listing::new(region, 0, stamp)))
    }

    fn read(&mut self, chunk: ChunkPos, judge: &mut ChunkJudge) -> Result<(), SourceError> {
        let fault = self.files().fault;
        if matches!(fault, Fault::ReadFails | Fault::ReadPanics) {
            self.files().strike();
        }
        match fault {
            Fault::ReadFails => return Err(SourceError::transient("a bad sector")),
            // Unlike `panic!`, this prints nothing.
            Fault::ReadPanics => panic::resume_unwind(Box::new("a bug")),
            Fault::None | Fault::OpenFails => {}
        }
        let floor = self.files().chunks[&chunk];
        self.files().reads.push(floor);
        judge.terrain(&floor);
        Ok(())
    }
}
