//! Where chunks come from: the traits that a region format implements.

use std::error::Error as StdError;
use std::fmt;
use std::num::NonZeroU64;
use std::sync::Arc;

use rtp_curve::{ChunkPos, RegionPos};
use twox_hash::XxHash64;

use crate::Exam;

/// The saved chunks of one dimension, grouped into regions. [`AnvilSource`](crate::AnvilSource) is the game's own format.
pub trait Source: Send + Sync + 'static {
    /// The regions that exist, in any order.
    ///
    /// # Errors
    /// If they cannot be listed.
    fn regions(&self) -> Result<Vec<RegionPos>, SourceError>;

    /// A reader for one thread. After a panic it is dropped, and another is asked for.
    fn reader(&self) -> Box<dyn RegionReader>;
}

/// Reads one region at a time. It runs on a worker, so it may block.
pub trait RegionReader {
    /// Turns to a region, and lists it as it is now. A region that is absent has an [empty](Listing::empty) listing.
    ///
    /// # Errors
    /// If the region exists and cannot be read.
    fn open(&mut self, region: RegionPos) -> Result<Arc<Listing>, SourceError>;

    /// Tells which chunks of the open region will be read next, in order, for a reader that can read ahead.
    fn expect(&mut self, chunks: &[ChunkPos]) {
        let _ = chunks;
    }

    /// Shows a listed chunk of the open region to `exam`. A chunk that is not shown counts as ungenerated.
    ///
    /// # Errors
    /// If the chunk cannot be read. Whatever `exam` found is then ignored.
    fn read(&mut self, chunk: ChunkPos, exam: &mut Exam) -> Result<(), SourceError>;
}

/// A source with no files, for a host that judges every chunk in memory.
#[derive(Debug)]
pub(crate) struct NoFiles;

impl Source for NoFiles {
    fn regions(&self) -> Result<Vec<RegionPos>, SourceError> {
        Ok(Vec::new())
    }

    fn reader(&self) -> Box<dyn RegionReader> {
        Box::new(Self)
    }
}

impl RegionReader for NoFiles {
    fn open(&mut self, _: RegionPos) -> Result<Arc<Listing>, SourceError> {
        Ok(Arc::new(Listing::empty()))
    }

    fn read(&mut self, _: ChunkPos, _: &mut Exam) -> Result<(), SourceError> {
        Ok(())
    }
}

/// A source's failure. Its text should name the file, the chunk and the cause.
#[derive(Debug)]
pub struct SourceError {
    transient: bool,
    cause: Box<dyn StdError + Send + Sync>,
}

impl SourceError {
    /// The bytes are wrong, so reading is not tried again until they change.
    pub fn damaged(cause: impl Into<Box<dyn StdError + Send + Sync>>) -> Self {
        Self { transient: false, cause: cause.into() }
    }

    /// Another try may succeed.
    pub fn transient(cause: impl Into<Box<dyn StdError + Send + Sync>>) -> Self {
        Self { transient: true, cause: cause.into() }
    }

    /// Whether another try may succeed.
    pub fn is_transient(&self) -> bool {
        self.transient
    }
}

impl fmt::Display for SourceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cause.fmt(f)
    }
}

impl StdError for SourceError {
    fn source(&self) -> Option<&(dyn StdError + 'static)> {
        self.cause.source()
    }
}

/// A value that changes whenever its chunk is written, such as a timestamp or a checksum.
///
/// A batch of chunks is read in the order of their stamps, which a format can make its order on disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stamp(pub(crate) NonZeroU64);

impl Stamp {
    /// The stamp of that value. Zero is the same stamp as `u64::MAX`.
    pub fn new(value: u64) -> Self {
        Self(NonZeroU64::new(value).unwrap_or(NonZeroU64::MAX))
    }
}

/// Which chunks a region holds, with the stamp of each.
#[derive(Clone, PartialEq, Eq)]
pub struct Listing {
    stamps: Box<[Option<Stamp>]>,
    pub(crate) version: Version,
}

impl Listing {
    /// Asks `stamp` about each of the region's chunks; `None` is an absent one.
    ///
    /// `revision` stands for the file as a whole, such as its time of change. If it changes while no stamp
    /// does, every chunk counts as changed. Pass a constant if the stamps tell everything.
    pub fn new(
        region: RegionPos,
        revision: u64,
        stamp: impl FnMut(ChunkPos) -> Option<Stamp>,
    ) -> Self {
        let stamps: Box<[_]> = region.chunks().map(stamp).collect();
        let mut bytes = [[0; 8]; RegionPos::CHUNKS];
        for (bytes, stamp) in bytes.iter_mut().zip(&stamps) {
            *bytes = stamp.map_or(0, |stamp| stamp.0.get()).to_be_bytes();
        }
        let digest = XxHash64::oneshot(0, bytes.as_flattened());
        Self { stamps, version: Version { revision, digest, settled: false } }
    }

    /// The listing of a region with no chunk.
    pub fn empty() -> Self {
        Self::new(RegionPos::default(), 0, |_| None)
    }

    pub(crate) fn stamp(&self, chunk: ChunkPos) -> Option<Stamp> {
        self.stamps[chunk.slot()]
    }
}

impl fmt::Debug for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let chunks = self.stamps.iter().flatten().count();
        f.debug_struct("Listing").field("chunks", &chunks).finish_non_exhaustive()
    }
}

/// What is kept of a listing to notice change later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Version {
    pub(crate) revision: u64,
    /// A hash of the stamps.
    pub(crate) digest: u64,
    /// The file was old enough that any later write must change its revision.
    pub(crate) settled: bool,
}

/// How a region differs from an earlier version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    None,
    /// The chunks whose stamps differ have changed.
    Stamped,
    /// The file was written and no stamp shows where.
    Unstamped,
}

impl Version {
    pub(crate) fn since(self, old: Self) -> Change {
        match (self.digest == old.digest, self.revision == old.revision) {
            (false, _) => Change::Stamped,
            (true, false) => Change::Unstamped,
            (true, true) => Change::None,
        }
    }
}
