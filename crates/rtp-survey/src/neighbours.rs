//! Reads single chunks of any region, for a walk.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use hashbrown::HashSet;
use rtp_curve::{ChunkPos, RegionPos};
use rtp_state::internal::Version;

use crate::judge::ChunkJudge;
use crate::listing::Listing;
use crate::source::{RegionReader, Source, SourceError, TRIES};
use crate::warning::Subject;

/// It has a reader of its own, so that a batch's reader keeps its region and what it has read ahead.
pub(crate) struct Neighbours {
    source: Arc<dyn Source>,
    reader: Option<Box<dyn RegionReader>>,
    open: Option<(RegionPos, Arc<Listing>)>,
    /// Each region that was opened, as it was the first time.
    pub(crate) versions: Vec<(RegionPos, Version)>,
    /// The chunks read that can be saved again under the same stamp.
    pub(crate) unsure: HashSet<ChunkPos>,
}

impl Neighbours {
    pub(crate) fn new(source: Arc<dyn Source>) -> Self {
        Self { source, reader: None, open: None, versions: Vec::new(), unsure: HashSet::new() }
    }

    /// From now on each region is read as it is then.
    pub(crate) fn start_afresh(&mut self) {
        self.open = None;
        self.versions.clear();
        self.unsure.clear();
    }

    /// Shows the chunk if it exists, and tries again what may pass.
    pub(crate) fn show(
        &mut self,
        chunk: ChunkPos,
        judge: &mut ChunkJudge,
    ) -> Result<(), SourceError> {
        let mut tries = 1;
        loop {
            let shown = panic::catch_unwind(AssertUnwindSafe(|| self.try_show(chunk, judge)));
            let shown = shown.unwrap_or_else(|payload| {
                self.open = None;
                Err(SourceError::panicked(Subject::Chunk(chunk), &*payload))
            });
            match shown {
                // Once the judge has seen a chunk that then failed, what it made of it cannot stand.
                Err(error) if error.is_transient() && tries < TRIES && !judge.has_looked() => {
                    tries += 1;
                }
                done => return done,
            }
        }
    }

    fn try_show(&mut self, chunk: ChunkPos, judge: &mut ChunkJudge) -> Result<(), SourceError> {
        // A panic drops the reader, which it may have left in any state.
        let mut reader = self.reader.take().unwrap_or_else(|| self.source.reader());
        let shown = self.is_listed(&mut *reader, chunk).and_then(|listed| match listed {
            true => reader.read(chunk, judge),
            false => Ok(()),
        });
        self.reader = Some(reader);
        self.unsure.extend(judge.stamp_may_stay().then_some(chunk));
        shown
    }

    fn is_listed(
        &mut self,
        reader: &mut dyn RegionReader,
        chunk: ChunkPos,
    ) -> Result<bool, SourceError> {
        let region = chunk.region();
        let listing = match self.open.take() {
            Some((open, listing)) if open == region => listing,
            _ => reader.open(region)?,
        };
        if self.versions.iter().all(|(known, _)| *known != region) {
            self.versions.push((region, listing.version));
        }
        Ok(self.open.insert((region, listing)).1.stamp(chunk).is_some())
    }
}
