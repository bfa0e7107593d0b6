//! Where chunks come from: the traits that a region format implements.

use std::any::Any;
use std::error::Error as StdError;
use std::fmt;
use std::sync::Arc;

use rtp_curve::{ChunkPos, RegionPos};

use crate::judge::ChunkJudge;
use crate::listing::Listing;

/// A chunk or a file is given up after this many failures in a row of a kind that may pass.
pub(crate) const TRIES: u8 = 3;

/// The saved chunks of one dimension, grouped into regions. `AnvilSource` is the game's own format.
pub trait Source: Send + Sync + 'static {
    /// The regions that exist, in any order.
    ///
    /// # Errors
    /// If they cannot be listed.
    fn regions(&self) -> Result<Vec<RegionPos>, SourceError>;

    /// A reader for one thread. After a panic it is dropped, and another is asked for.
    fn reader(&self) -> Box<dyn RegionReader>;

    /// The revision that the region's [`Listing`] would have now, if that is cheaper to tell than the listing.
    /// The default is `None`.
    fn revision(&self, region: RegionPos) -> Option<u64> {
        let _ = region;
        None
    }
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

    /// Tells whether chunks of the open region are about to be asked for several times each, for a reader that
    /// can keep them. It holds until it is taken back, or another region is opened.
    fn expect_returns(&mut self, expected: bool) {
        let _ = expected;
    }

    /// Shows a listed chunk of the open region to `judge`. A chunk that is not shown counts as ungenerated.
    ///
    /// # Errors
    /// If the chunk cannot be read. Whatever `judge` found is then ignored.
    fn read(&mut self, chunk: ChunkPos, judge: &mut ChunkJudge) -> Result<(), SourceError>;

    /// Shows the chunk that was read last once more, or gives `None` if it is no longer at hand.
    fn show_again(&mut self, judge: &mut ChunkJudge) -> Option<Result<(), SourceError>> {
        let _ = judge;
        None
    }

    /// Whether one chunk of the open region costs about as much as all of them. An engine then has them all
    /// judged at once, and keeps the verdicts for as long as no stamp changes. The default is `false`.
    fn inflates_whole_region(&self) -> bool {
        false
    }

    /// Allows the reader to show the expected chunks before a checksum that covers them all is known to
    /// hold. Returns whether it will. If so, it is also asked for the region's other chunks within `reach`
    /// chunks of the expected one that it showed last.
    fn defer_checksum(&mut self, reach: u8) -> bool {
        let _ = reach;
        false
    }

    /// Whether the checksum that was deferred holds. If not, the chunks are read again.
    fn checksum_holds(&mut self) -> bool {
        false
    }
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

    fn read(&mut self, _: ChunkPos, _: &mut ChunkJudge) -> Result<(), SourceError> {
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

    pub(crate) fn misplaced(chunk: ChunkPos, claimed: ChunkPos) -> Self {
        Self::damaged(format!("chunk {chunk}: it claims to lie at {claimed}"))
    }

    pub(crate) fn panicked(subject: impl fmt::Display, payload: &(dyn Any + Send)) -> Self {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Self::transient(format!("{subject}: the reader panicked: {text}"))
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
